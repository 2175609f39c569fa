import asyncio
import gc
import re
from contextlib import asynccontextmanager
from itertools import accumulate, cycle
from time import monotonic
from types import SimpleNamespace

import pytest

from tactic.core.engine.view import Seat
from tactic.core.rulebook import Rules
from tactic.storage import folders
from tactic.tui.demo.app import DemoApp
from tactic.tui.demo.attract import AttractScreen
from tactic.tui.demo.guided import GuidedScreen
from tests.tui.driving import Player


class Visitor(Player):
    async def settle(self):
        await self.pilot.pause(0)
        await self.until(lambda: "Any key Skip" not in self.text and not self._moving)

    @property
    def _moving(self):
        return isinstance(self.app.screen, GuidedScreen) and self.app.screen.reel.frame

    @property
    def state(self):
        return self.app.screen.guide.state

    async def begin(self):
        await self.press("j")
        await self.until(lambda: "You are Maren" in self.text)

    async def until(self, test):
        async with asyncio.timeout(20):
            while not test():
                await self.pilot.pause(0.002)


@asynccontextmanager
async def visiting(**options):
    async with DemoApp(1, **{"depth": 256, "pace": 0.001, **options}).run_test() as pilot:
        await pilot.pause()
        yield Visitor(pilot)


async def test_bots_fight_with_captions_until_a_key_starts_the_guided_fight():
    async with visiting(pace=0.01) as visitor:
        await visitor.until(lambda: "fury" in visitor.text)
        assert "played by bots" in visitor.text
        await visitor.press("j")
        await visitor.until(lambda: "You are Maren" in visitor.text)


def _rules_in_memory():
    gc.collect()
    return sum(type(each) is Rules for each in gc.get_objects())


async def test_what_the_bots_worked_out_in_a_fight_is_let_go_after_it(monkeypatch):
    monkeypatch.setattr("tactic.tui.demo.attract._LONGEST", 10)
    shelf = {"duel": folders.bundled("encounter")["duel"]}
    monkeypatch.setattr(
        folders,
        "bundled",
        lambda kind, real=folders.bundled: shelf if kind == "encounter" else real(kind),
    )
    async with visiting() as visitor:
        await visitor.until(lambda: visitor.app.screen.watched > 20)
        before = _rules_in_memory()
        await visitor.until(lambda: visitor.app.screen.watched > 100)
        # The fight on the screen and the one before it may both be held.
        assert _rules_in_memory() <= before + 1


async def test_the_bots_play_on_when_a_busy_machine_starts_a_timer_late(monkeypatch):
    # One reading of the timers' clock in five comes a second late.
    lag = accumulate(cycle([0, 0, 0, 0, 1]))
    clock = SimpleNamespace(get_time=lambda: monotonic() + next(lag))
    monkeypatch.setattr("textual.timer._time", clock)
    async with visiting() as visitor:
        await visitor.until(lambda: visitor.app.screen.watched > 30)
        assert "played by bots" in visitor.text


@pytest.mark.parametrize(("side", "wounds"), [(None, r"[\d.]+"), ("you", r"[\d.]+-[\d.]+")])
async def test_the_odds_are_exact_only_while_his_sheet_is_known(monkeypatch, side, wounds):
    monkeypatch.setattr("tactic.demo.guide.STORYTELLER", Seat(side))
    async with visiting() as visitor:
        await visitor.begin()
        while "> Claw him" not in visitor.text:
            await visitor.press("enter")
        said = rf"He will not defend, so you hit \S+% of the time, for {wounds} wounds"
        assert re.search(said, visitor.text)


async def test_the_keyboard_alone_finishes_it_and_one_key_starts_again():
    async with visiting() as visitor:
        await visitor.begin()
        await visitor.press("down", "up")
        while "Play again" not in visitor.text:
            await visitor.press("enter")
        assert "You dealt" in visitor.text
        await visitor.pilot.pause(0.02)
        await visitor.press("enter")
        await visitor.until(lambda: "You are Maren" in visitor.text)


async def test_so_does_the_mouse_alone_and_a_lit_cell_can_be_clicked():
    async with visiting() as visitor:
        await visitor.pilot.click(offset=(20, 8))
        await visitor.until(lambda: "You are Maren" in visitor.text)
        guide, board = visitor.app.screen.guide, visitor.app.screen.board
        x, y = board.plan.origin(cell := guide.state.board.grid.cell("D5"))
        await visitor.pilot.click(offset=(x - board.left + 5, y - board.top + 2))
        await visitor.settle()
        assert guide.hero.at == cell
        while "Play again" not in visitor.text:
            await visitor.pilot.click(offset=(60, 7))
            await visitor.settle()
        assert guide.state.result


async def test_clicks_on_the_map_alone_walk_shift_leap_and_claw():
    async with visiting() as visitor:
        await visitor.begin()
        await visitor.click_cell("K3")
        assert "Become a giant wolf" in visitor.text
        await visitor.click_cell("J3")
        assert visitor.state.fighters["Maren"].form == "hispo"
        await visitor.click_cell("J3")
        assert visitor.at("Maren") == "J3"
        await visitor.click("ten sides")
        await visitor.click_cell("K3")
        assert "● Claw" in visitor.text


async def test_a_stray_key_or_click_is_told_what_would_work():
    async with visiting() as visitor:
        await visitor.begin()
        await visitor.press("w")
        assert "Up and Down choose" in visitor.text
        await visitor.click_cell("G4")
        assert "Click a choice on the right" in visitor.text
        assert visitor.at("Maren") == "B4"
        # The blank line under "Become a giant wolf".
        await visitor.pilot.click(offset=(60, 10))
        await visitor.settle()
        assert visitor.state.fighters["Maren"].form == "hispo"
        assert "Click a choice" not in visitor.text


async def test_a_kiosk_goes_back_to_the_bots_and_quits_only_by_its_chord(home):
    async with visiting(kiosk=True, pace=0.45) as visitor:
        await visitor.press("j")
        await visitor.until(lambda: isinstance(visitor.app.screen, GuidedScreen))
        await visitor.press("ctrl+c", "ctrl+q", "q", "ctrl+p", ":", "ctrl+z")
        assert (visitor.app._exit, len(visitor.app.screen_stack)) == (False, 2)
        assert isinstance(visitor.app.screen, GuidedScreen)
        visitor.app.idle = 0
        await visitor.until(lambda: isinstance(visitor.app.screen, AttractScreen))
        await visitor.pilot.press("ctrl+x", "ctrl+q")
        assert visitor.app._exit
    assert not home.exists()


async def test_the_ground_that_a_shape_gains_is_marked_without_colour():
    async with visiting(ascii=True) as visitor:
        await visitor.begin()
        await visitor.press("enter")
        assert "|__  __ | + | + |!Co|" in visitor.text


@pytest.mark.parametrize("kiosk", [False, True])
async def test_the_way_out_is_shown_except_on_a_kiosk(kiosk):
    async with visiting(kiosk=kiosk, pace=0.45) as visitor:
        assert "to play a five-minute fight" in visitor.text
        assert ("Ctrl+C Quit" in visitor.text) is not kiosk


async def test_a_kiosk_can_be_light_for_a_projector(home):
    async with visiting(kiosk=True, theme="light", pace=0.45) as visitor:
        *_, last = visitor.strips[20]
        assert min(last.style.bgcolor.get_truecolor()) > 200
    assert not home.exists()


@pytest.mark.parametrize("kiosk", [False, True])
async def test_it_ends_with_a_way_into_a_real_fight_but_not_on_a_kiosk(home, kiosk):
    async with visiting(kiosk=kiosk) as visitor:
        await visitor.begin()
        while "Play again" not in visitor.text:
            await visitor.press("enter")
        assert ("Play a real fight" in visitor.text) is not kiosk
        await visitor.pilot.pause(0.02)
        await visitor.press("down", "enter")
        await visitor.until(lambda: "You are Maren" in visitor.text)
        assert (visitor.app.table is None) is kiosk
        if not kiosk:
            await visitor.press("q")
            await visitor.until(lambda: isinstance(visitor.app.screen, AttractScreen))


async def test_the_words_point_at_no_figures_since_a_painted_board_writes_none():
    async with visiting() as visitor:
        await visitor.begin()
        assert "Your health" in visitor.text.splitlines()[1][40:]
        for said in ("walk to any lit cell", "lit cells are then in reach", "for these dice"):
            words = " ".join(visitor.text.split())
            assert said in words and not re.search(r"show their|with a \+|figure on", words)
            await visitor.press("enter")
