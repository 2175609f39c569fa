"""The games' words, explained for somebody who has never met them."""

from collections.abc import Callable, Iterable, Iterator

from tactic.core.engine.events import Event
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import State
from tactic.core.record import record
from tactic.core.words import titled
from tactic.seat.plain_words import kind_of


@record
class Term:
    """Its `gist` fits on a line of the narrowest screen, and `more` is said where there is room.

    It comes up in the events that it `appears` in, and in a question that offers its `verb`.
    """

    word: str
    appears: Callable[[Event], object]
    gist: str
    more: str = ""
    verb: str = ""

    @property
    def meaning(self) -> str:
        return f"{self.gist} {self.more}".strip()


@record
class Explanation:
    text: str
    # The roll that shows what is meant, after those that led to it.
    rolls: tuple[Event, ...]


def _of(type: str, text: str = "") -> Callable[[Event], bool]:
    return lambda event: event.type == type and text in event.text


def _rolled(purpose: str) -> Callable[[Event], bool]:
    return lambda event: event.type == "roll" and event.data["for"] == purpose


TERMS = (
    Term(
        "success",
        _of("roll"),
        'Dice have ten sides. In "8 dice at 6", each 6 or more is a success.',
        "It is shown as [7]. Every 1 cancels one, shown as x7x.",
    ),
    Term(
        "botch",
        _of("roll", "botch"),
        "A botch is a roll with a 1 and no success: the worst kind of failure.",
    ),
    Term(
        "Rage",
        _of("extra", "Rage"),
        "Rage is a werewolf's fury. A point gives a change of shape, or one more turn.",
        verb="rage",
    ),
    Term(
        "Celerity",
        _of("extra", "Celerity"),
        "Celerity is a vampire's speed: blood gives extra turns, as Rage does.",
        "Both sides chose in secret.",
        verb="celerity",
    ),
    Term(
        "Everyman",
        # No caption of the demo's has the word. A fight's strip has it wherever fighters can run.
        lambda event: False,
        "Each cycle starts with the Everyman round, in which everybody has one turn.",
        verb="run",
    ),
    Term(
        "Rage round",
        lambda event: event.type == "round" and event.data["round"],
        "Everybody has had one turn. Now come the bought ones, in Rage rounds.",
        "Vampires call the first three Alacrity, Swiftness and Legerity.",
    ),
    Term(
        "soak",
        _rolled("soak"),
        "Whoever is hit rolls to soak the damage: each success shrugs off one wound.",
        "The damage is a roll too, in which 1s cancel nothing.",
    ),
    Term(
        "defence",
        _rolled("defence"),
        "A defence is a roll of its own. Each success takes one off the attack.",
    ),
    Term(
        "aggravated",
        _of("damage", "aggravated"),
        "Aggravated wounds, from claws, fangs and fire, are the worst, and hardly heal.",
    ),
    Term(
        "lethal",
        _of("damage", "lethal"),
        "Lethal wounds come from blades and bullets. Wounds make every roll smaller.",
    ),
    Term("bashing", _of("damage", "bashing"), "Bashing wounds are bruises, and the first to heal."),
    Term(
        "stunned",
        _of("condition", "is stunned"),
        "Somebody who is stunned took too much at one blow, and loses a turn or more.",
    ),
    Term(
        "prone",
        lambda event: "prone" in event.text,
        "Somebody who is prone is on the ground, and has to spend a move to get up.",
    ),
    Term(
        "held",
        _of("condition", "is held"),
        "Somebody who is held cannot move until they break free.",
    ),
    Term("healing", _of("heal"), "Werewolves heal as they fight, and vampires can spend blood to."),
    Term("Willpower", _of("willpower"), "Willpower is sheer grit. A point buys a sure success."),
    Term(
        "frenzy",
        lambda event: "frenz" in event.text,
        "A werewolf in a frenzy feels no pain, and can only attack.",
    ),
    Term(
        "Trait",
        _of("throw"),
        "No dice: throw rock, paper or scissors. A tie goes to whoever has more Traits.",
        "Those are their points of prowess.",
        verb="throw",
    ),
    Term(
        "bomb",
        _of("throw", " bomb"),
        "The bomb is a fourth sign. It beats rock and paper, and scissors cut its fuse.",
        "Few may throw it.",
    ),
    Term(
        "retest",
        _of("retest"),
        "Whoever loses a throw can spend some skill on a retest: a second throw.",
        verb="retest",
    ),
    Term("mob", _of("mob"), "In a mob, the whole pack lends its strength to one attack."),
    Term(
        "card",
        _of("card"),
        "Each fighter picks a card in secret, and the fastest card goes first.",
        verb="card",
    ),
    Term(
        "dizzy",
        _of("condition", "is dizzy"),
        "Somebody who is dizzy has been hit too hard, and stands helpless for a round.",
    ),
    Term(
        "combo",
        _of("combo"),
        "A combo is a practised string of cards, each faster for following the last.",
    ),
    Term("Honor", _of("honor"), "Honor is a fighter's good name. Hitting the helpless costs some."),
)


def _described(word: str, text: str, appears: Callable[[Event], object]) -> Term:
    """Make a term of a row's own description, which need not name the row."""
    return Term(word, appears, text if word.casefold() in text.casefold() else f"{word}: {text}")


def _own_terms(state: State, events: Iterable[Event]) -> Iterator[Term]:
    """Yield the forms that are taken and the kinds that attack, as the rules describe them."""
    rules = state.rules
    for event in events:
        fighter = state.fighters.get(event.data["who"]) if event.type == "attack" else None
        if event.type == "shift":
            row, name = f"forms.{event.data['form']}", titled(event.data["form"])
        elif fighter:
            row = f"kinds.{kind_of(fighter)}"
            name = rules.word(f"{row}.name", titled(kind_of(fighter)))
        else:
            continue
        if text := rules.word(f"{row}.text", ""):
            yield _described(name, text, event.__eq__)


class Glossary:
    """It explains each term once."""

    def __init__(self) -> None:
        self.known: set[str] = set()

    def _unexplained(self, state: State, shown: list[Event]) -> list[Term]:
        terms = {term.word: term for term in (*_own_terms(state, shown), *TERMS)}.values()
        return [t for t in terms if t.word not in self.known and any(map(t.appears, shown))]

    def new_in(
        self, state: State, events: Iterable[Event], most: int | None = None
    ) -> list[Explanation]:
        """Explain the new terms in the events that have led to a state."""
        shown = [event for event in events if not event.minor]
        fresh = self._unexplained(state, shown)[:most]
        self.known.update(term.word for term in fresh)
        return [Explanation(term.meaning, _rolls_to(term, shown)) for term in fresh]

    def one_for(self, state: State, prompt: Prompt, events: Iterable[Event]) -> Term | None:
        """Pick a new term for somebody who is asked a question: one that led up to it, or its own.

        The others are left for when they next come up.
        """
        asked = (t for t in TERMS if t.verb and t.word not in self.known and prompt.enabled(t.verb))
        shown = [event for event in events if not event.minor]
        if term := next(iter((*self._unexplained(state, shown), *asked)), None):
            self.known.add(term.word)
        return term


def _rolls_to(term: Term, events: list[Event]) -> tuple[Event, ...]:
    first = next(n for n, event in enumerate(events) if term.appears(event))
    rolls = tuple(event for event in events[: first + 1] if event.type == "roll")
    return rolls if events[first].type == "roll" else ()
