"""Initiative, rounds, steps, leaps and feats, with the worked examples of the live-action rules."""

import pytest

from tests.rules.met.bouts import LOSE, TIE, WIN, clash, crinos, hands, lost, met
from tests.support import far_foe, foe, garou, hero


def unfixed(fighter):
    return {key: value for key, value in fighter.items() if key != "initiative"}


def order(bout):
    return bout.state.schedule.rounds[0].order


def test_initiative_is_mental_traits_which_may_be_understated_but_not_changed():
    bout = met(unfixed(hero(mental=9)), unfixed(foe(wits=3)))
    bout.refuses("Ash: initiative 10", "0 to 9").play("Ash: initiative 5; Foe: initiative 7")
    assert order(bout) == ("Foe", "Ash")
    bout.end_cycle().refuses("Foe: initiative 3", "cannot")
    assert order(bout) == ("Foe", "Ash")


def test_fighters_with_equal_initiative_can_drop_each_other():
    bout = met(hero(lethal=3), foe(lethal=3, initiative=30))
    bout.play(f"{clash(WIN)}; Ash: end")
    assert not bout["Foe"]["out"]
    bout.play(f"Foe: attack Ash; {hands(LOSE)}; Foe: end")
    assert (bout["Ash"]["out"], bout["Foe"]["out"]) == (True, True)
    assert (bout.report["over"], bout.report["winner"]) == (True, None)


def test_five_rage_makes_five_rage_rounds():
    bout = met(garou(rage=5), foe(kind="vampire", celerity=4)).play("Ash: rage 5; Foe: celerity 3")
    assert [(r.name, r.order) for r in bout.state.schedule.rounds[1:]] == [
        ("Rage 1 / Alacrity", ("Ash", "Foe")),
        ("Rage 2 / Swiftness", ("Ash", "Foe")),
        ("Rage 3 / Legerity", ("Ash", "Foe")),
        ("Rage 4", ("Ash",)),
        ("Rage 5", ("Ash",)),
    ]
    assert (bout["Ash"]["rage"], bout["Foe"]["blood"], bout["Ash"]["conditions"]) == (0, 9, [])


@pytest.mark.parametrize(("rating", "actions"), [(1, 1), (2, 2), (3, 2), (4, 3), (5, 3)])
def test_celerity_goes_by_its_levels(rating, actions):
    bout = met(hero(kind="vampire", celerity=rating), foe())
    bout.refuses(f"Ash: celerity {actions + 1}", f"0 to {actions}")


def test_regen_takes_the_turn_and_heals_a_level():
    bout = met(crinos(lethal=2, aggravated=1), foe()).play("Ash: regen")
    assert bout.refuses("Ash: attack Foe", "spent")["Ash"]["wounds"] == {
        "lethal": 1,
        "aggravated": 1,
    }


def test_changing_shape_is_a_full_attack_action_and_moves_one_form():
    bout = met(garou(rage=0), foe()).play("Ash: shift crinos")
    assert bout.refuses("Ash: move A2", "spent")["Ash"]["form"] == "glabro"


def test_sprinting_burns_a_dexterity_trait_for_a_step():
    bout = met(hero(powers=["sprinting"]), far_foe()).refuses("Ash: move E1", "3")
    assert lost(bout.play("Ash: sprint; Ash: move E1"), "Ash", "dexterity_lost") == 1


def test_free_speech_is_once_a_turn_and_not_in_rage_rounds():
    bout = met(garou(), foe()).play("Ash: rage 1; Ash: say Hold").refuses("Ash: say Now", "already")
    bout.play("Ash: end; Foe: end").refuses("Ash: say Now", "extra round")
    assert len(bout.events("say")) == 1


def test_a_full_attack_is_one_blow_with_each_weapon():
    bout = met(hero(weapons=["knife", "sap"], off_hand="sap"), foe())
    bout.play("Ash: full; Ash: attack Foe with knife; Foe: relent")
    bout.refuses("Ash: attack Foe with knife", "each weapon").play(clash(LOSE, "sap"))
    assert (bout["Foe"]["damage"], bout["Ash"]["physical"]) == (1, 4)


ULRICH = hero(strength=9, powers=["spirit strength"])


def test_strength_nine_with_spirit_strength_leaps_eighteen_feet_with_no_challenge():
    bout = met(ULRICH, far_foe()).play("Ash: leap G1", finish=False)
    assert (bout["Ash"]["at"], bout.events("throw")) == ("G1", [])


def test_twice_as_far_is_at_sixteen_with_the_bomb_and_might():
    bout = (
        met(ULRICH, far_foe())
        .refuses("Ash: leap N1", "leaps 36 ft")
        .play("Ash: leap M1", finish=False)
    )
    assert "difficulty 16" in bout.prompt.text
    bout.play("thrown bomb scissors; Ash: retest might; thrown bomb rock")
    assert (bout["Ash"]["at"], bout["Ash"]["physical"]) == ("M1", 13)


@pytest.mark.parametrize(
    ("pair", "stamina", "ends"),
    [
        (WIN, 1, "lands"),
        (LOSE, 9, "falls"),
        (TIE, 2, "lands"),
        (TIE, 1, "hangs"),
        (TIE, 0, "falls"),
    ],
)
def test_a_leap_is_won_grasped_or_lost_and_risks_nothing(pair, stamina, ends):
    # Six feet is the row of Strength 3, at difficulty 5.
    ash = hero(strength=3, dexterity=1, stamina=stamina, kind="vampire")
    bout = met(ash, foe(at="F1"), terrain="._....").play(f"Ash: leap C1; thrown {' '.join(pair)}")
    found = bout["Ash"]
    assert ends == ("falls" if found["out"] else "hangs" if found["conditions"] else "lands")
    assert found["physical"] == 4 + stamina


def test_only_a_running_start_gives_an_athletics_retest():
    standing = met(hero(athletics=2), far_foe()).play(
        "Ash: leap C1; thrown paper scissors", finish=False
    )
    assert not standing.prompt.offers("retest")
    running = met(hero(athletics=2), far_foe()).play("Ash: move C1; Ash: end; Foe: end")
    assert running.play("Ash: leap E1; thrown paper scissors", finish=False).prompt.offers("retest")


def test_lost_strength_shortens_leaps_and_feats():
    assert (
        max(
            met(hero(strength=6), far_foe(), terrain="." * 30 + "\n" + ("#" * 29 + ".\n") * 4)
            .reach()
            .leap
        )
        == 4
    )
    weak = met(
        hero(strength=6, strength_lost=1),
        far_foe(),
        terrain="." * 30 + "\n" + ("#" * 29 + ".\n") * 4,
    )
    assert max(weak.reach().leap) == 3
    met(hero(strength=3), foe(at="C1"), terrain=".+.").play("Ash: break B1")
    met(hero(strength=3, strength_lost=1), foe(at="C1"), terrain=".+.").refuses(
        "Ash: break B1", "3"
    )


def test_a_fall_does_a_level_for_twenty_feet():
    bout = met(hero(), foe(at="D1"), terrain="....", heights="e000").play("Ash: drop B1")
    assert bout["Ash"]["damage"] == 2


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("feat --strength 1 --spirit-strength", {"traits": 6, "pounds": 800}),
        ("feat --strength 10 --spirit-strength --might-of-thor", {"traits": 30, "pounds": 17000}),
        ("leap --strength 9 --spirit-strength", {"height": 9, "long": 18, "double_difficulty": 16}),
        ("breath --stamina 2", {"seconds": 45}),
        ("weapon rifle", {"bonus_traits": 4, "levels": 2}),
        *(
            (f"maneuver {name}", {"experience": cost})
            for name, cost in {
                "pack tactics": 9,
                "advanced pack tactics": 3,
                "evasion": 3,
                "lockjaw": 5,
                "fur gnarl": 5,
                "hamstring": 6,
                "leaping rake": 6,
            }.items()
        ),
    ],
)
def test_the_charts(cli, arguments, expected):
    found = cli("lookup", *arguments.split(), "--ruleset", "met", "--json").json
    assert expected.items() <= found.items()
