"""Carrying out an order to attack somebody, in any ruleset."""

from contextlib import suppress
from dataclasses import replace

from tactic.core import engine
from tactic.core.errors import Refused
from tactic.core.prompts import Command, Option, Prompt
from tactic.core.state import State
from tactic.core.view import View


def _can_hit(state: State, prompt: Prompt, attack: Option, cell: int) -> bool:
    with suppress(Refused):
        return bool(engine.aim(state, prompt.who, attack).preview(cell))
    return False


def approach(view: View, prompt: Prompt, target: int) -> int | None:
    """The cell at the end of the shortest safe walk after which the usual attack would reach."""
    state, me = view.known, view.known.fighters[prompt.who]
    for attack, move in zip(prompt.enabled("attack"), prompt.enabled("move"), strict=False):
        walk, yards = view.aim(prompt, move), view.aim(prompt, attack).yards
        cells = [
            cell
            for cell in walk.targets()
            if state.board.grid.distance(cell, target) <= yards
            for moved in [
                replace(state, fighters={**state.fighters, me.name: replace(me, at=cell)})
            ]
            if _can_hit(moved, prompt, attack, target)
        ]
        ways = {cell: walk.preview(cell) for cell in cells}
        return min(ways, key=lambda cell: (ways[cell].risky, len(ways[cell].path)), default=None)
    return None


def obey(view: View, prompt: Prompt, name: str) -> Command | None:
    """None if the order cannot be carried out, so that a person is asked."""
    target = view.known.fighters.get(name)
    if not prompt.enabled("end"):
        return None
    attacks = [option for option in prompt.options if option.verb == "attack"][:1]
    if not prompt.enabled("attack"):
        return prompt.default
    if target is None or target.out or target.gone or attacks[0].why_not:
        return (
            next(map(prompt.answer, prompt.enabled("reload")), None)
            if target and not target.out
            else None
        )
    if _can_hit(view.known, prompt, attacks[0], target.at):
        return prompt.answer(attacks[0], name)
    cell = approach(view, prompt, target.at)
    if cell is None:
        return None
    return prompt.answer(prompt.enabled("move")[0], view.known.board.grid.name(cell))
