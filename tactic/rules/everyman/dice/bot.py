"""What a bot decides only with dice: whether to defend, split its pool, or spend Willpower."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.record import replace
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.pools import WILLPOWER, Pool
from tactic.rules.common.tactics import Luck, quarry_among
from tactic.rules.common.ways import nearness
from tactic.rules.everyman import in_force
from tactic.rules.everyman.bot import footwork, turns
from tactic.rules.everyman.bot.appraisal import (
    AN_ATTACK,
    arsenal,
    choice_of,
    close_blows,
    face_to_face,
    sized_up,
)
from tactic.rules.everyman.bot.errands import EverymanTactics
from tactic.rules.everyman.dice import finesse, interrupts
from tactic.rules.everyman.dice.attacks import shares
from tactic.rules.everyman.dice.blow_worth import DiceJudge, worth, worth_if_resisted
from tactic.rules.everyman.dice.blows import Blow, attack_dice, blow_between
from tactic.rules.everyman.dice.exchange import ABORTING, Defend, defence_price
from tactic.rules.everyman.dice.frenzy import Falling
from tactic.rules.everyman.dice.full_attack import FullAttack
from tactic.rules.everyman.weapons import Weapon

# In health levels.
A_WILLPOWER = 0.8
# Two small pools are easier to dodge than one big one, and cost the move.
SPLITTING = 1.4
# The share of an attacker's later turns that are expected to fall on the same target.
_AGAIN = 0.6


def _flourish(
    state: State, prompt: Prompt, me: Fighter, foe: Fighter, weapon: Weapon, stays: bool
) -> Command | None:
    if state.rules.flag("bots.full_repertoire") and (
        command := finesse.instead_of(state, prompt, me, foe, weapon)
    ):
        return command
    splits, gain = _extras(state, me, foe, weapon)
    if splits and stays and not in_force.can(state.rules, me, "berserk"):
        plan = FullAttack(me.name, ((foe.name, weapon.key),))
        slips = footwork.can_slip_away(state, me, turns.nearest_first(state, me)[0])
        if not (slips or plan.too_many(state, weapon)) and (full := prompt.first("full")):
            return full
    return prompt.first("willpower") if gain > A_WILLPOWER and me.pools.get("willpower") else None


def _extras(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> tuple[bool, float]:
    """Return whether two attacks would do clearly more than one, and what Willpower would add."""
    # What the place does to a close blow is in the fighters once they are face to face.
    rules = state.rules
    setting = None if weapon.close else blow_between(state, me, foe, weapon).setting()
    me, foe = face_to_face(state, me, foe)
    known, key = me.cache.results, (_extras, weapon, foe.cache.number, setting)
    found: tuple[bool, float] | None = known.get(key)
    if found is None:
        blow = blow_between(state, me, foe, weapon)
        attack = attack_dice(state, me, weapon, blow.setting() if setting is None else setting)
        weigh = worth_if_resisted if weapon.close else worth
        once, more = weigh(blow, attack), rules.number("willpower.successes")
        twice = sum(weigh(blow, replace(attack, dice=dice)) for dice in shares(attack.dice, 2))
        willed = weigh(blow, replace(attack, automatic=(*attack.automatic, (WILLPOWER, more))))
        found = known.keep(key, (twice > SPLITTING * once and not weapon.effect, willed - once))
    return found


def _defend(state: State, prompt: Prompt, step: Defend) -> Command | None:
    blow = step.blow(state)
    me, rules = blow.target, state.rules
    if me.has("stunned"):
        return prompt.first("ignore", "stun") if me.pools.get("rage", 0) > 1 else None
    if me.sheet.knows and (command := interrupts.before_a_blow(state, prompt, step)):
        return command
    pools = [(verb, pool) for verb, pool in blow.defences().items() if not isinstance(pool, str)]
    if not (pools and step.pool) or (price := defence_price(state, me)) is None:
        return Command(prompt.who, "take", prompt=prompt.id)
    foe, mine = sized_up(rules, blow.attacker), sized_up(rules, me)
    known = mine.cache.results
    key = foe.cache.number, blow.weapon, step.pool.odds, *[pool.odds for _, pool in pools]
    if (best := known.get(key)) is None:
        best = known.keep(
            key, _best_defence(blow_between(state, foe, mine, blow.weapon), step.pool, pools)
        )
    saved, place = best
    cost = 0.05
    if price[1] == ABORTING:
        cost += A_WILLPOWER
    elif price[1] is not None:
        saved *= 1 + _AGAIN * len(state.schedule.still_to_act(blow.attacker.name))
        cost += _own_attack(state, me, blow.attacker)
    # The pools say which defences are open, so the options' odds need not be put into words.
    return Command(prompt.who, pools[place][0] if saved > cost else "take", prompt=prompt.id)


def _best_defence(blow: Blow, attack: Pool, pools: list[tuple[str, Pool]]) -> tuple[float, int]:
    harms = [worth(blow, attack, pool) for _, pool in pools]
    return worth(blow, attack) - min(harms), harms.index(min(harms))


def _own_attack(state: State, me: Fighter, attacker: Fighter) -> float:
    """Estimate the worth of the attack that a bot gives up by paying for a defence."""
    mine, distance = arsenal(state, me), nearness(state.board)
    if mine.ranged:
        return AN_ATTACK
    near = [foe for foe in state.enemies_of(me) if distance(me.at, foe.at) <= mine.threat]
    blows = close_blows(state, me, attacker if attacker in near else near[0]) if near else ()
    return blows[0][0] if blows else 0


class DiceTactics(DiceJudge, EverymanTactics):
    def choose(self, view: View, prompt: Prompt, luck: Luck, plan: BattlePlan) -> Command | None:
        state, step = view.known, view.known.stack[-1]
        if type(step) is Defend:
            return _defend(state, prompt, step)
        if type(step) is Falling:
            return prompt.first("remain")
        if type(step) is FullAttack:
            me = state.fighters[prompt.who]
            enemies = turns.nearest_first(state, me)
            found = turns.best_target(state, me, quarry_among(state, me, enemies))
            if not found and state.scene.goals:
                found = turns.best_target(state, me, enemies)
            if found and len(step.blows) < 2:
                return prompt.first("attack", choice_of(found[1]), found[2].name)
            keeps = step.blows and state.rules.flag("bots.full_repertoire")
            return finesse.keep_dice(state, prompt, step) if keeps else None
        return turns.choose(view, prompt, _flourish)


TACTICS = DiceTactics()
