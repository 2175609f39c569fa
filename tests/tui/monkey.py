"""A seeded monkey at the keyboard, the mouse and the window's edge.

To send it to a new screen, add a line to OPENINGS. A test fails for a screen that it never sees.
"""

import asyncio
import os
import string
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, asynccontextmanager, chdir, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from textual import events

from tactic.editing.opening import document_for
from tactic.lab.sandbox import Sandbox
from tactic.lab.varying.variants import Source
from tactic.ssh.server import Hosting, hosted
from tactic.storage import folders
from tactic.table.hosted.admitting import bring
from tactic.table.hosted.guest import Guest
from tactic.table.opening import Setup, open_fight, open_to_play
from tactic.tui.app import TacticApp
from tactic.tui.demo.app import DemoApp
from tactic.tui.hosted.guest_screen import SharedApp
from tactic.tui.style.look import TRUECOLOR
from tactic.tui.widgets.lines import Lines, Span, width_of
from tests.tui.driving import Player, key_event
from tests.tui.scenes import write_scenes

_COMMON = ("enter",) * 5 + ("left", "right", "up", "down") * 2 + ("tab", "escape", " ")
_RARE = (
    *("home", "end", "pageup", "pagedown", "delete", "backspace", "shift+tab", "f1", "f2", "f5"),
    *("shift+left", "shift+right", "shift+up", "shift+down", "ctrl+z", "ctrl+y", "ctrl+s"),
    *("ctrl+n", "ctrl+e"),
    *("ctrl+w", "ctrl+u", "ctrl+left", "insert", "狼", "é", "²", "٣", "{", "["),
)
_WORDS = ("0", "1", "3", "-1", "99", "2.5", "A1", "C3", "ZZ99", "end", "undo", "[b]x", "狼 狼", "")
_SIZES = ((80, 24), (80, 24), (100, 30), (120, 40), (81, 25))
# Seconds. An event that takes longer has hung the screen.
_PATIENCE = 60


@asynccontextmanager
async def _app(random, **arguments):
    app = TacticApp(depth=random.choice((TRUECOLOR, 256, 16, 0)), pace=0.01, **arguments)
    try:
        yield app
    finally:
        if app.table:
            app.table.close()


def _fight(names, random, *, storyteller=False):
    name, setup = random.choice(names), Setup(seed=random.randrange(1000))
    side = random.choice([None, *open_fight(name, setup).state.sides])
    return _app(random, table=open_to_play(name, setup, None if storyteller else side))


def _night(random):
    return _fight([str(write_scenes(Path.cwd()))], random)


def _finished(random):
    name = random.choice(("duel", "sparring", "rooftops"))
    table = open_to_play(name, Setup(seed=random.randrange(1000)), None, usual_side=True)
    table.play_out()
    return _app(random, table=table)


def _replay(random):
    table = open_fight(random.choice(("duel", "sparring")), Setup(seed=random.randrange(1000)))
    table.play_out()
    return _app(random, replay=table.history)


def _any(kind, random):
    return random.choice(list(folders.bundled(kind).values()))


def _lab(random):
    return _app(random, sandbox=Sandbox(Source(_any("encounter", random))))


def _study(random):
    """Of a fight, since a scene in peace cannot be simulated."""
    fight = folders.bundled("encounter")[random.choice(("duel", "footbridge", "sparring"))]
    return _app(random, sandbox=Sandbox(Source(fight)))


def _editor(kind, random):
    return _app(random, editing=[document_for(kind, random.choice((None, _any(kind, random))))])


def _scene_editor(random):
    scene = folders.bundled("encounter")[f"low-water-{random.randint(1, 3)}"]
    return _app(random, editing=[document_for("encounter", scene)])


def _new_sheet(random):
    return _app(random, editing=[document_for("sheet", None)])


def _demo(random):
    kiosk = random.random() < 0.5
    return nullcontext(DemoApp(random.randrange(1000), kiosk=kiosk, depth=256, pace=0.05))


@asynccontextmanager
async def _shared(random, *, night=False):
    """The host's own screen, or a guest's. The table listens on loopback, and nobody comes."""
    name = str(write_scenes(Path.cwd())) if night else "footbridge"
    with closing(open_to_play(name, Setup(seed=random.randrange(1000)), None)) as table:
        async with hosted(table, Hosting("127.0.0.1", 0, pace=0.01)) as party:
            seat = random.choice(party.seats.seating.seats).name
            guest = Guest(party, seat, lambda _: None, remote=seat != "Storyteller")
            yield SharedApp(guest, depth=256)


@asynccontextmanager
async def _brought(seat, random):
    """A player has brought a character."""
    with closing(open_to_play("footbridge", Setup(seed=random.randrange(1000)), None)) as table:
        async with hosted(table, Hosting("127.0.0.1", 0, pace=0.01)) as party:
            player = party.seats.seating.seats[1].name
            await bring(party, player, 'name = "Ragna"\nkind = "garou"')
            yield SharedApp(Guest(party, seat or player, lambda _: None), depth=256)


# How to open an app from a Random, and the keys that lead from there to a screen.
OPENINGS = {
    "start": (_app, ""),
    "settings": (_app, "s"),
    "w20": (partial(_fight, ("footbridge", "rooftops", "warehouse", "duel")), ""),
    "classic": (partial(_fight, ("ford",)), ""),
    "met": (partial(_fight, ("moot", "quarry")), ""),
    "streetfighter": (partial(_fight, ("sparring", "tag-bout", "no-rules")), ""),
    "form and rage": (partial(_fight, ("footbridge",), storyteller=True), ("right",)),
    "approach": (partial(_fight, ("footbridge",), storyteller=True), ("x", "tab", "enter")),
    "recap": (_finished, ""),
    "replay of a fight": (_finished, "p"),
    "demo from the start": (_app, "d"),
    "tools": (partial(_fight, ("footbridge", "moot", "sparring")), "h"),
    "settings in a fight": (partial(_fight, ("duel",)), "#"),
    "help": (partial(_fight, ("duel",)), "?"),
    "log": (partial(_fight, ("duel",)), "v"),
    "whole sheet": (partial(_fight, ("duel", "moot", "sparring")), "$"),
    "roll": (partial(_fight, ("duel", "moot"), storyteller=True), "$r"),
    "new key": (_app, ("s", "end", "enter")),
    "peace": (_night, ""),
    "next scene": (_night, "N"),
    "goals": (_night, "N&"),
    "plans": (partial(_fight, ("warehouse", "quarry", "tag-bout"), storyteller=True), ";"),
    "shared peace": (partial(_shared, night=True), ""),
    "shared": (_shared, ""),
    "seats": (_shared, "@@"),
    "bringing": (partial(_brought, ""), (*":bring", "enter")),
    "review": (partial(_brought, "Storyteller"), "@R"),
    "demo": (_demo, ""),
    "guided demo": (_demo, "j"),
    "replay": (_replay, ""),
    "sandbox": (_lab, ""),
    "study": (_study, "l"),
    "powers": (_new_sheet, (*"powers", "enter")),
    "power form": (_new_sheet, (*"make a power", "enter")),
    "notes": (_new_sheet, (*"notes", "enter")),
    "scene": (_scene_editor, "w"),
    "zone": (_scene_editor, (*"wadd a zone", "enter", *"pit", "enter")),
    "goal form": (_scene_editor, (*"wadd a goal", "enter", "enter")),
    "event form": (_scene_editor, (*"wadd an event", "enter", "enter")),
    "shelf": (partial(_app, editing=[]), ""),
    **{f"{kind} editor": (partial(_editor, kind), "") for kind in ("map", "encounter", "sheet")},
}


def _purpose(button):
    return getattr(button, "description", "").lower()


def _marked(screen):
    """Each line of a list, and each span with an action, in Textual's widgets."""
    for widget in screen.query("OptionList, Words"):
        for y, strip in enumerate(widget.render_lines(widget.size.region) if widget.size else ()):
            x = widget.region.x
            for piece in strip:
                if meta := piece.style.meta:
                    yield Span(piece.text, "key", meta.get("action", "")), (x, widget.region.y + y)
                x += piece.cell_length


class Monkey:
    """It favours what the screen offers, since blind input seldom gets far."""

    def __init__(self, pilot, random):
        self.pilot, self.app, self.random = pilot, pilot.app, random
        self.done = []

    def key(self, key):
        self.done.append(key)
        self.app.post_message(key_event(key))

    def mouse(self, kind, x, y, button=0):
        self.done.append(f"{kind.__name__}({x}, {y}, {button})")
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))

    def _anywhere(self):
        return tuple(map(self.random.randrange, self.app.size))

    def _offers(self):
        """Each piece of text that can be clicked, and its place."""
        screen = self.app.screen
        painted = [
            (span, (widget.region.x + width_of(line[:place]), widget.region.y + y))
            for widget in screen.query(Lines)
            for y, line in enumerate(widget.lines[widget.top : widget.top + widget.size.height])
            for place, span in enumerate(line)
            if span.action and span.text
        ]
        buttons = [
            (Span(getattr(each, "key_display", ""), "key", _purpose(each)), each.region.offset)
            for each in screen.query("FooterKey, Button, RadioButton, Tab, Input")
            if each.region
        ]
        return [*painted, *buttons, *_marked(screen)]

    def press(self):
        offered = [s.text.strip() for s, _ in self._offers() if s.role == "key"]
        offered = [key for key in offered if len(key) == 1 and key != "q"] or _COMMON
        pools = (_COMMON, offered, string.printable[:95], _RARE)
        self.key(self.random.choice(self.random.choices(pools, (9, 7, 3, 1))[0]))

    def type(self):
        for key in (*self.random.choice(_WORDS), "enter"):
            self.key(key)

    def command(self):
        """By completion, which gets to commands that make sense."""
        self.key(":")
        for _ in range(self.random.randint(1, 3)):
            for key in (*["tab"] * self.random.randint(1, 6), " "):
                self.key(key)
        self.type()

    def click(self):
        places = [place for span, place in self._offers() if span.action not in ("leave", "quit")]
        aimed = places and self.random.random() < 0.6
        place = self.random.choice(places) if aimed else self._anywhere()
        button = self.random.choices((1, 2, 3), (16, 1, 2))[0]
        self.mouse(events.MouseMove, *place)
        for _ in range(self.random.choice((1, 1, 2))):
            self.mouse(events.MouseDown, *place, button)
            self.mouse(events.MouseUp, *place, button)

    def drag(self):
        button, places = self.random.choice((1, 1, 3)), [self._anywhere() for _ in range(3)]
        self.mouse(events.MouseDown, *places[0], button)
        for place in places[1:]:
            self.mouse(events.MouseMove, *place, button)
        if self.random.random() < 0.9:
            self.mouse(events.MouseUp, *places[-1], button)

    def wheel(self):
        kind = self.random.choice((events.MouseScrollUp, events.MouseScrollDown))
        self.mouse(kind, *self._anywhere())

    def paste(self):
        self.done.append("paste")
        self.app.post_message(events.Paste(self.random.choice(_WORDS) + "\n\x1b["))

    async def resize(self):
        tiny = self.random.randint(1, 90), self.random.randint(1, 26)
        size = tiny if self.random.random() < 0.35 else self.random.choice(_SIZES)
        self.done.append(f"resize{size}")
        await self.pilot.resize_terminal(*size)

    async def act(self):
        """Now and then it does not wait for the screen, as over a link that delivers in bursts."""
        weights = {self.press: 60, self.click: 24, self.drag: 4, self.wheel: 3, self.type: 3}
        weights |= {self.command: 1, self.paste: 1, self.resize: 4}
        if waiting := self.random.choices(list(weights), list(weights.values()))[0]():
            await waiting
        if self.random.random() < 0.7:
            await Player(self.pilot).taken_in()


async def visit(opening, seed, most):
    """Up to `most` events, or until the app quits. Returns how many each kind of screen got."""
    random, seen = Random(f"{opening} {seed}"), Counter()
    open_app, keys = OPENINGS[opening]
    monkey = None
    try:
        async with open_app(random) as app, app.run_test(size=(80, 24)) as pilot:
            monkey = Monkey(pilot, random)
            await Player(pilot).burst(*keys)
            while seen.total() < most and app.return_code is None:
                if len(app.screen_stack) < 2:
                    await pilot.pause(0.2)
                    assert app.return_code is not None, "No screen is left, but the app goes on."
                    break
                seen[type(app.screen)] += 1
                await asyncio.wait_for(monkey.act(), _PATIENCE)
            await pilot.pause(0)
    except Exception as error:
        error.add_note(f"In {opening!r}, seed {seed}, after: {monkey and monkey.done[-30:]}")
        raise
    return seen


_cages = []


def _guard(event, arguments):
    """The monkey can type any path into Save as."""
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if _cages and (writes or event == "os.mkdir") and not isinstance(arguments[0], int):
        path = Path(os.fsdecode(arguments[0])).resolve()
        if not (path.is_relative_to(_cages[-1]) or "__pycache__" in path.parts):
            raise PermissionError(13, "Outside the monkey's folder")


sys.addaudithook(_guard)


@contextmanager
def caged():
    """A folder to live in, the only one that can be written to. Studies stay in this process."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        homes = {"TACTIC_HOME": str(folder / "tactic"), "HOME": str(folder)}
        stack.enter_context(patch.dict(os.environ, homes))
        stack.enter_context(patch.multiple("tactic.tui.lab.study", _FIGHTS=2, _FIGHTS_IN_A_SWEEP=1))
        stack.enter_context(patch("tactic.lab.running._WORTH_WORKERS", sys.maxsize))
        stack.enter_context(patch("tactic.lab.danger.FIGHTS", 2))
        stack.enter_context(patch("tactic.lab.playing.batches._BATCH", 1))
        stack.enter_context(patch("tempfile.tempdir", str(folder)))
        stack.enter_context(chdir(folder))
        _cages.append(folder)
        stack.callback(_cages.pop)
        yield folder
