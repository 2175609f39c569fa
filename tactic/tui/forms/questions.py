"""A screen with two lines of status, and a field at its foot that asks for one value."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Input

from tactic.core.errors import BadInput
from tactic.tui.fight.parts.status import status_lines
from tactic.tui.style.look import Look
from tactic.tui.widgets.line_input import Completer, LineInput
from tactic.tui.widgets.lines import Line, Pressed, Span, button_bar, key_of, width_of
from tactic.tui.widgets.page import Buttons, Page
from tactic.tui.widgets.spans import Words

_ANSWERS = button_bar((("Enter", "OK", "enter"), ("Esc", "Cancel", "escape")))


class QuestionScreen(Page[None]):
    """Every key and click comes to `act`, and is followed by `redraw`.

    A BadInput from one becomes the `message`, and leaves a question open.
    """

    AUTO_FOCUS = ""
    DEFAULT_CSS = "QuestionScreen > LineInput:focus { dock: bottom; background: $paper-bar; }"

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.message, self.question = Span(""), ""
        self.status, self.answer = Words(id="status"), LineInput()
        self.answer.display = False
        self._take: Callable[[str], None] = lambda text: None
        self._replacing: Path | None = None

    def compose(self) -> ComposeResult:
        *above, footer = super().compose()
        yield from (*above, self.status, footer, self.answer)

    def act(self, key: str) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def restyle(self, look: Look) -> None:
        super().restyle(look)
        self.redraw()

    def warn(self, notice: str) -> None:
        self.message = Span(notice, "warn")
        self.redraw()

    def ask(
        self,
        question: str,
        start: str,
        take: Callable[[str], None],
        complete: Completer = lambda text: [],
    ) -> None:
        self.question, self._take, self._replacing = question, take, None
        self.answer.complete = complete
        self.answer.put(start)

    def file_named(self, name: str, *suffixes: str) -> Path:
        """Turn a typed name into a path to write to, or raise BadInput.

        A file that exists has to be given twice, to confirm that it is to be replaced.
        """
        if not name:
            raise BadInput("Type a name for the file. Esc goes back.")
        try:
            path = Path(name if name.endswith(suffixes) else name + suffixes[0]).expanduser()
            taken = path.exists()
        except (OSError, RuntimeError):
            raise BadInput("No file can have that name.") from None
        if taken and self._replacing != path:
            self._replacing = path
            raise BadInput(f"{path} exists. Enter again replaces it.")
        return path

    def show_status(self, news: Span, advice: str, buttons: Buttons) -> None:
        """Show the news and advice in the status lines, and the buttons in the footer.

        A message takes the place of the news, and a question that of the advice.
        """
        first, question = self.message if self.message.text else news, self.question

        def lay_out(width: int) -> Sequence[Line]:
            lines = status_lines(first, Span(question or advice, "strong"), width)
            if question and width_of([*lines[1], *_ANSWERS]) <= width + 2:
                lines[1] = [*lines[1], *_ANSWERS]
            return lines

        self.status.show(lay_out)
        self.offer(buttons)
        self.answer.display = bool(question)
        if self.is_attached:
            self.set_focus(self.answer if question else self.usual_focus(), scroll_visible=False)

    def usual_focus(self) -> Widget | None:
        """Return the widget that has the keys while nothing is asked, or None for the screen."""
        return None

    def press(self, key: str) -> None:
        if not self.is_current:
            return
        self.message = Span("")
        try:
            if not self.question:
                self.act(key)
            elif key in ("enter", "escape", "back"):
                if key == "enter":
                    self._take(self.answer.value.strip())
                self.question = ""
        except BadInput as error:
            self.message = Span(" ".join(error.problems), "bad")
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if not self.question or event.key in ("enter", "escape"):
            self.press(key_of(event))

    def on_input_changed(self, message: Input.Changed) -> None:
        if message.input is self.answer and self.message.role == "bad":
            self.press("")

    def on_pressed(self, message: Pressed) -> None:
        if not message.hover and message.action != "back":
            self.press(message.action)

    def go_back(self) -> None:
        self.press("back")

    def on_resize(self) -> None:
        self.redraw()
