import json
from dataclasses import replace

import pytest

from tactic.core.board.board import Board
from tactic.core.engine.report import report
from tactic.core.engine.view import Seat, view
from tactic.core.errors import BadInput, Refused
from tactic.rules import RULESETS
from tactic.storage.rules.changes import Change
from tactic.storage.saves import saves
from tactic.table.commands.completion import completions
from tactic.table.opening import Setup, open_fight
from tests.support import Bout, foe, hero

US = Seat("us")
ROOMS = """
...#.....
...+..,,.
...#.....
"""


def dark(*fighters, terrain=ROOMS):
    fighters = fighters or (hero(at="C2"), foe(name="Ghoul", at="F1", initiative=40))
    return Bout(*fighters, terrain=terrain, grid="square", rules={"fog.on": True})


def ground(bout, cell):
    board = bout.table.view(US).known.board
    return board.terrain(board.grid.cell(cell)).name


def test_what_is_behind_a_door_is_in_nothing_that_a_player_gets():
    bout = dark().play("Ghoul: move G3; Ghoul: say hush; Ghoul: end; terrain H3 fire")
    table = bout.table
    shown = [json.dumps(report(table.view(US), table.events(US))), repr(table.view(US).known)]
    shown += completions(table.view(US), "attack ")
    for line in ("attack Ghol", "attack G3", "move G3", "leap G3", "move H3"):
        with pytest.raises((Refused, BadInput)) as refusal:
            table.enter(line, US)
        shown.append(str(refusal.value))
    assert not [text for text in shown if any(w in text for w in ("Ghoul", "hush", "H3 is now"))]
    assert shown[-3] == "G3 is blocked: unseen ground."
    assert [ground(bout, cell) for cell in ("D2", "G2")] == ["closed door", "unseen ground"]


def test_an_open_door_shows_the_room_and_its_ground_is_remembered_as_it_was():
    bout = dark(hero(at="C2"), foe(at="I2")).play("Ash: open D2")
    assert bout.table.events(US)[-1].text == "Foe comes into sight at I2 (us)."
    bout.play("terrain D2 closed door; terrain G2 fire")
    assert "Foe" not in bout.table.view(US).known.fighters
    assert ground(bout, "G2") == "rough"
    assert ground(bout.play("terrain D2 floor"), "G2") == "fire"


def test_a_side_sees_with_all_of_its_eyes_and_no_further_than_the_range():
    line = "." * 40
    alone = dark(hero(), foe(at="AF1"), terrain=line)
    helped = dark(hero(), hero(name="Bea", at="B1"), foe(at="AF1"), terrain=line)
    assert ["Foe" in bout.table.view(US).known.fighters for bout in (alone, helped)] == [
        False,
        True,
    ]


def test_a_spectator_sees_only_what_every_side_that_they_follow_does():
    state = dark().state
    assert list(view(state, Seat("", follows=("us",))).known.fighters) == ["Ash"]
    assert list(view(state, Seat("", follows=("us", "them"))).known.fighters) == []


def test_the_storyteller_switches_it_in_play():
    bout = dark().play("fog off")
    assert (ground(bout, "G2"), "Ghoul" in bout.table.view(US).known.fighters) == ("rough", True)
    assert ground(bout.play("fog on"), "G2") == "unseen ground"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_bots_find_each_other_and_a_fogged_fight_saves_and_keeps_its_secrets(ruleset, tmp_path):
    table = open_fight("warehouse", Setup([Change("fog.on", True, "test")], ruleset, seed=1))
    table.play_out()
    assert table.state.result.winner
    (tmp_path / "save").write_text("\n".join(saves.all_lines(table.history)), "utf-8")
    assert saves.read_save(tmp_path / "save")[0] == table.history
    seat = Seat("pack")
    for state in (moment.state for moment in table.history.past[::5]):
        seen, map = view(state, seat), state.board.map
        marks = zip(map.terrain, seen.known.board.map.terrain, strict=True)
        other = "".join("^" if known == " " and mark == "." else mark for mark, known in marks)
        board = Board(replace(map, terrain=other), state.rules)
        assert view(replace(state, board=board), seat) == seen
