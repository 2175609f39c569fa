"""Remembering what follows from a fighter's sheet, form, arms, wounds and conditions.

Fighters who are alike in those things share one cache. A remembered function must depend on nothing
else: not on their place, their pools, when statuses end, or notes that are `bookkeeping`.
`tests/transcripts` plays fights with every cache off, which shows any that does.
"""

from collections.abc import Callable
from functools import update_wrapper, wraps
from inspect import signature
from itertools import count as counting
from typing import Any, TypeVar, TypeVarTuple, cast

from tactic.core.engine.state import BOOKKEEPING, Fighter, State
from tactic.core.record import AnyMemo, Memo, keep, replace
from tactic.core.rulebook import Rules, per_rules

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_MOST_CACHES, _MOST_RESULTS = 2000, 2000
_numbers = counting()


class FighterCache:
    """Its `number` is never reused. Bots reason about its `stand_in`, who is in no place."""

    __slots__ = ("lifting", "number", "results", "rules", "stand_in")

    def __init__(self, rules: Rules, fighter: Fighter) -> None:
        self.rules, self.lifting = rules, fighter.has("lifting")
        self.number = next(_numbers)
        self.results: AnyMemo = Memo(_MOST_RESULTS)
        self.stand_in = replace(
            fighter,
            at=0,
            pools={},
            conditions=tuple(replace(status, until=0) for status in fighter.conditions),
            notes=tuple(replace(n, until=0) for n in fighter.notes if n.name not in BOOKKEEPING),
        )
        keep(self.stand_in, "circumstances", fighter.circumstances or ())
        keep(self.stand_in, "cache", self)


class _Caches(Memo[tuple[object, ...], FighterCache]):
    def clear(self) -> None:
        # A cache and its fighter hold each other, so its results would wait long to be collected.
        for cache in list(self.values()):
            cache.results.clear()
        super().clear()


@per_rules
def _caches(rules: Rules, named: bool) -> _Caches:
    """Return the store of caches for named fighters, or else the one for nameless fighters.

    The nameless stand-ins that bots use hold the costliest results, so they are cleared separately.
    """
    return _Caches(_MOST_CACHES)


def cache_of(rules: Rules, fighter: Fighter) -> FighterCache:
    cache: FighterCache | None = fighter.cache
    if cache is not None and cache.rules is rules:
        return cache
    f, caches = fighter, _caches(rules, bool(fighter.name))
    # The cache holds on to the sheet, so its id cannot pass to another.
    key = [f.name, f.side, id(f.sheet), f.form, f.held, f.gear, f.out, f.carrier, *f.wounds.items()]
    for status in f.conditions:
        key.append((status.name, status.amount, status.about, status.power, status.source))
    if f.circumstances:
        key.append(f.circumstances)
    for note in f.notes:
        if note.name not in BOOKKEEPING:
            key.append((None, note.name, note.amount, note.about))
    cache = caches.get(whole := tuple(key)) or caches.keep(whole, FighterCache(rules, f))
    return keep(fighter, "cache", cache)


def per_fighter(work: Callable[[Rules, Fighter, *Ts], T]) -> Callable[[Rules, Fighter, *Ts], T]:
    """Remember a result. It is shared, so nobody may change it."""

    def remembered(rules: Rules, fighter: Fighter, *arguments: *Ts) -> Any:
        cache = fighter.cache
        if cache is None or cache.rules is not rules:
            cache = cache_of(rules, fighter)
        try:
            return cache.results[work, arguments]
        except KeyError:
            pass
        return cache.results.keep((work, arguments), work(rules, fighter, *arguments))

    # Most calls have no more arguments, and Python is far quicker to call a function without *.
    def remembered_alone(rules: Rules, fighter: Fighter) -> Any:
        cache = fighter.cache
        if cache is None or cache.rules is not rules:
            cache = cache_of(rules, fighter)
        try:
            return cache.results[work]
        except KeyError:
            pass
        return cache.results.keep(work, cast("Any", work)(rules, fighter))

    is_alone = len(signature(work).parameters) == 2
    chosen: Any = remembered_alone if is_alone else remembered
    update_wrapper(chosen, work)
    return cast("Callable[[Rules, Fighter, *Ts], T]", chosen)


def usually_per_fighter(
    work: Callable[[State, Fighter, *Ts], T],
) -> Callable[[State, Fighter, *Ts], T]:
    """Remember work that needs the state only for its rules, a waiver, or a lifted thing."""

    @wraps(work)
    def remembered(state: State, fighter: Fighter, *arguments: *Ts) -> Any:
        cache = fighter.cache
        if cache is None or cache.rules is not state.rules:
            cache = cache_of(state.rules, fighter)
        if state.waiving or cache.lifting:
            return work(state, fighter, *arguments)
        key = (work, arguments) if arguments else work
        try:
            return cache.results[key]
        except KeyError:
            pass
        return cache.results.keep(key, work(state, fighter, *arguments))

    return remembered
