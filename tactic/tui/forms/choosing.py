"""A screen with a panel for menus, and the keys that work in them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events
from textual.widget import Widget
from textual.widgets import Input, OptionList

from tactic.core.errors import BadInput
from tactic.core.words import as_key, clean, spoken
from tactic.editing.files.fields import Field, Form
from tactic.tui.forms.menu_view import MenuView
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.forms.questions import QuestionScreen
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Span, key_of
from tactic.tui.widgets.page import Buttons

FORM_ADVICE = "Left and Right change it, or Enter. Del puts it back. Type to find another."
_ROW_KEYS = ("enter", " ", "left", "right", "delete")


class ChoosingScreen(QuestionScreen):
    """`menu_view` shows the last of `menus`. With none open, keys go to `act_freely`."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.menus: list[Menu] = []
        self.menu_view = MenuView(look, self._follow_highlight)

    @property
    def menu(self) -> Menu | None:
        return self.menus[-1] if self.menus else None

    def act_freely(self, key: str) -> None:
        raise NotImplementedError

    def act(self, key: str) -> None:
        if self.menu:
            self._act_in(self.menu, key)
        else:
            self.act_freely(key)

    def close_menu(self) -> None:
        self.menus.pop()

    def usual_focus(self) -> Widget | None:
        if self.menu is None:
            return None
        return self.menu_view if self.menu.hotkeys else self.menu_view.finder

    def show_status(self, news: Span, advice: str, buttons: Buttons) -> None:
        """Show the open menu too, if there is one, with its own news and advice."""
        if menu := self.menu:
            news, advice = Span(menu.current.about if menu.current else ""), menu.advice
        self.menu_view.show(menu)
        self.menu_view.list.follows_mouse = not self.question
        super().show_status(news, advice, buttons)

    def on_key(self, event: events.Key) -> None:
        # These are for the highlighted row, and not for the search.
        if self.menu and not self.question and key_of(event) in _ROW_KEYS:
            event.stop()

    def on_input_changed(self, message: Input.Changed) -> None:
        wanted = self.menu_view.finder.value
        if message.input is self.menu_view.finder and self.menu and self.menu.wanted != wanted:
            self.menu.search(wanted)
            self.press("")

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        if message.control is self.menu_view.list:
            self._follow_highlight()

    def _follow_highlight(self) -> None:
        listed = self.menu_view.list
        if self.menu and self.menu.row != listed.row:
            if not self.question:
                self.menu.row = listed.row
            self.press("")

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if message.control is self.menu_view.list and self.menu and not self.question:
            self.press("enter")

    def take_paste(self, text: str) -> bool:
        """Make some use of a paste, other than as a search, and say whether there was one."""
        return False

    def on_paste(self, event: events.Paste) -> None:
        if not self.take_paste(event.text) and self.menu and not self.menu.hotkeys:
            self.menu_view.finder.insert_text_at_cursor(clean(event.text))

    def _act_in(self, menu: Menu, key: str) -> None:
        if key in ("escape", "back"):
            menu.search("") if menu.wanted and key == "escape" else self.close_menu()
        elif key in _ROW_KEYS or key.startswith("dot "):
            self._use(menu, key)
        elif menu.hotkeys:
            if any(row.key == key for row in menu.rows):
                self._use(menu.pick(lambda row: row.key == key), "enter")
        elif (key.isdecimal() or key == "-") and menu.current and menu.current.start:
            menu.current.start(key)

    def _use(self, menu: Menu, key: str) -> None:
        row = menu.chosen()
        if key in ("enter", " "):
            before = list(self.menus)
            if not menu.stays:
                self.menus.remove(menu)
            try:
                row.choose()
            except BadInput:
                self.menus = before if menu.stays or not menu.hotkeys else self.menus
                raise
        elif key.startswith("dot ") and row.rate:
            dot = key.removeprefix("dot ")
            row.rate(int(dot) - (row.value == dot))
        elif key == "delete" and row.clear:
            row.clear()
        elif key in ("left", "right") and row.nudge:
            row.nudge(1 if key == "right" else -1)
        self.refresh_menus()

    def refresh_menus(self) -> None:
        for menu in self.menus:
            menu.refresh()

    def form_rows(self, form: Form) -> list[Row]:
        return [self.field_row(form, field) for field in form.fields()]

    def field_row(self, form: Form, field: Field) -> Row:
        def put(value: Any) -> None:
            form.put(field.key, value)
            self.refresh_menus()
            # The next letters typed look for another field.
            for menu in self.menus:
                menu.search("")

        def nudge(by: int) -> None:
            put(field.nudged(by))

        def type_in(start: str) -> None:
            now = f" It is {field.shown}." if field.shown and numeric else ""
            self.ask(f"{field.label}?{now}", start, take)

        def take(text: str) -> None:
            if text or not numeric:
                put(text or None)

        def choose() -> None:
            if field.holds == "flag":
                nudge(1)
            elif field.choices:
                self.menus.append(_choices(form, field, put))
            else:
                type_in("" if numeric else field.shown)

        numeric = field.holds == "number"
        nudges = numeric or field.holds == "flag" or (field.holds == "word" and field.choices)
        return Row(
            field.label,
            choose,
            field.shown,
            field.about,
            field.group,
            marked=field.given,
            nudge=nudge if nudges else None,
            clear=partial(put, None),
            start=type_in if numeric else None,
            rate=put if field.dots else None,
            dots=field.dots,
            subject=field.key,
            folded=field.folded,
        )


def _choices(form: Form, field: Field, put: Callable[[Any], None]) -> Menu:
    if field.holds != "list":
        rows = [Row(spoken(choice), partial(put, choice)) for choice in field.choices]
        menu = Menu(field.label, lambda: rows)
        return menu.pick(lambda row: as_key(row.label) == as_key(field.shown))

    def ticked() -> list[Row]:
        now = next(each for each in form.fields() if each.key == field.key)
        ticks = set(map(as_key, now.words))
        choices = {as_key(choice): choice for choice in (*field.words, *field.choices)}
        return [
            Row(
                spoken(choice),
                partial(put, now.toggled(choice)),
                about=f"{field.label}: {now.shown or 'none'}. {field.about}",
                key="[x]" if key in ticks else "[ ]",
            )
            for key, choice in choices.items()
        ]

    return Menu(
        field.label, ticked, "Enter adds or removes it. Esc when done.", stays=True, deep=False
    )
