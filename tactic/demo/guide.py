"""The guided fight: the real engine, with the visitor asked only what is worth asking."""

from collections import Counter
from dataclasses import dataclass

from tactic.bots import tactician
from tactic.bots.players import DRAW, ask
from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import STORYTELLER, View, view
from tactic.core.record import replace
from tactic.core.words import count, titled
from tactic.demo.captions import news
from tactic.demo.choices import CLAW, DEFEND, LEAP, MOVE, RAGE, SHIFT, Choice, choices_at
from tactic.seat.glossary import Explanation, Glossary
from tactic.seat.plain_words import kind_of
from tactic.storage.bundled import BUNDLED
from tactic.storage.encounters.encounters import read_encounter

_SIDE = "you"
# The vampire waits so many cycles for the visitor to come over, and at the last the sun rises.
_PATIENCE, _DAWN = 4, 9
_LESSONS = {
    MOVE: (
        "You are Maren (Ma), a werewolf, in human shape. The vampire Corvin (Co) waits "
        "across the gap. Your health is at the top right. On a turn you may move, and attack."
    ),
    SHIFT: "No human could jump that. Your Rage, a werewolf's fury, can change your shape.",
    LEAP: "Now you can get across. A leap is your move, and it is a roll of the dice.",
    CLAW: "He is in reach, and you still have your attack.",
    RAGE: "Before everybody acts again, you may buy extra turns: one for each point of Rage.",
    DEFEND: "He attacks! You can defend yourself before the dice are rolled.",
}
# In place of those, once the vampire has stopped waiting and come for the visitor.
_HUNTED = {
    MOVE: "He has come for you. On a turn you may move, and attack.",
    SHIFT: "No human is a match for him. Your Rage, a werewolf's fury, can change your shape.",
    LEAP: "A leap is your move, and it is a roll of the dice.",
}
_REMINDERS = {
    "rage": "How many extra turns do you buy?",
    "defend": "He attacks!",
    "remain": "You are badly hurt, and going down.",
}


@dataclass(frozen=True)
class Question:
    """What the visitor is told, and may do."""

    text: str
    choices: list[Choice]
    prompt: Prompt | None = None
    # Dice that are left lying for them to look at.
    rolls: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Beat:
    """One command's doings, for the screen to show."""

    before: View
    after: View
    events: list[Event]


GO_ON, RETRY = Choice("Go on", ""), Choice("Try that leap again", "With fresh dice.")


class Guide:
    """`step` plays on until the visitor is wanted; `question` then says for what."""

    def __init__(self, seed: int) -> None:
        first = read_encounter(BUNDLED / "data" / "demo.toml", seed=seed).state
        self.state, _ = engine.begin(first)
        self.learned: set[str] = set()
        self.glossary, self.tally = Glossary(), Counter[str]()
        self._moments, self._news, self._terms = 0, list[str](), list[Explanation]()
        self._before_the_leap: State | None = None
        self._perch = self.foe.at
        # The opening words say what the two of them are.
        self.glossary.known |= {titled(kind_of(each)) for each in (self.hero, self.foe)}

    @property
    def view(self) -> View:
        """Return the Storyteller's view of the fight.

        Nothing is kept from a visitor, so the odds that they are shown are the true ones.
        """
        return view(self.state, STORYTELLER)

    @property
    def hero(self) -> Fighter:
        return next(f for f in self.state.fighters.values() if f.side == _SIDE)

    @property
    def foe(self) -> Fighter:
        return next(f for f in self.state.fighters.values() if f.side != _SIDE)

    @property
    def over(self) -> bool:
        return bool(self.state.result) and not (self._terms or self._fell)

    @property
    def _fell(self) -> bool:
        return self.hero.gone and self._before_the_leap is not None

    @property
    def news(self) -> str:
        return " ".join(self._news[-3:])

    @property
    def last_news(self) -> str:
        return "".join(self._news[-1:])

    def step(self) -> Beat | None:
        """Play one command that needs no decision from the visitor, and return what happened.

        Return None if it is the visitor's go, or the fight is over.
        """
        if self.state.result or self._terms:
            return None
        if self.state.schedule.cycle >= _DAWN:
            return self._apply(DRAW)
        if self.foe.name in engine.waiting(self.state):
            return self._apply(self._vampire_does())
        prompt = self.view.prompts[0]
        if prompt.topic == "rage" and not self._raging:
            return self._apply(prompt.default)
        choices = self._choices(prompt)
        return self._apply(choices[0].command) if len(choices) == 1 and choices[0].command else None

    @property
    def _raging(self) -> bool:
        """Say whether to bring up Rage, which is once there is something to spend it on."""
        return self.tally["attacks"] > 0

    def _vampire_does(self) -> Command:
        state, name = self.state, self.foe.name
        prompt = engine.prompt_for(state, name)
        if prompt.topic == "rage":
            return (self._raging and prompt.first("celerity", "2")) or prompt.default
        near = state.board.grid.distance(self.hero.at, self.foe.at) <= 2
        waits = not (LEAP in self.learned or near or state.schedule.cycle > _PATIENCE)
        if prompt.topic == "defend" or (waits and prompt.kind == "turn"):
            return prompt.default
        # He fights with the sword alone, and never defends, so there is less to learn at once.
        command = ask(tactician.choose, state, name, self._moments)
        if command.verb in ("attack", "full"):
            return prompt.first("attack", "sword", self.hero.name) or prompt.default
        return command

    def _choices(self, prompt: Prompt) -> list[Choice]:
        return choices_at(self.view, prompt, self.foe, self.learned)

    def question(self) -> Question:
        if self._terms:
            page = self._terms[:2]
            rolls = next((term.rolls for term in page if term.rolls), ())
            return Question(" ".join(term.text for term in page), [GO_ON], rolls=rolls)
        if self._fell:
            text = (
                "You fell. At a table, whoever runs the game can overrule anything, and so can "
                "tactic."
            )
            return Question(text, [RETRY, Choice("Accept your fate", "The fight is lost.")])
        prompt = self.view.prompts[0]
        choices = self._choices(prompt)
        return Question(self._asking(prompt, choices[0].lesson), choices, prompt)

    def _asking(self, prompt: Prompt, lesson: str) -> str:
        if lesson and lesson not in self.learned:
            return (_LESSONS if self.foe.at == self._perch else _LESSONS | _HUNTED)[lesson]
        if prompt.topic == "stun":
            attacked = prompt.kind == "reaction"
            return "He attacks, and you are stunned!" if attacked else "You are stunned."
        bought = self.state.schedule.round > 0
        turn = "This is an extra turn, bought with your Rage." if bought else "It is your turn."
        return _REMINDERS.get(prompt.topic, turn)

    def choose(self, choice: Choice) -> Beat | None:
        if choice is GO_ON:
            del self._terms[:2]
            self._news = self._news if self._terms or self.state.result else self._news[-1:]
            return None
        if choice.command is None:
            earlier, self._before_the_leap, self._news = self._before_the_leap, None, []
            if choice is RETRY and earlier:
                self.state = replace(earlier, dice=Dice(earlier.dice.seed + self._moments))
            return None
        self._before_the_leap = self.state if choice.command.verb == "leap" else None
        self.learned.add(choice.lesson)
        # The choice itself has explained these.
        self.glossary.known |= {"Rage", choice.term}
        self._news = []
        return self._apply(choice.command)

    def _apply(self, command: Command) -> Beat:
        before = self.view
        self.state, events = engine.apply(self.state, command)
        self._moments += 1
        # The recap says who has won.
        self._news += news(event for event in events if event.type != "end")
        self._terms += self.glossary.new_in(self.state, events)
        for event in events:
            self._count(event)
        return Beat(before, self.view, events)

    def _count(self, event: Event) -> None:
        own = event.data.get("who") == self.hero.name
        if event.type == "damage":
            self.tally["taken" if own else "dealt"] += event.data["levels"]
        elif event.type == "attack":
            self.tally["attacks"] += 1
        elif own and event.type == "roll":
            self.tally["dice"] += len(event.data["dice"])
        elif own and event.type == "leap":
            self.tally["feet"] = max(self.tally["feet"], event.data["feet"])

    def recap(self) -> tuple[str, list[str]]:
        winner, tally = self.state.result.winner if self.state.result else None, self.tally
        title = (
            "The sun rises, and he slips away"
            if not winner
            else "You win!"
            if winner == _SIDE
            else "You fall, this time"
        )
        lines = [
            f"You dealt {count(tally['dealt'], 'wound')} and took {tally['taken']}.",
            f"You rolled {count(tally['dice'], 'die', 'dice')}, and did no arithmetic.",
            *([f"Your longest leap was {tally['feet']} feet."] if tally["feet"] else []),
        ]
        return title, lines
