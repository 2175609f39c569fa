from collections import Counter

import pytest

import tactic
from tactic.bots import random_bot
from tactic.bots.players import BOTS
from tactic.storage import folders
from tactic.table.opening import Setup, open_fight
from tests.benchmarks.arena import mirror
from tests.benchmarks.bots import SPENT, share
from tests.support import Bout, foe, garou, hero


@pytest.mark.parametrize("fight", folders.bundled("encounter"))
def test_bots_finish_every_bundled_fight(fight):
    table = open_fight(fight, Setup(seed=1))
    table.play_out()
    assert table.state.scene.peace or table.state.schedule.cycle < 100
    assert table.state.scene.peace or table.state.result


def test_a_garou_bot_shifts_leaps_spends_rage_and_strikes():
    bout = Bout(garou(strength=9, brawl=3, rage=5), foe(at="G1", health=20), terrain="...__..")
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


@pytest.mark.parametrize("ruleset", ["w20", "classic", "met", "streetfighter"])
def test_it_beats_random_play_in_a_mirror_match(ruleset):
    wins = Counter()
    for seed in range(12):
        sheet = {"sheet": "ahroun", "punch": 3, "initiative": 9}
        bout = Bout(hero(at="H3", **sheet), foe(at="P3", **sheet), ruleset=ruleset, seed=seed)
        bout.table.bots = {"us": random_bot.choose}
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
            hero(kind="vampire", brawl=5, strength=3, blood=2),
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


def commands(bout, name="Ash"):
    bout.table.play_out({"them": BOTS["idle"]})
    return [m.command.words for m in bout.table.history.past[1:] if m.command.who == name]


@pytest.mark.parametrize(
    ("rules", "form"),
    [({}, "hispo"), ({"forms.glabro.strength": 12, "forms.glabro.dexterity": 6}, "glabro")],
)
def test_a_changed_rule_changes_the_form_that_it_fights_in(rules, form):
    bout = Bout(garou(strength=3, brawl=3), foe(health=30), rules=rules)
    assert commands(bout)[0] == f"begin {form} by rage"


def test_it_runs_as_a_wolf_under_fire_and_changes_back_to_fight():
    me, gunman = (
        garou(form="crinos", rage=8, weapons=["grand klaive"], melee=4),
        foe(at="BH1", weapons=["rifle"]),
    )
    shifts = [c.split()[1] for c in commands(Bout(me, gunman, terrain="." * 60)) if " by rage" in c]
    assert shifts[0] in ("lupus", "hispo") and shifts[-1] == "crinos"


@pytest.mark.parametrize(("strength", "leaps"), [(9, True), (2, False)])
def test_it_leaps_a_gap_only_when_the_risk_pays(strength, leaps):
    bout = Bout(
        hero(strength=strength),
        foe(at="E1"),
        terrain="\n".join(["..._."] * 6 + ["....."]),
        grid="square",
    )
    assert any(command.startswith("leap E") for command in commands(bout)[:4]) == leaps


def test_it_strikes_from_the_end_of_a_long_weapon():
    bout = Bout(hero(weapons=["polearm"], melee=4, strength=3), foe(at="F1"))
    assert next(each for each in commands(bout) if each.startswith("move")) == "move C1"


def test_a_gunman_backs_away_from_claws_after_his_shot():
    bout = Bout(
        hero(at="H3", weapons=["heavy pistol"], firearms=3, willpower=0), foe(at="K3", health=30)
    )
    done = commands(bout)
    step = next(command for command in done if command.startswith("move"))
    assert done[0].startswith("attack")
    grid = bout.state.board.grid
    assert grid.distance(grid.cell(step.split()[1]), grid.cell("K3")) == 6


def test_it_finishes_the_wounded_first():
    bout = Bout(
        hero(at="B2", weapons=["sword"], melee=4), foe(at="B1"), foe(name="Hurt", at="C2", lethal=5)
    )
    assert next(c for c in commands(bout) if c.startswith("attack")).startswith("attack Hurt")


def test_it_keeps_its_rage_until_there_is_somebody_to_spend_it_on():
    done = commands(Bout(garou(form="hispo", rage=6), foe(at="BH1", health=30), terrain="." * 60))
    bought = [command for command in done if command.startswith("rage")]
    assert bought[0] == "rage 0" and set(bought) != {"rage 0"}


@pytest.mark.parametrize("cluttered", [False, True])
@pytest.mark.parametrize(("baseline", "least"), [("random", 0.95), ("charger", 0.65)])
def test_it_beats_the_baselines_in_mirror_matches(tmp_path, cluttered, baseline, least):
    (tmp_path / "mirror.toml").write_text(mirror(cluttered=cluttered))
    for ours, theirs in (("east", "west"), ("west", "east")):
        study = tactic.simulate(
            tmp_path / "mirror.toml", 10, bots={theirs: baseline}, seed=1, jobs=1
        )
        wins = study["variants"][0]["wins"]
        assert wins[ours] >= least * sum(wins.values()) > 0


@pytest.mark.parametrize("form", ["hispo", "crinos"])
def test_it_buys_turns_when_one_run_brings_the_first_blow(form):
    # 17 yards: the Hispo runs 12, or the Crinos 10 on all fours, and the other walks up and bites.
    other = "crinos" if form == "hispo" else "hispo"
    rival = foe(at="R1", kind="garou", form=other)
    bout = Bout(garou(form=form, rage=6), rival, terrain="." * 20, rules={"shift.rage": 99})
    assert commands(bout)[0] in ("rage 1", "rage 2", "rage 3")


@pytest.mark.parametrize(("at", "bought"), [("T1", "rage 2"), ("AF1", "rage 0")])
def test_it_buys_turns_to_run_in_only_if_most_of_them_bring_blows(at, bought):
    # With runs of 12 yards and a walk of 6, three turns give two bites at 19 yards, and one at 31.
    me = garou(form="hispo", rage=6, wits=2)
    bout = Bout(
        me, foe(at=at, kind="garou", form="hispo"), terrain="." * 60, rules={"shift.rage": 99}
    )
    assert commands(bout)[0] == bought


def test_it_keeps_its_last_attack_for_a_defence_against_a_worse_blow():
    def first_command(rage):
        ash = garou(form="crinos", rage=0, willpower=0, dexterity=5, athletics=5, brawl=0)
        wolf = foe(kind="garou", form="crinos", rage=6, wits=3, dexterity=3)
        bout = Bout(ash, wolf).play(f"Foe: rage {rage}")
        return str(bout.table.auto_answers.suggestion(bout.state, "Ash").verb)

    assert (first_command(0) != "end", first_command(3)) == (True, "end")


def test_a_pack_with_nothing_to_spend_still_beats_chargers(tmp_path):
    # A bot that held its blows back for every enemy in reach would hardly ever strike.
    (path := tmp_path / "mirror.toml").write_text(mirror(cluttered=False, sheets=SPENT))
    assert float(share(path, "charger", 30).partition("%")[0]) >= 65
