"""What the Storyteller's fighters would do in the rest of a round, found by rehearsing it.

The rehearsal has dice of its own. In it, whatever a fighter tries works, but no blow does any harm.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tactic.bots.orders import obey
from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.real_dice import Rolling
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import STORYTELLER, Seat, view
from tactic.core.errors import BadInput, Refused
from tactic.core.record import record, replace
from tactic.seat.deeds import in_a_row
from tactic.seat.risks import warning
from tactic.storage.saves.history import History, Moment
from tactic.table.auto_answers import AutoAnswers
from tactic.table.runs import PLAN, latest_run, rehearse, stage_of

# The changes that any plan can be given.
MYSELF, USUAL, WAIT = "myself", "usual", "wait"
_ATTACK = "attack "
# The blows of a Full Attack say enough, without what begins and ends it.
_UNSAID = ("end", "full", "strike")
# A rehearsal stops after so many commands. The rest are planned when play gets there.
_LONGEST = 400


@dataclass
class Intent:
    """What one fighter is about to do, and the `cells` that it takes them over or aims at.

    With a reason `by_hand`, it is left for the Storyteller to play. The `warning` says what is at
    stake in its first risky step.
    """

    who: str
    commands: list[Command] = field(default_factory=list)
    cells: list[int] = field(default_factory=list)
    by_hand: str = ""
    warning: str = ""

    @property
    def words(self) -> str:
        deeds = in_a_row(command.words for command in self._deeds)
        return ", ".join(filter(None, (deeds, self.by_hand))) or "nothing"

    @property
    def _deeds(self) -> list[Command]:
        return [command for command in self.commands if command.verb not in _UNSAID]

    def headline(self, state: State) -> str:
        """Put it briefly, with whatever is aimed at somebody first, so that it is never cut off."""
        aimed = in_a_row(_in_brief(each) for each in self._deeds if each.target in state.fighters)
        rest = in_a_row(_in_brief(c) for c in self._deeds if c.target not in state.fighters)
        return " + ".join(filter(None, (aimed, rest, self.by_hand))) or "nothing"


def _in_brief(command: Command) -> str:
    """Leave out what a blow is struck with, and how a thing is paid for."""
    armed = command.target and command.verb != "cast"
    return replace(command, choice="" if armed else command.choice.partition(" by ")[0]).words


@record
class Plan:
    """Going ahead hands over the `fighters`. `halted` says why the last run stopped short."""

    intents: Sequence[Intent]
    fighters: frozenset[str]
    halted: str = ""

    @property
    def commands(self) -> list[Command]:
        return [command for intent in self.intents for command in intent.commands]


def changes_for(state: State, name: str) -> list[str]:
    """List what a fighter's plan can be changed to: an answer to their question, or an attack."""
    # A menu asks for the changes even if the fighter was left out.
    if name not in state.fighters:
        return []
    prompt = engine.prompt_for(state, name) if name in engine.waiting(state) else None
    if prompt and prompt.kind != "turn":
        others = [prompt.answer(option).words for option in prompt.enabled() if not option.takes]
    else:
        me, distance = state.fighters[name], state.board.grid.distance
        enemies = sorted(state.enemies_of(me), key=lambda enemy: distance(me.at, enemy.at))
        others = [_ATTACK + enemy.name for enemy in enemies]
    return [MYSELF, USUAL, WAIT, *others]


def _changes(past: Sequence[Moment]) -> dict[str, str]:
    """Return the Storyteller's latest change to each fighter's plan for this round."""
    changes: dict[str, str] = {}
    for moment in reversed(past):
        if stage_of(moment.state) != stage_of(past[-1].state):
            break
        for event in (each for each in moment.events if each.type == PLAN):
            changes.setdefault(event.data["who"], event.data["change"])
    return changes


def plan_for(answers: AutoAnswers) -> Plan:
    """Plan up to the end of the round, or to the first turn that a person is to play."""
    past, seated = answers.history.past, answers.seated
    state = past[-1].state
    # A player's fighter is not planned for, even in their absence, until the Storyteller says so.
    changes = dict.fromkeys(seated, MYSELF) | _changes(past)
    own = {n for n, f in state.fighters.items() if not (answers.is_bot(f) or seated.get(n))}
    fighters = frozenset(name for name in own if changes.get(name) != MYSELF)
    if state.scene.peace or state.result or type(state.stack[-1]) is Rolling:
        return Plan((), fighters)
    run = latest_run(past)
    rehearsal = _Rehearsal(state, answers, own, changes)
    # Once the Storyteller has played on by hand, the halt is old news.
    last = next((m for m in reversed(past) if m.command and m.command.who), past[0])
    is_news = last.automatic or not (last.command and last.command.who in own)
    return Plan(rehearsal.play(), fighters, run.why_halted(state) if run and is_news else "")


class _Rehearsal:
    def __init__(
        self, state: State, answers: AutoAnswers, own: set[str], changes: Mapping[str, str]
    ) -> None:
        # What the scene has prepared halts a run when it happens, so no plan counts on it.
        scene = replace(state.scene, happenings=(), arrivals={})
        self.state = self.start = replace(state, dice=Dice(-1), scene=scene, endless=True)
        self.answers = AutoAnswers(History([Moment(self.state, ())]), answers.bots)
        self.own, self.changes = own, changes
        self.intents: list[Intent] = []
        # The state before the action that is in progress, whose it is, and whether it is violent.
        self.before, self.actor, self.violent = self.state, state.schedule.acting, False
        self.turn_began = self.state

    def play(self) -> list[Intent]:
        mid_action = _is_mid_action(self.start)
        for _ in range(_LONGEST):
            # What follows an action in progress depends on how it turns out.
            decided = mid_action and self.state.asked != self.start.asked
            if decided or stage_of(self.state) != stage_of(self.start) or not self._step():
                break
        return self.intents

    def _step(self) -> bool:
        """Answer one of the open questions, and say whether there was one that can be."""
        for name in engine.waiting(self.state):
            prompt = engine.prompt_for(self.state, name)
            # Defences to come depend on the dice, so they are neither shown nor promised.
            foreseen = prompt.kind != "reaction" or self.state.asked == self.start.asked
            if foreseen and name in self.own:
                command = self._planned(prompt)
            elif self.answers.needs_a_person(self.state, prompt):
                command = None if foreseen else self.answers.suggestion(self.state, name)
            else:
                command = self.answers.answer(self.state, name)
            if command:
                self._do(prompt, command, noted=foreseen and name in self.own)
                return True
        return False

    def _intent_of(self, name: str) -> Intent:
        """Return the intent that holds a fighter's declarations, or the turn they are taking."""
        declaring = self.state.schedule.turn < 0
        for intent in self.intents if declaring else self.intents[-1:]:
            if intent.who == name:
                return intent
        self.intents.append(Intent(name))
        return self.intents[-1]

    def _planned(self, prompt: Prompt) -> Command | None:
        state, name = self.state, prompt.who
        change = self.changes.get(name, USUAL)
        if change == MYSELF:
            if not self.answers.needs_a_person(state, prompt):
                return self.answers.answer(state, name)
            return self._leave(name, "yours to play")
        if change == WAIT:
            return prompt.default
        if change.startswith(_ATTACK) and prompt.kind == "turn":
            target = change.removeprefix(_ATTACK)
            command = obey(view(state, Seat(state.fighters[name].side)), prompt, target)
            return command or self._leave(name, f"cannot reach {target}: yours to play")
        given = [c.words for intent in self.intents if intent.who == name for c in intent.commands]
        for option in () if change in (USUAL, *given) else prompt.enabled():
            if prompt.answer(option).words == change:
                return prompt.answer(option)
        if self.answers.needs_a_person(state, prompt):
            return self.answers.suggestion(state, name)
        return self.answers.answer(state, name)

    def _leave(self, name: str, why: str) -> Command | None:
        if not any(intent.who == name and intent.by_hand for intent in self.intents):
            self._intent_of(name).by_hand = why
        return None

    def _do(self, prompt: Prompt, command: Command, *, noted: bool) -> None:
        state, command = self.state, replace(command, prompt="")
        if prompt.kind != "reaction":
            if self.actor != prompt.who:
                self.turn_began = state
            if command.verb == "end":
                state = _put_back(state, self.turn_began, prompt.who, unhurt=False)
            self.before, self.actor = state, prompt.who
        lucky = prompt.kind != "reaction" and command.target not in state.fighters
        try:
            after, events = rehearse(state, command, lucky=lucky and not self.violent)
        except (Refused, BadInput):
            # A bot goes by what its side knows, which may be wrong.
            command = replace(prompt.default, prompt="")
            after, events = rehearse(state, command, lucky=False)
        if noted:
            intent = self._intent_of(prompt.who)
            intent.commands.append(command)
            intent.cells += _cells(state, command, events)
            intent.warning = intent.warning or _at_stake(state, command)
        self.violent |= any(event.type in ("attack", "damage") for event in events)
        if self.violent and not _is_mid_action(after):
            after, self.violent = _put_back(after, self.before, self.actor, unhurt=True), False
        self.state = after
        self.answers.history.past.append(Moment(after, (), command))


def _at_stake(state: State, command: Command) -> str:
    seen = view(state, STORYTELLER)
    return warning(seen, engine.prompt_for(state, command.who), command)


def _is_mid_action(state: State) -> bool:
    return any(prompt.kind == "reaction" for prompt in engine.prompts(state))


def _cells(state: State, command: Command, events: Iterable[Event]) -> list[int]:
    if target := state.fighters.get(command.target):
        return [target.at]
    ways = (e.data for e in events if e.type in ("move", "leap"))
    return [state.board.grid.cell(n) for way in ways for n in way.get("path") or way["line"]]


def _put_back(state: State, earlier: State, actor: str, *, unhurt: bool) -> State:
    """Take back what has befallen all but the actor. What they have spent stays spent.

    To be `unhurt`, the actor loses any new wounds and conditions too.
    """

    def restored(now: Fighter, was: Fighter) -> Fighter:
        if now.name != actor:
            return replace(was, pools=now.pools, notes=now.notes, hidden=now.hidden)
        if unhurt:
            return replace(now, wounds=was.wounds, out=was.out, conditions=was.conditions)
        return now

    fighters = {n: restored(f, earlier.fighters.get(n, f)) for n, f in state.fighters.items()}
    return replace(state, fighters=fighters, result=None, endless=True)
