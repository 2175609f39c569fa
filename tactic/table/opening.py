"""Opening a fight from an encounter or a save, and choosing where it is saved."""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.errors import BadInput
from tactic.core.record import record
from tactic.storage import folders
from tactic.storage.encounters.encounters import read_encounter, side_named
from tactic.storage.encounters.next_scene import home_of
from tactic.storage.rules.changes import Change
from tactic.storage.rules.house_rules import under_way_with
from tactic.storage.saves import saves
from tactic.storage.saves.history import History, Moment
from tactic.storage.saves.journal import Journal, backup_of
from tactic.storage.writing import holds_a_fight
from tactic.table.table import Table


@record
class Setup:
    """What the user asked to be different from the file."""

    changes: Sequence[Change] = ()
    ruleset: str | None = None
    seed: int | None = None


def open_fight(
    fight: str, setup: Setup, save: Path | None = None, *, own: bool = False, recent: bool = False
) -> Table:
    """Open an encounter or a save. `save` is locked now, and written once the table starts saving.

    It is tactic's `own` if the user did not name it. Another fight in it is kept as a backup.
    With `recent`, only the last scenes of a long chronicle are read.
    """
    path = folders.find("encounter", fight)
    if save and save.is_dir():
        raise BadInput(f"{save}: This is a folder. Name a file to save in.")
    resumed = save is not None and save.is_file() and save.samefile(path) and saves.is_save(path)
    in_the_way = save is not None and save.is_file() and save.stat().st_size > 0 and not resumed
    if save and in_the_way and not holds_a_fight(save):
        raise BadInput(f"{save}: This is not a tactic save, so it is left alone. Name another.")
    with ExitStack() as on_failure:
        # The lock comes before the reading, so that no line can be added in between.
        journal = None
        if save:
            journal = Journal(save, resumed=resumed, disposable=own)
            on_failure.callback(journal.close)
        table = _resume(path, setup, recent) if saves.is_save(path) else _start(path, setup)
        on_failure.pop_all()
    table.journal = journal
    if save and in_the_way:
        table.notices.append(f"The fight that was in {save} is kept as {backup_of(save)}.")
    return table


def open_to_play(
    fight: str,
    setup: Setup,
    side: str | None,
    save: Path | None = None,
    *,
    usual_side: bool = False,
) -> Table:
    """Open a fight for people to play. The command that began a fight in `save` resumes it.

    Without `save`, a save goes on in its own file, and an encounter gets one in the user's folder.
    """
    path = folders.find("encounter", fight)
    own = save is None and not saves.is_save(path)
    if save and _is_under_way(save, path, setup):
        table = open_fight(str(save), Setup(), save, recent=True)
        table.notices.append(f"Going on with the fight in {save}. Name another file for a new one.")
        if setup.changes or setup.ruleset or setup.seed is not None:
            table.notices.append("It keeps the rules and the dice that it has.")
    else:
        kept_in = new_save(path.stem) if own else save or path
        table = open_fight(fight, setup, kept_in, own=own, recent=True)
    with ExitStack() as on_failure:
        on_failure.callback(table.close)
        if table.state.result and not table.state.fighters:
            raise BadInput(f"{path}: {table.state.result.text}")
        side = table.history.play_as if usual_side else side
        table.sit(side and side_named(table.state, side))
        on_failure.pop_all()
    if own and not usual_side and table.state.title in dict(folders.unfinished_saves(5)).values():
        table.notices.append(
            'This is a new fight. An earlier one is saved: "tactic" lists it under Resume.'
        )
    return table


def open_to_host(fight: str, setup: Setup, save: Path | None = None) -> Table:
    """Open a fight for a shared table, where no side is given to bots."""
    return open_to_play(fight, setup, None, save)


def _is_under_way(save: Path, encounter: Path, setup: Setup) -> bool:
    """Say whether a save goes on from this encounter. A fight that is over and no more does not."""
    if saves.is_save(encounter) or not holds_a_fight(save):
        return False
    history = saves.read_save(save, recent=True)[0]
    kept, scene = history.past[-1].state, history.past[-1].state.scene
    goes_on = not kept.result or history.table or scene.next or scene.number > 1
    title = scene.first_title or kept.title
    return bool(goes_on) and title == _start(encounter, setup).state.title


def new_save(name: str) -> Path:
    stem = re.sub(r"[^\w-]+", "-", name)[:40]
    stamp = f"{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(2)}"
    return folders.saves_folder() / f"{stem}-{stamp}{saves.SUFFIX}"


def _as_stored(changes: Sequence[Change]) -> tuple[tuple[str, object], ...]:
    """Return the table's house rules, for the scenes to come, as a save would give them back."""
    return tuple((each.key, json.loads(json.dumps(each.value, default=str))) for each in changes)


def _start(path: Path, setup: Setup) -> Table:
    seed = secrets.randbits(63) if setup.seed is None else setup.seed
    encounter = read_encounter(path, setup.changes, setup.ruleset, seed)
    rules = _as_stored(setup.changes)
    scene = replace(encounter.state.scene, folder=home_of(path), house_rules=rules)
    state, events = engine.begin(replace(encounter.state, scene=scene))
    history = History([Moment(state, tuple(events))], [], encounter.play_as, encounter.players)
    return Table(history, encounter.notices)


def _resume(path: Path, setup: Setup, recent: bool) -> Table:
    table = Table(*saves.read_save(path, recent=recent))
    before = table.state
    state = under_way_with(before, setup.changes, setup.ruleset, str(path))
    events = [
        Event("rule", f"House rule: {key} is now {value}.", {"key": key})
        for key, value in state.rules.values.items()
        if value != before.rules.values.get(key)
    ]
    if events:
        rules = (*state.scene.house_rules, *_as_stored(setup.changes))
        state = replace(state, scene=replace(state.scene, house_rules=rules))
    if setup.seed is not None:
        state = replace(state, dice=Dice(setup.seed, state.dice.rolled, state.dice.given))
    if state != before:
        # A changed rule may leave a step with nobody to ask.
        state, following = engine.intervene(state, lambda play: None)
        table.record([Moment(state, (*events, *following))])
    return table
