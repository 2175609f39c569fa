"""The bundled modules, which are data alone, and the ways of turning them on."""

import json
from pathlib import Path

import icepool
import pytest

from tactic.core.engine.view import Seat
from tactic.editing.encounter.house import Modules
from tactic.editing.opening import document_for
from tactic.lab.sandbox import Sandbox
from tactic.lab.varying.variants import Source
from tactic.storage import folders
from tactic.storage.rules.bundled_rules import modules
from tests.effects.examples import odds, pools
from tests.support import Bout, dice, encounter, far_foe, foe, garou, hero


def using(module, *fighters, **setting):
    return Bout(*fighters, rules={"modules": [module]}, **setting)


@pytest.mark.parametrize(
    ("form", "dexterity", "full_move"),
    [("homid", 3, 29), ("glabro", 2, 26), ("crinos", 3, 34), ("hispo", 3, 52), ("lupus", 2, 64)],
)
def test_tabletop_speeds(form, dexterity, full_move):
    bout = using("tabletop-speeds", garou(form=form, dexterity=dexterity), far_foe())
    pace = bout.state.ruleset.pace(bout.state, bout.state.fighters["Ash"])
    assert (pace.stride, pace.steps) == (full_move, full_move // 2)


@pytest.mark.parametrize(("ally_at", "more"), [("G3", 0), ("C2", 1), ("D3", 2)])
def test_flanking(ally_at, more):
    ally = hero(name="Pal", at=ally_at, initiative=1)
    bout = using("flanking", hero(at="B3", weapons=["light pistol"]), foe(at="C3"), ally)
    assert (pools(bout, means="punch")["attack"], pools(bout)["attack"]) == (2 + more, 2)


def test_a_stunned_ally_flanks_nobody_and_a_polearm_flanks_from_afar():
    ally = hero(name="Pal", at="F3", initiative=1, weapons=["polearm"])
    bout = using("flanking", hero(at="B3"), foe(at="C3"), ally)
    assert pools(bout)["attack"] == 4
    assert pools(bout.play("mark Pal stunned"))["attack"] == 2


def test_a_bot_goes_round_to_the_far_side():
    ally = hero(name="Pal", at="D3", initiative=1)
    bout = using("flanking", hero(at="D2", brawl=2), foe(at="C3", health=20), ally).play("bot Ash")
    assert bout["Ash"]["at"] == "B3"


@pytest.mark.parametrize(("line", "more"), [("move D1", 2), ("leap D1", 2), ("move C1", 0)])
def test_charging(line, more):
    bout = using("charging", hero(strength=5, weapons=["sword"]), foe(at="E1"))
    bout.play(f"{dice((5, 9))}; Ash: {line}")
    assert pools(bout)["damage"] == 5 + 2 + more


def engaged(**keys):
    return using("opportunity", hero(at="B3", **keys), foe(at="C3", strength=4))


def test_walking_out_of_reach_draws_a_free_attack_once_a_cycle():
    bout = engaged().play(f"{dice((2, 2))}; Ash: move A3")
    assert [(e["who"], e["target"]) for e in bout.events("attack")] == [("Foe", "Ash")]
    assert bout.play("Ash: move B3; Ash: move A3")["Ash"]["at"] == "A3"
    assert len(bout.events("attack")) == 1
    assert bout.play("Ash: end; Foe: move B3").prompt.first("attack")


def test_circling_and_leaping_draw_none():
    assert engaged().play("Ash: move B2").events("attack") == []
    assert engaged().play("Ash: leap A2").events("attack") == []


def test_a_blow_that_stuns_stops_the_walk():
    bout = engaged().play(f"{dice((1, 9), (1, 2), (4, 9), (2, 2))}; Ash: move A3")
    assert (bout["Ash"]["at"], bout["Ash"]["conditions"]) == ("B3", ["stunned"])


def test_the_attack_comes_where_the_walker_leaves_and_the_walk_goes_on():
    bout = using(
        "opportunity", garou(form="lupus", at="A1"), foe(at="C2"), terrain="......\n##.###"
    )
    bout.play("Ash: move F1", finish=False)
    assert (bout["Ash"]["at"], bout.prompt.text) == ("D1", "Foe attacks Ash with punch.")
    assert bout.play(f"{dice((2, 2))}; Ash: take")["Ash"]["at"] == "F1"


def test_defending_against_it_costs_this_turn_s_attack():
    bout = engaged().play(f"{dice((2, 2))}; Ash: move A3; Ash: dodge")
    bout.refuses("Ash: attack Foe", "defended")


def test_routes_show_the_risk_but_not_a_hidden_enemy_s():
    def shown(bout):
        prompt = bout.table.view(Seat("us")).prompts[0]
        walk, cell = prompt.aim(prompt.enabled("move")[0]), bout.state.board.grid.cell("A3")
        return walk.lights()[cell].tone, walk.preview(cell).text

    assert shown(engaged()) == (
        "risk",
        "Move to A3: 1 of 3 steps. It risks Foe's Opportunity Attack.",
    )
    assert shown(engaged().play("hide Foe")) == ("move", "Move to A3: 1 of 3 steps.")


def test_in_met_the_free_attack_is_a_challenge():
    bout = using("opportunity", hero(at="B3"), foe(at="C3"), ruleset="met")
    bout.play("Ash: move A3; Ash: relent")
    assert (bout["Ash"]["at"], bout["Ash"]["damage"]) == ("A3", 1)


def test_ones_cancel_on_damage_and_soak_but_never_botch():
    bout = using("ones-cancel", hero(strength=3), foe(conditions=["immobilized"]))
    die = icepool.Die({-1: 1, 0: 4, 1: 5})
    levels = ((3 @ die).clip(0) - (2 @ die).clip(0)).clip(0)
    assert odds(bout).damage == pytest.approx([float(levels.probability(n)) for n in range(4)])
    bout.play("dice 9 9 1 1 2; Ash: attack Foe")
    assert [(r["successes"], r["botch"]) for r in bout.events("roll")] == [(1, False), (0, False)]


def test_wounds_come_off_damage():
    assert pools(using("wounded-damage", hero(strength=4, brawl=2, lethal=4), foe()))["damage"] == 2


def test_a_specialty_doubles_tens_on_damage():
    bout = using(
        "damage-specialties", hero(specialties=["strength"]), foe(conditions=["immobilized"])
    )
    assert bout.play("dice 10 10; Ash: attack Foe").rolls("damage") == [(2, 6, 4)]


def test_diagonals_cost_one_two_one():
    bout = using("alternating-diagonals", garou(form="hispo"), far_foe(), grid="square")
    costs = bout.named(bout.reach().move)
    assert [costs[cell] for cell in ("B2", "C3", "D4", "E5")] == [1, 3, 4, 6]


def test_diagonals_alternate_through_a_move_in_pieces():
    bout = using("alternating-diagonals", hero(), far_foe(), grid="square")
    bout.play("Ash: move B2").refuses("Ash: move D4", "3 steps away, and Ash has 2")
    bout.play("Ash: move C3").refuses("Ash: move C4", "no steps left")


@pytest.mark.parametrize(
    ("name", "ruleset"), [(n, r) for n, m in modules().items() for r in m.rulesets]
)
def test_bots_finish_a_fight_under_each_module(cli, name, ruleset):
    arguments = ("run", "warehouse", "--auto", "--seed", 1, "--json", "--ruleset", ruleset)
    assert cli(*arguments, "--rules", name, "--set", "bots.draw_after=3").json["over"]


def in_force(cli, *arguments):
    return cli("rules", "forms.homid.steps", "--json", *arguments).json["rules"][
        "forms.homid.steps"
    ]["value"]


def test_a_file_wins_over_a_module_and_the_last_change_wins(cli):
    assert "dexterity" in in_force(cli, "--rules", "Tabletop Speeds", "--rules", "flanking")
    assert in_force(cli, "--rules", "tabletop-speeds", "--set", "forms.homid.steps=4") == 4
    assert in_force(cli, "--rules", "tabletop-speeds", "--set", "modules.tabletop-speeds=off") == 3
    Path("tabletop-speeds").write_text("forms.homid.steps = 5")
    assert in_force(cli, "--rules", "tabletop-speeds") == 5


def test_modules_are_listed_and_a_wrong_one_is_named(cli):
    assert "flanking" in cli("list", "--json").json["modules"]
    assert 'Did you mean "flanking"' in cli("run", "duel", "--rules", "flankin").err
    assert "is for w20, classic, met" in cli("run", "sparring", "--rules", "flanking").err


def test_a_module_can_be_turned_on_and_off_in_a_saved_fight(cli):
    def rules_in_save():
        return [json.loads(line) for line in Path("fight.jsonl").read_text().splitlines()]

    cli("run", "duel", "--seed", 1, "--save", "fight.jsonl")
    for option in (("--rules", "charging"), ("--set", "modules.charging=false")):
        assert cli("run", "fight.jsonl", "--save", "fight.jsonl", *option).status == 0
    on, off = (line["changes"] for line in rules_in_save() if "changes" in line)
    assert "everyone.charging.effects" in on["rules"]
    assert "everyone.charging.effects" not in off["rule_order"]


def test_an_encounter_lists_its_modules_and_the_editor_turns_them_on(tmp_path):
    (path := tmp_path / "fight.toml").write_text(encounter(hero(), foe()))
    document = document_for("encounter", path)
    Modules(document).put("charging", True)
    assert document.table["modules"] == ["charging"]
    assert "charging" in document.cast.state.rules.rows("everyone")
    Modules(document).put("charging", False)
    assert "modules" not in document.table


def test_the_sandbox_turns_one_on_and_saves_only_its_switch(tmp_path):
    box = Sandbox(Source(folders.find("encounter", "duel")))
    (key,) = box.find("tabletop-speeds")
    box.nudge(key, up=True)
    assert box.new.ruleset.pace(box.new, box.fighter).steps > 10
    box.save(tmp_path / "mine.toml")
    assert (tmp_path / "mine.toml").read_text().splitlines()[1:] == [
        "modules.tabletop_speeds = true"
    ]
