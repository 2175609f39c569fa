"""How a bot makes the most of an attack with dice: one blow or several, and Willpower."""

import math

from tactic.core.engine.options import Command
from tactic.core.engine.state import Fighter, State
from tactic.rules.everyman import body, in_force
from tactic.rules.everyman.bot import chases, distance, turns
from tactic.rules.everyman.bot.appraisal import choice_of, close_blows, may, threat_of, usual_blow
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.bot.weights import Weights
from tactic.rules.everyman.dice.bot import finesse
from tactic.rules.everyman.dice.bot.volleys import (
    Volley,
    Volleys,
    close_volleys,
    heaviest_weapon,
    volleys,
)
from tactic.rules.everyman.dice.exchange import ABORTING, defence_price
from tactic.rules.everyman.dice.full_attack import FullAttack
from tactic.rules.everyman.equipment.reach import barred
from tactic.rules.everyman.turn import WILLED
from tactic.rules.everyman.weapons import Weapon, shots_left


def guard_of(state: State, fighter: Fighter, against: Fighter) -> float:
    """Return the levels that a fighter would give up to defend; infinite if they cannot."""
    price = defence_price(state, fighter)
    if price is None or price[1] == ABORTING:
        return math.inf
    if price[1] is None:
        return 0
    blows = None if fighter.held else close_blows(state, fighter, against)
    return blows[0][0] if blows else usual_blow(state, fighter, against)


def boldness_against(state: State, target: Fighter, weights: Weights) -> float:
    """Return what twice as many blows at this target gain beyond their odds."""
    return weights.splitting + (weights.overkill if body.trait(state.rules, target, "rage") else 0)


def price_of_willpower(now: Outlook) -> float:
    """Return what a point of Willpower must gain on a roll; infinite if none can be spent.

    Only one can be spent in a cycle, so a full pool outlasts most fights. A hoarder minds
    every point as if it were the last.
    """
    points = now.me.pools.get("willpower")
    if not points or now.me.note(WILLED):
        return math.inf
    thrift = now.plan.thrift
    return now.weights.willpower * thrift / (points if thrift <= 1 else 1)


def _best_volley(now: Outlook, foe: Fighter, ways: Volleys, weapon: Weapon, guard: float) -> Volley:
    me, most = now.me, math.inf
    if weapon.clip:
        most = shots_left(me, weapon) // weapon.shots
    elif weapon.kind == "thrown":
        most = me.gear.count(weapon.base)
    return ways.best(guard, boldness_against(now.state, foe, now.weights), most)


def _weapon_for(now: Outlook, foe: Fighter, usual: Weapon, guard: float) -> Weapon:
    """Choose between the usual weapon and one that hits harder, for a foe who may not defend."""
    state, me = now.state, now.me
    other = heaviest_weapon(state, me, foe) if guard and me.held and usual.close else None
    if other is None or other is usual or other.reach < usual.reach:
        return usual
    if barred(state.rules, me, other, foe, state):
        return usual
    return max(usual, other, key=lambda each: volleys(state, me, foe, each).single.against(guard))


def _weighed(now: Outlook, foe: Fighter, usual: Weapon) -> tuple[Weapon, Volleys, float]:
    """Return the weapon for a foe, the ways to use it, and what a defence would cost them.

    A Full Attack is chosen and then named blow by blow, and both must reckon alike.
    """
    guard = guard_of(now.state, foe, now.me) * now.weights.pressure
    weapon = _weapon_for(now, foe, usual, guard)
    return weapon, volleys(now.state, now.me, foe, weapon), guard


def flourish(now: Outlook, foe: Fighter, weapon: Weapon, stays: bool) -> Command | None:
    state, prompt, me = now.state, now.prompt, now.me
    weapon, ways, guard = _weighed(now, foe, weapon)
    is_shot_too_dear = not weapon.close and _saved_from_a_charge(now) > ways.single.against(guard)
    if is_shot_too_dear and (end := prompt.first("end")):
        return end
    if command := finesse.instead_of(state, prompt, me, foe, weapon, ways.single.against(guard)):
        return command
    volley = _best_volley(now, foe, ways, weapon, guard) if stays else ways.single
    if volley.blows > 1 and not _is_worth_standing(now, foe, weapon, ways, volley, guard):
        volley = ways.single
    if _saved_by_holding_back(now, foe) > volley.against(guard) and (end := prompt.first("end")):
        return end
    if (price := price_of_willpower(now)) < math.inf:
        gain = ways.willed(volley).against(guard) - volley.against(guard)
        if gain > price and (command := prompt.first("willpower")):
            return command
    return (prompt.first("full") if volley.blows > 1 else None) or _attack(now, weapon, foe)


def _saved_by_holding_back(now: Outlook, foe: Fighter) -> float:
    """Weigh keeping the cycle's last attack for a defence, which nothing else could pay for.

    Only the target counts. Any other enemy may as well go for somebody else.
    """
    state, me = now.state, now.me
    if defence_price(state, me) is not None:
        return 0
    # A target who has no defence paid for must give up one of their turns, or take the blow.
    turns = len(state.schedule.still_to_act(foe.name)) - (guard_of(state, foe, me) > 0)
    theirs = threat_of(state, foe)
    is_near = turns > 0 and not theirs.ranged and now.yards_to(foe) <= theirs.threat
    return now.weights.holding_back * turns * _saved_in_a_turn(state, me, foe) if is_near else 0


def _saved_from_a_charge(now: Outlook) -> float:
    """Weigh keeping the cycle's last shot for a defence against an enemy about to arrive."""
    state, me, foe = now.state, now.me, now.enemies[0]
    theirs, turns = threat_of(state, foe), len(state.schedule.still_to_act(foe.name))
    if theirs.ranged or not turns or defence_price(state, me) is not None:
        return 0
    blows = turns - chases.runs_over(now.yards_to(foe) - theirs.threat, chases.stride(state, foe))
    return now.weights.holding_fire * blows * _saved_in_a_turn(state, me, foe) if blows > 0 else 0


def _saved_in_a_turn(state: State, me: Fighter, foe: Fighter) -> float:
    """Return what a defence would save against one turn of the foe's blows."""
    ways = None if body.unable(state, foe) else close_volleys(state, foe, me)
    return ways.saved_by_a_defence if ways else 0


def _attack(now: Outlook, weapon: Weapon, foe: Fighter) -> Command | None:
    """Return the command for an attack that the bot has found to be possible.

    The prompt need not list every weapon, unless something may depend on the moment.
    """
    prompt = now.prompt
    if now.state.bans or in_force.on(now.state.rules, now.me).changing:
        return prompt.first("attack", choice_of(weapon), foe.name)
    return Command(prompt.who, "attack", choice_of(weapon), foe.name, prompt.id)


def _is_worth_standing(
    now: Outlook, foe: Fighter, weapon: Weapon, ways: Volleys, volley: Volley, guard: float
) -> bool:
    """Say whether a Full Attack is better than one blow and a step out of the foe's reach.

    A gun loses nothing by the step, since it can shoot again from there.
    """
    boldness = boldness_against(now.state, foe, now.weights)
    several, one = (each.against(guard, boldness) for each in (volley, ways.single))
    is_far_better = weapon.close and several > now.weights.standing * one
    return (is_far_better or not distance.can_slip_away(now)) and may(now.state, now.me, "full")


def next_blow(now: Outlook, step: FullAttack) -> Command | None:
    """Name the next blow of a Full Attack, or make them."""
    state, me = now.state, now.me
    enemies = now.enemies
    if step.blows:
        enemies = [each for each in state.enemies_of(me) if each.name == step.blows[0][0]]
    found = turns.best_target(now, enemies) or turns.best_target(now, state.enemies_of(me))
    if not found or body.unable(state, me):
        return None
    _, weapon, foe = found
    weapon, ways, guard = _weighed(now, foe, weapon)
    wants_more = len(step.blows) < _best_volley(now, foe, ways, weapon, guard).blows
    return _attack(now, weapon, foe) if wants_more and not step.too_many(state, weapon) else None
