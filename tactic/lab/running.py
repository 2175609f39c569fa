"""Playing a study's fights in batches: in this process, on every core, or on a Dask cluster."""

import gc
import json
import signal
import sys
import threading
import warnings
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, redirect_stderr
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from tactic.bots import Bot
from tactic.core.errors import BadInput
from tactic.core.record import Memo, replace
from tactic.core.rulebook import Rules, per_rules
from tactic.core.state import Fighter, Sheet, State
from tactic.files import records
from tactic.lab import bout
from tactic.lab.study import Study

# A batch has about this many fighters' fights, which is a fraction of a second.
_BATCH = 120
# Below this many, starting workers takes longer than the study.
_WORTH_WORKERS = 600
# Each set of rules has caches of its own. With more sets than are kept, each gets long stretches.
_WORLDS_KEPT, _STRETCH = 6, 500
_SHEETS_KEPT = 1000
_CONNECTING = 10


@dataclass(frozen=True)
class Batch:
    """States travel as a save's JSON, since a worker may be on another machine."""

    variant: int
    world: str
    fighters: str
    bots: Mapping[str, Bot]
    seed: int
    fights: range


@lru_cache(maxsize=_WORLDS_KEPT)
def _world(world: str) -> State:
    return records.state_from(json.loads(world))


@lru_cache(maxsize=64)
def _fighters(world: str, fighters: str) -> State:
    state = records.changed(_world(world), {"fighters": json.loads(fighters)})
    return replace(state, fighters={n: _shared(state.rules, f) for n, f in state.fighters.items()})


@per_rules
def _sheets(rules: Rules) -> Memo[str, Sheet]:
    return Memo(_SHEETS_KEPT)


def _shared(rules: Rules, fighter: Fighter) -> Fighter:
    """The rules remember their results by sheet, so variants gain by using the very same one."""
    known, text = _sheets(rules), json.dumps(fighter.sheet, default=records.plain)
    return replace(fighter, sheet=known.get(text) or known.keep(text, fighter.sheet))


def play_batch(batch: Batch) -> tuple[int, "array[int]", bout.Heat]:
    first, rows, heat = _fighters(batch.world, batch.fighters), array("i"), bout.Heat()
    # Fights make many objects and no cycles, so looking for cycles often only costs time.
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        for number in batch.fights:
            with bout.seeded(batch.seed, batch.variant, number) as seed:
                rows.extend(bout.counted(first, seed, batch.bots, heat))
    finally:
        gc.set_threshold(*usual)
    return batch.variant, rows, heat


def _batches(study: Study) -> Iterator[Batch]:
    """Round by round, so that a study that is stopped has something of every variant."""
    packed = []
    for variant in study.variants:
        whole = {**records.whole(variant.state), "fighters": {}}
        parts = (
            json.dumps(part, default=records.plain) for part in (whole, variant.state.fighters)
        )
        packed.append(tuple(map(sys.intern, parts)))
    worlds = list(dict.fromkeys(world for world, _ in packed))
    size = max(_BATCH // len(study.variants[0].state.fighters), 1)
    stretch = size if len(worlds) <= _WORLDS_KEPT else _STRETCH
    order = sorted(range(len(packed)), key=lambda place: worlds.index(packed[place][0]))
    for start in range(1, study.fights + 1, stretch):
        end = min(start + stretch, study.fights + 1)
        for place in order:
            for first in range(start, end, size):
                fights = range(first, min(first + size, end))
                yield Batch(
                    place, packed[place][0], packed[place][1], study.bots, study.seed, fights
                )


def run(
    study: Study, jobs: int | None = None, scheduler: str = "", stop: threading.Event | None = None
) -> Iterator[int]:
    """Fill in the study, and say after each batch how many fights are done.

    Once `stop` is set, the batches that have been handed out are finished, and no more.
    """
    small = study.wanted * len(study.variants[0].state.fighters) < _WORTH_WORKERS
    batches = takewhile(lambda _: not (stop and stop.is_set()), _batches(study))
    played: Iterator[tuple[int, Sequence[int], bout.Heat]]
    with ExitStack() as stack:
        if not scheduler and (jobs == 1 or (jobs is None and small)):
            played = map(play_batch, batches)
        else:
            played = stack.enter_context(_spread(batches, jobs or -1, scheduler))
        for variant, rows, heat in played:
            study.results[variant].rows.extend(rows)
            study.results[variant].heat.add(heat)
            yield study.done


@contextmanager
def _spread(
    batches: Iterator[Batch], jobs: int, scheduler: str
) -> Iterator[Iterator[tuple[int, Sequence[int], bout.Heat]]]:
    from joblib import Parallel, delayed, parallel_config

    # joblib replaces a worker whose caches have grown by 300 MB, which loses nothing.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="joblib")
    with ExitStack() as stack:
        if scheduler:
            stack.enter_context(_cluster(scheduler))
            stack.enter_context(parallel_config(backend="dask"))
        with _for_workers_to_inherit():
            parallel = Parallel(jobs, return_as="generator", batch_size=1, pre_dispatch="2*n_jobs")
            played = parallel(delayed(play_batch)(batch) for batch in batches)
        yield stack.enter_context(closing(played))


@contextmanager
def _for_workers_to_inherit() -> Iterator[None]:
    """Ctrl+C is for this process alone, and a screen's stand-in for stderr is no use to them."""
    main = threading.current_thread() is threading.main_thread()
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN) if main else None
    try:
        with redirect_stderr(sys.__stderr__):
            yield
    finally:
        if main:
            signal.signal(signal.SIGINT, usual)


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    try:
        from distributed import Client
    except ImportError:
        extra = 'In tactic\'s folder, run: pip install ".[cluster]"'
        raise BadInput(f"--scheduler needs Dask. {extra}") from None
    try:
        client = Client(address, timeout=_CONNECTING)
    except (OSError, ValueError) as error:
        raise BadInput(f"--scheduler: No Dask scheduler answers at {address} ({error}).") from None
    with client:
        yield
