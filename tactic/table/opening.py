"""Opening a fight from an encounter or a save, and choosing where it is saved."""

import re
import secrets
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from tactic.core import engine
from tactic.core.dice import Dice
from tactic.core.errors import BadInput
from tactic.core.events import Event
from tactic.files import folders, saves
from tactic.files.encounters import read_encounter, side_named
from tactic.files.journal import Journal
from tactic.files.rulefiles import Change, under_way_with
from tactic.files.saves import History, Moment
from tactic.table.table import Table


@dataclass(frozen=True)
class Setup:
    """What the user asked to be different from the file."""

    changes: Sequence[Change] = ()
    ruleset: str | None = None
    seed: int | None = None


def open_fight(fight: str, setup: Setup, save: Path | None = None, *, own: bool = False) -> Table:
    """`save` is locked from now on, and written once the table starts saving.

    It is tactic's `own` if the user did not name it.
    """
    path = folders.find("encounter", fight)
    if save and save.is_dir():
        raise BadInput(f"{save}: This is a folder. Name a file to save in.")
    if save and save.is_file() and save.stat().st_size and not _holds_a_fight(save):
        raise BadInput(f"{save}: This is not a tactic save, so it is left alone. Name another.")
    with ExitStack() as on_failure:
        # The lock comes before the reading, so that no line can be added in between.
        journal = None
        if save:
            another = save.is_file() and save.stat().st_size > 0 and not save.samefile(path)
            journal = Journal(save, back_up=another, disposable=own)
            on_failure.callback(journal.close)
        table = _resume(path, setup) if saves.is_save(path) else _start(path, setup)
        on_failure.pop_all()
    table.journal = journal
    return table


def open_to_play(
    fight: str,
    setup: Setup,
    side: str | None,
    save: Path | None = None,
    *,
    usual_side: bool = False,
) -> Table:
    """A save goes on in its own file, and an encounter gets a new one in the user's folder."""
    path = folders.find("encounter", fight)
    own = save is None and not saves.is_save(path)
    table = open_fight(fight, setup, _new_save(path.stem) if own else save or path, own=own)
    with ExitStack() as on_failure:
        on_failure.callback(table.close)
        if table.state.result and len(table.state.sides) < 2:
            raise BadInput(f"{path}: {table.state.result.text}")
        side = table.history.play_as if usual_side else side
        table.sit(side and side_named(table.state, side))
        on_failure.pop_all()
    if own and not usual_side and table.state.title in dict(folders.unfinished_saves(5)).values():
        table.notices.append(
            'This is a new fight. An earlier one is saved: run "tactic" to resume.'
        )
    return table


def open_to_host(fight: str, setup: Setup, save: Path | None = None) -> Table:
    """The command that began a table resumes it, if the fight in `save` is still going."""
    path = folders.find("encounter", fight)
    if save and not saves.is_save(path) and save.is_file() and _holds_a_fight(save):
        kept, fresh = saves.read_save(save)[0], _start(path, setup).state
        if (
            kept.table
            and kept.past[0].state.title == fresh.title
            and not kept.past[-1].state.result
        ):
            table = open_to_play(str(save), Setup(), None)
            table.notices.append(f"Going on with the fight in {save}. Delete it to start again.")
            return table
    return open_to_play(fight, setup, None, save)


def _holds_a_fight(path: Path) -> bool:
    with path.open("rb") as file:
        return b'"tactic"' in file.read(64).replace(b"\0", b"")


def _new_save(name: str) -> Path:
    stem = re.sub(r"[^\w-]+", "-", name)[:40]
    stamp = f"{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(2)}"
    return folders.saves_folder() / f"{stem}-{stamp}{saves.SUFFIX}"


def _start(path: Path, setup: Setup) -> Table:
    seed = secrets.randbits(63) if setup.seed is None else setup.seed
    encounter = read_encounter(path, setup.changes, setup.ruleset, seed)
    state, events = engine.begin(encounter.state)
    history = History([Moment(state, tuple(events))], [], encounter.play_as, encounter.players)
    return Table(history, encounter.notices)


def _resume(path: Path, setup: Setup) -> Table:
    table = Table(*saves.read_save(path))
    before = table.state
    state = under_way_with(before, setup.changes, setup.ruleset, str(path))
    events = [
        Event("rule", f"House rule: {key} is now {value}.", {"key": key})
        for key, value in state.rules.values.items()
        if value != before.rules.values.get(key)
    ]
    if setup.seed is not None:
        state = replace(state, dice=Dice(setup.seed, state.dice.rolled, state.dice.given))
    if state != before:
        # A changed rule may leave a step with nobody to ask.
        state, following = engine.intervene(state, lambda play: None)
        table.record([Moment(state, (*events, *following))])
    return table
