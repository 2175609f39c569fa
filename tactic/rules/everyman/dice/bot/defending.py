"""Whether a bot defends against a blow with dice, and how."""

from tactic.core.engine.options import Command
from tactic.core.engine.state import Fighter
from tactic.core.record import record
from tactic.rules.common.pools import Pool
from tactic.rules.everyman import body
from tactic.rules.everyman.bot import forms
from tactic.rules.everyman.bot.appraisal import AN_ATTACK, arsenal, may, sized_up, threat_of
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.dice.blow_worth import worth
from tactic.rules.everyman.dice.blows import Blow, attack_dice, blow_between
from tactic.rules.everyman.dice.bot import interrupts
from tactic.rules.everyman.dice.bot.attacking import guard_of, price_of_willpower
from tactic.rules.everyman.dice.bot.volleys import close_volleys, with_willpower
from tactic.rules.everyman.dice.exchange import ABORTING, Defend, defence_price

# In health levels: the least that is worth rolling a defence for.
_A_TRIFLE = 0.02
# The share of another enemy's turns that are expected to fall on the same target.
_OTHERS = 0.5


@record
class _Defence:
    """The best defence against a blow, the levels that it saves, and what Willpower would add."""

    verb: str
    saves: float
    willed: float


def choose(now: Outlook, step: Defend) -> Command | None:
    state, prompt, me = now.state, now.prompt, now.me
    if me.conditions and me.has("stunned"):
        return prompt.first("ignore", "stun") if me.pools.get("rage", 0) else None
    blow = step.blow(state)
    if me.sheet.knows and (command := interrupts.before_a_blow(state, prompt, step)):
        return command
    if me.pools.get("rage") and body.can_shift(state.rules, me):
        form = forms.to_fight_in(now, blow.attacker)
        if form and blow.weapon.close and (shift := prompt.first("shift", f"{form} by rage")):
            return shift
    take = Command(prompt.who, "take", prompt=prompt.id)
    if state.bans and not prompt.first("take"):
        take = prompt.always or take
    price = defence_price(state, me)
    if price is None or not (best := _best_defence(now, step, blow)):
        return take
    cost, saves = _A_TRIFLE, best.saves
    if price[1] is not None:
        saves = now.weights.caution * _saved_in_the_cycle(now, step, blow, saves)
        aborts = price[1] == ABORTING
        cost += (
            now.weights.willpower * now.plan.thrift if aborts else _own_attack(now, blow.attacker)
        )
    if saves <= cost:
        return take
    spares_a_point = price[1] != ABORTING and best.willed > price_of_willpower(now)
    # The pools say which defences are open, so the options' odds need not be put into words.
    defence = Command(prompt.who, best.verb, prompt=prompt.id)
    return (prompt.first("willpower") if spares_a_point else None) or defence


def _best_defence(now: Outlook, step: Defend, blow: Blow) -> _Defence | None:
    state, me, attack = now.state, now.me, step.pool
    pools = [(verb, pool) for verb, pool in blow.defences().items() if not isinstance(pool, str)]
    if state.bans:
        pools = [(verb, pool) for verb, pool in pools if may(state, me, verb)]
    if not (pools and attack):
        return None
    foe, mine = sized_up(state.rules, blow.attacker), sized_up(state.rules, me)
    known = mine.cache.results
    key = foe.cache.number, blow.weapon, attack.odds, *[(verb, pool.odds) for verb, pool in pools]
    best: _Defence | None = known.get(key)
    return best or known.keep(
        key, _weigh(blow_between(state, foe, mine, blow.weapon), attack, pools)
    )


def _weigh(blow: Blow, attack: Pool, pools: list[tuple[str, Pool]]) -> _Defence:
    harms = [worth(blow, attack, pool) for _, pool in pools]
    harm = min(harms)
    verb, pool = pools[harms.index(harm)]
    willed = worth(blow, attack, with_willpower(blow.state, pool))
    return _Defence(verb, worth(blow, attack) - harm, harm - willed)


def _saved_in_the_cycle(now: Outlook, step: Defend, blow: Blow, saves: float) -> float:
    """Add to what a defence saves now all that it would save later, once it is paid for."""
    state, me, attacker = now.state, now.me, blow.attacker
    if step.share:
        blows = attack_dice(state, sized_up(state.rules, attacker), blow.weapon).dice / step.share
        saves *= max(blows / 2 if step.spare else blows, 1 if step.spare else 2)
    later = 0.0
    for foe in now.enemies:
        if not (turns := len(state.schedule.still_to_act(foe.name))):
            continue
        is_attacker = foe.name == attacker.name
        theirs = threat_of(state, foe)
        each = saves if is_attacker else 0
        is_near = not theirs.ranged and now.yards_to(foe) <= theirs.threat
        if is_near and (ways := close_volleys(state, foe, me)):
            each = max(each, ways.saved_by_a_defence)
        later += turns * each * (1 if is_attacker else _OTHERS)
    return saves + now.weights.again * later


def _own_attack(now: Outlook, attacker: Fighter) -> float:
    """Estimate the worth of the attack that a bot gives up by paying for a defence."""
    state, me = now.state, now.me
    mine = arsenal(state, me)
    if mine.ranged:
        return AN_ATTACK
    foe = attacker if now.yards_to(attacker) <= mine.threat or not now.enemies else now.enemies[0]
    yards = now.yards_to(foe)
    if yards > mine.threat or not (ways := close_volleys(state, me, foe)):
        return 0
    guard = guard_of(state, foe, me)
    return (ways.best(guard) if yards <= mine.reach else ways.single).against(guard)
