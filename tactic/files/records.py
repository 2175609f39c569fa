"""States as JSON and back: whole for a save's header, and as changes for each command."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

from tactic.core.board import HEIGHT_DIGITS, Board, Map
from tactic.core.dice import Dice
from tactic.core.real_dice import Rolling
from tactic.core.rulebook import Rules
from tactic.core.state import Fighter, Memory, Result, Schedule, State
from tactic.core.steps import Step
from tactic.files.rulefiles import catalogue, checked
from tactic.rules import ruleset_named

T = TypeVar("T")
Json = dict[str, Any]


def plain(value: Any) -> Any:
    """For `json.dumps`, as its `default`."""
    if not is_dataclass(value):
        raise TypeError(f"{type(value).__name__} cannot be saved")
    record = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
    return {"step": value.NAME, **record} if isinstance(value, Step) else record


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def build(kind: type[T], record: Any) -> T:
    return cast("T", _adapter(cast("type", kind)).validate_python(record))


def whole(state: State) -> Json:
    return {
        "title": state.title,
        "ruleset": state.ruleset.name,
        "rules": state.rules.values,
        "map": state.board.map,
        "fighters": state.fighters,
        **{name: getattr(state, name) for name in _SMALL},
    }


_SMALL = ("dice", "schedule", "stack", "asked", "result", "endless", "fog")


def changes(before: State, after: State) -> Json:
    record = {n: getattr(after, n) for n in _SMALL if getattr(after, n) != getattr(before, n)}
    fighters = {n: f for n, f in after.fighters.items() if f != before.fighters.get(n)}
    removed = dict.fromkeys(name for name in before.fighters if name not in after.fighters)
    if fighters or removed:
        record["fighters"] = {**fighters, **removed}
    if after.rules is not before.rules:
        old = before.rules.values
        record["rules"] = {k: v for k, v in after.rules.values.items() if v != old.get(k)}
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
    # Rules that are newer than the save take their usual values.
    rules = catalogue(*ruleset.rule_files).defaults
    board = Board(build(Map, record["map"]), rules)
    blank = State(str(record["title"]), ruleset, rules, board, {}, Dice(0))
    return changed(blank, {**record, "cells": {}})


def changed(state: State, record: Json) -> State:
    """Raises ValueError, LookupError, TypeError or AttributeError for a damaged record."""
    new: Json = {}
    if "rules" in record or "cells" in record:
        new["rules"] = _rules(state, record.get("rules", {}))
        new["board"] = _board(state.board.map, new["rules"], record.get("cells", {}))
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
    if "stack" in record:
        steps = {step.NAME: step for step in state.ruleset.steps} | {Rolling.NAME: Rolling}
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
    return replace(state, **new)


def _rules(state: State, stored: Mapping[str, Any]) -> Rules:
    values = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
    differing = {k: v for k, v in values.items() if v != state.rules.values.get(k)}
    if not differing:
        return state.rules
    book, game = catalogue(*state.ruleset.rule_files), state.ruleset.name
    added = book.rows_added_by([*state.rules.values, *differing])
    known = {k: v for k, v in differing.items() if book.example(k, added) is not None}
    sound = {k: checked(book, k, v, game, added) for k, v in known.items()}
    return Rules({**state.rules.values, **differing, **sound})


def _board(map: Map, rules: Rules, cells: Mapping[str, str]) -> Board:
    if cells:
        terrain, heights = list(map.terrain), list(map.heights)
        for cell, pair in cells.items():
            terrain[int(cell)], heights[int(cell)] = pair[0], pair[1]
        map = replace(map, terrain="".join(terrain), heights="".join(heights))
    board = Board(map, rules)
    sized = len(map.terrain) == len(map.heights) == map.grid.width * map.grid.height
    if not (
        sized and set(map.terrain) <= set(board.legend) and set(map.heights) <= {*HEIGHT_DIGITS}
    ):
        raise ValueError("the map does not fit its grid")
    return board
