import pytest

from tests.rules.met.bouts import LOSE, TIE, WIN, clash, crinos, hands, lost, met, physical
from tests.support import foe

TRAINED = {"primal_urge": 2, "brawl": 3, "dodge": 1, "athletics": 2, "specialties": ["bite"]}
AROUND = ("B2", "C2", "D3", "C4", "B4", "B3")


def knowing(*maneuvers, **keys):
    return crinos(**{**TRAINED, "maneuvers": list(maneuvers), **keys})


def pack(*maneuvers, size=6):
    """Around C3. Ash acts first, and then the rest in order."""
    names = ("Ash", "Bea", "Col", "Dov", "Eve", "Fay")[:size]
    return [
        knowing(*maneuvers, name=name, at=at, initiative=40 - n)
        for n, (name, at) in enumerate(zip(names, AROUND, strict=False))
    ]


def ogre(**keys):
    return foe(**{"at": "C3", "kind": "vampire", "stamina": 11, "health": 20, **keys})


@pytest.mark.parametrize(
    ("maneuver", "keys", "missing"),
    [
        ("lockjaw", {"brawl": 2}, "Brawl 3"),
        ("lockjaw", {"specialties": []}, "specialty in bite or grapple"),
        ("lockjaw", {"primal_urge": 0}, "Primal Urge 1"),
        ("fur gnarl", {"form": "lupus"}, "Crinos or Hispo"),
        ("hamstring", {"form": "lupus", "strength": 1}, "Strength 3"),
        ("hamstring", {"maneuvers": []}, "not learned"),
    ],
)
def test_a_maneuver_says_which_requirement_is_missing(maneuver, keys, missing):
    met(knowing(maneuver, **keys), foe()).refuses(f"Ash: attack Foe with {maneuver}", missing)


def test_so_do_those_that_are_not_plain_attacks():
    met(knowing("evasion", dodge=0), foe()).refuses("Ash: evade", "Dodge 1")
    met(knowing("leaping rake", form="hispo"), foe()).refuses("Ash: rake C1", "Crinos")
    met(knowing("leaping rake", athletics=1), foe()).refuses("Ash: rake C1", "Athletics 2")


def test_a_mob_lends_traits_to_one_challenge_and_does_a_level_each():
    bout = met(*pack(size=3), ogre()).play(f"Ash: mob Foe; Bea: join; Col: join; {hands(TIE)}")
    assert "16 Traits to 15" in bout.events("throw")[0]["text"]
    assert bout["Foe"]["damage"] == 3
    bout.play("Ash: end").refuses("Bea: attack Foe", "joined a mob").play("Bea: move A2")


@pytest.mark.parametrize(("levels", "verb"), [(1, "attack"), (2, "mob")])
def test_a_bot_mobs_only_if_that_does_more_than_separate_blows(levels, verb):
    """At a level each the damage is the same, and three challenges can take three bids."""
    fighters = ({**each, "rage": 0} for each in pack(size=3))
    bout = met(*fighters, ogre(), rules={"mob": {"levels": levels}})
    assert bout.table.auto_answers.suggestion(bout.state, "Ash").verb == verb


def test_a_mob_that_loses_loses_the_lent_traits():
    bout = met(*pack(size=3), ogre()).play(f"Ash: mob Foe; Bea: join; Col: abstain; {hands(LOSE)}")
    assert physical(bout) == [13, 13, 14, 15]


def test_a_mob_is_five_at_most():
    assert met(*pack(), ogre()).play("Ash: mob Foe; Foe: relent")["Foe"]["damage"] == 5


def test_without_pack_tactics_maneuvers_and_a_mob_do_not_mix():
    bout = met(*pack("fur gnarl", size=3), ogre()).play("Ash: mob Foe; Col: abstain; Foe: relent")
    bout.play("Ash: end; Bea: end").refuses("Col: attack Foe with fur gnarl", "Pack Tactics")
    other = met(*pack("fur gnarl", size=3), ogre()).play(
        "Ash: attack Foe with fur gnarl; Foe: relent"
    )
    other.play("Ash: end").refuses("Bea: mob Foe", "Pack Tactics")


def test_a_pack_of_six_has_three_mob_one_gnarl_one_lock_jaws_and_one_evade():
    bout = met(*pack("pack tactics", "fur gnarl", "lockjaw", "evasion"), ogre())
    bout.play("Ash: mob Foe; Dov: abstain; Eve: abstain; Fay: abstain; Foe: relent")
    bout.play("Ash: end; Bea: end; Col: end")
    bout.play(f"Dov: attack Foe with fur gnarl; {hands(WIN, 'Dov')}; Foe: relent; Dov: end")
    bout.play("Eve: attack Foe with lockjaw; Foe: relent; Eve: end; Fay: evade; thrown paper rock")
    assert (bout["Foe"]["damage"], bout["Foe"]["social"]) == (4, 5)
    assert "held" in bout["Foe"]["conditions"]
    assert bout["Fay"]["conditions"] == ["evading"]


def test_advanced_pack_tactics_gives_the_target_of_a_mob_a_free_retest():
    rival = knowing("pack tactics", "advanced pack tactics", **foe(at="C3"), dodge=0, athletics=0)
    bout = met(*pack(size=2), rival).play(f"Ash: mob Foe; {hands(WIN)}")
    assert bout["Foe"]["damage"] == 2
    bout = met(*pack(size=2), rival)
    bout.play(f"Ash: mob Foe; {hands(WIN)}; Foe: retest advanced pack tactics; {hands(LOSE)}")
    assert bout["Foe"]["damage"] == 0


def test_evasion_is_a_mental_challenge_at_ten_that_stops_all_damage_in_the_round():
    bout = met(knowing("evasion", mental=11), foe()).play("Ash: evade; thrown rock rock; Ash: end")
    assert bout.play("Foe: attack Ash; Foe: end")["Ash"]["damage"] == 0
    assert bout["Ash"]["conditions"] == []
    dull = met(knowing("evasion", mental=9), foe()).play(
        "Ash: evade; thrown rock rock", finish=False
    )
    assert [option.choice for option in dull.prompt.enabled("retest")] == ["dodge"]


def test_evading_an_attack_costs_the_turn_still_to_come():
    bout = met(knowing("evasion", initiative=10), foe())
    bout.play("Foe: attack Ash; Ash: evade; thrown paper rock; Foe: end")
    assert bout["Ash"]["damage"] == 0
    assert bout.prompt.who == "Ash"
    assert not bout.prompt.enabled("attack") + bout.prompt.enabled("move")


def test_whoever_evades_lends_nothing():
    bout = met(*pack("evasion", size=2), ogre()).play("Ash: evade; thrown paper rock; Ash: end")
    bout.refuses("Bea: mob Foe", "No packmate")


@pytest.mark.parametrize(("stamina", "conditions"), [(5, {"prone"}), (6, set())])
def test_lockjaw_does_no_damage_and_drags_down_a_weaker_target(stamina, conditions):
    bout = met(knowing("lockjaw"), foe(stamina=stamina)).play(
        "Ash: attack Foe with lockjaw; Foe: relent"
    )
    assert set(bout["Foe"]["conditions"]) == {"held", "in jaws", *conditions}
    assert bout["Foe"]["damage"] == 0


def test_lockjaw_costs_strength_each_round_and_stamina_to_resist():
    bout = met(knowing("lockjaw"), foe(stamina=9)).play("Ash: attack Foe with lockjaw; Foe: relent")
    assert lost(bout.end_cycle(), "Ash", "strength_lost") == 1
    bout.play(f"Ash: end; Foe: escape; {hands(LOSE)}")
    assert (lost(bout, "Foe", "stamina_lost"), bout["Foe"]["conditions"]) == (1, [])


def test_fur_gnarl_tears_two_armour_levels_or_two_stamina_traits():
    script = "Ash: attack Foe with fur gnarl; Foe: relent"
    bare = met(knowing("fur gnarl"), foe(stamina=4)).play(script)
    assert (bare["Foe"]["damage"], lost(bare, "Foe", "stamina_lost")) == (1, 2)
    clad = met(knowing("fur gnarl"), foe(armor="riot suit")).play(script)
    assert (lost(clad, "Foe", "armor_lost"), lost(clad, "Foe", "stamina_lost")) == (3, 0)


def test_fur_gnarl_is_resisted_with_three_more():
    bout = met(knowing("fur gnarl"), foe(stamina=8)).play(clash(TIE, "fur gnarl"))
    assert "14 Traits to 15" in bout.events("throw")[0]["text"]


def test_a_hamstrung_human_has_one_step_or_two_in_a_full_move():
    bout = met(knowing("hamstring", form="lupus"), foe()).play(
        "Ash: attack Foe with hamstring; Foe: relent"
    )
    reach = bout.reach("Foe")
    assert (max(reach.move.values()), max(reach.run.values())) == (1, 2)
    assert bout["Foe"]["wounds"] == {"aggravated": 1}


def test_a_hamstrung_wolf_has_half_its_steps():
    wolf = foe(kind="garou", form="lupus", rage=0)
    bout = met(knowing("hamstring"), wolf).play("Ash: attack Foe with hamstring; Foe: relent")
    assert bout.reach("Foe").steps == 4


@pytest.mark.parametrize(("pair", "dexterity", "damage"), [(WIN, 1, 1), (LOSE, 2, 0)])
def test_leaping_rake_burns_a_dexterity_trait_and_bids_another(pair, dexterity, damage):
    bout = met(knowing("leaping rake"), foe()).play(f"Ash: rake D1; {hands(pair)}")
    assert (lost(bout, "Ash", "dexterity_lost"), bout["Foe"]["damage"]) == (dexterity, damage)
    assert bout["Ash"]["at"] == "D1"
