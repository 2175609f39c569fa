"""How many extra turns a bot buys, and in what form it starts them."""

import math

from tactic.core.board.sight import in_sight
from tactic.core.engine.options import Command, Option
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.rules.common import health
from tactic.rules.common.travel import towards
from tactic.rules.everyman import body
from tactic.rules.everyman.bot import chases, forms, power_use
from tactic.rules.everyman.bot.appraisal import arsenal, can_buy_turns, close_blows, may, threat_of
from tactic.rules.everyman.bot.judgement import DROPPING_A_FOE
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.rounds import RAGE, way_to_buy

# The extra turns that a bot expects of a stranger who may have any.
_GUESSED_TURNS = 3


def declare(now: Outlook) -> Command | None:
    state, prompt, me, seen = now.state, now.prompt, now.me, now.enemies[0]
    rules, yards = state.rules, now.yards_to(seen)
    foe = forms.in_toughest_form(rules, seen)
    # A stun is shaken off with Rage, which is then no use for anything else.
    stunned = bool(me.conditions) and body.can_shake_off_stun(state, me)
    if body.can_shift(rules, me) and not stunned:
        form = forms.to_set_out_in(now, foe, yards)
        if (
            form
            and not has_time_to_shift(now)
            and (shift := prompt.first("begin", f"{form} by rage"))
        ):
            return shift
    if yards <= 1 and me.sheet.knows and (first := power_use.before_the_cycle(now)):
        return first
    options, most = _turns_on_offer(state, prompt, me, stunned)
    wanted = _useful_turns(now, foe, most) if most and _brings_blows(now, seen, most) else 0
    return prompt.answer(options[wanted]) if options else None


def has_time_to_shift(now: Outlook) -> bool:
    """Say whether a turn can be spent on a shift, with no enemy able to attack in this cycle."""
    state, me = now.state, now.me
    if now.approach == "rush" or now.is_under_fire() or state.scene.goals:
        return False
    if now.has_friends():
        # The others would go on, and fight alone.
        return False
    for foe in now.enemies:
        runs = _GUESSED_TURNS * can_buy_turns(state.rules, foe) + 1
        if now.yards_to(foe) <= threat_of(state, foe).threat + runs * chases.stride(state, foe):
            return False
    return may(state, me, "shift")


def declare_for_a_run(state: State, prompt: Prompt, me: Fighter, steps: float) -> Command | None:
    """Take the fastest form and the extra turns that cover so many steps the soonest."""
    stride = max(chases.stride(state, me), 1)
    if steps > 2 * stride and body.can_shift(state.rules, me) and not body.burden(state, me):
        shapes = forms.shapes(state, me, me)
        form = max(shapes, key=lambda form: shapes[form].stride)
        is_faster = shapes[form].stride > shapes[me.form].stride
        if is_faster and (shift := prompt.first("begin", f"{form} by rage")):
            return shift
    options, most = _turns_on_offer(state, prompt, me, stunned=False)
    return prompt.answer(options[int(min(most, max(steps - 1, 0) / stride))]) if options else None


def _turns_on_offer(
    state: State, prompt: Prompt, me: Fighter, stunned: bool
) -> tuple[list[Option], int]:
    """Return the options that buy extra turns, and the most turns that the fighter can afford."""
    rules, buy = state.rules, way_to_buy(state, me)
    options = prompt.enabled(buy.verb)
    most = len(options) - 1
    if buy is RAGE:
        most = min(most, RAGE.comfortable(rules, me), max(me.pools["rage"] - stunned, 0))
    return options, most


def _brings_blows(now: Outlook, foe: Fighter, most: int) -> bool:
    """Say whether enough of so many extra turns would be blows, and not runs, for either fighter.

    Whoever is reached with no extra turns, by somebody who has them, seldom lives.
    """
    if now.state.board.grid.distance(now.me.at, foe.at) <= 1:
        return True
    if (runs := _runs_before_blows(now, foe, most)) > most:
        return False
    # Under fire, or with friends who will be fighting already, it costs more to come late.
    is_pressed = now.is_under_fire() or now.has_friends()
    price = now.weights.running * now.plan.thrift * (0.5 if is_pressed else 1)
    return now.approach == "rush" or most + 1 - runs > price * runs


def _runs_before_blows(now: Outlook, foe: Fighter, most: int) -> float:
    """Count the turns of running before either fighter can strike the other."""
    state, me = now.state, now.me
    mine, theirs = arsenal(state, me), arsenal(state, foe)
    yards: float = state.board.grid.distance(me.at, foe.at)
    if not in_sight(state.board, me.at, foe.at):
        yards = towards(state, me, now.enemies, leaping=True).left
    our_way = yards - max(mine.threat, mine.range // 2 + mine.steps)
    their_way = yards - theirs.threat
    if our_way <= 0:
        return 0
    may_charge = not theirs.ranged and can_buy_turns(state.rules, foe)
    if now.is_under_fire():
        # Nobody can wait under fire, so those of the enemy who have no gun will come part way.
        coming = (each for each in now.enemies if not threat_of(state, each).ranged)
        our_way = max(our_way - max((chases.stride(state, each) for each in coming), default=0), 1)
    elif may_charge and not (mine.ranged or now.has_friends() or _can_gamble(now, most)):
        # Turns are bought unseen, and whoever has bought none can then run from them.
        our_way += chases.head_start(state, foe, me)
        their_way += chases.head_start(state, me, foe)
    waits = now.approach in ("wait", "keep away")
    return min(
        math.inf if waits else chases.runs_over(our_way, chases.stride(state, me)),
        chases.runs_over(their_way, chases.stride(state, foe)) if may_charge else math.inf,
    )


def _can_gamble(now: Outlook, turns: int) -> bool:
    """Say whether the fighter's pool would still be nearly full if so many turns were wasted."""
    rules, me, buy = now.state.rules, now.me, way_to_buy(now.state, now.me)
    left = me.pools[buy.pool] - buy.price(rules, turns)
    return left >= (1 - now.weights.gamble) * body.trait(rules, me, buy.pool)


def _useful_turns(now: Outlook, foe: Fighter, most: int) -> int:
    """Return how many of the turns are worth having: enough to win with bad luck."""
    state, me = now.state, now.me
    if me.conditions and body.unable(state, me) and not body.can_shake_off_stun(state, me):
        return 0
    if now.plan.thrift > 1 and not me.wounds:
        most = math.ceil(most / now.plan.thrift)
    blows = close_blows(state, me, foe)
    if len(now.enemies) > 1 or arsenal(state, me).ranged or not blows or now.yards_to(foe) > 1:
        return most
    life = health.left(foe) + DROPPING_A_FOE
    return min(most, math.ceil(2 * life / max(blows[0][0], 0.1)))
