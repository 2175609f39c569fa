"""Playing a study for a command: with a progress bar, and stopping in good order on a signal."""

import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING

from tactic.core.errors import BadInput
from tactic.system.signals import exit_status, on_stop_signals

if TYPE_CHECKING:
    from tactic.lab.study import Study


class Stopping(ExitStack):
    """While this is open, a signal stops the study and not the process, so the report is made.

    A first Ctrl+C waits for the fights in hand. A second one, or any other signal, does not.
    """

    def __init__(self) -> None:
        super().__init__()
        self.asked = threading.Event()
        self.playing = False
        self.status = exit_status(signal.SIGINT)
        self.enter_context(on_stop_signals(self._stop))

    def _stop(self, number: int) -> None:
        at_once = self.asked.is_set() or number != signal.SIGINT
        self.asked.set()
        self.status = exit_status(number)
        if at_once and self.playing:
            self.playing = False
            raise KeyboardInterrupt


def play(
    study: "Study",
    jobs: int | None,
    scheduler: str,
    stopping: Stopping,
    enough: Callable[[], object] = bool,
) -> BadInput | None:
    """Play the study with a progress bar, and return the error that cut it short, if one did.

    It stops early once it has played `enough`.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, ProgressColumn

    from tactic.lab.playing.failures import StudyFailed
    from tactic.lab.running import run

    columns: tuple[str | ProgressColumn, ...]
    columns = (*Progress.get_default_columns(), "left,", MofNCompleteColumn(), "Ctrl+C stops")
    hidden = not sys.stderr.isatty()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden)
    stopping.playing = True
    try:
        with (
            suppress(KeyboardInterrupt),
            bar,
            closing(run(study, jobs, scheduler, stopping.asked)) as batches,
        ):
            now = study.progress
            task = bar.add_task("Starting", total=None)
            for _ in batches:
                if now.stage != bar.tasks[0].description:
                    bar.reset(task, description=now.stage)
                bar.update(task, completed=now.done, total=now.expected)
                if enough():
                    stopping.asked.set()
    except (BadInput, StudyFailed) as error:
        return BadInput(str(error))
    finally:
        stopping.playing = False
    return None
