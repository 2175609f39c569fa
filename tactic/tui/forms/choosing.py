"""A screen with a panel for menus, and the keys that work in them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual import events

from tactic.core.errors import BadInput
from tactic.core.words import as_key, clean, spoken
from tactic.editing.fields import Field, Form
from tactic.tui.fight import status
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.style.look import BAR, PANEL, Look
from tactic.tui.widgets.asking import AskingScreen
from tactic.tui.widgets.lines import Lines, Pressed, Span, button_bar, width_of

Buttons = Sequence[tuple[str, str, str]]

FORM_ADVICE = "Left and Right change it, or Enter. Del puts it back. Type to find another."
_STEPS = {"up": -1, "down": 1, "wheel up": -3, "wheel down": 3, "home": -9999, "end": 9999}


class _Panel(Lines):
    def on_mouse_scroll_up(self) -> None:
        self.post_message(Pressed("wheel up"))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(Pressed("wheel down"))


class ChoosingScreen(AskingScreen):
    """The last of `menus` has the keys. With none, they go to `act_freely`."""

    DEFAULT_CSS = """
    #strip, #bar { height: 1; }
    #status { height: 2; }
    """

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.menus: list[Menu] = []
        self.strip, self.side = Lines(look, "strip", BAR), _Panel(look, "side", PANEL)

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

    def press(self, key: str) -> None:
        if self.is_current:
            super().press(key)

    def on_pressed(self, message: Pressed) -> None:
        verb, _, number = message.action.rpartition(" ")
        over_a_row = self.menu and verb.startswith(("row", "dot")) and not self.question
        if message.hover and self.menu and over_a_row and int(number) < len(self.menu.rows):
            self.menu.row = int(number)
            self.redraw()

    def take_paste(self, text: str) -> bool:
        """Make some use of a paste, other than as a search, and say whether there was one."""
        return False

    def on_paste(self, event: events.Paste) -> None:
        if self.question or self.take_paste(event.text):
            return
        if self.menu and not self.menu.hotkeys:
            self.menu.search(self.menu.wanted + clean(event.text))
            self.redraw()

    def _act_in(self, menu: Menu, key: str) -> None:
        page = max(self.side.size.height - 4, 2)
        steps = {**_STEPS, "pageup": -page, "pagedown": page}
        verb, *numbers = key.split() or [key]
        if key in steps:
            menu.step(steps[key])
        elif key in ("escape", "back"):
            menu.search("") if menu.wanted and key == "escape" else self.close_menu()
        elif verb in ("row", "less", "more", "dot") and int(numbers[-1]) < len(menu.rows):
            menu.row = int(numbers[-1])
            self._use(menu, verb, int(numbers[0]))
        elif key in ("enter", "left", "right", "delete") or (key == " " and not menu.wanted):
            self._use(menu, {"left": "less", "right": "more", "delete": "clear"}.get(key, "row"))
        elif menu.hotkeys:
            if any(row.key == key for row in menu.rows):
                self._use(menu.pick(lambda row: row.key == key), "row")
        elif self._starts_a_number(menu, key) and (start := menu.chosen().start):
            start(key)
        elif len(key) == 1 or key == "backspace":
            menu.search(menu.wanted + key if len(key) == 1 else menu.wanted[:-1])

    @staticmethod
    def _starts_a_number(menu: Menu, key: str) -> bool:
        return bool(menu.current) and (key.isdecimal() or (key == "-" and not menu.wanted))

    def _use(self, menu: Menu, verb: str, dot: int = 0) -> None:
        row = menu.chosen()
        if verb == "row":
            before = list(self.menus)
            if not menu.stays:
                self.menus.remove(menu)
            try:
                row.choose()
            except BadInput:
                self.menus = before if menu.stays or not menu.hotkeys else self.menus
                raise
        elif verb == "dot" and row.rate:
            row.rate(dot - (row.value == str(dot)))
        elif verb == "clear" and row.clear:
            row.clear()
        elif verb in ("less", "more") and row.nudge:
            row.nudge(1 if verb == "more" else -1)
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

    def show_status(self, news: Span, advice: str, buttons: Buttons) -> None:
        """Show the news and advice in the status lines, and the buttons in the bar.

        A menu or a question shows its own text instead. Where room is short, middle buttons are
        left out.
        """
        menu = self.menu
        if menu:
            news, advice = Span(menu.current.about if menu.current else ""), menu.advice
        lines = status.status_lines(
            self.message if self.message.text else news,
            Span(self.question or advice, "strong"),
            self.size.width,
        )
        answers = button_bar((("Enter", "OK", "enter"), ("Esc", "Cancel", "escape")))
        if self.question and width_of(lines[1]) + width_of(answers) <= self.size.width + 2:
            lines[1] = [*lines[1], *answers]
        self.status.show(lines)
        buttons = list(buttons)
        while len(buttons) > 2 and width_of(button_bar(buttons)) > self.size.width + 2:
            del buttons[-3]
        self.bar.show([button_bar(buttons)])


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
