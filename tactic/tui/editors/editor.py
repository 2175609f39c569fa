"""What every editor does: undo, saving, asking before work is lost, and listing its keys."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from textual.timer import Timer

from tactic.core.errors import BadInput
from tactic.editing.files.document import ChangedOnDisk, Document
from tactic.tui.forms.choosing import ChoosingScreen
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.style.look import Look
from tactic.tui.widgets import timers
from tactic.tui.widgets.lines import Line, Span, shorten, spread, width_of
from tactic.tui.widgets.page import Buttons

D = TypeVar("D", bound=Document[Any])

# Seconds without a change before the draft is written.
DRAFT_AFTER = 1.5


@dataclass(frozen=True)
class Key:
    """`action` names a `do_` method. With a `button`, it is in the bottom bar."""

    key: str
    action: str
    label: str
    help: str
    button: str = ""


SHARED_KEYS = (
    Key("s", "save", "Save", "Save it. What is new or bundled goes to your own folder.", "Save"),
    Key("S", "save_as", "Save as", "Save it as another file, and go on with that one."),
    Key("u", "undo", "Undo", "Take back the last change. So does Ctrl+Z.", "Undo"),
    Key("U", "redo", "Redo", "Make it again. So does Ctrl+Y.", "Redo"),
    Key("?", "help", "Help", "Every key. Enter or a click does it.", "Help"),
    Key("q", "leave", "Leave", "Leave the editor. It asks if there are changes.", "Leave"),
)
# These work even where letters are a search.
_ALWAYS = {"ctrl+s": "save", "ctrl+z": "undo", "ctrl+y": "redo", "f1": "help", "f2": "save_as"}
_IN_A_MENU = (("Enter", "Choose"), ("Esc", "Back"))
_IN_A_FORM = (("Enter", "Change"), ("Del", "Put back"), ("Ctrl+Z", "Undo"), ("Esc", "Done"))


class EditorScreen(ChoosingScreen, Generic[D]):
    KEYS: ClassVar[tuple[Key, ...]] = SHARED_KEYS

    def __init__(self, look: Look, document: D, *, recovering: bool = True) -> None:
        super().__init__(look)
        self.document, self._drafted = document, document.now
        self._draft_timer: Timer | None = None
        self._parting: Menu | None = None
        if recovering and document.recover():
            self.message = Span("Your unsaved changes are back. Ctrl+Z undoes them.", "warn")

    @property
    def unsaved(self) -> bool:
        return self.document.dirty

    def trouble(self) -> str:
        """Say what would stop the file from being used, or return "" if nothing would."""
        return ""

    def act(self, key: str) -> None:
        if action := _ALWAYS.get(key) or key[3:] * key.startswith("do "):
            # A list of choices may be about something that is about to change.
            self.menus = [menu for menu in self.menus if menu.stays]
            getattr(self, f"do_{action}")()
            self.refresh_menus()
        else:
            super().act(key)

    def act_freely(self, key: str) -> None:
        if action := next((each.action for each in self.KEYS if each.key == key), ""):
            getattr(self, f"do_{action}")()

    def buttons(self) -> Buttons:
        if self.menu:
            form = self.menu.current and self.menu.current.clear
            return _IN_A_FORM if form else _IN_A_MENU
        return [(key.key, key.button) for key in self.KEYS if key.button]

    def show_document(self, detail: str = "") -> None:
        """Show the file's name and state in the title, and keep a draft of any change soon."""
        document = self.document
        where = document.path.name if document.path else "not saved yet"
        state = [Span(f"{shorten('bundled' if document.bundled else where, 24)} ", "dim")]
        if document.dirty:
            state = [*state * bool(document.path), Span(" unsaved ", "warn", "do save")]
        title = document.name or (document.path.stem if document.path else "Untitled")
        kind, more = Span(f" {document.kind.capitalize()} ", "key"), Span(f"  {detail}", "dim")

        def lay_out(width: int) -> list[Line]:
            room = max(width - width_of([kind, more, *state]) - 2, 8)
            return [spread([kind, Span(f" {shorten(title, room)}", "strong"), more], state, width)]

        self.title_bar.show(lay_out)
        if document.now is not self._drafted and self.is_running:
            self._drafted = document.now
            if self._draft_timer:
                self._draft_timer.stop()
            self._draft_timer = timers.after(self, DRAFT_AFTER, self._draft_soon)

    def _draft_soon(self) -> None:
        self.run_worker(self._keep_draft())

    async def _keep_draft(self) -> None:
        try:
            await asyncio.to_thread(self.document.keep_draft)
        except BadInput as error:
            self.message = Span(f"No draft is being kept, so save soon. {error}", "warn")
            self.redraw()

    def on_unmount(self) -> None:
        with suppress(BadInput):
            self.document.keep_draft()

    def do_undo(self) -> None:
        self.document.undo()

    def do_redo(self) -> None:
        self.document.redo()

    def help_rows(self) -> Iterator[Row]:
        for key in self.KEYS:
            if key.action != "help":
                yield Row(key.label, getattr(self, f"do_{key.action}"), "", key.help, key=key.key)

    def do_help(self) -> None:
        rows = list(self.help_rows())
        self.menus.append(Menu("Keys", lambda: rows, "Enter or a click does it. Type to search."))

    def do_save(self, then: Callable[[], object] = lambda: None) -> None:
        document = self.document

        def named(name: str) -> None:
            document.rename(name or f"New {document.kind}")
            self._save(None, then)

        if document.path or document.name:
            self._save(None, then)
        else:
            self.ask(f"What is this {document.kind} called?", "", named)

    def do_save_as(self) -> None:
        def take(name: str) -> None:
            if not name or "\0" in name:
                raise BadInput("Give a name or a path.")
            name += ".toml" if not name.casefold().endswith(".toml") else ""
            own = self.document.copy_path().with_name(Path(name).name)
            try:
                path = own if Path(name).name == name else Path(name).expanduser()
            except RuntimeError as error:
                raise BadInput(f"{name}: {error}") from None
            self._save(path, lambda: None)

        self.message = Span("A bare name goes to your own folder, and ./name to this one.")
        self.ask("Save it as which file?", "", take)

    def _save(self, path: Path | None, then: Callable[[], object], replacing: bool = False) -> None:
        document, copied = self.document, self.document.bundled
        try:
            saved = document.save(path, replacing=replacing)
        except ChangedOnDisk as clash:
            self.message = Span(str(clash), "warn")
            copy = partial(self._save, document.copy_path(), then)
            self.confirm(
                "Replace that file?",
                Row("Save a copy", copy, about="In your own folder.", key="c"),
                Row("Replace it", partial(self._save, path, then, True), about=str(clash), key="r"),
            )
            return
        done = f"Saved {'your own copy ' if copied else ''}as {saved}"
        trouble = self.trouble()
        self.message = Span(f"Saved, but: {trouble}", "warn") if trouble else Span(done, "good")
        then()

    def confirm(self, question: str, *answers: Row) -> Menu:
        rows = [*answers, Row("Keep editing", lambda: None, key="k")]
        self.menus.append(menu := Menu(question, lambda: rows, question, hotkeys=True))
        return menu

    def do_leave(self, go: Callable[[], object] | None = None) -> None:
        leave = go or self._dismiss

        def discard() -> None:
            self.document.discard()
            leave()

        if not self.unsaved:
            leave()
        elif self._parting not in self.menus:
            self._parting = self.confirm(
                "Save the changes?",
                Row("Save and leave", partial(self.do_save, leave), key="s"),
                Row("Discard them", discard, about="They cannot be brought back.", key="d"),
            )

    def _dismiss(self) -> None:
        if self.is_current:
            self.dismiss()

    def asks_before_quitting(self) -> bool:
        """Ask about unsaved changes before quitting, and say whether it asked.

        It asks only once: a second Ctrl+C quits, and leaves the changes in the draft.
        """
        if not self.unsaved or self._parting in self.menus:
            return False
        if self.question:
            self.press("escape")
        self.do_leave(self.app.exit)
        self.redraw()
        return True
