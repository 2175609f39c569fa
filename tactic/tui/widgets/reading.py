"""A page of text to read, opened from a fight, on which the user's own keys for the fight work."""

from collections.abc import Iterator
from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget

from tactic.tui.style.keys import ACTION_OF
from tactic.tui.style.look import Look
from tactic.tui.terminal.textual_internals import run_binding
from tactic.tui.widgets.lines import key_of
from tactic.tui.widgets.page import Page
from tactic.tui.widgets.spans import LayOut, Words

R = TypeVar("R")


class FightPage(Page[R]):
    """Its bindings name the usual keys. One that the user has moved works where it now is."""

    async def on_key(self, event: events.Key) -> None:
        pressed = key_of(event)
        usual = self.look.keys.meaning(pressed)
        if usual == pressed:
            return
        # Space turns the page, whatever else it has been given to.
        lost = pressed in ACTION_OF and pressed != " "
        if (usual and await run_binding(self.app, usual)) or lost:
            event.stop()


class Scroll(VerticalScroll, can_focus=False):
    """Its page has the keys, so that they work before it is clicked and after."""

    DEFAULT_CSS = "Scroll { height: 1fr; & > Words { max-width: 110; } }"


class ReadingPage(FightPage[R]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "Back", key_display="Esc"),
        Binding("space", "more", "More", key_display="Space"),
        Binding("up", "lines(-1)", show=False),
        Binding("down", "lines(1)", show=False),
        Binding("pageup", "pages(-1)", show=False),
        Binding("pagedown", "pages(1)", show=False),
    ]

    @property
    def scroll(self) -> Scroll:
        return self.query_one(Scroll)

    @property
    def has_more(self) -> bool:
        return any(scroll.max_scroll_y for scroll in self.query(Scroll))

    def on_mount(self) -> None:
        for scroll in self.query(Scroll):
            self.watch(scroll, "show_vertical_scrollbar", self.refresh_bindings, init=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "more" or self.has_more

    def action_lines(self, by: int) -> None:
        self.scroll.scroll_relative(y=by, animate=False, immediate=True)

    def action_pages(self, by: int) -> None:
        self.action_lines(by * max(self.scroll.size.height - 1, 1))

    def action_more(self) -> None:
        self.action_pages(1)


class NoticeScreen(ReadingPage[None]):
    """One page, whose lines `lay_out` gives for a width."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,?,&", "close", show=False)]

    def __init__(self, look: Look, title: str, lay_out: LayOut) -> None:
        super().__init__(look)
        self._words = Words(lay_out)
        self.show_title(title)

    def body(self) -> Iterator[Widget]:
        yield Scroll(self._words)
