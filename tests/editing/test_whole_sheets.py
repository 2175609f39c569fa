"""Editing all of a sheet: its own traits and powers, and the rows that it brings to a fight."""

import json
import tomllib

import pytest

from tactic.core.board.board import Board
from tactic.core.errors import BadInput
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.encounter.house import HouseRules, fitted
from tactic.editing.files.rewriting import with_inner_key
from tactic.editing.sheet.checks import Leap, leapers
from tactic.editing.sheet.figures import figures, ring
from tactic.editing.sheet.power_drafts import row_from, texts_of
from tactic.editing.sheet.powers import SheetPowers, matching
from tactic.editing.sheet.sheets import SheetDocument, SheetForm, usual_game
from tactic.storage.encounters.encounters import read_encounter
from tests.support import encounter, foe, hero

BOLT = {"name": "Bolt", "action": "attack", "reach": 5, "damage": 3}
FIGHTERS = '[[fighter]]\nname = "A"  # first\n{}\n[[fighter]]\nname = "B"\n'


def form_of(**keys):
    form = SheetForm(SheetDocument())
    form.replace_with(keys)
    return form


def shown(form):
    return {field.key for field in form.fields() if not field.folded}


def test_a_form_shows_what_suits_the_kind_and_whatever_is_given():
    mortal, garou, vampire = (shown(form_of(kind=k)) for k in ("mortal", "garou", "vampire"))
    assert len(mortal) < 30
    assert {"tribe", "gnosis", "rage", "form"} <= garou - vampire - mortal
    assert {"clan", "generation", "courage", "potence", "blood"} <= vampire - garou - mortal
    assert {"clan", "occult"} <= shown(form_of(clan="Hollow", occult=0))


def test_a_street_fighter_is_not_asked_for_a_vampire_s_traits():
    form = SheetForm(SheetDocument())
    form.put("styles", "boxing 1")
    keys = {field.key for field in SheetForm(form.document).fields()}
    assert not keys & {"obfuscate", "humanity", "gnosis", "gnosis_now"}


@pytest.mark.parametrize(
    "layout",
    [
        "",
        "[fighter.rules.powers.old]\naction = 'full'\n",
        "rules = { powers = { old = { action = 'full' } } }\n",
        "rules.powers.old.action = 'full'\nwits = 3\nrules.weapons.oar.reach = 2\n",
        "[fighter.Rules]\npowers.old = { action = 'full' }\n",
        "[fighter.rules.powers.old]\naction = 'full'\n[fighter.traits]\nluck = 1\n"
        "[fighter.rules.weapons.oar]\nreach = 2\n",
    ],
)
def test_a_row_is_added_and_removed_however_the_tables_are_written(layout):
    text, path = FIGHTERS.format(layout), ("rules", "powers", "new")
    row = {"costs": {"rage": 1}, "effects": [{"modify": "wits", "add": 1}], "action": "free"}
    added = with_inner_key(text, ("fighter", 0), path, row)
    first, second = tomllib.loads(added)["fighter"]
    assert (first.get("rules") or first["Rules"])["powers"]["new"] == row
    assert second == {"name": "B"}
    assert "# first" in added
    assert tomllib.loads(with_inner_key(added, ("fighter", 0), path, None)) == tomllib.loads(text)


def test_the_form_s_words_become_a_row():
    texts = {"Name": "Glare", "Takes": "Attack", "Price": "1 Gnosis and 2 rage", "Reach": "5"}
    texts |= {"Roll": "Wits + primal urge at 7", "Resisted by": "willpower", "Damage": "3 Bashing"}
    texts |= {"Gives": "prone"}
    texts |= {"Changes": "strength -1, attack dice +2", "Other keys": 'limit = "once a fight"'}
    assert row_from(texts) == {
        "name": "Glare",
        "action": "attack",
        "costs": {"gnosis": 1, "rage": 2},
        "roll": ["wits", "primal_urge"],
        "difficulty": 7,
        "resist": {"roll": ["willpower"]},
        "reach": 5,
        "effects": [{"modify": "strength", "add": -1}, {"modify": "attack.dice", "add": 2}],
        "do": [{"damage": 3, "type": "bashing"}, {"apply": "prone"}],
        "limit": "once a fight",
    }


def test_any_power_of_the_library_goes_through_the_form_unchanged():
    rules = usual_game()[1].with_whole_library()
    rows = [BOLT | {"costs": {"rage": "rank"}, "area": {"shape": "cone", "yards": 2}}]
    rows += [json.loads(json.dumps(rules.row("powers", key))) for key in rules.rows("powers")]
    for row in rows:
        assert row_from(texts_of(row)) == row


@pytest.mark.parametrize(
    ("texts", "fault"),
    [
        ({"Name": ""}, "Name: It needs one"),
        ({"Price": "gnosis"}, 'Price: Write it as in "1 gnosis'),
        ({"Price": "1 gnossis"}, "gnosis"),
        ({"Roll": "wits + ocult"}, "occult"),
        ({"Takes": "ages"}, "^action"),
        ({"Changes": "strenth +1"}, "strength"),
        ({"Other keys": "limit = once"}, "Other keys: Write them as TOML"),
        ({"Other keys": "action = 'free'"}, "gives action already"),
    ],
)
def test_a_fault_in_a_power_is_named_and_nothing_is_stored(texts, fault):
    form = form_of()
    with pytest.raises(BadInput, match=fault):
        SheetPowers(form).store(row_from({"Name": "Glare", "Takes": "free", **texts}))
    assert form.document.table == {}


def test_a_power_can_roll_the_sheet_s_own_trait_and_take_a_bundled_name():
    form = form_of(traits={"pure breed": 2})
    powers = SheetPowers(form)
    powers.store({"name": "Might of Thor", "action": "free", "roll": ["pure_breed"]})
    (found,) = (each for each in powers.listed() if each.key == "might_of_thor")
    assert (found.own, found.passage.facts[0]) == (True, "Pure Breed at 6")
    powers.remove("might_of_thor")
    assert form.document.table == {"traits": {"pure breed": 2}, "powers": []}


def test_a_search_goes_by_name_then_group_then_text_and_a_number_is_a_level():
    rows = {
        "sooty_hand": {"text": "Zinder marks it.", "level": 1},
        "zinder_step": {"level": 2},
        "warm_breath": {"group": "Zinder Kin", "level": 2},
    }
    form = form_of(rules={"powers": {k: {"action": "free", **row} for k, row in rows.items()}})
    listed = SheetPowers(form).listed()
    assert [p.key for p in matching(listed, "ZINDER")] == [
        "zinder_step",
        "warm_breath",
        "sooty_hand",
    ]
    assert [p.key for p in matching(listed, "zinder level 1")] == ["sooty_hand"]


def test_a_sheet_s_own_rows_and_a_library_kind_are_figured():
    oar = {"kind": "blunt", "difficulty": 6, "damage": 3, "type": "bashing", "reach": 2}
    form = form_of(kind="ghoul", stamina=4, weapons=["oar"], rules={"weapons": {"oar": oar}})
    rows = {
        label: row for (_, label), row in figures(form.game, form.rules, form.keys()).rows.items()
    }
    assert (rows["Oar"], rows["Soak lethal"]) == (["2/5"], ["4"])


def test_an_encounter_draws_and_plays_fighters_who_bring_rows(tmp_path):
    (path := tmp_path / "f.toml").write_text(encounter(hero(kind="spirit"), foe()))
    document = EncounterDocument(path)
    cast = document.cast
    form = SheetForm(document, cast.members[1].place, cast.state.ruleset, cast.rules)
    SheetPowers(form).store(BOLT)
    SheetPowers(form).store(BOLT | {"damage": 4}, "bolt")
    form.add_trait("Pure Breed")
    assert (document.cast.faults, fitted(document)[1]) == ([], [])
    assert "spirit" in document.cast.state.rules.rows("kinds")
    assert not any(
        "bolt" in field.key for field in HouseRules(document).fields() if "powers" in field.key
    )
    state = read_encounter(document.save()).state
    assert state.rules.number("powers.bolt.damage") == 4
    assert state.fighters["Foe"].sheet.traits["pure_breed"] == 1


def test_another_character_takes_a_fighter_s_place(tmp_path):
    (path := tmp_path / "f.toml").write_text(encounter(hero(sheet="thug", traits={"x": 1}), foe()))
    document = EncounterDocument(path)
    form = SheetForm(document, document.cast.members[0].place)
    form.replace_with({"name": "Ivy", "powers": ["bolt"], "rules": {"powers": {"bolt": BOLT}}})
    assert set(document.table["fighter"][0]) == {"name", "side", "at", "powers", "rules"}
    assert (document.cast.faults, document.cast.members[0].name) == ([], "Ivy")


def test_a_leap_is_checked_with_a_sheet_of_a_library_kind(home):
    (home / "sheets").mkdir(parents=True)
    (home / "sheets" / "imp.toml").write_text('name = "Imp"\nkind = "fomor"\nstrength = 4\n')
    game, rules = usual_game()
    imp = next(each for each in leapers(game, rules) if each.name == "Imp")
    assert "%" in Leap(Board(ring(rules, 0).map, rules), 0, game, imp).verdict(2)
