"""Suggestions on the screen, and questions that would otherwise be put again and again."""

import re

import pytest

from tactic.core.engine.options import Command
from tactic.core.record import replace
from tests.support import dice, foe, hero
from tests.tui.driving import playing
from tests.tui.test_whole_choices import STURDY, given, wolf, written

BITE = "attack Foe with bite"


@pytest.fixture
def advise(monkeypatch):
    """Have the bot give these answers, since its own judgement is not what is tested."""

    def follow(choose):
        def bot(view, prompt, luck):
            verb, choice, target = choose(view.known.stack[-1], view.known.fighters[prompt.who])
            return replace(Command(prompt.who, verb, choice, target), prompt=prompt.id)

        monkeypatch.setattr("tactic.bots.tactician.choose", bot)

    return follow


def six_bites(step, fighter):
    if not hasattr(step, "blows"):
        return "full", "", ""
    return ("attack", "bite", "Foe") if len(step.blows) < 6 else ("strike", "", "")


@pytest.mark.parametrize("begun", [0, 2])
async def test_a_suggested_full_attack_is_one_choice(tmp_path, advise, begun):
    advise(six_bites)
    async with playing(written(tmp_path, wolf(), foe(**STURDY))) as player:
        for line in ["full", BITE, BITE][: begun and 3]:
            await player.type(line)
        before = player.state
        await player.press("home", "enter")
        await player.until_shown(f"Strike {6 - begun} blows")
        assert (
            f"Suggested: Attack Foe with bite {6 - begun} times, with 2+2+1+1+1+1 dice."
            in player.text
        )
        assert "If they dodge" in player.text and player.state is before
        await player.press("enter")
        assert given(player) == ["full", *[BITE] * 6, "strike"]
        await player.press("u")
        assert player.state is before


async def test_willpower_does_not_make_a_later_blow_sure(tmp_path, advise):
    advise(six_bites)
    async with playing(written(tmp_path, wolf(), foe(**STURDY))) as player:
        await player.press("i", "enter")
        await player.until_shown("Strike 6 blows")
        # One die at difficulty 5 has six faces that hit.
        assert re.search(r"If they do not +60%", player.text)


async def test_willpower_and_its_blow_are_one_choice(tmp_path, advise):
    advise(lambda _, f: ("attack", "bite", "Foe") if f.notes else ("willpower", "", ""))
    async with playing(written(tmp_path, wolf(), foe(**STURDY))) as player:
        before = player.state
        await player.press("enter")
        await player.until_shown("Willpower, bite")
        assert "If they dodge" in player.text and player.state is before
        await player.press("enter")
        assert given(player) == ["willpower", BITE]
        await player.press("u")
        assert player.state is before


async def test_willpower_and_its_leap_are_one_choice_with_the_odds_that_it_buys(tmp_path, advise):
    advise(lambda _, f: ("leap", "", "E2") if f.notes else ("willpower", "", ""))
    cast = wolf(at="B2"), foe(at="H2")
    async with playing(written(tmp_path, *cast, terrain="..__....\n" * 3)) as player:
        await player.press("enter")
        await player.until_shown("Willpower, leap")
        assert "Leap 9 ft to E2: 100%" in player.text
        await player.press("enter")
        assert given(player) == ["willpower", "leap E2"]


async def punched_four_times(player, *lines):
    for line in (*lines, "full", *["attack Foe with punch"] * 4, "strike"):
        await player.type(line)


def puncher(tmp_path):
    return written(tmp_path, hero(dexterity=4, brawl=4), foe(**STURDY))


async def test_blows_that_do_no_harm_are_taken_on_one_answer(tmp_path):
    async with playing(puncher(tmp_path)) as player:
        await punched_four_times(player, dice((8, 2)))
        asked = player.state
        await player.press("t")
        assert given(player, "Foe") == ["take"] * 4
        await player.press("u")
        assert player.state is asked


async def test_a_run_of_like_blows_is_one_line_under_the_board(tmp_path):
    # Each is two dice to hit, two of damage and nine of soak. The third misses.
    wound, miss = [(1, 9), (1, 2), (2, 9), (9, 2)], [(2, 2)]
    async with playing(puncher(tmp_path)) as player:
        await punched_four_times(
            player, "orders Foe defend never", dice(*wound, *wound, *miss, *wound)
        )
        assert "punch 4 times: 6 bashing." in player.text
        await player.press("v")
        assert player.text.count("Ash attacks Foe with punch: ") == 4


@pytest.mark.parametrize("why", ["a wound", "orders"])
async def test_the_defence_is_asked_for_again_after(tmp_path, why):
    hurts = [dice((2, 9), (3, 9), (9, 2))]
    lines = hurts if why == "a wound" else [dice((8, 2)), "orders Foe defend ask"]
    async with playing(puncher(tmp_path)) as player:
        await punched_four_times(player, *lines)
        await player.press("t")
        assert bool(player.state.fighters["Foe"].wounds) == (why == "a wound")
        assert given(player, "Foe") == ["take"]
        assert "Ash attacks Foe with punch. Pick" in player.text


async def test_a_surer_blow_is_asked_about(tmp_path):
    async with playing(puncher(tmp_path)) as player:
        punch = "attack Foe with punch"
        for line in (dice((8, 2)), "full", punch, "share 1", punch, "strike"):
            await player.type(line)
        await player.press("t")
        assert given(player, "Foe") == ["take"]


async def test_the_plans_warn_of_a_risky_step(tmp_path, advise):
    advise(lambda step, f: ("leap", "", "F2") if f.at == 9 else ("end", "", ""))
    cast = wolf(at="B2"), foe(at="H2")
    async with playing(written(tmp_path, *cast, terrain="..__....\n" * 3)) as player:
        await player.press(";")
        await player.until_shown("Risky: leap F2")
        assert "Risky for Ash:" in player.text and player.text.count("Risky:") == 1
        await player.press("down")
        assert "It could lose the fight" in player.text


async def test_the_plans_say_a_repeated_blow_once(tmp_path, advise):
    advise(lambda step, f: six_bites(step, f) if f.name == "Ash" else ("take", "", ""))
    async with playing(written(tmp_path, wolf(), foe(**STURDY))) as player:
        await player.press(";")
        await player.until_shown("attack Foe 6 times")
        assert "strike" not in player.text


@pytest.mark.parametrize("sure", [False, True])
async def test_a_leap_that_willpower_makes_sure_is_not_called_a_risk(tmp_path, advise, sure):
    advise(lambda step, fighter: ("leap", "", "E2"))
    cast = wolf(at="B2"), foe(at="H2")
    async with playing(written(tmp_path, *cast, terrain="..__....\n" * 3)) as player:
        await player.press(*["i"] * sure, "enter")
        await player.until_shown("% lands")
        assert ("Suggested. Leap" in player.text, "100% lands" in player.text) == (sure, sure)


async def test_a_warning_that_quotes_the_preview_says_it_once(tmp_path, advise):
    advise(lambda step, fighter: ("move", "", "B1"))
    ground = {"terrain": ".F......\n", "legend": {"F": "fire"}, "grid": "square"}
    async with playing(written(tmp_path, hero(), foe(at="H1"), **ground)) as player:
        await player.press("enter")
        await player.until_shown("It is a risk.")
        assert player.text.count("Move to B1") == 1
