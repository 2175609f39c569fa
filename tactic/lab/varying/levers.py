"""The usual ways to make a fight even, for a screen to offer."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tactic.core.engine.state import Fighter, State
from tactic.lab.varying.fighter_keys import COUNT
from tactic.lab.varying.headcount import stem_of
from tactic.storage.encounters.roster import MOST_FIGHTERS
from tactic.storage.models import HIGHEST_TRAIT

# A search goes up to so many times what there is, and at least to the second number.
_TIMES, _AT_LEAST = 4, 8


@dataclass(frozen=True)
class Lever:
    """The `trait` of a fighter or a group, which is `now` one of the values from 1 to `most`."""

    name: str
    trait: str
    now: int
    most: int

    @property
    def key(self) -> str:
        return f"fighter.{self.name}.{self.trait}"

    @property
    def label(self) -> str:
        return f"{self.name}: {'how many' if self.trait == COUNT else self.trait}"

    @property
    def about(self) -> str:
        return f"It is {self.now}. The search goes from 1 to {self.most}."

    @property
    def values(self) -> tuple[str, range]:
        return self.key, range(1, self.most + 1)


def groups_of(state: State) -> dict[str, list[Fighter]]:
    """Group those who can win by the stem of their names, with the largest groups first."""
    groups: dict[str, list[Fighter]] = {}
    for fighter in (*state.standing(), *state.offstage):
        if fighter.side not in state.scene.neutral:
            groups.setdefault(stem_of(fighter.name), []).append(fighter)
    return dict(sorted(groups.items(), key=lambda named: -len(named[1])))


def levers_of(state: State, but: Collection[str] = ()) -> Iterator[Lever]:
    """Yield the number and the health of each group, leaving out those of some sides."""
    board = state.board
    cells = sum(map(board.walkable, range(min(len(board.map.terrain), 10_000))))
    room = min(cells, MOST_FIGHTERS) - len(state.fighters) - len(state.offstage)
    for name, group in groups_of(state).items():
        if group[0].side not in but:
            number, health = len(group), group[0].sheet.traits["health"]
            most = min(max(_TIMES * number, _AT_LEAST), number + max(room, 0))
            yield Lever(name, COUNT, number, most)
            yield Lever(name, "health", health, min(_TIMES * health, HIGHEST_TRAIT))
