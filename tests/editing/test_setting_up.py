"""Encounters and sheets, changed in the editor and then read as a fight reads them."""

import pytest

from tactic.core.board.board import Board, Map
from tactic.core.board.grid import Grid
from tactic.core.errors import BadInput
from tactic.editing.encounter import cast
from tactic.editing.encounter.encounters import EncounterDocument, InnerMap
from tactic.editing.encounter.house import HouseRules, fitted
from tactic.editing.sheet.checks import Leap, Sight, leapers
from tactic.editing.sheet.figures import figures
from tactic.editing.sheet.sheets import SheetDocument, SheetForm, recruits, usual_game
from tactic.rules import RULESETS
from tactic.storage import folders
from tactic.storage.encounters.encounters import read_encounter
from tactic.storage.encounters.sheets import sheet_model

FIGHT = '''# Tonight
play_as = "pack"

[map]  # the alley
grid = "square"
terrain = """
. . . .
. # . .
"""

# Our hero
[[fighter]]
name = "Ulrich"
side = "pack"
at = "A1"  # by the door

# The opposition
[[fighter]]
name = "Thug"
sheet = "thug"
side = "gang"
at = ["C1", "D1", "D2"]
'''


@pytest.fixture
def fight(tmp_path):
    def opened(text=FIGHT):
        (tmp_path / "fight.toml").write_text(text)
        return EncounterDocument(tmp_path / "fight.toml")

    return opened


def member(document, name):
    return next(each for each in document.cast.members if each.name == name)


def saved(document):
    return read_encounter(document.save()).state


def places(state):
    return {name: state.board.grid.name(f.at) for name, f in state.fighters.items()}


def test_a_new_key_stays_above_the_next_fighter_s_comment(fight):
    document = fight()
    document.amend(member(document, "Ulrich"), "hidden", True)
    document.move(member(document, "Ulrich"), 1)
    assert document.now == FIGHT.replace(
        '"A1"  # by the door', '"B1"  # by the door\nhidden = true'
    )


def test_removing_a_fighter_keeps_the_comments_and_forgets_their_side(fight):
    document = fight()
    document.remove(member(document, "Ulrich"))
    assert list(saved(document).fighters) == ["Thug 1", "Thug 2", "Thug 3"]
    assert "\n# The opposition\n[[fighter]]\n" in document.now
    document.undo()
    assert document.now == FIGHT


def test_one_of_a_group_changes_alone_and_all_keep_their_names(fight):
    document = fight()
    document.amend(member(document, "Thug 2"), "side", "pack")
    state = saved(document)
    assert places(state) == {"Ulrich": "A1", "Thug 1": "C1", "Thug 2": "D1", "Thug 3": "D2"}
    assert [f.side for f in state.fighters.values()] == ["pack", "gang", "pack", "gang"]
    assert state.fighters["Thug 3"].held == "baseball_bat"


def test_added_fighters_get_names_of_their_own(fight):
    document = fight()
    document.add({"name": "Thug", "sheet": "thug", "side": "gang"}, 6)
    document.add({"name": "Thug", "sheet": "thug", "side": "pack"}, 4)
    document.add(document.pattern(member(document, "Ulrich")), 1)
    assert places(saved(document)) == {
        "Ulrich 1": "A1",
        "Ulrich 2": "B1",
        "Thug 1": "C1",
        "Thug 2": "D1",
        "Thug 3": "D2",
        "Thug 4": "C2",
        "Thug 5": "A2",
    }


@pytest.mark.parametrize(("cell", "why"), [(5, r"B2 \(wall\)"), (2, "Thug 1 is already at C1")])
def test_nobody_is_put_in_a_wall_or_on_another(fight, cell, why):
    document = fight()
    with pytest.raises(BadInput, match=why):
        document.move(member(document, "Ulrich"), cell)
    with pytest.raises(BadInput, match=why):
        document.add({"name": "New", "side": "pack"}, cell)
    assert not document.dirty


@pytest.mark.parametrize(
    "fighters",
    [
        'fighter = [{ name = "A", side = "a", at = "A1" }]',
        'fighter = { name = "A", side = "a", at = "A1" }',
        '[fighter]\nname = "A"\nside = "a"\nat = "A1"',
        '[[Fighters]]\nName = "A"\nSide = "a"\nAt = "a1"',
    ],
)
def test_fighters_can_be_written_in_any_way(fight, fighters):
    document = fight(f'map = "moor"\n{fighters}')
    document.add({"name": "B", "side": "b"}, 1)
    document.move(member(document, "A"), 2)
    document.amend(member(document, "A"), "hidden", True)
    assert places(saved(document)) == {"A": "C1", "B": "B1"}
    document.remove(member(document, "A"))
    assert places(saved(document)) == {"B": "B1"}


@pytest.mark.parametrize(
    "rules",
    [
        "[rules]\nforms.hispo.steps = 7  # fast",
        "[rules.forms.hispo]\nSteps = 7  # fast",
        "[rules]\nforms.hispo = { steps = 7 }  # fast",
        '[rules]\n"forms.hispo.steps" = 7  # fast',
        "rules.forms.hispo.steps = 7  # fast",
        "rules = { forms.hispo.steps = 7 }  # fast",
    ],
)
def test_house_rules_can_be_written_in_any_way(fight, rules):
    document = fight(f'map = "moor"\n{rules}\n')
    house = HouseRules(document)
    changes = {"forms.hispo.steps": 9, "forms.hispo.strength": 1, "weapons.knife.silver": True}
    for key, value in changes.items():
        house.put(key, str(value))
    assert saved(document).rules.values.items() >= changes.items()
    assert "# fast" in document.now
    with pytest.raises(BadInput, match='no name "many"'):
        house.put("forms.hispo.steps", "many")
    house.put("forms.hispo.steps", None)
    assert (saved(document).rules.values["forms.hispo.steps"], len(house)) == (6, 2)


def test_fighters_follow_the_map_as_it_is_redrawn(fight):
    document = fight()
    map = InnerMap(document)
    map.put("left", 2)
    map.paint([map.map.grid.cell("F2")], "terrain", "#")
    state = read_encounter(map.save()).state
    assert places(state) == {"Ulrich": "C1", "Thug 1": "E1", "Thug 2": "F1", "Thug 3": "E2"}
    assert "[map]  # the alley" in document.now


def test_another_map_finds_ground_for_everybody(fight, tmp_path):
    (tmp_path / "slot.toml").write_text('terrain = "# . . . ."\n')
    document = fight()
    assert document.set_map(tmp_path / "slot.toml") == ["Ulrich", "Thug 3"]
    assert places(saved(document)) == {
        "Ulrich": "B1",
        "Thug 1": "C1",
        "Thug 2": "D1",
        "Thug 3": "E1",
    }
    document.undo()
    assert document.now == FIGHT


@pytest.mark.parametrize("legend", ["", '[map.legend]\n"*" = "rough"\n', 'legend.c = "car"\n'])
def test_a_map_that_was_written_out_leaves_the_comments_below_it(fight, legend):
    document = fight(FIGHT.replace("\n# Our hero", f"{legend}\n# Our hero"))
    document.set_map(folders.bundled("map")["moor"])
    assert saved(document).board.map.name == "Moor"
    assert document.now.endswith(FIGHT[FIGHT.index("# Our hero") :])


def test_a_faulty_encounter_opens_and_says_what_is_wrong(fight, tmp_path):
    document = fight(FIGHT.replace('"A1"', '"B2"').replace('"D2"', '"Z9"'))
    assert document.cast.faults == [
        "Ulrich: Nobody can stand at B2 (wall).",
        "Thug 3: Z9 is off the map.",
    ]
    with pytest.raises(BadInput, match="wall"):
        document.trial_copy(tmp_path)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_encounter_can_be_fitted_to_every_ruleset(ruleset):
    document = EncounterDocument(folders.bundled("encounter")["warehouse"])
    HouseRules(document).put("forms.hispo.steps", 7)
    document.put("ruleset", ruleset)
    document.rewrite(fitted(document)[0])
    state = saved(document)
    assert (state.ruleset.name, len(state.fighters)) == (ruleset, 7)


def by_label(found):
    return {label: texts for (_, label), texts in found.rows.items()}


def test_figures_for_each_shape():
    """Forms add 0 2 4 3 1 to Strength, 0 0 1 2 2 to Dexterity and 0 2 3 3 2 to Stamina."""
    keys = {"kind": "garou", "form": "crinos", "strength": 4, "dexterity": 3, "brawl": 4}
    found = figures(*usual_game(), keys)
    rows = by_label(found)
    assert (found.shapes, found.own) == (["Homid", "Glabro", "Crinos", "Hispo", "Lupus"], 2)
    assert rows["Steps"] == ["3", "3", "3", "6", "8"]
    # Long: 8, 12, 16 + 5, 14 + 10 and 10 + 15 feet. High: 4, 6, 8 + 5, 7 and 5 feet.
    assert rows["Leap, yd"] == ["2", "4", "7", "8", "8"]
    assert rows["Leap up, yd"] == ["1", "2", "4", "2", "1"]
    assert rows["Claws"] == ["", "7/8", "8/10", "9/9", "9/7"]
    assert rows["Block"][:3] == ["7", "7", "8"]
    assert rows["Soak bashing"] == ["2", "4", "5", "5", "4"]


def test_a_fighter_s_figures_follow_the_house_rules(fight):
    document = fight()
    HouseRules(document).put("forms.homid.steps", 5)
    state = document.cast.state
    form = SheetForm(document, member(document, "Ulrich").place, state.ruleset, state.rules)
    assert by_label(figures(form.game, form.rules, form.keys()))["Steps"] == ["5"]


def groups_of(game, **keys):
    form = SheetForm(SheetDocument(), (), RULESETS[game])
    for key, value in keys.items():
        form.put(key, value)
    return {field.key: field.group for field in form.fields()}


@pytest.mark.parametrize("game", RULESETS.values(), ids=list(RULESETS))
def test_every_ruleset_has_figures(game):
    form = SheetForm(SheetDocument(), (), game)
    assert len({group for group, _ in figures(game, form.rules, {}).rows}) >= 2


def test_every_key_has_a_field_in_some_ruleset():
    keys = {key for game in RULESETS for key in groups_of(game)}
    # The two tables have a field for each trait, and a form for each power.
    on_the_map = {"side", "at", "hidden", "arrives"}
    assert set(sheet_model().model_fields) - keys == {*on_the_map, "traits", "rules"}


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        ("w20", "form rage brawl initiative silver_bullets"),
        ("classic", "form rage brawl initiative silver_bullets"),
        ("met", "form rage brawl initiative silver_bullets mental strength_lost brawl_spent"),
        ("streetfighter", "styles combos gun_skills wins punch chi_now"),
    ],
)
def test_a_form_has_only_the_keys_of_its_ruleset(game, shown):
    some = "form rage brawl initiative silver_bullets mental strength_lost brawl_spent"
    some += " styles combos gun_skills wins punch chi_now"
    assert groups_of(game).keys() & some.split() == set(shown.split())


def test_a_key_of_another_ruleset_is_listed_once_it_is_given():
    assert groups_of("w20", wins=3)["wins"] == "For other rulesets"
    assert groups_of("streetfighter", wins=3)["wins"] == "Career"


def test_a_street_fighter_s_lists_are_typed_and_open_in_their_ruleset():
    form = SheetForm(SheetDocument())
    form.put("styles", "shotokan 3, boxing 1")
    assert form.document.table == {"styles": ["shotokan 3", "boxing 1"]}
    assert SheetForm(form.document).game.name == "streetfighter"


def test_the_user_s_own_weapon_is_offered_and_figured(home):
    (home / "rules").mkdir(parents=True)
    row = 'kind = "blunt", difficulty = 6, damage = 3, type = "bashing", reach = 2'
    (home / "rules" / "mine.toml").write_text(f"weapons.oar = {{ {row} }}\n")
    form = SheetForm(SheetDocument())
    assert "oar" in next(field for field in form.fields() if field.key == "weapons").choices
    form.put("weapons", ["oar"])
    assert by_label(figures(form.game, form.rules, form.keys()))["Oar"] == ["2/5"]


def test_a_sheet_refuses_a_bad_value_and_a_circle(tmp_path):
    (tmp_path / "a.toml").write_text("strength = 3\nluck = 1\n")
    (tmp_path / "b.toml").write_text('sheet = "a.toml"\n')
    form = SheetForm(SheetDocument(tmp_path / "a.toml"))
    assert form.fields()[0].key == "luck"
    form.put("luck", None)
    form.document.save()
    with pytest.raises(BadInput, match="limit of 99"):
        form.put("strength", 100)
    with pytest.raises(BadInput, match="circle"):
        form.build_on(tmp_path / "b.toml")
    assert form.document.now == "strength = 3\n"


def row_of(terrain):
    return Board(
        Map("", Grid("square", len(terrain), 1), terrain, "0" * len(terrain)), usual_game()[1]
    )


def test_sight_stops_at_a_wall_and_notes_cover():
    sight = Sight(row_of("..o.#."), 0)
    assert {cell: light.figure for cell, light in sight.lights.items()} == {
        0: "@",
        1: "",
        2: "",
        3: "c",
    }
    assert sight.verdict(5) == "From A1: 5 yards, out of sight."


def test_leaps_are_those_of_the_chosen_shape():
    game, rules = usual_game()
    who = {each.name: each for each in leapers(game, rules)}
    board = row_of(".______..")
    assert set(Leap(board, 0, game, who["Ahroun, Crinos"]).lights) == {0, 7}
    short = Leap(board, 0, game, who["Ahroun, Homid"])
    assert (set(short.lights), short.verdict(7)) == (
        {0},
        "H1 is 21 ft away, and Ahroun leaps 6 ft.",
    )


def test_a_change_reads_only_the_fighter_that_it_touches(fight, monkeypatch):
    document, read = fight(), []
    ulrich = member(document, "Ulrich")
    monkeypatch.setattr(
        cast, "sheet_keys", lambda keys, _, rules: read.append(keys["name"]) or keys
    )
    document.move(ulrich, 1)
    assert (member(document, "Ulrich").cell, read) == (1, ["Ulrich"])


def test_fighters_are_read_again_under_other_rules(fight):
    document = fight()
    assert document.cast.state.fighters["Ulrich"].sheet.traits["wits"] == 2
    HouseRules(document).put("traits.wits", 4)
    assert document.cast.state.fighters["Ulrich"].sheet.traits["wits"] == 4


def test_sheets_that_suit_the_ruleset_are_offered_first(tmp_path):
    def offered(name):
        form = SheetForm(SheetDocument(), (), RULESETS[name])
        found = recruits(form.game, form.rules, tmp_path)
        wanted = (each for each in found if each.sheet.path.stem in ("ahroun", "karateka"))
        return [(each.sort, each.suits) for each in wanted]

    assert offered("w20") == [("garou", True), ("shotokan", False)]
    assert offered("streetfighter") == [("shotokan", True), ("garou", False)]
