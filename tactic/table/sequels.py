"""What can follow a finished fight. Each is a new fight in a new save, so the old one is kept."""

import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.state import Schedule
from tactic.core.errors import BadInput
from tactic.core.words import as_key
from tactic.storage import folders
from tactic.storage.saves.history import History, Moment, scene_start
from tactic.storage.saves.journal import Journal
from tactic.storage.text import outline
from tactic.table.opening import Setup, new_save, open_to_play
from tactic.table.table import Table

REMATCH, OTHER_SIDE, NEXT_FIGHT = "rematch", "other_side", "next_fight"


def sequels_of(history: History) -> list[str]:
    """List what makes sense after a fight that one person has played."""
    scene, side = history.past[-1].state.scene, history.play_as
    in_a_chronicle = scene.number > 1 or bool(scene.next)
    # A Storyteller's chronicle goes on by scenes, and a second copy of it would only be in the way.
    offered = {
        REMATCH: side or not in_a_chronicle,
        OTHER_SIDE: not in_a_chronicle and _other_side(history),
        NEXT_FIGHT: not scene.next and (side or not in_a_chronicle),
    }
    return [sequel for sequel, makes_sense in offered.items() if makes_sense]


def open_sequel(history: History, sequel: str) -> Table:
    """Open the table of a fight that follows. Raises BadInput."""
    if sequel == NEXT_FIGHT:
        path = str(_fight_after(history))
        return open_to_play(path, Setup(), None, usual_side=history.play_as is not None)
    table = Table(History([_with_fresh_dice(history)], players=history.players))
    table.journal = Journal(new_save(folders.file_stem(table.state.title)), disposable=True)
    table.sit(_other_side(history) if sequel == OTHER_SIDE else history.play_as)
    return table


def _with_fresh_dice(history: History) -> Moment:
    """Return the start of this scene, which needs none of the files that it was made from."""
    start, dice = history.past[scene_start(history.past)], Dice(secrets.randbits(63))
    unbegun = replace(start.state, stack=(), schedule=Schedule(), asked=0)
    again, repeated = engine.begin(replace(unbegun, dice=Dice(start.state.dice.seed)))
    if again != start.state:
        # Something happens as play begins that must not happen twice, so the first order stands.
        return Moment(replace(start.state, dice=dice), start.events)
    state, events = engine.begin(replace(unbegun, dice=dice))
    return Moment(state, (*(each for each in start.events if each not in repeated), *events))


def _other_side(history: History) -> str | None:
    """Return the side after the one that was played, of those that were there at the start."""
    state = history.past[scene_start(history.past)].state
    sides = [side for side in state.sides if side not in state.scene.neutral]
    if history.play_as not in sides or len(sides) < 2:
        return None
    return sides[(sides.index(history.play_as) + 1) % len(sides)]


def _fight_after(history: History) -> Path:
    """Return the fight after this one on the shelf, or the first if this one is not there."""
    state, fights = history.past[-1].state, _fights()
    title = state.scene.first_title or state.title
    titles = [folders.blurb_of(path).name for path in fights]
    start = titles.index(title) + 1 if title in titles else 0
    return next(path for path in (*fights[start:], *fights) if not folders.is_even_version(path))


def _fights() -> list[Path]:
    """List the encounters that are no later scene of another: the small and plain ones first."""
    found: dict[Path, tuple[bool, bool, bool, int]] = {}
    later = set()
    for name, path in sorted(folders.shelf("encounter").items()):
        with suppress(BadInput):
            keys = {as_key(key): value for key, value in outline(path).items()}
            later.add(as_key(str(keys.get("next", ""))))
            fighters = keys.get("fighter")
            size = len(fighters) if isinstance(fighters, list) else 0
            is_first = name.removesuffix(folders.EVEN) == folders.INTRODUCTION
            found[path] = not is_first, "next" in keys, "ruleset" in keys, size
    return sorted((path for path in found if as_key(path.stem) not in later), key=found.__getitem__)
