"""The forecast that people are shown, against fights that the engine really plays."""

import math
from collections import Counter

import pytest

from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.options import Command
from tactic.core.engine.view import Seat
from tactic.core.record import replace
from tactic.core.words import percent, percent_range
from tactic.seat.prospects import Forecaster
from tactic.storage.aids import guessed_ratings
from tests.rules.streetfighter.ring import cards, knowing, ring
from tests.support import Bout, foe, garou, hero

FIGHTS = 1200
SKILLED = {"strength": 4, "dexterity": 4, "brawl": 3, "firearms": 3}
WARY = {"dexterity": 3, "athletics": 3, "dodge": 3, "brawl": 1, "stamina": 3}


def prospect(bout, side=None, verb="attack"):
    view = bout.table.view(Seat(side))
    prompt = view.prompts[0]
    return Forecaster(view, prompt).of_aim(prompt.enabled(verb)[0], view.known.fighters["Foe"].at)


def played(state, answers, seed):
    """The events of one attack, in which Foe gives the first of the `answers` that is offered."""
    state, events = engine.apply(
        replace(state, dice=Dice(seed)), Command("Ash", "attack", "", "Foe")
    )
    events = list(events)
    while not state.result and (prompt := engine.prompts(state)[0]).kind == "reaction":
        # Ash uses every retest. Without an answer that fits, Foe's default is to do nothing.
        wanted = map(prompt.first, answers) if prompt.who == "Foe" else [prompt.always]
        state, more = engine.apply(state, next(filter(None, wanted), prompt.default))
        events += more
    return events


def assert_it_plays_so(bout, odds, *answers, hits_are_wounds=False):
    """Each figure is within four standard errors of the count in seeded fights."""
    seen, squares = Counter(), 0
    for seed in range(FIGHTS):
        events = played(bout.state, answers, seed)
        wounds = [e.data for e in events if e.type == "damage" and e.data["who"] == "Foe"]
        levels = sum(wound["levels"] for wound in wounds)
        dazed = any(e.text.startswith(("Foe is stunned", "Foe is dizzy")) for e in events)
        dropped = any(wound.get("out") for wound in wounds)
        seen.update(hit=bool(levels if hits_are_wounds else wounds), drop=dropped, mean=levels)
        seen.update(stun=dazed and not dropped)
        squares += levels**2
    for figure, chance in {"hit": odds.hit, "drop": odds.drop}.items():
        error = math.sqrt(max(chance * (1 - chance), 0) / FIGHTS)
        assert seen[figure] / FIGHTS == pytest.approx(chance, abs=4 * error + 1e-3), figure
    # The chance of a stun counts the blows that do worse.
    stunned = (seen["stun"] + seen["drop"]) / FIGHTS
    assert odds.stun is None or stunned == pytest.approx(max(odds.stun, odds.drop), abs=0.05)
    error = math.sqrt((squares / FIGHTS - (seen["mean"] / FIGHTS) ** 2) / FIGHTS)
    assert seen["mean"] / FIGHTS == pytest.approx(odds.mean, abs=4 * error + 1e-3)


@pytest.mark.parametrize(
    ("ruleset", "ash", "other", "defence"),
    [
        ("w20", {}, {}, "dodge"),
        ("w20", {"weapons": ["heavy pistol"]}, {"at": "F1", "lethal": 3}, "dodge"),
        (
            "w20",
            {"weapons": ["sword"], "melee": 3},
            {"weapons": ["sword"], "melee": 5, "athletics": 0},
            "parry",
        ),
        ("classic", {"weapons": ["knife"], "melee": 2}, {}, "dodge"),
    ],
)
def test_with_dice_both_rows_are_what_the_exchange_gives(ruleset, ash, other, defence):
    bout = Bout(hero(**SKILLED, **ash), foe(**{**WARY, **other}), ruleset=ruleset)
    best, none = prospect(bout).rows
    assert (best.label, none.label) == (f"If they {defence}", "If they do not")
    assert_it_plays_so(bout, best.last, defence)
    assert_it_plays_so(bout, none.last, "take")


def test_with_hands_the_rows_are_with_their_retests_and_without():
    bout = Bout(hero(brawl=2, strength=3), foe(dodge=1, athletics=1), ruleset="met")
    best, none = prospect(bout).rows
    assert best.label == "If they retest"
    assert_it_plays_so(bout, best.last, "retest", "cancel")
    assert_it_plays_so(bout, none.last)


def test_with_cards_the_rows_are_with_an_abort_to_block_and_without():
    bout = ring({}, {"willpower": 2, "block": 3}).play(cards("strong"))
    best, none = prospect(bout).rows
    assert best.label == "If they block"
    assert_it_plays_so(bout, best.last, "block", hits_are_wounds=True)
    assert_it_plays_so(bout, none.last, "take", hits_are_wounds=True)


def test_a_projectile_may_be_dodged_by_somebody_whose_card_is_secret():
    def rows(card, side):
        other = knowing("jump", athletics=3, dexterity=3, at="H3")
        ash = knowing("fireball", focus=3, wits=4)
        bout = ring(ash, other, rules={"dodge": {"needs_speed": False}})
        bout.play(f"{cards('fireball', card)}")
        if bout.prompt.who == "Foe":
            bout.play("Foe: delay")
        return bout, prospect(bout, side).rows

    bout, (best, _) = rows("jump", None)
    assert best.label == "If they dodge"
    assert_it_plays_so(bout, best.last, "dodge", hits_are_wounds=True)
    assert [row.label for row in rows("roundhouse", None)[1]] == ["As things stand"]
    assert rows("roundhouse", "us")[1][0].label == "If they dodge"


def test_somebody_with_nothing_left_to_pay_has_no_defence():
    bout = Bout(hero(initiative=1), foe(willpower=0)).play("Foe: attack Ash; Ash: take; Foe: end")
    assert [row.label for row in prospect(bout).rows] == ["As things stand"]


def test_a_stunned_garou_with_rage_may_still_dodge():
    stunned = {"name": "Foe", "side": "them", "at": "B1", "initiative": 1}
    stunned |= {"conditions": ["stunned"], **WARY}
    for rage, label in ((2, "If they dodge"), (0, "As things stand")):
        bout = Bout(hero(), garou(rage=rage, **stunned)).play("Foe: rage 0" * bool(rage))
        assert prospect(bout).rows[0].label == label


@pytest.mark.parametrize("ruleset", ["w20", "classic", "met", "streetfighter"])
def test_a_range_runs_between_two_real_sheets_and_tells_nothing_of_the_true_one(ruleset):
    def bout(**sheet):
        fight = Bout(hero(**{**SKILLED, "dexterity": 5}), foe(**sheet), ruleset=ruleset)
        return fight.play(cards("strong")) if ruleset == "streetfighter" else fight

    keys = ("strength", "dexterity", "stamina", "athletics", "dodge", "brawl", "block")
    weak, strong = bout(), bout(**{key: guessed_ratings("strong", "")[key] for key in keys})
    guess = prospect(weak, "us")
    assert guess == prospect(strong, "us")
    assert guess.unknown == "Foe"
    for end, real in zip(guess.rows[0].forecasts, (weak, strong), strict=True):
        exact = prospect(real).rows[0]
        assert not exact.guess
        assert (end.hit, end.mean) == pytest.approx((exact.last.hit, exact.last.mean))
    assert "-" in guess.rows[0].wounds


def test_a_sure_hit_on_an_unknown_sheet_is_not_called_certain():
    bout = Bout(hero(**SKILLED), foe()).play("Ash: willpower")
    assert [row.hit == "100%" for row in prospect(bout).rows] == [False, True]
    assert prospect(bout, "us").rows[1].hit == ">99%"


def test_the_blow_that_may_come_back_is_their_worst():
    bout = Bout(hero(), foe(weapons=["sword"], melee=4))
    state = bout.state
    sword = state.ruleset.forecast(state, state.fighters["Foe"], state.fighters["Ash"], "sword", "")
    back = prospect(bout).back
    assert (back.label, back.last) == ("sword", sword)


def test_a_defender_knows_the_chance_to_be_hit_and_not_how_hard():
    bout = Bout(hero(), foe(initiative=40, **SKILLED)).play("Foe: attack Ash", finish=False)
    view = bout.table.view(Seat("us"))
    prompt = view.prompts[0]
    taken = Forecaster(view, prompt).of_answer(prompt.enabled("take")[0])
    odds = taken.rows[taken.lead]
    assert odds.hit == percent(
        bout.table.view().forecast(bout.prompt, prompt.enabled("take")[0]).hit
    )
    assert "-" in odds.wounds


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (percent(0.9999), ">99%"),
        (percent(0.0001), "<1%"),
        (percent(1), "100%"),
        (percent(0), "0%"),
        (percent(0.99999, 1), ">99.9%"),
        (percent(0.25, 1), "25.0%"),
        (percent(1, sure=False), ">99%"),
        (percent_range(0, 1), "1-99%"),
        (percent_range(0.4, 0.999), "40-99%"),
        (percent_range(0.999, 1), ">99%"),
        (percent_range(0.501, 0.504), "50%"),
        (percent_range(1, 1), "100%"),
        (percent_range(0, 0, sure=False), "<1%"),
    ],
)
def test_only_certainty_reads_0_or_100(shown, text):
    assert shown == text


def test_the_figures_of_a_preview_s_own_line_are_ranges_too():
    bout = ring().play(cards("fierce"))
    assert prospect(bout).text == "Fierce at Foe: 6 dice at 7."
    assert prospect(bout, "us").text == "Fierce at Foe: 4-6 dice at 7."
