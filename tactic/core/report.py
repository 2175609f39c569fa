"""A fight as plain data, for `--json` and the Python API."""

from collections.abc import Iterable
from typing import Any

from tactic.core.events import Event
from tactic.core.state import Fighter
from tactic.core.view import View


def report(view: View, events: Iterable[Event]) -> dict[str, Any]:
    state = view.known
    return {
        "name": state.title,
        "ruleset": state.ruleset.name,
        "over": state.result is not None,
        "winner": state.result.winner if state.result else None,
        "cycle": state.schedule.cycle,
        "waiting": list(view.waiting),
        "fighters": [_fighter(view, fighter) for fighter in state.fighters.values()],
        "events": [event.as_json() for event in events],
    }


def conditions_of(fighter: Fighter) -> list[str]:
    names = [fighter.out, *(condition.name for condition in fighter.conditions)]
    return list(
        dict.fromkeys(
            filter(None, [*names, "hidden" * fighter.hidden, "carried" * bool(fighter.carrier)])
        )
    )


def _fighter(view: View, fighter: Fighter) -> dict[str, Any]:
    return {
        "name": fighter.name,
        "side": fighter.side,
        "at": None
        if fighter.gone and not fighter.carrier
        else view.known.board.grid.name(fighter.at),
        "form": fighter.form or None,
        "damage": sum(fighter.wounds.values()),
        "wounds": dict(fighter.wounds),
        "conditions": conditions_of(fighter),
        "out": bool(fighter.out),
        **fighter.pools,
    }
