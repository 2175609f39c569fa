"""The move or leap with which a bot sets up an attack in the same turn."""

from contextlib import suppress
from operator import itemgetter

from tactic.core.board.sight import in_sight
from tactic.core.engine.options import Command, Option
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import Refused
from tactic.core.record import replace
from tactic.rules.common.targeting import reaching
from tactic.rules.common.walking import Walk
from tactic.rules.common.ways import burning, danger, nearness
from tactic.rules.everyman import in_force, situation
from tactic.rules.everyman.bot.appraisal import (
    arsenal,
    best_shot,
    close_blows,
)
from tactic.rules.everyman.bot.leaps import LOST, PresentLeaper
from tactic.rules.everyman.bot.outlook import Outlook

# In health levels: a step that is better not taken, and each yard that a long weapon keeps off.
A_STEP = 10 / LOST
A_YARD_OFF = 0.1
_LEAPS_TRIED = 3
_OF_THE_PLACE = (
    *("steps_moved", "distance", "allies_in_reach", "allies_opposite"),
    *("allies_within", "enemies_within"),
)

Step = tuple[float, Option, int]


def walk_of(prompt: Prompt, verb: str = "move") -> tuple[Option, Walk] | None:
    for option in prompt.enabled(verb):
        if isinstance(aim := prompt.aim(option), Walk):
            return option, aim
    return None


def step_in(now: Outlook, beat: float) -> Command | None:
    """Choose the move or leap that sets up the best attack, if that is worth more than `beat`."""
    state, prompt, me = now.state, now.prompt, now.me
    mine = arsenal(state, me)
    distance = nearness(state.board)
    best: Step | None = None
    walk, limit = None, max(mine.threat, mine.range + mine.steps)
    by_place = place_matters(state, me)
    for foe in now.enemies:
        if (yards := distance(me.at, foe.at)) > limit:
            continue
        blows, focus = close_blows(state, me, foe) if yards <= mine.threat else (), now.focus(foe)
        if by_place and blows and (walk := walk or walk_of(prompt)):
            step = _to_the_best_place(state, me, foe, *walk, focus)
            if step and step[0] > beat:
                best, beat = step, step[0]
            if step:
                continue
        if not mine.ranged and not (blows and blows[0][0] * focus > beat):
            continue
        walk = walk or walk_of(prompt)
        found = (
            [_by_foot(state, foe, *walk, value * focus, w.reach) for value, w in blows]
            if walk
            else []
        )
        if walk and mine.ranged and not best:
            found.append(_into_range(state, me, foe, *walk, focus))
        if blows and not any(found):
            found.append(_by_leap(state, prompt, me, foe, blows[0][0] * focus, mine.reach))
        for step in found:
            if step and step[0] > beat:
                best, beat = step, step[0]
    if best is None:
        return None
    first = best[1].verb == "leap" and PresentLeaper(state, state.fighters[me.name]).preparation(
        prompt, best[2]
    )
    return first or prompt.answer(best[1], state.board.grid.name(best[2]))


def place_matters(state: State, me: Fighter) -> bool:
    """Say whether an effect makes a fighter's blows depend on where they strike from."""
    changing = in_force.on(state.rules, me).changing
    return bool(changing) and any(asked.name in _OF_THE_PLACE for asked in changing)


def _to_the_best_place(
    state: State, me: Fighter, foe: Fighter, option: Option, walk: Walk, focus: float
) -> Step | None:
    """Weigh the blow from each cell in reach of the foe, as it would be after walking there."""
    board, found = state.board, []
    for cell in reaching(board, foe.at, arsenal(state, me).reach):
        if cell in walk.costs:
            there = replace(me, at=cell).counting(situation.MOVED, len(walk.path(cell)))
            yards = board.grid.distance(cell, foe.at)
            values = [value for value, w in close_blows(state, there, foe) if w.reach >= yards]
            cost = A_STEP * (walk.costs[cell] / 10 + danger(walk, cell))
            found += [(value * focus - cost, option, cell) for value in values[:1]]
    return max(found, key=itemgetter(0), default=None)


def _by_foot(
    state: State, foe: Fighter, option: Option, walk: Walk, value: float, reach: int
) -> Step | None:
    board, costs, best = state.board, walk.costs, None
    for cell in reaching(board, foe.at, reach):
        if cell in costs:
            off = board.grid.distance(cell, foe.at) - 1 if reach > 1 else 0
            net = value + A_YARD_OFF * off - A_STEP * costs[cell] / 10
            if best is None or net > best[0]:
                net -= A_STEP * danger(walk, cell)
                best = (net, option, cell) if best is None or net > best[0] else best
    return best


def _by_leap(
    state: State, prompt: Prompt, me: Fighter, foe: Fighter, value: float, reach: int
) -> Step | None:
    options, board, best = prompt.enabled("leap"), state.board, None
    if not options:
        return None
    leaps, distance, tried = PresentLeaper(state, state.fighters[me.name]), board.grid.distance, 0
    for yards, cell in sorted([(distance(me.at, c), c) for c in reaching(board, foe.at, reach)]):
        if yards > leaps.cells or tried == _LEAPS_TRIED:
            break
        with suppress(Refused):
            jump, tried = leaps.plan(cell), tried + 1
            risk = leaps.risk(jump) + burning(board, [cell]) + 1
            net = value * jump.chance("lands") - 4 * A_STEP * risk
            best = (net, options[0], cell) if best is None or net > best[0] else best
    return best


def _into_range(
    state: State, me: Fighter, foe: Fighter, option: Option, walk: Walk, focus: float
) -> Step | None:
    """Find the shortest safe walk to a cell from which the foe can be shot."""
    board, furthest = state.board, arsenal(state, me).range
    for cell in walk.costs:
        seen = board.grid.distance(cell, foe.at) <= furthest and in_sight(board, cell, foe.at)
        if seen and not danger(walk, cell):
            shot = best_shot(state, replace(me, at=cell), foe)
            return (shot[0] * focus, option, cell) if shot else None
    return None
