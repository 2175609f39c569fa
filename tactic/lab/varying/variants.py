"""From a fight and what is to vary, each variant's first state and its baseline."""

import dataclasses
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from tactic.bots.players import USUAL
from tactic.core.engine.state import Ban, State
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.core.words import clean, rule_key
from tactic.lab.varying.fighter_keys import (
    AT,
    COUNT,
    check_room,
    fighter_value,
    whole,
    with_fighter_key,
    with_key,
)
from tactic.lab.varying.forbidding import NOTHING, forbidden_to, with_forbidden
from tactic.lab.varying.placing import distance_between, set_apart
from tactic.storage.encounters.encounters import read_encounter, side_named
from tactic.storage.rules.bundled_rules import module_name, modules
from tactic.storage.rules.changes import Change, module_switches
from tactic.storage.rules.house_rules import under_way_with
from tactic.storage.saves import saves

DISTANCE, MODULES, FIGHTER, BOT, FORBID = "distance", "modules", "fighter", "bot", "forbid"

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Source:
    """An encounter or a save, with the house rules and the bans that every variant has.

    `staged` has the cell and form of any fighter who is to start otherwise than the file says.
    """

    path: Path
    changes: Sequence[Change] = ()
    ruleset: str | None = None
    staged: Mapping[str, tuple[int, str]] = field(default_factory=dict)
    bans: tuple[Ban, ...] = ()

    def state(self, more: Sequence[Change] = ()) -> State:
        changes = [*self.changes, *more]
        if saves.is_save(self.path):
            state = saves.read_save(self.path)[0].past[-1].state
            state = under_way_with(state, changes, self.ruleset, str(self.path))
        else:
            state = read_encounter(self.path, changes, self.ruleset).state
        for name, (cell, form) in self.staged.items():
            if form != state.fighters[name].form:
                state = with_key(state, name, "form", form)
            moved = replace(state.fighters[name], at=cell)
            state = replace(state, fighters={**state.fighters, name: moved})
        return replace(state, bans=self.bans) if self.bans else state

    def notices(self) -> Sequence[str]:
        """List what could not be played as written, such as gear that another ruleset lacks."""
        if saves.is_save(self.path):
            return saves.read_save(self.path)[1]
        return read_encounter(self.path, self.changes, self.ruleset).notices


@dataclass(frozen=True)
class Variant:
    """`baseline` is the place of the variant that it is compared with; None for a baseline.

    `usual` has the same keys as `settings`, with their values in the fight as written.
    """

    settings: Settings
    state: State
    baseline: int | None
    usual: Settings

    @property
    def changes(self) -> int:
        return sum(value != self.usual[key] for key, value in self.settings.items())

    def circumstances(self, kinds: tuple[str, ...] = (DISTANCE, BOT)) -> Settings:
        """Return the settings that a change is judged under: the distance, and who plays."""
        return {key: value for key, value in self.settings.items() if kind_of(key) in kinds}


class Builder:
    """Makes variants of one fight. `bots` has the name of any that is not the usual, by side.

    Variants with the same rules share one board and one rulebook, and so their caches.
    """

    def __init__(self, source: Source, bots: Mapping[str, str] | None = None) -> None:
        self.source, self.plain = source, source.state()
        self._bots = {side_named(self.plain, side): bot for side, bot in (bots or {}).items()}
        self._worlds = {"[]": self.plain}
        plain = self.plain
        sides = {fighter.side for fighter in (*plain.standing(), *plain.offstage)}
        if plain.result or len(sides.difference(plain.scene.neutral)) < 2:
            two = "It takes two sides" + " that are not neutral" * bool(plain.scene.neutral)
            why = "This fight is over" if plain.result else two
            raise BadInput(f"{source.path}: {why}, so there is nothing to simulate.")

    def usual(self, key: str) -> Any:
        """Return the value of a tidy key in the fight as written."""
        if kind_of(key) == BOT:
            return self._bots.get(key.partition(".")[2], USUAL)
        return value_of(self.plain, key)

    def variant(self, settings: Settings, place: str = "--vary") -> Variant:
        """Apply a variant's settings. Raises BadInput, which names `place`, for a wrong one."""
        changes = [c for key, value in settings.items() for c in self._changes(key, value, place)]
        if repr(changes) not in self._worlds:
            self._worlds[repr(changes)] = self.source.state(changes)
        state, tidy = self._worlds[repr(changes)], {}
        # Copies take after their changed original, and the distance is set once all are placed.
        for key in sorted(settings, key=lambda k: (kind_of(k) == DISTANCE, k.endswith(COUNT))):
            try:
                name, value, state = _with_setting(state, key, settings[key])
            except BadInput as error:
                where = "--forbid" if kind_of(key) == FORBID else f"{place}: {clean(key)}"
                raise error.within(where) from None
            tidy[key] = name, value
        if any(name.endswith(f".{AT}") for name, _ in tidy.values()):
            check_room(state)
        settings = dict(tidy[key] for key in settings)
        return Variant(settings, state, None, {key: self.usual(key) for key in settings})

    def _changes(self, key: str, value: Any, place: str) -> list[Change]:
        if kind_of(key) != MODULES:
            return [Change(rule_key(key), value, place)] if kind_of(key) == "rule" else []
        names = value if isinstance(value, list | tuple) else str(value).replace("+", ",")
        wanted = dict(module_switches(names))
        had = module_switches(_modules_of(self.plain))
        switches = {**{key: False for key, _ in had if key not in wanted}, **wanted}
        return [Change(key, on, place) for key, on in switches.items()]

    def variants(self, wanted: Sequence[Settings]) -> list[Variant]:
        """Build a variant for each of the wanted settings, and give each its baseline.

        A lone change is set against the usual fight.
        """
        built = {repr(each.settings): each for each in map(self.variant, wanted)}
        found = [*self._added_baselines(list(built.values())), *built.values()]
        return [
            dataclasses.replace(variant, baseline=baseline)
            for variant, baseline in zip(found, _baselines(found), strict=True)
        ]

    def _added_baselines(self, found: list[Variant]) -> list[Variant]:
        """Return the unchanged fight as a baseline for each change that has no other."""
        company = Counter(repr(variant.circumstances()) for variant in found)
        added = []
        for variant in found:
            if company[repr(kept := variant.circumstances())] == 1:
                there = self.variant(kept).state
                if there != variant.state:
                    added.append(Variant({**variant.usual, **kept}, there, None, variant.usual))
        if not added and len(found) == 1 and found[0].changes:
            # The distance or a bot is the only change.
            added.append(Variant(found[0].usual, self.plain, None, found[0].usual))
        return added


def variants_of(source: Source, wanted: Sequence[Settings]) -> list[Variant]:
    return Builder(source).variants(wanted)


def _baselines(every: list[Variant]) -> list[int | None]:
    """Return the index of each variant's baseline, or None for one that is a baseline itself.

    That is the first variant with the fewest changes, in the same circumstances if more than
    those vary.
    """
    found: dict[int, int] = {}
    for kinds in ((DISTANCE, BOT), (DISTANCE,), ()):
        alike: dict[str, list[int]] = {}
        for place, variant in enumerate(every):
            alike.setdefault(repr(variant.circumstances(kinds)), []).append(place)
        for peers in (each for each in alike.values() if len(each) > 1):
            found = dict.fromkeys(peers, min(peers, key=lambda n: every[n].changes)) | found
    return [None if found.get(n, n) == n else found[n] for n in range(len(every))]


@lru_cache(maxsize=256)
def kind_of(key: str) -> str:
    """Say what a key varies: a rule, a fighter, a bot, a ban, the modules or the distance."""
    key = rule_key(key)
    if re.fullmatch(r"(start(ing)?[._])?distance", key):
        return DISTANCE
    if key in (MODULES, "module"):
        return MODULES
    kind, dot, _ = key.replace("fighters.", "fighter.", 1).partition(".")
    return kind if dot and kind in (FIGHTER, BOT, FORBID) else "rule"


def _with_setting(state: State, key: str, value: Any) -> tuple[str, Any, State]:
    """Return a key and its value in tidy form, and the state with it. The rules are set already."""
    if (kind := kind_of(key)) == FIGHTER:
        return with_fighter_key(state, key, value)
    if kind in (BOT, FORBID):
        side = side_named(state, key.partition(".")[2])
        key = f"{kind}.{side}"
        if kind == BOT:
            return key, value, state
        state = with_forbidden(state, side, value)
    elif kind == DISTANCE:
        key, state = DISTANCE, set_apart(state, whole(value, 1, 999))
    else:
        key = MODULES if kind == MODULES else rule_key(key)
    return key, value_of(state, key), state


def value_of(state: State, key: str) -> Any:
    if (kind := kind_of(key)) == DISTANCE:
        return distance_between(state)
    if kind == FIGHTER:
        return fighter_value(state, key)
    if kind == FORBID:
        return forbidden_to(state, key.partition(".")[2])
    if kind == MODULES:
        return "+".join(_modules_of(state)) or NOTHING
    value = state.rules.having(key.split(".")[1:2]).values.get(key)
    return list(value) if isinstance(value, tuple) else value


def _modules_of(state: State) -> list[str]:
    """List the modules that are on, but for those that another brings with it."""
    on = [key for key in modules() if state.rules.flag(f"modules.{key}")]
    brought = {other for key in on for other in modules()[key].includes}
    return [module_name(key) for key in on if key not in brought]
