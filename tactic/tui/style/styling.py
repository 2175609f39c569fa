"""How a change of settings reaches the screens of one app."""

from collections.abc import Iterable
from typing import Any, Protocol, runtime_checkable

from rich.style import Style
from rich.text import Text
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tactic.core.words import printable
from tactic.tui.style.look import Look


class SettingsWanted(Message):
    """With a `ruleset`, only its actions are listed."""

    def __init__(self, origin: Screen[None], ruleset: str = "") -> None:
        super().__init__()
        self.origin, self.ruleset = origin, ruleset


@runtime_checkable
class Styled(Protocol):
    """A widget that keeps a look, or a screen that the settings can be opened over."""

    def restyle(self, look: Look) -> None: ...


@runtime_checkable
class Warnable(Protocol):
    """A screen that an app can open on, with room for a notice."""

    def warn(self, notice: str) -> None: ...


def restyle(screens: Iterable[Screen[Any]], look: Look) -> None:
    for screen in screens:
        for widget in (*screen.walk_children(Widget), screen):
            if isinstance(widget, Styled):
                widget.restyle(look)
            widget.refresh()


class Inked(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def role(self) -> str: ...


def inked(spans: Iterable[Inked]) -> Text:
    """Return text for one of Textual's own widgets. `Papered` gives each part its role's ink."""
    return Text.assemble(*((printable(s.text), Style(meta={"role": s.role})) for s in spans))
