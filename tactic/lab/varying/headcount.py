"""Making a group of fighters larger or smaller, and keeping the scene's goals and events true."""

from collections.abc import Mapping, Sequence
from itertools import count, cycle, islice

from tactic.core.board.places import nearest_room
from tactic.core.engine import engine
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.scene import Scene
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.storage.encounters.roster import MOST_FIGHTERS


def stem_of(name: str) -> str:
    """Return a name without its number: Gunman 2 is a Gunman."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def namesakes(state: State, name: str, named: Sequence[Fighter]) -> list[Fighter]:
    """List those whom a name counts. Rival counts Rival 2 as well, who is a copy."""
    names = {fighter.name for fighter in named}
    everybody = (*state.fighters.values(), *state.offstage)
    return [each for each in everybody if each.name in names or stem_of(each.name) == name]


def with_count(state: State, members: Sequence[Fighter], number: int) -> State:
    """Return the state with so many of a group.

    The last are left out first. More are copies of each in turn, on the nearest free cells.
    """
    if len(state.fighters) + len(state.offstage) + number - len(members) > MOST_FIGHTERS:
        raise BadInput(f"{number} would be more fighters than the limit of {MOST_FIGHTERS}.")
    dropped = {fighter.name for fighter in members[number:]}
    copies = _copies(state, list(islice(cycle(members), max(number - len(members), 0))))
    here = [copy for copy, original in copies.values() if original in state.fighters]
    late = [copy for copy, original in copies.values() if original not in state.fighters]
    originals = {name: original for name, (_, original) in copies.items()}
    changed = replace(
        state,
        scene=_recast(state.scene, dropped, originals),
        offstage=(*(each for each in state.offstage if each.name not in dropped), *late),
    )
    kept = [each for each in state.fighters.values() if each.name not in dropped]
    staying = {each.side for each in (*kept, *changed.offstage) if not each.out}
    if gone := [each.side for each in members if not (each.out or each.side in staying)]:
        raise BadInput(f"{number} would leave nobody on the side of {gone[0]}.")
    if state.stack:
        return engine.intervene(changed, lambda tx: _join_and_leave(tx, here, dropped))[0]
    fighters = [*kept, *here]
    if list(dict.fromkeys(each.side for each in (*fighters, *changed.offstage))) != state.sides:
        # The figures of a study go by the order of the sides.
        fighters.sort(key=lambda each: state.sides.index(each.side))
    return replace(changed, fighters={each.name: each for each in fighters})


def _copies(state: State, originals: Sequence[Fighter]) -> dict[str, tuple[Fighter, str]]:
    """Return a copy of each fighter with the name of their original, by the copy's own name."""
    names = {each.name for each in (*state.fighters.values(), *state.offstage)}
    taken = {each.at for each in state.fighters.values() if not each.gone}
    copies = {}
    for original in originals:
        name = next(new for n in count(2) if (new := f"{stem_of(original.name)} {n}") not in names)
        if (cell := nearest_room(state.board, [original.at], taken)) is None:
            raise BadInput(f"{state.board.map.name} has no room for {name}.")
        names.add(name)
        taken.add(cell)
        copies[name] = replace(original, name=name, at=cell), original.name
    return copies


def _join_and_leave(tx: Transaction, joining: Sequence[Fighter], leaving: set[str]) -> None:
    for name in [name for name in tx.state.fighters if name in leaving]:
        tx.remove(name)
    for fighter in joining:
        ruleset_of(tx.state).join(tx, tx.put(fighter))


def _recast(scene: Scene, dropped: set[str], originals: Mapping[str, str]) -> Scene:
    """Return the scene without the dropped, and with each copy in the part of its original."""

    def names(given: tuple[str, ...], needed_by: str = "") -> tuple[str, ...]:
        kept = (name for name in given if name not in dropped)
        now = (*kept, *(copy for copy, original in originals.items() if original in given))
        if needed_by and given and not now:
            raise BadInput(f"{needed_by} needs {given[0]}, who would be left out.")
        return now

    arrivals = {n: scene.arrivals[originals.get(n, n)] for n in names(tuple(scene.arrivals))}
    goals = (replace(g, who=names(g.who, f'The goal "{g.text}"')) for g in scene.goals)
    happenings = (
        replace(h, out=names(h.out, "An event"), inside=names(h.inside), brings=names(h.brings))
        for h in scene.happenings
    )
    return replace(scene, arrivals=arrivals, goals=tuple(goals), happenings=tuple(happenings))
