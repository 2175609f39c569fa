"""From a fight and what is to vary, each variant's first state and its baseline."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from tactic.core.board.board import Board
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput, unknown
from tactic.core.record import replace
from tactic.core.storyteller.orders import groups
from tactic.core.words import as_key, clean, rule_key, spoken
from tactic.lab.forbidding import NOTHING, forbidden_to, with_forbidden
from tactic.lab.placing import distance_between, set_apart
from tactic.storage.encounters.encounters import read_encounter, side_named
from tactic.storage.models import HIGHEST_TRAIT
from tactic.storage.rules.changes import Change
from tactic.storage.rules.house_rules import under_way_with
from tactic.storage.saves import saves

DISTANCE = "distance"
MOST_VARIANTS = 1000
_NUMBER = r"([+-]?\d+(?:\.\d+)?)"
_RANGE = re.compile(
    rf"{_NUMBER}\s*(?:\.\.\.?|[-:\u2013]|to)\s*{_NUMBER}(?:\s*(?::|by)\s*{_NUMBER})?"
)

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Source:
    """An encounter or a save, with the house rules that every variant has.

    `staged` has the cell and form of any fighter who is to start otherwise than the file says.
    """

    path: Path
    changes: Sequence[Change] = ()
    ruleset: str | None = None
    staged: Mapping[str, tuple[int, str]] = field(default_factory=dict)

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
        return state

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


def read_vary(text: str) -> tuple[str, list[Any]]:
    """Parse a --vary option into its key and values.

    It is KEY=A,B or KEY=A..B, with :STEP after a range that does not go by ones.
    """
    key, equals, rest = (part.strip() for part in text.rpartition("="))
    if not (key and equals and rest):
        raise BadInput(f"--vary {text}: Write it as KEY=A,B or KEY=A..B, as in distance=2..40.")
    values: list[Any] = []
    for item in filter(None, map(str.strip, re.findall(r"(?:\[[^\]]*\]|[^,;])+", rest))):
        values += _expanded(item, text) if _RANGE.fullmatch(item) else [item.strip("\"'")]
    return key, values


def _expanded(item: str, text: str) -> list[float]:
    match = _RANGE.fullmatch(item)
    assert match
    first, last, step = (float(number or 1) for number in match.groups())
    if not step:
        raise BadInput(f"--vary {text}: The step of a range cannot be 0.")
    number = abs(last - first) / abs(step) + 1 + 1e-9
    if not number < MOST_VARIANTS + 1:
        raise BadInput(f"--vary {text}: That is over the limit of {MOST_VARIANTS} variants.")
    values = (round(first + n * math.copysign(step, last - first), 9) for n in range(int(number)))
    return [int(value) if value.is_integer() else value for value in values]


def crossed(
    vary: Sequence[tuple[str, Sequence[Any]]], forbid: Settings | None = None
) -> list[Settings]:
    """List the settings of every variant. Each is played with and without what is forbidden."""
    keys = [rule_key(key) for key, _ in vary]
    for (key, values), same in zip(vary, keys, strict=True):
        if keys.count(same) > 1 or not values:
            raise BadInput(f"--vary {key}: Give it once, with all its values: {key}=A,B.")
    if math.prod(len(values) for _, values in vary) > MOST_VARIANTS:
        raise BadInput(f"--vary: Crossed, that is over the limit of {MOST_VARIANTS} variants.")
    rows = product(*(values for _, values in vary))
    wanted: list[Settings] = [dict(zip(dict(vary), row, strict=True)) for row in rows]
    if not forbid:
        return wanted
    # A lone change gets the fight as written for its baseline in any case.
    both = (dict.fromkeys(forbid, NOTHING), forbid) if len(wanted) > 1 else (forbid,)
    return [{**settings, **bans} for settings in wanted for bans in both]


def variants_of(source: Source, wanted: Sequence[Settings]) -> list[Variant]:
    """Build a variant for each of the wanted settings, and give each its baseline.

    Raises BadInput for a wrong key or value. A lone change is set against the usual fight.
    """
    plain = source.state()
    sides = {fighter.side for fighter in (*plain.standing(), *plain.offstage)}
    if plain.result or len(sides.difference(plain.scene.neutral)) < 2:
        two = "It takes two sides" + " that are not neutral" * bool(plain.scene.neutral)
        why = "This fight is over" if plain.result else two
        raise BadInput(f"{source.path}: {why}, so there is nothing to simulate.")
    worlds: dict[str, State] = {"[]": plain}
    built = {}
    for settings in wanted:
        tidy, state = _build(source, settings, worlds)
        built[repr(tidy)] = tidy, state
    found = list(built.values())
    found = [*_added_baselines(plain, found), *found]
    every = [settings for settings, _ in found]
    usual = {key: value_of(plain, key) for key in {key for each in every for key in each}}
    return [
        Variant(settings, state, _baseline(usual, every, place), {k: usual[k] for k in settings})
        for place, (settings, state) in enumerate(found)
    ]


def _added_baselines(
    plain: State, found: list[tuple[Settings, State]]
) -> list[tuple[Settings, State]]:
    """Return the unchanged fight as a baseline for each change that is alone at its distance."""

    def unchanged(keys: Settings, state: State) -> tuple[Settings, State]:
        return {key: value_of(state, key) for key in keys}, state

    added = []
    company = Counter(settings.get(DISTANCE) for settings, _ in found)
    for settings, state in found:
        if company[yards := settings.get(DISTANCE)] == 1:
            there = plain if yards is None else set_apart(plain, yards)
            if there != state:
                added.append(unchanged(settings, there))
    if not added and len(found) == 1 and found[0][1] != plain:
        # The distance is the only change.
        added.append(unchanged(found[0][0], plain))
    return added


def _baseline(usual: Settings, every: list[Settings], place: int) -> int | None:
    """Return the index of a variant's baseline, or None if it is the baseline itself.

    That is the first variant with the fewest changes, at the same distance if more than distance
    varies.
    """
    mine = every[place]
    peers = [n for n, other in enumerate(every) if other.get(DISTANCE) == mine.get(DISTANCE)]
    peers = peers if len(peers) > 1 else list(range(len(every)))
    best = min(peers, key=lambda n: sum(value != usual[key] for key, value in every[n].items()))
    return None if best == place else best


def _build(source: Source, settings: Settings, worlds: dict[str, State]) -> tuple[Settings, State]:
    """Apply a variant's settings, and return them in tidy form with the state that they give.

    Variants with the same rules share one board and one rulebook, and so their caches.
    """
    kinds = {key: _kind(key) for key in settings}
    changes = [Change(rule_key(k), v, "--vary") for k, v in settings.items() if kinds[k] == "rule"]
    if repr(changes) not in worlds:
        worlds[repr(changes)] = source.state(changes)
    state, names = worlds[repr(changes)], {}
    for key in sorted(settings, key=lambda key: kinds[key] == DISTANCE):
        try:
            if kinds[key] == "fighter":
                names[key], state = _with_fighter_key(state, key, settings[key])
            elif kinds[key] == "forbid":
                side = side_named(state, key.partition(".")[2])
                names[key], state = f"forbid.{side}", with_forbidden(state, side, settings[key])
            elif kinds[key] == DISTANCE:
                names[key], state = DISTANCE, set_apart(state, _whole(settings[key], 1, 999))
            else:
                names[key] = rule_key(key)
        except BadInput as error:
            place = "--forbid" if kinds[key] == "forbid" else f"--vary: {clean(key)}"
            raise error.within(place) from None
    return {names[key]: value_of(state, names[key]) for key in settings}, state


def _kind(key: str) -> str:
    if re.fullmatch(r"(start(ing)?[._])?distance", rule_key(key)):
        return DISTANCE
    if rule_key(key).startswith("forbid."):
        return "forbid"
    return "fighter" if rule_key(key).startswith(("fighter.", "fighters.")) else "rule"


def _whole(value: object, least: int, most: int) -> int:
    if not (re.fullmatch(r"\d{1,4}", str(value)) and least <= int(str(value)) <= most):
        raise BadInput(f'"{value}" should be a whole number from {least} to {most}.')
    return int(str(value))


def _with_everybody(state: State) -> State:
    """Return the state as it would be with all who have yet to arrive."""
    return replace(state, fighters={**state.fighters, **{f.name: f for f in state.offstage}})


def _named(state: State, key: str) -> tuple[str, list[Fighter], str]:
    """Split a `fighter.NAME.KEY` key into the name, the fighters it means and the sheet's key.

    A name may stand for several: Gunman is Gunman 1 and Gunman 2.
    """
    typed, _, trait = key.partition(".")[2].rpartition(".")
    state = _with_everybody(state)
    known = groups(state)
    for name in state.fighters:
        stem, _, number = name.rpartition(" ")
        if number.isdecimal() and stem not in state.fighters:
            known[stem] = [n for n in state.fighters if n.rpartition(" ")[0] == stem]
    if not typed:
        raise BadInput("Name the fighter and then the key, as in fighter.Maren.strength.")
    for name in reversed(known):
        if as_key(name) == as_key(typed.strip("\"'")):
            return name, [state.fighters[each] for each in known[name]], rule_key(trait)
    raise unknown("fighter", typed, state.fighters)


def value_of(state: State, key: str) -> Any:
    if key == DISTANCE:
        return distance_between(state)
    if _kind(key) == "forbid":
        return forbidden_to(state, key.partition(".")[2])
    if _kind(key) == "rule":
        value = state.rules.having(key.split(".")[1:2]).values.get(key)
        return list(value) if isinstance(value, tuple) else value
    _, fighters, trait = _named(state, key)
    values = [_trait_of(state, fighter, trait) for fighter in fighters]
    # No one value stands for a group whose members differ.
    return values[0] if len(set(values)) == 1 else "/".join(map(str, values))


def _trait_of(state: State, fighter: Fighter, trait: str) -> Any:
    entry = ruleset_of(state).entry_of(state.rules, fighter)
    lists = {key: "+".join(words) or "none" for key, words in entry.lists.items()}
    return {**entry.numbers, **{k: w or "none" for k, w in entry.words.items()}, **lists}.get(trait)


def _with_fighter_key(state: State, key: str, value: Any) -> tuple[str, State]:
    name, fighters, trait = _named(state, key)
    for fighter in fighters:
        state = with_key(state, fighter.name, trait, value)
    return f"fighter.{name}.{trait}", state


def with_key(state: State, name: str, key: str, value: Any) -> State:
    """Return the state with one key of a fighter's sheet changed. A pool that was full stays full.

    The rules gain any rows of the library that the sheet now needs.
    """
    game, fighter = ruleset_of(state), _with_everybody(state).fighters[name]
    entry = game.entry_of(state.rules, fighter)
    if key in (*entry.numbers, "initiative"):
        full = entry.numbers.get(f"{key}_now", -1) == entry.numbers.get(key)
        number = _whole(value, 0, HIGHEST_TRAIT)
        numbers = {**entry.numbers, key: number, **({f"{key}_now": number} if full else {})}
        entry = replace(entry, numbers=numbers)
    elif key in entry.words and key != "file":
        entry = replace(entry, words={**entry.words, key: "" if value == "none" else str(value)})
    elif key in entry.lists:
        words = (
            word for word in re.split(r"[+,\[\]]", str(value)) if word.strip() not in ("", "none")
        )
        entry = replace(entry, lists={**entry.lists, key: tuple(words)})
    else:
        raise unknown("key", key, map(spoken, (*entry.numbers, *entry.words, *entry.lists)))
    if (rules := game.rules_for(state.rules, entry)) is not state.rules:
        state = replace(state, rules=rules, board=Board(state.board.map, rules))
    changed = game.amended(rules, fighter, entry, key)
    if name not in state.fighters:
        offstage = tuple(changed if each is fighter else each for each in state.offstage)
        return replace(state, offstage=offstage)
    return replace(state, fighters={**state.fighters, name: changed})
