"""The parts that definitions are made of, as plain records."""

from collections.abc import Iterator, Mapping
from dataclasses import field, fields
from typing import Any, Literal

from tactic.core.record import record
from tactic.effects.formulas import ALWAYS, Formula, constant

ONE, USUAL_DIFFICULTY = constant(1), constant(6)
Operation = Literal["add", "times", "set"]
SWITCHES = ("grant", "forbid", "exempt")
OUTCOMES = (
    *("damage", "heal", "gain", "drain", "apply", "remove", "push", "attack", "compel", "zone"),
    *("summon", "say", "act_first", "wound", "out", "shift"),
)
# The outcome that puts a power's own effects in force. Nobody writes it.
LAST = "last"
MOST_SUMMONED = 10


@record
class Modifier:
    """Changes a number. Of the modifiers in one `group`, only the strongest counts."""

    target: str
    operation: Operation
    value: Formula
    when: Formula = ALWAYS
    reason: str = ""
    group: str = ""
    round_up: bool = False


@record
class Switch:
    """Grants, forbids or exempts from something, or hides. `why` follows a name in a refusal."""

    kind: str
    name: str
    amount: Formula = ONE
    when: Formula = ALWAYS
    why: str = ""


@record
class Conversion:
    """Changes the damage that its bearer has "dealt" or "taken"."""

    direction: str
    type: Formula | None = None
    silver: bool | None = None
    past_armor: bool = False
    past_soak: bool = False
    when: Formula = ALWAYS


@record
class Area:
    """`hits` is "enemies", "allies", "others" or "everyone"."""

    shape: str
    yards: Formula
    hits: str


@record
class Limit:
    """Allows so many `times` in each turn, cycle or fight."""

    times: int
    period: str


@record
class Duration:
    """Lasts so many `cycles`, counting this one, or `until` an event, or else the whole fight.

    Several events are parted by spaces, and the first to happen ends it.
    """

    cycles: Formula | None = None
    until: str = ""


@record
class Test:
    traits: tuple[str, ...]
    difficulty: Formula


@record
class Outcome:
    """One thing that happens. `name` is its damage type, pool, condition, weapon or words.

    `to` is "target", "self" or "other". With an `area`, it happens to all who are around that one.
    `flags` are the keys that were set to true, such as "past_armor". Whoever passes the test in
    `unless` is spared it.
    """

    verb: str
    name: str = ""
    amount: Formula = ONE
    to: str = "target"
    when: Formula = ALWAYS
    duration: Duration = Duration()
    area: Area | None = None
    flags: frozenset[str] = frozenset()
    sheet: Mapping[str, Any] = field(default_factory=dict)
    unless: Test | None = None

    @property
    def happens_once(self) -> bool:
        """Say whether a power with an area does this once, and not to each fighter in the area."""
        return self.to == "self" or self.verb in ("zone", "summon", "say")


@record
class Trigger:
    """An `optional` trigger asks its bearer first."""

    event: str
    outcomes: tuple[Outcome, ...]
    when: Formula = ALWAYS
    limit: Limit | None = None
    optional: bool = False


Effect = Modifier | Switch | Conversion | Trigger


@record
class Definition:
    """A row that has effects. Its `key` is `table.row`."""

    key: str
    name: str
    effects: tuple[Effect, ...] = ()

    @property
    def row(self) -> str:
        return self.key.partition(".")[2]


def formulas_in(part: Effect | Outcome | Duration | Area | Test) -> Iterator[Formula]:
    """Yield every formula of a part, and of the parts inside it."""
    for value in (getattr(part, each.name) for each in fields(part)):
        inner = value.values() if isinstance(value, Mapping) else value
        for each in inner if isinstance(value, tuple | Mapping) else (value,):
            if isinstance(each, Formula):
                yield each
            elif isinstance(each, Outcome | Duration | Area | Test):
                yield from formulas_in(each)
