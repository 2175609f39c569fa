"""Single decisions of `tactician`, in places where the rules leave no doubt about the right one."""

import pytest

from tactic.bots.players import BOTS, ask
from tactic.core.board.grid import Grid
from tactic.core.engine import engine
from tactic.core.engine.state import Ban
from tactic.core.engine.view import Seat, view
from tactic.core.record import replace
from tests.support import Bout, foe, garou, hero

GAP = "\n".join(["...___...."] * 4 + ["." * 10])


def turn(bout, name="Ash", bot="tactician", bans=()):
    """Let a bot answer for as long as one fighter is asked, and return its commands."""
    state, said = replace(bout.state, bans=bans), []
    while name in engine.waiting(state) and "end" not in said:
        command = ask(BOTS[bot], state, name, 1)
        said.append(command.words)
        state, _ = engine.apply(state, command)
    return said


def verbs(said):
    return [words.split()[0] for words in said]


def crinos(**keys):
    return garou(**{"form": "crinos", "strength": 4, "brawl": 4, "rage": 0, **keys})


def test_it_spends_willpower_on_a_leap_that_could_end_its_fight():
    # A success that 1s cannot cancel always grasps the edge, at the least.
    bout = Bout(crinos(at="C1", willpower=3), foe(at="H1"), terrain=GAP, grid="square")
    assert verbs(turn(bout, bans=(Ban("us", "shift"),)))[:2] == ["willpower", "leap"]


def test_with_no_willpower_and_nobody_shooting_it_walks_round_the_gap():
    bout = Bout(crinos(at="C1", willpower=0), foe(at="J1"), terrain=GAP, grid="square")
    assert "leap" not in verbs(turn(bout, bans=(Ban("us", "shift"),)))


def test_it_spends_willpower_that_the_fight_will_not_outlast_unless_told_to_hoard():
    bout = Bout(hero(weapons=["sword"], melee=3, strength=3, willpower=5), foe())
    assert "willpower" in turn(bout)
    assert "willpower" not in turn(bout, bot="tactician-hoard")


def _after_the_foes_turn(script):
    wolf = {"kind": "garou", "form": "hispo", "rage": 0, "health": 12, "initiative": 50}
    me = garou(form="hispo", strength=4, dexterity=3, brawl=4, rage=0, willpower=0)
    return Bout(me, foe(**wolf), seed=2).play(script)


def test_it_splits_its_pool_against_a_foe_who_cannot_defend():
    bout = _after_the_foes_turn("Foe: attack Ash with claws; dice 2 2 2 2 2 2; Ash: take; Foe: end")
    assert verbs(turn(bout))[:3] == ["full", "attack", "attack"]


def test_it_strikes_once_at_a_foe_who_has_kept_an_attack_to_defend_with():
    assert verbs(turn(_after_the_foes_turn("Foe: end")))[0] == "attack"


@pytest.mark.parametrize(("rules", "is_known"), [({}, True), ({"fog.on": True}, False)])
def test_enemies_know_of_a_kept_attack_unless_there_is_fog(rules, is_known):
    bout = Bout(hero(), foe(), rules=rules).play("Ash: end")
    seen = view(bout.state, Seat("them")).known.fighters["Ash"]
    assert bool(seen.notes) == is_known


def test_it_pays_for_a_defence_against_the_first_small_blow_of_many():
    wolf = {"kind": "garou", "form": "hispo", "strength": 4, "brawl": 5, "initiative": 50}
    me = garou(form="hispo", dexterity=3, athletics=4, brawl=1, rage=0, willpower=0)
    script = "Foe: full;" + "Foe: attack Ash with bite;" * 5 + "Foe: strike"
    bout = Bout(me, foe(**wolf, rage=0)).play(script, finish=False)
    assert turn(bout)[0] == "dodge"


SWORD = {"weapons": ["sword"], "melee": 3, "strength": 3}


def test_it_lets_a_foe_go_first_rather_than_run_into_reach_unless_told_to_rush_or_wait():
    bout = Bout(hero(**SWORD), foe(at="K1", **SWORD))
    assert turn(bout) == ["delay Foe"]
    assert turn(bout, bot="tactician-rush")[0] == "run G1"
    assert turn(bout, bot="tactician-wait") == ["end"]


def test_told_to_keep_away_it_runs_from_a_foe_who_is_near():
    bout = Bout(hero(at="J1", **SWORD), foe(at="P1", **SWORD))
    verb, cell = turn(bout, bot="tactician-keep-away")[0].split()
    grid = bout.state.board.grid
    assert (verb, grid.distance(grid.cell(cell), grid.cell("P1"))) == ("run", 6 + 6)


def test_it_strikes_and_steps_out_of_a_slower_foes_reach():
    bout = Bout(garou(form="hispo", rage=0, at="H1"), foe(at="I1", health=30, **SWORD))
    attack = next(words for words in turn(bout) if words.startswith("attack"))
    verb, cell = turn(bout.play(f"dice 2 2 2 2 2 2 2 2; Ash: {attack}"))[0].split()
    grid = bout.state.board.grid
    # Three steps, and a sword's reach of 2.
    assert verb == "move" and grid.distance(grid.cell(cell), grid.cell("I1")) > 3 + 2


def test_a_vampire_raises_attributes_before_a_hard_fight_and_keeps_blood_to_heal():
    bout = Bout(hero(kind="vampire", blood=10, **SWORD), foe(kind="garou", form="crinos", rage=0))
    dots = [int(words.split()[2]) for words in turn(bout) if words.startswith("blood")]
    assert 0 < sum(dots) <= 10 - 2


@pytest.mark.parametrize(("kind", "first"), [("mortal", "feed"), ("vampire", "attack")])
def test_a_hungry_vampire_feeds_only_on_the_living(kind, first):
    prey = foe(kind=kind, conditions=["held"])
    assert verbs(turn(Bout(hero(kind="vampire", blood_now=1, **SWORD), prey)))[0] == first


def test_it_draws_the_weapon_that_it_can_use():
    bout = Bout(hero(weapons=["knife", "great sword"], strength=4, melee=4), foe())
    assert turn(bout)[0] == "draw great sword"


def test_it_puts_away_a_weapon_that_its_claws_beat_to_run_on_all_fours():
    bout = Bout(crinos(weapons=["knife"], melee=0), foe(at="T1"))
    assert turn(bout, bans=(Ban("us", "shift"),))[:2] == ["stow", "fours"]


@pytest.mark.parametrize(
    ("ban", "form"), [((), "hispo"), ((Ban("us", "shift", "hispo"),), "crinos")]
)
def test_it_takes_the_best_form_that_is_not_forbidden(ban, form):
    bout = Bout(garou(strength=3, brawl=3, rage=4), foe(kind="garou", form="crinos", rage=0))
    assert turn(bout, bans=ban)[0] == f"begin {form} by rage"


def test_it_attacks_with_the_best_weapon_that_is_not_forbidden():
    bout = Bout(crinos(willpower=0), foe(health=30))
    bans = (Ban("us", "shift"), Ban("us", "full"))
    assert turn(bout, bans=bans)[0] == "attack Foe with bite"
    assert turn(bout, bans=(*bans, Ban("us", "attack", "bite")))[0] == "attack Foe with claws"


def test_a_house_rule_that_makes_a_called_shot_pay_has_it_call_the_shot():
    deadly = {"call": "throat", "effects": [{"modify": "damage.dice", "add": 8}]}
    fighters = hero(willpower=0, **SWORD), foe(health=30)
    assert "call" not in verbs(turn(Bout(*fighters)))
    assert (
        turn(Bout(*fighters, rules={"conditions": {"at_the_throat": deadly}}))[0] == "call throat"
    )


@pytest.mark.parametrize("yards", range(2, 29, 2))
@pytest.mark.parametrize("sheet", ["wolf-scout", "ahroun", "klaive-bearer"])
def test_it_shifts_once_at_most_as_a_cycle_starts(sheet, yards):
    gunman = foe(sheet="gunman", at=Grid("hex", 30, 5).name(yards), initiative=50)
    assert verbs(turn(Bout(hero(sheet=sheet), gunman))).count("begin") <= 1


def _wolves(at, width=60, **keys):
    """Two in Hispo, who walk 6 yards and run 12. Ash has 14 yards of room behind."""
    ash = garou(form="hispo", rage=6, wits=2, at="O1", **keys)
    other = foe(kind="garou", form="hispo", rage=6, wits=3, dexterity=3, at=at)
    return Bout(ash, other, terrain="." * width, rules={"shift.rage": 99})


def test_it_buys_no_turns_for_a_chase_that_the_enemy_could_run_from():
    # From 19 yards, three turns give two bites at somebody with their back to a wall, or else one.
    assert turn(_wolves("AH1", width=34))[0] == "rage 2"
    assert turn(_wolves("AH1"))[0] == "rage 0"


@pytest.mark.parametrize(("spent", "turns"), [(0, 2), (6, 0)])
def test_it_risks_a_little_of_a_full_pool_on_a_chase(spent, turns):
    ash, other = hero(sheet="vampire-duellist", at="O1"), foe(sheet="vampire-duellist", at="W1")
    bout = Bout(ash, other, terrain="." * 40)
    bout.play(f"set Ash blood {12 - spent}", finish=False)
    assert turn(bout)[0] == f"celerity {turns}"


@pytest.mark.parametrize(("bought", "runs"), [(0, False), (2, True)])
def test_it_runs_from_turns_that_only_the_enemy_has_bought(bought, runs):
    bout = _wolves("AH1").play(f"Ash: rage 0; Foe: rage {bought}")
    assert (turn(bout)[0] == "run C1") == runs


@pytest.mark.parametrize(("firearms", "shoots"), [(0, False), (4, True)])
def test_it_keeps_its_defence_rather_than_fire_a_feeble_shot_at_a_charge(firearms, shoots):
    ash = hero(weapons=["rifle"], dexterity=1, firearms=firearms, dodge=5)
    wolf = foe(sheet="ahroun", form="crinos", at="K1", weapons=["grand klaive"])
    bout = Bout(ash, wolf, terrain="." * 30, ruleset="classic").play("Foe: rage 3")
    assert bool({"attack", "aim"} & set(verbs(turn(bout)))) == shoots


def test_under_fire_it_lets_a_swordsman_move_first():
    sword = {"weapons": ["sword"], "melee": 3}
    gunman = foe(name="Gun", at="AD1", initiative=10, weapons=["rifle"])
    bout = Bout(hero(**sword), foe(at="L1", **sword), gunman, terrain="." * 30)
    assert turn(bout) == ["delay Foe"]
