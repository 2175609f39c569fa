"""Playing batches on a Dask cluster, whose scheduler and workers may go at any time.

This uses Dask's client directly. joblib's backend for it cannot tell why a batch does not return.
"""

import logging
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import islice
from time import monotonic
from typing import Any

from tactic.core.errors import BadInput
from tactic.lab.playing.batches import Batch, Played, play_batch
from tactic.lab.playing.failures import StudyFailed, described

# How long the scheduler has to answer, and how long a cluster may be without workers.
_PATIENCE_SECONDS = 10.0
_SECONDS_BETWEEN_CHECKS = 1.0
_BATCHES_PER_THREAD = 3


def play_on_cluster(
    batches: Iterator[Batch], address: str, stop: threading.Event
) -> Generator[Played, None, None]:
    """Give the results of the batches in order. Raises StudyFailed if the cluster fails."""
    with _connected(address) as client:
        in_hand: deque[Any] = deque()
        threads, checked, staffed = _threads(client, address), monotonic(), monotonic()
        while True:
            # Even with no workers a batch is sent, since that makes an adaptive cluster start one.
            room = max(_BATCHES_PER_THREAD * max(threads, 1) - len(in_hand), 0)
            for batch in islice(batches, room):
                if client.status != "running":
                    break
                in_hand.append(client.submit(play_batch, batch, pure=False))
            else:
                if not in_hand:
                    return
            if not in_hand:
                raise _lost(address)
            if played := _result(in_hand[0], client, address):
                in_hand.popleft()
                yield played
            if monotonic() - checked >= _SECONDS_BETWEEN_CHECKS:
                threads, checked = _threads(client, address), monotonic()
                if threads:
                    staffed = checked
                elif stop.is_set():
                    return
                elif checked - staffed >= _PATIENCE_SECONDS:
                    raise StudyFailed(
                        f"The Dask scheduler at {address} has had no workers "
                        f'for {_PATIENCE_SECONDS:g} seconds. "dask worker {address}" starts one.'
                    )


def _result(future: Any, client: Any, address: str) -> Played | None:
    """Wait a little for a batch, and return None if it is still being played."""
    from distributed import KilledWorker

    try:
        played: Played = future.result(_SECONDS_BETWEEN_CHECKS)
    except TimeoutError:
        return None
    except CancelledError as error:
        if client.status == "running" and "connection" not in str(error):
            raise StudyFailed(f"The Dask scheduler at {address} cancelled the fights.") from error
        raise _lost(address) from error
    except KilledWorker as error:
        raise StudyFailed("Each Dask worker that took one batch of fights died.") from error
    except OSError as error:
        raise _lost(address) from error
    except Exception as error:
        raise StudyFailed(
            f"The Dask cluster could not play the fights ({described(error)}). "
            "Its scheduler and workers need the same tactic and bots as this machine."
        ) from error
    return played


def _threads(client: Any, address: str) -> int:
    """Ask how many batches the workers can play at once."""
    if client.status != "running":
        raise _lost(address)
    try:
        return sum(client.nthreads(callback_timeout=_PATIENCE_SECONDS).values())
    except OSError as error:
        raise _lost(address) from error


def _lost(address: str) -> StudyFailed:
    return StudyFailed(f"The Dask scheduler at {address} has stopped, or cannot be reached.")


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        extra = 'In tactic\'s folder, run: pip install ".[cluster]"'
        raise BadInput(f"--scheduler needs Dask. {extra}") from None
    try:
        client = Client(address, timeout=_PATIENCE_SECONDS)
    except (OSError, ValueError) as error:
        raise BadInput(f"--scheduler: No Dask scheduler answers at {address} ({error}).") from None
    # Dask logs a lost connection as tracebacks, which would bury the one sentence that says so.
    log = logging.getLogger("distributed")
    usual = log.level
    log.setLevel(logging.CRITICAL + 1)
    try:
        yield client
    finally:
        with suppress(OSError, CancelledError):
            client.close(timeout=_SECONDS_BETWEEN_CHECKS)
        log.setLevel(usual)
