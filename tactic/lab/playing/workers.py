"""Playing trials: in this process, on every core, or on a Dask cluster."""

import re
import signal
import sys
import threading
import warnings
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager, redirect_stderr
from dataclasses import dataclass, field
from itertools import takewhile

from tactic.core.errors import BadInput
from tactic.lab.playing.batches import Batch, Played, batches_of, play_batch
from tactic.lab.playing.cluster import play_on_cluster
from tactic.lab.playing.failures import StudyFailed, described
from tactic.lab.playing.trials import Trial

# What a piece of a study yields after each batch, so that its caller can show progress.
Steps = Generator[None, None, None]


class Stopped(Exception):
    """The user has stopped the study, and some fights are not played."""


@dataclass
class Progress:
    """What a study is doing, with the fights of that `stage` that are `done` and `expected`."""

    stage: str = "Fighting"
    done: int = 0
    expected: int = 0
    in_all: int = 0

    def begin(self, stage: str, expected: int) -> None:
        self.stage, self.done, self.expected = stage, 0, expected


@dataclass
class Workers:
    """With no number of `jobs`, there is a worker for each core."""

    jobs: int | None = None
    scheduler: str = ""
    stop: threading.Event = field(default_factory=threading.Event)
    progress: Progress = field(default_factory=Progress)

    def play(self, trials: Sequence[Trial]) -> Steps:
        """Give each trial the fights that it lacks. Raises BadInput, StudyFailed or Stopped.

        Once `stop` is set, the batches that have been handed out are finished, and no more.
        """
        if not (trials := [trial for trial in dict.fromkeys(trials) if trial.left]):
            return
        batches = takewhile(lambda _: not self.stop.is_set(), batches_of(trials))
        try:
            with closing(self._results(batches)) as results:
                for played in results:
                    trials[played.trial].results.add(played.results)
                    self._count(len(played.results))
                    if played.failure:
                        raise played.failure
                    yield
        except (BadInput, StudyFailed):
            raise
        except Exception as error:
            raise StudyFailed(_cause(error)) from error
        if any(trial.left for trial in trials):
            raise Stopped

    def _count(self, fights: int) -> None:
        progress = self.progress
        progress.done, progress.in_all = progress.done + fights, progress.in_all + fights
        progress.expected = max(progress.expected, progress.done)

    def _results(self, batches: Iterator[Batch]) -> Generator[Played, None, None]:
        if self.scheduler:
            return play_on_cluster(batches, self.scheduler, self.stop)
        if self.jobs == 1:
            return (play_batch(batch) for batch in batches)
        return _play_on_workers(batches, self.jobs or -1)


def _cause(error: Exception) -> str:
    """Say what happened to a worker. joblib gives its signal or status only in the message."""
    if not (isinstance(error, BrokenExecutor) and "terminated" in str(error)):
        return f"The fights could not be played: {described(error)}."
    ending = re.search(r"\{(SIG\w+|EXIT)\((-?\d+)\)", str(error))
    if not ending:
        return "A worker process was killed, or crashed."
    if ending[1] == "EXIT":
        return f"A worker process ended of itself, with status {ending[2]}."
    if ending[1] == "SIGKILL":
        return "A worker process was killed (SIGKILL). If memory ran out, use fewer workers."
    return f"A worker process was killed ({ending[1]})."


def _play_on_workers(batches: Iterator[Batch], jobs: int) -> Generator[Played, None, None]:
    from joblib import Parallel, delayed

    # joblib replaces a worker whose caches have grown by 300 MB, which loses nothing.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="joblib")
    # A study that stops early has no use for the batches in hand.
    warnings.filterwarnings("ignore", r"\d+ tasks (have been|which were)", module="joblib")
    with _for_workers_to_inherit():
        parallel = Parallel(jobs, return_as="generator", batch_size=1, pre_dispatch="2*n_jobs")
        results = parallel(delayed(play_batch)(batch) for batch in batches)
    with closing(results):
        yield from results


@contextmanager
def _for_workers_to_inherit() -> Iterator[None]:
    """Ignore Ctrl+C and use the real stderr within the block, for new workers to inherit.

    Ctrl+C is for this process alone, and a screen's stand-in for stderr is no use to them.
    """
    main = threading.current_thread() is threading.main_thread()
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN) if main else None
    try:
        with redirect_stderr(sys.__stderr__):
            yield
    finally:
        if main:
            signal.signal(signal.SIGINT, usual)
