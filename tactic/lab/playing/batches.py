"""The fights of trials in batches that can be sent to a worker, and the playing of one batch."""

import gc
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tactic.bots import Bot
from tactic.core.engine.state import Fighter, Sheet, State
from tactic.core.errors import BadInput
from tactic.core.record import Memo, replace
from tactic.core.rulebook import Rules, per_rules
from tactic.lab.playing import bot_fight
from tactic.lab.playing.failures import StudyFailed
from tactic.lab.playing.mixes import Mix, drawn
from tactic.lab.playing.offers import count_offers
from tactic.lab.playing.trials import Results, Trial, no_results
from tactic.storage.saves import records

# A batch has about this many fighters' fights, which is a fraction of a second.
_BATCH = 120
# Each set of rules has caches of its own. With more sets than are kept, each gets long stretches.
_WORLDS_KEPT, _STRETCH = 6, 500
_SHEETS_KEPT = 1000


@dataclass(frozen=True)
class Batch:
    """States travel as a save's JSON, since a worker may be on another machine."""

    trial: int
    variant: int
    world: str
    cast: str
    bots: Mapping[str, Bot | Mix]
    seed: int
    fights: range
    watched: tuple[str, ...]


@dataclass
class Played:
    """The finished fights of a batch. If one failed, they are those before it."""

    trial: int
    results: Results
    failure: Exception | None = None


@lru_cache(maxsize=_WORLDS_KEPT)
def _world(world: str) -> State:
    return records.state_from(json.loads(world))


@lru_cache(maxsize=64)
def _first_state(world: str, cast: str) -> State:
    state = records.changed(_world(world), json.loads(cast))
    return replace(state, fighters={n: _shared(state.rules, f) for n, f in state.fighters.items()})


@per_rules
def _sheets(rules: Rules) -> Memo[str, Sheet]:
    return Memo(_SHEETS_KEPT)


def _shared(rules: Rules, fighter: Fighter) -> Fighter:
    """Return the fighter with a sheet object that is shared by all who have an equal sheet.

    The rules remember their results by sheet, so variants gain by using the very same one.
    """
    known, text = _sheets(rules), json.dumps(fighter.sheet, default=records.plain)
    return replace(fighter, sheet=known.get(text) or known.keep(text, fighter.sheet))


def play_batch(batch: Batch) -> Played:
    """Play the fights of a batch. A failure is returned, so that it keeps its place among them."""
    first = _first_state(batch.world, batch.cast)
    played = Played(batch.trial, results := no_results(first))
    # Fights make many objects and no cycles, so looking for cycles often only costs time.
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        for number in batch.fights:
            with bot_fight.seeded(batch.seed, batch.variant, number) as seed:
                bots = drawn(batch.bots, seed)
                if batch.watched:
                    count_offers(first, seed, bots, batch.watched, results.offers)
                row = bot_fight.counted(first, seed, bots, results.heat, results.choices)
                results.rows.extend(row)
    except (BadInput, StudyFailed) as error:
        played.failure = error
    finally:
        gc.set_threshold(*usual)
    return played


def batches_of(trials: Sequence[Trial]) -> Iterator[Batch]:
    """Deal the fights out round by round, so that a stopped study has some of every variant."""
    packed = [_packed(trial.state) for trial in trials]
    worlds = list(dict.fromkeys(world for world, _ in packed))
    size = max(_BATCH // max(trial.fighters for trial in trials), 1)
    stretch = size if len(worlds) <= _WORLDS_KEPT else _STRETCH
    order = sorted(range(len(packed)), key=lambda place: worlds.index(packed[place][0]))
    due = [range(len(trial.results) + 1, trial.wanted + 1) for trial in trials]
    for start in range(0, max(map(len, due)), stretch):
        for place in order:
            trial, fights = trials[place], due[place][start : start + stretch]
            for first in range(0, len(fights), size):
                yield Batch(
                    place,
                    trial.variant,
                    *packed[place],
                    trial.bots,
                    trial.seed,
                    fights[first : first + size],
                    trial.watched,
                )


def _packed(state: State) -> tuple[str, str]:
    """Return a state's world, which many variants share, and its cast."""
    whole = records.whole(state)
    cast = {key: whole.pop(key) for key in ("fighters", "offstage", "scene", "bans")}
    world = json.dumps(whole, default=records.plain)
    return sys.intern(world), sys.intern(json.dumps(cast, default=records.plain))
