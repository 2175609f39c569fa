from collections import Counter

import pytest

from tactic.bots import chance
from tactic.files import folders
from tactic.table.opening import Setup, open_fight
from tests.support import Bout, foe, garou, hero


@pytest.mark.parametrize("fight", folders.bundled("encounter"))
def test_bots_finish_every_bundled_fight(fight):
    table = open_fight(fight, Setup(seed=1))
    table.play_out()
    assert table.state.result.winner in table.state.sides


def test_a_garou_bot_shifts_leaps_spends_rage_and_strikes():
    bout = Bout(garou(strength=4, brawl=3, rage=5), foe(at="G1", health=20), terrain="...__..")
    bout.table.play_out()
    done = {event["type"] for event in bout.report["events"] if event.get("who") == "Ash"}
    assert {"shift", "leap", "extra", "attack"} <= done


def test_a_bot_finds_its_way_by_doors_and_ladders():
    bout = Bout(
        hero(weapons=["sword"]),
        foe(at="I1", conditions=["immobilized"]),
        terrain="..+..H...",
        heights="000000444",
    )
    bout.table.play_out()
    assert (len(bout.events("door")), bout.report["winner"]) == (1, "us")


def test_bots_that_cannot_meet_draw_after_a_hundred_cycles():
    bout = Bout(hero(), foe(at="C1"), terrain=".#.")
    bout.table.play_out()
    assert (bout.report["over"], bout.report["winner"], bout.report["cycle"]) == (True, None, 100)


@pytest.mark.parametrize("ruleset", ["w20", "classic", "streetfighter"])
def test_it_beats_random_play_in_a_mirror_match(ruleset):
    wins = Counter()
    for seed in range(12):
        sheet = {"sheet": "ahroun", "punch": 3, "initiative": 9}
        bout = Bout(hero(at="H3", **sheet), foe(at="P3", **sheet), ruleset=ruleset, seed=seed)
        bout.table.bots = {"us": chance.choose}
        bout.table.play_out()
        wins[bout.report["winner"]] += 1
    assert wins["them"] >= 10
