"""What has to go round Textual's public interface. Its private names stay in this module."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from rich.color import ColorSystem
from textual._parser import Parser
from textual._styles_cache import StylesCache
from textual._xterm_parser import _MAX_SEQUENCE_SEARCH_THRESHOLD, XTermParser
from textual.app import App
from textual.driver import Driver
from textual.filter import Monochrome, NoColor
from textual.geometry import Region
from textual.keys import _character_to_key
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

# The class of a screen that something lies over.
COVERED = "covered"


class OpaqueApp(App[None], inherit_bindings=False):
    """Only its top screen `is_current`. In Textual the one beneath is too.

    A key that was on its way to that one could then have it dismiss the screen on top.
    """

    @property
    def _background_screens(self) -> list[Screen[Any]]:
        return []

    def _set_pointer_shape(self, shape: str) -> None:
        """Do nothing. The request ends in a bell, which rings on terminals that lack it."""


class SequenceParser:
    """Textual's parser, for one whole character or escape sequence at a time."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def parse(self, sequence: str) -> list[Message]:
        """Return the events that it stands for, which are none if it is unknown or malformed."""
        messages: list[Message] = []
        if len(sequence) <= _MAX_SEQUENCE_SEARCH_THRESHOLD:
            with suppress(ValueError, ArithmeticError, LookupError):
                messages = list(self._parser.feed(sequence))
        if not messages:
            # This drops what it has half read, and keeps what it knows of the mouse's scale.
            Parser.__init__(self._parser)
        return messages


async def run_binding(app: App[Any], key: str) -> bool:
    """Do at once what a key or a character is bound to, and say whether there was anything."""
    name = _character_to_key(key) if len(key) == 1 else key
    return await app._check_bindings(name, priority=True) or await app._check_bindings(name)


def draw_on(driver: Driver, output: object) -> None:
    """Have one of Textual's own drivers write to `output` in place of standard error."""
    driver._file = output  # type: ignore[attr-defined]


def keep_colours(app: App[Any]) -> None:
    """Make the app's console pass colours through unchanged.

    Rich remembers a style's codes from the first console to show it, whatever its depth.
    So every console passes colours on as they are, and each Look picks those that suit it.
    """
    app.console._color_system = ColorSystem.TRUECOLOR


def disown_the_host(app: App[Any]) -> None:
    """Detach an app on a guest's terminal from this process's streams and settings."""
    app._capture_stdout, app._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
    app._filters[:] = [each for each in app._filters if not isinstance(each, NoColor | Monochrome)]
    app.no_color = False


def forget_closed_apps() -> None:
    """Free closed apps, by clearing one of Textual's caches.

    It holds the painted lines of the last thousand widgets.
    """
    StylesCache.get_inner_outer.cache_clear()


def catch_crashes(app: App[Any], report: Callable[[Exception], None]) -> None:
    """Send the app's crashes to `report`.

    Otherwise Textual would print the traceback, with every local variable.
    """

    def crashed(error: Exception) -> None:
        report(error)
        app.panic()

    app._handle_exception = crashed  # type: ignore[method-assign]


def overwrite(widget: Widget, pieces: Sequence[tuple[Region, str]]) -> None:
    """Repaint a few runs of a widget's characters at once. Each comes with its escape codes.

    Textual rewrites a dirty line from the widget's left edge, and every span on it separately,
    which makes a cursor move cost many kilobytes. The widget must not use Textual's line cache.
    """
    if not pieces:
        return
    app, driver = widget.app, widget.app._driver
    hidden = app.screen is not widget.screen or widget.screen.has_class(COVERED)
    if driver is None or app.is_headless or app._batch_count or hidden:
        widget.refresh(*(region for region, _ in pieces))
        return
    left, top = widget.region.offset
    moves = (f"\x1b[{top + at.y + 1};{left + at.x + 1}H{text}" for at, text in pieces)
    driver.write("".join(moves) + "\x1b[0m")
    driver.flush()
