"""The help's tabs, made from the map's terrain, the key table and the ruleset's actions."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import TabbedContent, TabPane, Tabs

from tactic.core.engine.ruleset import ruleset_of
from tactic.table.commands.language import SHEET, SHEET_HELP, TABLE_VERBS
from tactic.table.commands.rulings import all_rulings
from tactic.table.live.seat_session import SeatSession
from tactic.tui.board import legend
from tactic.tui.style.keys import KEYS, SHARED_KEYS, keys_for, shown
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, section
from tactic.tui.widgets.reading import ReadingPage, Scroll
from tactic.tui.widgets.spans import Words

_BASICS = (
    "The cursor starts on the fighter who is acting. Move it with the arrows or the mouse: the "
    "line under the log says what Enter or a click would do there. Lit cells are a move, and "
    "the fainter ones beyond them a run; an enemy in reach is an attack, and a click on one "
    "who is further off lists the ways there. For anything "
    "else, press its key in the list on the right, or click it. Enter on your own fighter suggests "
    "what to do, and Enter again does it."
)
_SHARING = (
    "A bell rings when you are asked something. Undo is free for your own last command until dice "
    "are rolled or something is revealed; after that, {undo} asks the Storyteller."
)
_TARGETS = {"": "", "cell": "CELL", "fighter": "NAME", "text": "TEXT"}
_CUT_OFF = "If you are cut off, the same ssh line brings you back."


def _legend(session: SeatSession, look: Look, width: int) -> list[Line]:
    terrain = legend.terrain_lines(session.view().known.board, look, width)
    marks = section("Marks", "", legend.signs(look), width)
    return [[Span(" Terrain on this map", "strong")], *terrain, *marks]


def _playing(session: SeatSession, look: Look, width: int) -> list[Line]:
    primer = ruleset_of(session.view().known).primer
    return section("How to play", _BASICS, (), width) + section("The rules", primer, (), width)


def _keys(session: SeatSession, look: Look, width: int) -> list[Line]:
    keys = look.keys.in_force(keys_for(session.seat, KEYS))
    return section("In every fight", "", ((key.shown, key.help) for key in keys), width)


def _actions(session: SeatSession, look: Look, width: int) -> list[Line]:
    rows = (
        (
            f"{shown(look.keys.key(each.verb, each.key)) if each.key else ' '} "
            + " ".join(filter(None, (each.verb, _TARGETS[each.takes], each.usage))),
            each.help,
        )
        for each in ruleset_of(session.view().known).verbs.values()
    )
    return section("Actions, with their keys and typed forms", "", rows, width)


def _commands(session: SeatSession, look: Look, width: int) -> list[Line]:
    rulings = all_rulings(session.view().known)
    deeds = (ruling.as_offered_to(()) for ruling in rulings.values() if ruling.deed)
    own = [(f"{SHEET} [NAME]", SHEET_HELP), *((f"{r.verb} {r.usage}", r.help) for r in deeds)]
    rest = [*((f"{verb} {r.usage}", r.help) for verb, r in rulings.items()), *TABLE_VERBS.items()]
    named = 'Any command can start with a name, as in "Maren: shift hispo".'
    return section("Anybody types", "", own, width) + section(
        "The Storyteller types", named, rest, width
    )


def _table(session: SeatSession, look: Look, width: int) -> list[Line]:
    typed = ((f"{verb} {each.usage}", each.help) for verb, each in session.commands_of().items())
    pressed = ((key.shown, key.help) for key in look.keys.in_force(SHARED_KEYS))
    sharing = "" if session.seat.spectator else _SHARING.format_map(look.keys)
    return section("At a shared table", f"{sharing} {_CUT_OFF}", [*pressed, *typed], width)


class HelpScreen(ReadingPage[None]):
    DEFAULT_CSS = """
    HelpScreen { TabbedContent, ContentSwitcher, TabPane { height: 1fr; } }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn(1)", "Other tabs", key_display="Left/Right"),
        Binding("tab", "turn(1)", show=False),
        Binding("left,shift+tab", "turn(-1)", show=False),
        Binding("enter,q,?,&", "close", show=False),
    ]

    def __init__(self, look: Look, session: SeatSession) -> None:
        super().__init__(look)
        tabs = {"Legend": _legend, "How to play": _playing, "Keys": _keys, "Actions": _actions}
        tabs |= {"Commands": _commands} | (
            {"Shared table": _table} if session.commands_of() else {}
        )
        self._pages = {
            title: Scroll(Words(partial(lay_out, session, look))) for title, lay_out in tabs.items()
        }
        self.tabs = TabbedContent()
        self.show_title("Help", ruleset_of(session.view().known).about)

    def body(self) -> Iterator[Widget]:
        for title, page in self._pages.items():
            self.tabs.compose_add_child(TabPane(title, page))
        yield self.tabs

    def on_mount(self) -> None:
        self.query_one(Tabs).can_focus = False

    @property
    def scroll(self) -> Scroll:
        return (self.tabs.active_pane or self).query_one(Scroll)

    def action_turn(self, by: int) -> None:
        tabs = self.query_one(Tabs)
        tabs.action_next_tab() if by > 0 else tabs.action_previous_tab()

    @property
    def has_more(self) -> bool:
        return True

    def action_more(self) -> None:
        """Turn the page, or at the foot of a tab go on to the next."""
        self.action_turn(1) if self.scroll.is_vertical_scroll_end else self.action_pages(1)
