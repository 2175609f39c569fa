"""Opening the real app in Textual's test terminal, and reading its screen."""

import asyncio
import time
from contextlib import asynccontextmanager, closing, suppress

from textual import events
from textual.keys import _character_to_key
from textual.worker import WorkerCancelled

from tactic.ssh.server import Hosting, hosted
from tactic.table.hosted.guest import Guest
from tactic.table.opening import Setup, open_to_host, open_to_play
from tactic.tui.app import TacticApp
from tactic.tui.fight.choosing.tools import Tool
from tactic.tui.fight.parts import lookout
from tactic.tui.hosted.guest_screen import SharedApp

# Each key is waited out, so threats need not wait for the cursor to rest.
lookout.REST = 0


def key_event(key):
    character = key if len(key) == 1 else None
    return events.Key(_character_to_key(key) if character else key, character)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def state(self):
        return self.app.table.state

    def at(self, name):
        return self.state.board.grid.name(self.state.fighters[name].at)

    @property
    def in_a_tool(self):
        """Bots wait for it to be put away."""
        return any(
            isinstance(s.controls.chooser, Tool)
            for s in self.app.screen_stack
            if hasattr(s, "controls")
        )

    async def taken_in(self):
        """Wait until the app has dealt with every key and click that it was sent."""
        await self.pilot.pause(0)
        while self.app.input_order.busy and self.app.return_code is None:
            await asyncio.sleep(0)

    async def settle(self):
        await self.taken_in()
        while (
            self.app.table
            and self.app.table.auto_answers.unattended(self.state)
            and not self.in_a_tool
        ):
            await asyncio.sleep(0.002)
        await self.pilot.pause(0)
        while busy := [w for w in self.app.workers if w.group == "threats" and not w.is_finished]:
            with suppress(WorkerCancelled):
                await busy[0].wait()
            await self.pilot.pause(0)

    async def until_shown(self, text):
        end = time.monotonic() + 30
        while text not in self.text:
            assert time.monotonic() < end, f"No {text!r} in\n{self.text}"
            await self.pilot.pause(0.01)

    async def press(self, *keys):
        """Sent as the terminal's driver would, without the pilot's wait for an idle processor."""
        for key in keys:
            await self.burst(key)
            await self.settle()

    async def burst(self, *keys):
        """All in one packet."""
        for key in keys:
            self.app.post_message(key_event(key))
        await self.taken_in()

    async def type(self, line):
        await self.press(":", *line, "enter")

    async def click(self, text):
        await self.until_shown(text)
        y, line = next(
            (y, s.text) for y, s in reversed(list(enumerate(self.strips))) if text in s.text
        )
        await self.pilot.click(offset=(line.rindex(text), y))
        await self.settle()

    def spot(self, name):
        board = self.app.screen.board
        x, y = board.plan.origin(self.state.board.grid.cell(name))
        return x - board.left + 3 + board.plan.tile.width // 2, y - board.top + board.region.y + 1

    async def click_cell(self, name):
        await self.pilot.hover(offset=self.spot(name))
        await self.pilot.click(offset=self.spot(name))
        await self.settle()


@asynccontextmanager
async def playing(
    fight=None, side=None, size=(80, 24), seed=1, depth=256, pace=0, settled=True, **look
):
    table = open_to_play(str(fight), Setup(seed=seed), side) if fight else None
    app = TacticApp(table, pace=pace, depth=depth, **look)
    try:
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            await pilot.pause()
            if settled:
                await player.settle()
            yield player
    finally:
        if app.table:
            app.table.close()


@asynccontextmanager
async def as_guest(fight, seat, seed=1, pace=0.45):
    """Yield the host's session, and a guest's screen. The table listens on loopback."""
    with closing(open_to_host(str(fight), Setup(seed=seed))) as table:
        async with hosted(table, Hosting("127.0.0.1", 0, pace=pace)) as party:
            host = Guest(party, "Storyteller", lambda _: None, remote=False)
            app = SharedApp(Guest(party, seat, lambda _: None), depth=256)
            app.table, app.bells = table, []
            app.bell = lambda: app.bells.append(table.state.title)
            async with app.run_test(size=(80, 24)) as pilot:
                await pilot.pause()
                yield host, Player(pilot)
