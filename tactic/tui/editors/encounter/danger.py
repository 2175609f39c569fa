"""The encounter editor's gauge of how dangerous the fight is for its players."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from tactic.core.errors import BadInput
from tactic.core.words import percent
from tactic.editing.encounters import EncounterDocument
from tactic.lab import danger
from tactic.storage.encounters.encounters import Encounter, read_encounter
from tactic.storage.writing import write_whole
from tactic.tui.editors.map_canvas import button
from tactic.tui.widgets.background import collect
from tactic.tui.widgets.lines import Line, Span, shorten

# Seconds without a change before the fights begin.
_QUIET = 0.8
# The figures are shown after so many fights, and again as they get surer.
_STEP = 25
_ROLES = {"easy": "good", "mild": "good", "even": "strong", "hard": "warn", "deadly": "bad"}


class Gauge:
    """Bots play the encounter in the background, and start again whenever it changes."""

    def __init__(self, document: EncounterDocument, changed: Callable[[], None]) -> None:
        self._document, self._changed = document, changed
        self.danger, self.working = danger.Danger(), False
        # What is being measured, or None if that has to be done again.
        self.cast: object = None

    @property
    def applies(self) -> bool:
        cast = self._document.cast
        return not cast.faults and len(cast.prepared.state.contenders) > 1

    def reset(self) -> None:
        self.cast, self.danger, self.working = self._document.cast, danger.Danger(), True

    async def measure(self, folder: Path) -> None:
        await asyncio.sleep(_QUIET)
        # What the reader refuses is named when it is played.
        with suppress(BadInput, OSError):
            text = self._document.text_in(folder)
            steps = danger.measuring(await asyncio.to_thread(_read, folder, text), danger.FIGHTS)
            while found := await collect(_until(steps, self.danger.fights + _STEP)):
                self.danger = found[-1]
                self._changed()
        self.working = False
        self._changed()

    def lines(self) -> Callable[[int], list[Line]]:
        """Return a way to lay out the figures as they now are."""
        found, applies, working = self.danger, self.applies, self.working
        word = found.word if found.fights else "working it out" if working else "not known"
        figures = f" Win {percent(found.chance_to_win)}, "
        figures += f"lose somebody {percent(found.chance_to_lose_somebody)}"

        def lay_out(width: int) -> list[Line]:
            key, label = button("b", f"Danger: {word}" + "..." * working, "b", width)
            shown = Span(shorten(figures, width) * bool(found.fights), _ROLES[found.word], "b")
            return [[key, label], [shown]] if applies else []

        return lay_out


def _read(folder: Path, text: str) -> Encounter:
    write_whole(path := folder / "danger.gauge", text.encode())
    return read_encounter(path)


def _until(steps: Iterator[danger.Danger], fights: int) -> Iterator[danger.Danger]:
    for step in steps:
        yield step
        if step.fights >= fights:
            return
