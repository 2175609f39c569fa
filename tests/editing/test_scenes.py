"""An encounter's zones, goals and events while it is edited."""

import tomllib
from random import Random

import pytest

from tactic.core.board.grid import Grid
from tactic.core.board.places import cells_named
from tactic.core.errors import BadInput
from tactic.editing.encounter.boxes import boxes_of
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.encounter.plan_forms import PlanForm, remove_plan
from tactic.editing.encounter.zones import Zones
from tactic.editing.sheet.sheets import SheetForm
from tactic.storage.encounters.encounters import read_encounter

FIGHTERS = """
[[fighter]]
name = "Fire"
side = "pack"
at = "B2"

[[fighter]]
name = "Guard"
side = "firm"
at = ["B4", "C4", "D4"]
"""


@pytest.fixture
def opened(tmp_path):
    def open_with(top="", bottom=""):
        (tmp_path / "scene.toml").write_text(f'map = "moor"\n{top}\n{FIGHTERS}\n{bottom}')
        return EncounterDocument(tmp_path / "scene.toml")

    return open_with


def member(document, name):
    return next(each for each in document.cast.members if each.name == name)


def played(document):
    return read_encounter(document.save()).state.scene


def test_boxes_cover_exactly_their_cells():
    grid, random = Grid("square", 7, 6), Random(1)
    for _ in range(200):
        cells = random.sample(range(42), random.randrange(43))
        boxed = [cell for box in boxes_of(grid, cells) for cell in cells_named(grid, box)]
        assert sorted(boxed) == sorted(cells)
    assert boxes_of(grid, range(42)) == ["A1:G6"]


def test_the_rest_of_a_group_is_followed_and_nobody_takes_the_removed_one_s_part(opened):
    goals = '[[goal]]\nside = "pack"\ndrop = "guard 3"\n[[goal]]\nside = "pack"\ndrop = "Guard 2"'
    document = opened(bottom=goals)
    document.remove(member(document, "Guard 2"))
    assert [goal["drop"] for goal in document.table["goal"]] == ["Guard 2", "Guard 2 (removed)"]
    assert [fault[:6] for fault in document.cast.faults] == ["goal 2"]
    document.undo()
    assert not document.dirty


def test_a_renamed_group_is_followed_by_each_of_its_names(opened):
    event = '[[event]]\nout = ["Guard", "guards"]\nrulings = "orders guards defend never"'
    document = opened(bottom=event)
    SheetForm(document, ("fighter", 1)).put("name", "Watchman")
    (event,) = played(document).happenings
    assert event.out == ("Watchman 1", "Watchman 2", "Watchman 3")
    assert event.rulings == ("orders watchmen defend never",)


def test_a_copy_numbers_a_fighter_in_rulings_but_not_in_words_or_terrains(opened):
    event = '[[event]]\ncycle = 1\nsay = "Fire!"\nrulings = ["hide fire", "terrain C3 fire"]'
    document = opened(bottom=event)
    document.add(document.pattern(member(document, "Fire")), document.cast.members[0].cell + 1)
    (event,) = played(document).happenings
    assert (event.say, event.rulings) == ("Fire!", ("hide Fire 1", "terrain C3 fire"))


@pytest.mark.parametrize(
    ("top", "bottom"),
    [
        ('zones = { Van = "A1, B1" }\ngoal = [{ side = "pack", reach = "van" }]', ""),
        ('zones.van = ["A1:B1"]\ngoal = { side = "pack", reach = "VAN" }', ""),
        ("", '[Zones]\n"van" = ["A1-B1"]\n[Goal]\nSide = "pack"\nReach = "van"'),
    ],
)
def test_zones_and_goals_are_edited_however_the_file_writes_them(opened, top, bottom):
    document = opened(top, bottom)
    zones = Zones(document)
    zones.rename(next(iter(zones.written)), "St. Anne's")
    zones.draw("pit.2", 3, 3)
    form = PlanForm(document, "hold")
    form.store({**form.first, "Cycles": "2"})
    scene = played(document)
    assert scene.places == {"st. anne's": (0, 1), "pit.2": (3,)}
    assert [(goal.place, goal.cycles) for goal in scene.goals] == [("st. anne's", 0), ("pit.2", 2)]
    for _ in scene.goals:
        remove_plan(document, document.cast.prepared.plans[0])
    for name in list(zones.written):
        zones.remove(name)
    assert (played(document).goals, played(document).places) == ((), {})


def test_a_zone_s_name_must_be_its_own(opened):
    zones = Zones(opened(bottom='[zones]\nback_door = ["A1"]\nvan = ["B1"]'))
    with pytest.raises(BadInput, match="already a zone"):
        zones.rename("van", "Back door")


def test_zones_move_with_the_ground(opened):
    document = opened(bottom='[zones]\nvan = ["A1:B2"]')
    document.restage(document.now, 2, 0)
    assert document.table["zones"] == {"van": ["C1:D2"]}


def test_a_fighter_who_is_added_goes_among_the_fighters_and_no_comment_moves(opened):
    bottom = '# How it ends\n[[goal]]\nside = "pack"\nsurvive = 2\n'
    document = opened(bottom=bottom)
    document.add({"name": "Bo", "side": "pack"}, member(document, "Fire").cell + 1)
    document.put("light", "dim")
    assert document.now.endswith(f'name = "Bo"\nside = "pack"\nat = "C2"\n\n{bottom}')


def test_latecomers_may_share_a_cell_and_a_lost_side_is_no_longer_neutral(opened):
    late = '[[fighter]]\nname = "Cop"\nside = "law"\nat = "B2"\narrives = 2'
    document = opened('neutral = "law"', late)
    assert document.cast.faults == []
    assert document.cast.at(member(document, "Cop").cell).name == "Fire"
    document.remove(member(document, "Cop"))
    assert "neutral" not in tomllib.loads(document.now)


def test_a_misspelt_key_has_a_line_in_the_form_so_that_it_can_be_taken_out(opened):
    document = opened(bottom='[[goal]]\nside = "pack"\nsurvive = 2\nsekret = true')
    form = PlanForm(document, plan=document.cast.prepared.plans[0])
    with pytest.raises(BadInput, match='Did you mean "secret"'):
        form.check(form.first)
    form.store({**form.first, "Sekret": "", "Secret": "yes"})
    assert played(document).goals[0].secret
