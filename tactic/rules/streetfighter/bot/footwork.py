"""Where a bot stands: to strike from, to wait out of reach, and where it throws an enemy."""

import math
from functools import cache

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.view import View
from tactic.rules.common.targeting import out_of_reach, reaching
from tactic.rules.common.travel import Way, advance
from tactic.rules.common.walking import Walk
from tactic.rules.common.ways import burning
from tactic.rules.streetfighter.bot.bearings import Bearings, is_crowded
from tactic.rules.streetfighter.bot.matchups import FAR
from tactic.rules.streetfighter.bout.holds import Landings
from tactic.rules.streetfighter.deck import facing, marks
from tactic.rules.streetfighter.deck.cards import Card


def _walk(prompt: Prompt) -> Walk | None:
    for option in prompt.enabled("move"):
        walk = prompt.aim(option)
        assert isinstance(walk, Walk)
        return walk
    return None


def _first_safe(prompt: Prompt, walk: Walk, cells: list[int]) -> Command | None:
    """Choose to move to the first of these cells with no fire on the way, unless it is our own."""
    board = walk.state.board
    for cell in cells:
        if cell == walk.fighter.at:
            return None
        if not burning(board, walk.path(cell)):
            return prompt.first("move", target=board.grid.name(cell))
    return None


def to_strike(now: Bearings, prompt: Prompt, card: Card) -> Command | None:
    """Choose a move to the best cell to strike from: behind the enemy, or else far from them."""
    state, me, foe = now.state, now.me, now.foe
    board, close = state.board, "projectile" not in card.effects
    here = not out_of_reach(board, me.at, foe.at, card.reach, close=close)
    # An enemy who can turn does so as soon as we have moved, unless they face somebody else.
    turns = len(state.fighters) == 2 and not any(map(foe.has, (marks.DIZZY, marks.DOWN)))
    if "straight" in card.effects or not card.move or (here and turns and card.reach == 1):
        return None
    if not (walk := _walk(prompt)):
        return None
    costs = walk.costs | {me.at: 0}
    if close:
        cells = [cell for cell in reaching(board, foe.at, card.reach) if cell in costs]
    else:
        cells = [c for c in costs if not out_of_reach(board, c, foe.at, card.reach, close=False)]
    if "around" in card.effects:
        cells = [cell for cell in cells if not is_crowded(state, me, cell)]

    def rank(cell: int) -> tuple[bool, int, float]:
        behind = not turns and facing.is_behind(state, cell, foe)
        return not behind, -board.grid.distance(cell, foe.at), costs[cell]

    return _first_safe(prompt, walk, sorted(cells, key=rank))


def _standing(now: Bearings, steps: int) -> float:
    """Weigh being so many steps from the enemy when the next round begins."""
    matchup = now.matchup
    prospects = now.prospects(min(steps, matchup.horizon))
    return now.weights.footing * prospects - now.weights.pull * now.mood.pull * steps


def to_wait(now: Bearings, view: View, prompt: Prompt, way: Way) -> Command | None:
    """Choose where to end a turn with no blow: where the next round looks best, and out of harm."""
    state, me, foe, matchup = now.state, now.me, now.foe, now.matchup
    board, build = state.board, matchup.mine
    left = now.steps(way)
    if not now.mood.pull and not matchup.danger(now.ground(me.at, left)):
        return None
    if not (walk := _walk(prompt)):
        return advance(view, prompt, way) if left > 1 else None
    far = left - walk.budget > matchup.horizon
    if now.mood.pull >= 0 and far:
        return advance(view, prompt, way)
    wary = now.foe_will_act and now.mood.wary
    unpaid = way.left - left if way.left < math.inf else 0

    @cache
    def worth(steps: int) -> tuple[int, float]:
        danger = matchup.danger(matchup.ground(steps, steps)) if wary else 0
        # Whoever moves last must come within their own reach, or the fight would never begin.
        holds_off = (wary and not now.mood.daring) or now.mood.pull <= 0
        short = 0 if holds_off else max(steps - build.span, 0)
        return -short, _standing(now, steps) - now.weights.caution * danger

    def steps_from(cell: int) -> int:
        straight = board.grid.distance(cell, foe.at)
        # The way is known only for the cells that are nearer than we are.
        if way.steps[cell] < way.left:
            return max(straight, math.ceil(way.steps[cell] - unpaid))
        return max(straight, math.ceil(min(left, FAR)))

    costs = walk.costs | {me.at: 0}

    def rank(cell: int) -> tuple[bool, tuple[int, float], float]:
        is_rash = now.mood.wary and now.drawn_in(cell) > now.drawn_in(me.at)
        return not is_rash, worth(steps_from(cell)), -costs[cell]

    cells = sorted(costs, key=rank, reverse=True)
    return _first_safe(prompt, walk, cells)


def to_throw(now: Bearings, prompt: Prompt) -> Command | None:
    """Choose where a thrown enemy lands: in fire, or else where the next round looks best."""
    board, here = now.state.board, now.me.at
    for option in prompt.enabled("toss"):
        landings = prompt.aim(option)
        assert isinstance(landings, Landings)
        worth = cache(lambda steps: _standing(now, steps))
        if cells := landings.targets():
            best = max(
                cells, key=lambda c: (burning(board, [c]), worth(board.grid.distance(here, c)))
            )
            return prompt.answer(option, board.grid.name(best))
    return None
