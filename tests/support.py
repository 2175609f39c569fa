"""Small fights for tests, set up through the same files and commands that users write."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import tomli_w

from tactic.core.board.board import Board
from tactic.core.engine import engine
from tactic.core.engine.report import report
from tactic.core.errors import Refused
from tactic.rules import RULESETS
from tactic.storage.maps import map_from
from tactic.storage.rules.changes import changes_in
from tactic.storage.rules.house_rules import house_rules
from tactic.table.commands.language import without_comment
from tactic.table.opening import Setup, open_fight

ROOT = Path(__file__).parent.parent
FIELD = ("." * 30 + "\n") * 5


def board(terrain, grid="hex", heights="", **rules):
    map = map_from({"terrain": terrain, "grid": grid, "heights": heights}, "test")
    return Board(map, house_rules(RULESETS["w20"], changes_in(rules, "test")))


def hero(**keys):
    """Acts first."""
    return {"name": "Ash", "side": "us", "at": "A1", "initiative": 30, **keys}


def garou(**keys):
    return hero(**{"kind": "garou", **keys})


def foe(**keys):
    """Acts second."""
    return {"name": "Foe", "side": "them", "at": "B1", "initiative": 20, **keys}


def far_foe(**keys):
    return foe(**{"at": "AD5", **keys})


def encounter(
    *fighters,
    terrain=FIELD,
    grid="hex",
    heights="",
    ruleset="w20",
    rules=None,
    legend=None,
    stairs=(),
    material="",
    **scene,
):
    map = {"terrain": terrain, "grid": grid, "heights": heights, "legend": legend or {}}
    map |= {"stairs": stairs} if stairs else {}
    map |= {"material": material} if material else {}
    keys = {"name": "Test", "ruleset": ruleset, "map": map, "rules": rules or {}}
    return tomli_w.dumps({**keys, **scene, "fighter": list(fighters)})


class Bout:
    def __init__(self, *fighters, seed=1, **setting):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "test.toml")
            path.write_text(encounter(*fighters, **setting), "utf-8")
            self.table = open_fight(str(path), Setup(seed=seed))

    def play(self, script, *, finish=True):
        """Lines may be parted by semicolons."""
        for line in script.replace(";", "\n").splitlines():
            if command := without_comment(self.state, line):
                self.table.enter(command, script=True)
        if finish:
            self.table.finish_action()
        return self

    def refuses(self, line, reason):
        before = self.state
        with pytest.raises(Refused, match=reason):
            self.table.enter(line, script=True)
        assert self.state is before
        return self

    @property
    def state(self):
        return self.table.state

    @property
    def report(self):
        return report(self.table.view(), self.table.events())

    def __getitem__(self, name):
        return next(fighter for fighter in self.report["fighters"] if fighter["name"] == name)

    def events(self, type):
        return [event for event in self.report["events"] if event["type"] == type]

    def rolls(self, purpose=None):
        """The size, difficulty and successes of each."""
        rolls = [roll for roll in self.events("roll") if purpose in (None, roll["for"])]
        return [(len(roll["dice"]), roll["difficulty"], roll["successes"]) for roll in rolls]

    def reach(self, name="Ash"):
        return self.state.ruleset.reach(self.state, self.state.fighters[name])

    def named(self, cells):
        return {self.state.board.grid.name(cell): value for cell, value in cells.items()}

    @property
    def prompt(self):
        return engine.prompts(self.state)[0]

    def end_cycle(self):
        cycle = self.state.schedule.cycle
        while self.state.schedule.cycle == cycle:
            self.table.submit(self.prompt.default)
        return self


def dice(*runs):
    """`dice((3, 8), (2, 2))` is the line for three 8s and then two 2s."""
    return "dice " + " ".join(str(face) for number, face in runs for _ in range(number))


def tactic(*arguments, env=None, **options):
    """The real command, in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "tactic", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=120,
        **options,
    )
