"""Two floors side by side, with a wall between them."""

import math
from random import Random

import pytest

from tactic.bots.players import BOTS
from tactic.core.board.board import Board
from tactic.core.board.routes import flood, route
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.report import map_report
from tactic.core.engine.view import Seat, view
from tactic.core.errors import BadInput
from tactic.plain.ground import features, underfoot
from tactic.rules import RULESETS
from tactic.rules.common.battle_plans import USUAL_PLAN
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.bot.weights import Weights
from tactic.storage.encounters.reachability import parted
from tactic.storage.maps import map_from
from tactic.storage.rules.bundled_rules import bundled_rules
from tactic.table.opening import Setup, open_fight
from tactic.tui.fight.parts.cell_notes import describe_cell
from tests.support import Bout, encounter, foe, garou, hero

FLOORS = {"terrain": "......#......\n" * 3, "grid": "square", "stairs": [["B1", "L1"]]}
FOG = {"fog": {"on": True}}


def two_floors(*fighters, **setting):
    return Bout(*(fighters or (hero(), foe(at="H3"))), **{**FLOORS, **setting})


def test_a_move_goes_up_the_stairs_for_two_steps():
    bout = two_floors()
    preview = bout.prompt.aim(bout.prompt.enabled("move")[0]).preview(11)
    assert preview.text == "Move to L1: 3 of 3 steps. It takes the stairs from B1 to L1."
    bout.refuses("Ash: move L2", "L2 is 4 steps away").play("Ash: run L3")
    (move,) = bout.events("move")
    assert (move["path"], move["cost"]) == (["B1", "L1", "L2", "L3"], 5)
    assert move["text"] == "Ash runs to L3 by the stairs (5 steps)."


def test_a_rule_sets_the_cost():
    bout = two_floors(rules={"heights": {"stairs_cost": 4}})
    assert bout.play("Ash: run L1").events("move")[0]["cost"] == 5


def test_blows_shots_and_leaps_do_not_follow_stairs():
    bout = two_floors(garou(at="B1", strength=5, weapons=["rifle"]), foe(at="L1"))
    bout.refuses("Ash: attack Foe with punch", "10 yards away")
    bout.refuses("Ash: attack Foe with rifle", "out of sight")
    bout.refuses("Ash: leap K1", "way|wall|limit")


def test_a_push_does_not_follow_stairs_up_a_ledge():
    board = two_floors(hero(), foe(at="D1"), terrain="....", heights="0055", stairs=[["B1", "C1"]])
    assert (board.state.board.step_cost(1, 2), board.state.board.walk_cost(1, 2)) == (None, 2)


def test_an_enemy_cannot_block_the_stairs():
    bout = two_floors(hero(at="B1"), foe(at="L1"))
    bout.refuses("Ash: move L1", "taken by Foe").play("Ash: move L2")
    assert bout["Ash"]["at"] == "L2"


def test_stairs_that_are_walled_up_lead_nowhere():
    two_floors().play("terrain L1 wall").refuses("Ash: run L2", "No route")


@pytest.mark.parametrize("seed", range(20))
def test_routes_are_as_short_as_a_plain_search_finds(seed):
    luck, shape = Random(seed), ("hex", "square")[seed % 2]
    marks = luck.choices(".,#", (6, 2, 2), k=96)
    ground = [cell for cell, mark in enumerate(marks) if mark != "#"]
    keys = {
        "grid": shape,
        "terrain": "\n".join("".join(marks[n : n + 12]) for n in range(0, 96, 12)),
    }
    level = Board(map_from(keys, ""), bundled_rules(RULESETS["w20"]))
    ends = luck.sample(ground, 6)
    pairs = list(zip(ends[::2], ends[1::2], strict=True))
    named = [[level.grid.name(end) for end in pair] for pair in pairs]
    board = Board(map_from({**keys, "stairs": named}, ""), level.rules)
    edges = [(a, b, price) for a in ground for price, cells in level.exits[a] for b in cells]
    edges += [(a, b, 2) for pair in pairs for a, b in (pair, pair[::-1])]
    start = luck.choice(ground)
    least = {start: 0}
    for _ in ground:
        for a, b, price in edges:
            if least.get(a, math.inf) + price < least.get(b, math.inf):
                least[b] = least[a] + price
    assert flood(board, start, 999) == least
    assert {c: found[0] for c in ground if (found := route(board, start, c))} == least


def test_fog_shows_where_seen_stairs_come_out_and_no_more():
    stairs = [["B1", "L1"], ["H1", "M3"]]
    bout = two_floors(hero(), foe(at="K1"), rules=FOG, stairs=stairs)
    seen = bout.table.view(Seat("us"))
    assert map_report(seen)["stairs"] == [["B1", "L1"]]
    assert map_report(seen)["terrain"][0] == "......#    . "
    assert "Foe" not in seen.known.fighters
    bout.table.enter("Ash: move L1", Seat("us"))
    assert "Foe" in bout.table.view(Seat("us")).known.fighters


def test_climbing_into_somebody_unseen_comes_out_beside_them():
    bout = two_floors(hero(), foe(at="L1"), rules=FOG).play("Ash: move L1")
    assert bout["Ash"]["at"] == "K1"


@pytest.mark.parametrize("bot", ["tactician", "charger"])
@pytest.mark.parametrize("rules", [{}, FOG])
@pytest.mark.parametrize("ruleset", ["w20", "classic", "met", "streetfighter"])
def test_bots_cross_three_floors_to_fight(ruleset, rules, bot):
    fighters = (hero(at="D3"), foe(at="K1"))
    keys = {"terrain": "....#....#....\n" * 3, "stairs": [["A1", "I3"], ["F1", "N3"]]}
    bout = Bout(*fighters, **keys, ruleset=ruleset, rules=rules)
    bout.table.play_out(dict.fromkeys(("us", "them"), BOTS[bot]))
    assert bout.report["winner"] in ("us", "them")


def test_a_bot_takes_the_foe_by_the_stairs_for_nearer_than_one_behind_the_wall():
    behind, above = foe(at="H3"), foe(name="Above", at="M1")
    state = two_floors(hero(at="F3"), behind, above).state
    now = Outlook(view(state, Seat("us")), Prompt(state, "Ash"), USUAL_PLAN, Weights())
    assert [each.name for each in now.enemies] == ["Above", "Foe"]


def test_check_counts_stairs_as_a_way_to_meet():
    assert parted(two_floors().state) == [["us", "them"]]
    assert parted(two_floors(stairs=()).state) == [["us"], ["them"]]


@pytest.mark.parametrize(
    ("stairs", "complaint"),
    [
        ([["A1", "Z9"]], "stairs: A1 to Z9: Z9 is off the map"),
        ([["A1", "G1"]], "G1 is blocked: wall"),
        ([["A1", "H1"], ["H1", "A2"]], "H1 is already joined to A1"),
        ([["A1", "a1"]], "two different cells"),
        ([["A1", "attic"]], "is not a cell"),
        ([["A1"]], "two cells for each flight"),
        ("A1", "a list of pairs"),
        ([["A1", "H1"]] * 201, "limit of 200"),
    ],
)
def test_faulty_stairs_are_refused(stairs, complaint):
    with pytest.raises(BadInput, match=complaint):
        map_from({**FLOORS, "stairs": stairs}, "")


def test_one_flight_needs_no_outer_brackets():
    assert map_from({**FLOORS, "stairs": [" b1", "L 1"]}, "") == map_from(FLOORS, "")


def test_a_save_keeps_its_stairs(tmp_path):
    path, save = tmp_path / "floors.toml", tmp_path / "floors.save"
    path.write_text(encounter(hero(), foe(at="H3"), **FLOORS))
    table = open_fight(str(path), Setup(seed=1), save)
    table.start_saving()
    table.enter("terrain A3 fire", script=True)
    table.close()
    table = open_fight(str(save), Setup())
    table.enter("Ash: move L1", script=True)
    table.close()
    assert table.state.fighters["Ash"].at == 11


def test_the_screen_and_plain_mode_say_where_stairs_lead():
    bout = two_floors(terrain="......#....H.\n" * 3)
    board = bout.state.board
    assert describe_cell(bout.table.view(), 1) == "B1: stairs to L1."
    assert underfoot(board, 11) == "ladder, stairs to B1"
    assert features(board, 0)[0].startswith("Stairs to L1: ")
