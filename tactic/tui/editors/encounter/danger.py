"""The encounter editor's gauge of how dangerous the fight is for its players."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from tactic.core.errors import BadInput
from tactic.core.words import percent
from tactic.editing.encounter.cast import Cast
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.lab import danger
from tactic.storage.encounters.encounters import Encounter, read_encounter
from tactic.storage.writing import write_whole
from tactic.tui.editors.editor import EditorScreen
from tactic.tui.editors.map_canvas import button
from tactic.tui.widgets.background import collect
from tactic.tui.widgets.lines import Line, Span, shorten
from tactic.tui.widgets.spans import Words

# Seconds without a change before the fights begin.
_QUIET = 0.8
# The figures are shown after so many fights, and again as they get surer.
_STEP = 25
_GROUP = "danger"
_ROLES = {"easy": "good", "mild": "good", "even": "strong", "hard": "warn", "deadly": "bad"}


class Gauge:
    """Bots play the encounter in the background, and start again whenever it changes."""

    def __init__(
        self, editor: EditorScreen[EncounterDocument], words: Words, scratch: Callable[[], Path]
    ) -> None:
        self._editor, self._words, self._scratch = editor, words, scratch
        self.danger, self._working = danger.Danger(), False
        # What is being measured, or None if that has to be done again.
        self._cast: Cast | None = None
        self._shown: object = None

    def show(self) -> None:
        """Show the figures so far, and start afresh if the encounter has changed."""
        editor, cast = self._editor, self._editor.document.cast
        applies = not cast.faults and len(cast.prepared.state.contenders) > 1
        if cast is not self._cast and editor.is_running and editor.is_current:
            self._cast, self.danger, self._working = cast, danger.Danger(), applies
            editor.workers.cancel_group(editor, _GROUP)
            if applies:
                # As a coroutine, one that is replaced before it starts would print a warning.
                editor.run_worker(self._measure, group=_GROUP)  # type: ignore[arg-type]
        found, working = self.danger, self._working
        # Under a menu the gauge has no width, and showing it would lay the screen out again.
        if self._shown != (shown := (found, working, applies)):
            self._shown = shown
            self._words.show(lambda width: _lines(found, width, working=working) if applies else ())

    def pause(self) -> None:
        """Leave the processor to another screen."""
        if self._working:
            self._editor.workers.cancel_group(self._editor, _GROUP)
            self._cast = None

    async def _measure(self) -> None:
        await asyncio.sleep(_QUIET)
        # What the reader refuses is named when it is played.
        with suppress(BadInput, OSError):
            text = self._editor.document.text_in(folder := self._scratch())
            steps = danger.measuring(await asyncio.to_thread(_read, folder, text), danger.FIGHTS)
            while found := await collect(_until(steps, self.danger.fights + _STEP)):
                self.danger = found[-1]
                self.show()
        self._working = False
        self.show()


def _lines(found: danger.Danger, width: int, *, working: bool) -> list[Line]:
    word = found.word if found.fights else "working it out" if working else "not known"
    wins, loses = map(percent, (found.chance_to_win, found.chance_to_lose_somebody))
    figures = f" Win {wins}, lose somebody {loses}" * bool(found.fights)
    title = button("b", f"Danger: {word}" + "..." * working, "b", width)
    return [title, [Span(shorten(figures, width), _ROLES[found.word], "b")]]


def _read(folder: Path, text: str) -> Encounter:
    write_whole(path := folder / "danger.gauge", text.encode())
    return read_encounter(path)


def _until(steps: Iterator[danger.Danger], fights: int) -> Iterator[danger.Danger]:
    for step in steps:
        yield step
        if step.fights >= fights:
            return
