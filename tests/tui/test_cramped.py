import asyncio
from random import Random

import pytest

from tests.tui.driving import Player, playing
from tests.tui.monkey import OPENINGS, caged


async def resize(player, *size):
    await player.pilot.resize_terminal(*size)
    await asyncio.sleep(0.03)
    await player.pilot.pause(0)


@pytest.mark.parametrize("opening", [name for name in OPENINGS if name not in ("classic", "met")])
async def test_every_screen_says_that_it_is_too_small_and_recovers(opening):
    open_app, keys = OPENINGS[opening]
    with caged():
        async with open_app(Random(2)) as app, app.run_test(size=(80, 24)) as pilot:
            player = Player(pilot)
            await player.burst()
            for key in keys:
                await player.burst(key)
            await resize(player, 80, 24)
            screen, bar = app.screen, player.strips[-1].text
            await resize(player, 50, 12)
            assert "It is 50 x 12, and tactic needs 80 x 24." in player.text
            await player.burst("q", "escape")
            await resize(player, 80, 24)
            assert app.screen is screen and "too small" not in player.text
            assert player.strips[-1].text == bar


async def test_a_small_terminal_can_be_used_anyway_until_it_shrinks_again():
    async with playing("duel", size=(70, 20)) as player:
        before = player.state
        assert "too small" in player.text
        await player.press("enter")
        assert "Leave" in player.text and player.state is before
        await player.press("?")
        assert "How to play" in player.text
        await resize(player, 60, 20)
        assert "too small" in player.text
        await player.burst("ctrl+c")
        assert player.app.return_code == 0


async def test_the_notice_stays_when_a_screen_opens_by_itself():
    async with playing("duel", size=(50, 12)) as player:
        player.app.screen.do("help")
        await resize(player, 50, 12)
        assert "too small" in player.text
        await resize(player, 80, 24)
        assert "How to play" in player.text
        await player.press("escape")
        await resize(player, 80, 24)
        assert "Leave" in player.text


async def test_the_row_that_tmux_takes_is_not_missed():
    async with playing("duel", size=(80, 23)) as player:
        assert "Leave" in player.text
