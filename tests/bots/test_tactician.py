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


OX = {"health": 30, "stamina": 1, "conditions": ["immobilized"]}


@pytest.mark.parametrize(
    ("me", "them", "terrain", "wanted"),
    [
        (garou(conditions=["stunned"], breed="metis", rage=1, rage_now=2), {}, "..", "ignore stun"),
        (hero(kind="vampire", lethal=2), {}, "..", "heal"),
        (
            hero(kind="vampire", brawl=5, strength=3),
            {"stamina": 5, "conditions": ["held"]},
            "..",
            "attack Foe with bite",
        ),
        (hero(weapons=["small smg"], firearms=2), {"at": "F1"}, "......", "attack Foe with burst"),
        (hero(weapons=["great sword"], strength=3, dexterity=1), {}, "..", "willpower"),
        (hero(weapons=["great sword"], strength=3, melee=8, willpower=0), OX, "..", "strike"),
        (garou(form="hispo", powers=["might of thor"], rage=9), OX, "..", "use might of thor"),
        (hero(strength=12), {"at": "D1"}, ".#..", "break B1"),
        (hero(strength=8, athletics=3), {"at": "J1"}, ".o_______.", "attack Foe with object"),
        (hero(lethal=6), {"at": "D1"}, "....", "flee"),
    ],
)
def test_it_uses_the_rule_that_the_moment_calls_for(me, them, terrain, wanted):
    bout = Bout(me, foe(**them), terrain=terrain, rules={"bots.draw_after": 8})
    bout.table.play_out()
    assert f"Ash: {wanted}" in [str(moment.command) for moment in bout.table.history.past]
