"""A trial: one first state, the bots that play it, and the fights that they have finished."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tactic.bots import Bot
from tactic.core.engine.state import State
from tactic.lab.playing.bot_fight import BY_SIDE, HEAD, Choices, Heat, seed_of
from tactic.lab.playing.mixes import Mix
from tactic.lab.playing.offers import Offers


@dataclass
class Results:
    """Fights in order, with `width` numbers each, and what was counted over them all."""

    width: int
    rows: "array[int]" = field(default_factory=lambda: array("i"))
    heat: Heat = field(default_factory=Heat)
    choices: Choices = field(default_factory=Choices)
    offers: Offers = field(default_factory=Offers)

    def __len__(self) -> int:
        return len(self.rows) // self.width

    def add(self, other: "Results") -> None:
        self.rows.extend(other.rows)
        self.heat.add(other.heat)
        self.choices.add(other.choices)
        self.offers.add(other.offers)

    def column(self, place: int) -> Sequence[int]:
        return self.rows[place :: self.width]

    def series(self, measure: str, side: int | None = None) -> Sequence[int]:
        """Return a measure's value in each fight, for one side or for all."""
        if side is None and measure in HEAD:
            return self.column(HEAD.index(measure))
        places = range(len(HEAD) + BY_SIDE.index(measure), self.width, len(BY_SIDE))
        if side is not None:
            return self.column(places[side])
        return list(map(sum, zip(*map(self.column, places), strict=True)))

    def swings(self, baseline: "Results", side: int) -> tuple[int, int, int]:
        """Count the fights that a side won only here, those only in the baseline, and the pairs."""
        ends = Counter(zip(self.column(0), baseline.column(0), strict=False))
        gained = sum(times for (new, old), times in ends.items() if new == side != old)
        lost = sum(times for (new, old), times in ends.items() if old == side != new)
        return gained, lost, ends.total()

    def is_like(self, other: "Results") -> bool:
        """Say whether every fight that both have played came to the very same figures."""
        size = min(len(self.rows), len(other.rows))
        return size > 0 and self.rows[:size] == other.rows[:size]


def no_results(state: State) -> Results:
    return Results(len(HEAD) + len(BY_SIDE) * len(state.contenders))


@dataclass(eq=False)
class Trial:
    """It is to have `wanted` fights. `variant` names it in errors, and `names` are the bots'.

    What is offered to the `watched` fighters is counted too, which is slow.
    """

    variant: int
    state: State
    bots: Mapping[str, Bot | Mix]
    names: Mapping[str, str]
    seed: int
    wanted: int = 0
    watched: tuple[str, ...] = ()
    results: Results = field(init=False)

    def __post_init__(self) -> None:
        self.results = no_results(self.state)

    @property
    def left(self) -> int:
        return max(self.wanted - len(self.results), 0)

    @property
    def fighters(self) -> int:
        return len(self.state.fighters) + len(self.state.offstage)


def other_dice(seed: int, purpose: str) -> int:
    """Return a seed for fights that steer a study, which must not be those that it reports."""
    return seed_of(seed, -int.from_bytes(purpose.encode()))
