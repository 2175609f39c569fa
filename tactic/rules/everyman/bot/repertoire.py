"""When a bot raises an Attribute, feeds or steps sideways."""

import math

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.rules.common import health
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.everyman import body
from tactic.rules.everyman.bot import forms
from tactic.rules.everyman.bot.appraisal import arsenal, sized_up, threat_of
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.tabletop import blood, sidestepping


def before_striking(now: Outlook) -> Command | None:
    state, prompt, me = now.state, now.prompt, now.me
    if me.wounds and (command := _escape(state, prompt, me)):
        return command
    return _raise(now) or _feed(state, prompt, me) if "blood" in me.pools else None


def _escape(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    """Leave, when all but dead of wounds that will not heal and the others can fight on."""
    is_done_for = health.left(me) <= 1 and me.wounds and not health.healable(me)
    friends = is_done_for and state.friends_of(me)
    if friends and (command := prompt.first("sidestep")):
        return command if sidestepping.chance_at_once(state, me) > 0.15 else None
    return None


def come_back(prompt: Prompt, me: Fighter) -> Command | None:
    return prompt.first("sidestep") if health.left(me) > 2 else None


def _feed(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    room = body.trait(state.rules, me, "blood") - me.pools.get("blood", 0)
    has_prey = any(other.conditions or other.out for other in state.others_seen_by(me))
    is_hungry = has_prey and room >= state.rules.number("blood.feeding")
    for option in prompt.enabled("feed") if is_hungry else ():
        for prey in filter(None, map(state.occupant, prompt.aim(option).targets())):
            # Draining the fallen wins nothing but the blood, and a vampire may have none left.
            is_worth_a_blow = not prey.out or me.pools.get("blood", 0) <= 1
            if is_worth_a_blow and blood.is_living(state.rules, prey):
                return prompt.answer(option, prey.name)
    return None


def _raise(now: Outlook) -> Command | None:
    state, me, foe = now.state, now.me, now.enemies[0]
    reserve = math.ceil(now.weights.reserve * min(now.plan.thrift, 1))
    spare = me.pools["blood"] - reserve - health.healable(me)
    dots = spare // max(state.rules.number("blood.raising"), 1)
    if dots < 1:
        return None
    mine = arsenal(state, me)
    if now.yards_to(foe) > max(mine.threat, mine.range, threat_of(state, foe).threat):
        return None
    wanted = _dots_worth_raising(state, me, foe, dots, now.weights.blood * now.plan.thrift)
    for trait in dict.fromkeys(wanted):
        # A generation may allow fewer in one cycle.
        for number in range(wanted.count(trait), 0, -1):
            if command := now.prompt.first("blood", f"{trait} {number}"):
                return command
    return None


def _dots_worth_raising(
    state: State, me: Fighter, foe: Fighter, most: int, price: float
) -> list[str]:
    """List the Attributes to raise, once for each dot, with the greatest gain in might first."""
    rules = state.rules
    me, foe = _unhurt(rules, me), forms.at_toughest(rules, foe)
    known, key = me.cache.results, (_dots_worth_raising, foe.cache.number, most, price)
    found: list[str] | None = known.get(key)
    if found is None:
        found = []
        while len(found) < most:
            raised = {t: sized_up(rules, blood.raised(me, t, 1)) for t in blood.raisable(rules, me)}
            mights = {trait: forms.might_of(state, each, foe) for trait, each in raised.items()}
            best = max(mights, key=mights.__getitem__, default="")
            if not best or mights[best] <= forms.might_of(state, me, foe) + price:
                break
            me = raised[best]
            found.append(best)
        known.keep(key, found)
    return found


@per_fighter
def _unhurt(rules: Rules, fighter: Fighter) -> Fighter:
    return sized_up(rules, replace(fighter, wounds={}))
