"""Measure bundled fights for the start screen: python -m tests.benchmarks.difficulty [FIGHT...]

It writes data/difficulty.toml. Run it after any change to the bots or to a bundled fight.
"""

import gc
import sys
from dataclasses import asdict

import tomlkit
from joblib import Parallel, delayed

from tactic.lab.danger import FIGHTS, danger_of, party_of
from tactic.storage import folders
from tactic.storage.difficulty import DIFFICULTIES, Difficulty, difficulties
from tactic.storage.encounters.encounters import read_encounter

HEADING = """\
# How the players' side fares in each bundled fight, with `tactician` on every side.
# `python -m tests.benchmarks.difficulty` writes this file.

"""


def measured(name):
    """Measure a fight as the encounter editor does. A scene of peace has no difficulty.

    The fights by the book, whose fighters have many powers, take a second or more each.
    """
    encounter = read_encounter(folders.bundled("encounter")[name])
    if encounter.state.scene.peace:
        return None
    danger = danger_of(
        encounter, FIGHTS // (2 if encounter.state.rules.flag("modules.book") else 1)
    )
    return Difficulty(party_of(encounter)[0], danger.word, danger.fights, danger.won)


def _in_a_worker(name):
    gc.set_threshold(100_000)
    return measured(name)


if __name__ == "__main__":
    shelf = folders.bundled("encounter")
    names = sys.argv[1:] or list(shelf)
    found = dict(zip(names, Parallel(-1)(map(delayed(_in_a_worker), names)), strict=True))
    rows = {**difficulties(), **found}
    kept = {name: asdict(rows[name]) for name in shelf if rows.get(name)}
    DIFFICULTIES.write_text(HEADING + tomlkit.dumps(kept), "utf-8")
    for name, row in found.items():
        print(f"{name}: {row.word}, {row.in_figures}" if row else f"{name}: peace")
