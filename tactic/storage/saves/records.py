"""States as JSON and back: whole for a save's header, and as changes for each command."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError

from tactic.core.board.board import HEIGHT_DIGITS, Board, Map
from tactic.core.dice import Dice
from tactic.core.engine.peace import Peace
from tactic.core.engine.real_dice import Rolling
from tactic.core.engine.ruleset import SPARE_TABLES, ruleset_of
from tactic.core.engine.scene import Scene
from tactic.core.engine.state import Ban, Fighter, Memory, Result, Schedule, State, Zone
from tactic.core.engine.steps import Step
from tactic.core.rulebook import Rules
from tactic.rules import ruleset_named
from tactic.storage.rules.bundled_rules import bundled_rules
from tactic.storage.rules.catalogue import catalogue
from tactic.storage.rules.own_rows import usual_rules

T = TypeVar("T")
Json = dict[str, Any]


def plain(value: Any) -> Any:
    """Turn a record into a dict. This is the `default` function for `json.dumps`."""
    if not is_dataclass(value):
        raise TypeError(f"{type(value).__name__} cannot be saved")
    record = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
    return {"step": value.NAME, **record} if isinstance(value, Step) else record


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def build(kind: type[T], record: Any) -> T:
    """Make a value of this type from JSON. Raises ValueError, which names the first bad field."""
    try:
        return cast("T", _adapter(cast("type", kind)).validate_python(record))
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, (kind.__name__.lower(), *first["loc"])))
        raise ValueError(f"{field}: {first['msg']}") from None


def whole(state: State) -> Json:
    return {
        "title": state.title,
        "ruleset": state.ruleset.name,
        "rules": stored_rules(state),
        "map": state.board.map,
        "fighters": state.fighters,
        **{name: getattr(state, name) for name in _SMALL},
    }


_SMALL = (
    "dice",
    "schedule",
    "stack",
    "asked",
    "result",
    "endless",
    "fog",
    "zones",
    "scene",
    "offstage",
    "bans",
)


def _differs(new: Any, old: Any) -> bool:
    """Compare two records as they are stored, since `==` takes no account of the order of keys."""
    if new is old:
        return False
    return bool(new != old) or json.dumps(new, default=plain) != json.dumps(old, default=plain)


def _is_reordered(before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    """Say whether `after` is in another order than adding its new keys to `before` would give."""
    return list(after) != [key for key in {**before, **after} if key in after]


def _uses_other_rows(before: State, after: State) -> bool:
    """Say whether the fighters have come to use a row of the rules that they did not."""
    for name, now in after.fighters.items():
        was = before.fighters.get(name)
        if was is None or now.sheet is not was.sheet or now.conditions != was.conditions:
            return ruleset_of(after).unused_rows(after) != ruleset_of(before).unused_rows(before)
    return False


def stored_rules(state: State) -> dict[str, Any]:
    """Return the rules without the unused definitions that can be found again as they are."""
    game = ruleset_of(state)
    spare, usual = game.unused_rows(state), usual_rules(game).values
    keys = {key: ".".join(key.split(".", 2)[:2]) for key in state.rules.values}
    own = {row for key, row in keys.items() if state.rules.values[key] != usual.get(key)}
    return {
        key: state.rules.values[key] for key, row in keys.items() if row in own or row not in spare
    }


def changes(before: State, after: State) -> Json:
    """List what `changed` needs in order to turn one state into the other."""
    small = {name: getattr(after, name) for name in _SMALL}
    record = {name: new for name, new in small.items() if _differs(new, getattr(before, name))}
    fighters = {n: f for n, f in after.fighters.items() if _differs(f, before.fighters.get(n))}
    removed = dict.fromkeys(name for name in before.fighters if name not in after.fighters)
    if fighters or removed:
        record["fighters"] = {**fighters, **removed}
    # Changing a past roll can bring back a fighter who was removed, or the rules as they were.
    if _is_reordered(before.fighters, after.fighters):
        record["fighter_order"] = list(after.fighters)
    if after.rules is not before.rules or _uses_other_rows(before, after):
        old, new = before.rules.values, after.rules.values
        was, now = stored_rules(before), stored_rules(after)
        # A row that comes into use is stored from then on.
        differing = {k: v for k, v in new.items() if v != old.get(k) or (k in now and k not in was)}
        if differing or after.rules is not before.rules:
            record["rules"] = differing
        if old.keys() - new.keys() or _is_reordered(old, new):
            record["rule_order"] = list(new)
    if after.board.map is not before.board.map:
        pairs = zip(_cells(before.board.map), _cells(after.board.map), strict=True)
        record["cells"] = {
            cell: "".join(new) for cell, (old, new) in enumerate(pairs) if old != new
        }
    return record


def _cells(map: Map) -> "zip[tuple[str, str]]":
    return zip(map.terrain, map.heights, strict=True)


def state_from(record: Json) -> State:
    ruleset = ruleset_named(record["ruleset"])
    # What the save leaves out, or is too old to have, is as usual. Its copy of a row wins whole.
    rules, usual = bundled_rules(ruleset), usual_rules(ruleset)
    if usual is not rules:
        stored = tuple({".".join(key.split(".", 2)[:2]) + "." for key in record["rules"]})
        own = {k: v for k, v in usual.values.items() if not f"{k}.".startswith(stored)}
        spare = rules.holding(
            {**rules.values, **{k: v for k, v in own.items() if k.startswith(SPARE_TABLES)}}
        )
        rules = rules if ruleset.problems(spare) else spare
    board = _board(build(Map, record["map"]), rules, {})
    blank = State(str(record["title"]), ruleset, rules, board, {}, Dice(0))
    return changed(blank, {**record, "cells": {}})


def changed(state: State, record: Json) -> State:
    """Return the state with a stored record of changes applied.

    Raises ValueError, LookupError, TypeError or AttributeError for a damaged record.
    """
    new: Json = {}
    if "rules" in record or "cells" in record:
        new["rules"] = _rules(state, record.get("rules", {}))
        if "rule_order" in record:
            new["rules"] = _only(state, new["rules"], record["rule_order"])
        new["board"] = _board(state.board.map, new["rules"], record.get("cells", {}))
    if "scene" in record:
        new["scene"] = scene = build(Scene, record["scene"])
        wanted = {each.place for each in scene.goals} | {each.place for each in scene.happenings}
        if wanted - {"", *scene.places}:
            raise ValueError("a goal or an event names a zone that is not there")
    if "offstage" in record:
        new["offstage"] = tuple(build(Fighter, fighter) for fighter in record["offstage"])
        if not all(0 <= fighter.at < len(state.board.map.terrain) for fighter in new["offstage"]):
            raise ValueError("somebody who has yet to arrive does not fit the map")
    if "bans" in record:
        new["bans"] = tuple(build(Ban, ban) for ban in record["bans"])
    kinds = {"dice": Dice, "schedule": Schedule, "asked": int, "result": Result, "endless": bool}
    for name, kind in kinds.items():
        if name in record:
            empty = name == "result" and record[name] is None
            new[name] = None if empty else build(kind, record[name])
    if "fog" in record:
        new["fog"] = {side: build(Memory, memory) for side, memory in record["fog"].items()}
        ends = (end for memory in new["fog"].values() for end in memory.runs)
        if not all(0 <= end <= len(state.board.map.terrain) for end in ends):
            raise ValueError("the fog does not fit the map")
    if "zones" in record:
        new["zones"] = tuple(build(Zone, zone) for zone in record["zones"])
        cells = (cell for zone in new["zones"] for cell in zone.cells)
        if not all(0 <= cell < len(state.board.map.terrain) for cell in cells):
            raise ValueError("a zone does not fit the map")
    if "stack" in record:
        known: tuple[type[Step], ...] = (*ruleset_of(state).steps, Rolling, Peace)
        steps = {step.NAME: step for step in known}
        if unknown := [step["step"] for step in record["stack"] if step["step"] not in steps]:
            raise ValueError(f'there is no step "{unknown[0]}"')
        new["stack"] = tuple(build(steps[step["step"]], step) for step in record["stack"])
    if "fighters" in record:
        new["fighters"] = fighters = dict(state.fighters)
        for name, fighter in record["fighters"].items():
            if fighter is None:
                del fighters[name]
                continue
            fighters[name] = build(Fighter, fighter)
            if fighters[name].name != name or not 0 <= fighter["at"] < len(state.board.map.terrain):
                raise ValueError(f"the record of {name} does not fit")
    if "fighter_order" in record:
        present = new.get("fighters", state.fighters)
        if sorted(record["fighter_order"]) != sorted(present):
            raise ValueError("the order of fighters does not list those who are there")
        new["fighters"] = {name: present[name] for name in record["fighter_order"]}
    return replace(state, **new)


def _only(state: State, rules: Rules, keys: list[str]) -> Rules:
    """Keep these rules, in this order, and then any that are newer than the save."""
    usual = bundled_rules(ruleset_of(state)).values
    return rules.holding({key: rules.values[key] for key in (*keys, *usual) if key in rules.values})


def _rules(state: State, stored: Mapping[str, Any]) -> Rules:
    values = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
    differing = {k: v for k, v in values.items() if v != state.rules.values.get(k)}
    if not differing:
        return state.rules
    book = catalogue(ruleset_of(state))
    added = book.rows_added_by([*state.rules.values, *differing])
    known = {k: v for k, v in differing.items() if v != book.in_library(k) and book.has(k, added)}
    sound = {k: book.checked(k, v, added) for k, v in known.items()}
    return state.rules.holding({**state.rules.values, **differing, **sound})


def _board(map: Map, rules: Rules, cells: Mapping[str, str]) -> Board:
    if cells:
        terrain, heights = list(map.terrain), list(map.heights)
        for cell, pair in cells.items():
            terrain[int(cell)], heights[int(cell)] = pair[0], pair[1]
        map = replace(map, terrain="".join(terrain), heights="".join(heights))
    ends = [end for pair in map.stairs for end in pair]
    if len(set(ends)) < len(ends) or not all(0 <= end < len(map.terrain) for end in ends):
        raise ValueError("the stairs do not fit the map")
    board = Board(map, rules)
    sized = len(map.terrain) == len(map.heights) == map.grid.width * map.grid.height
    if not (
        sized and set(map.terrain) <= set(board.legend) and set(map.heights) <= {*HEIGHT_DIGITS}
    ):
        raise ValueError("the map does not fit its grid")
    return board
