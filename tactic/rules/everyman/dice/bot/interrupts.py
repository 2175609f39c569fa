"""When a bot uses an Interrupt against a blow that is already on its way."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import State, Status
from tactic.core.words import as_key
from tactic.rules.everyman.bot.appraisal import sized_up
from tactic.rules.everyman.bot.balance import Balance, with_fighters
from tactic.rules.everyman.bot.power_worth import price_of, price_of_points
from tactic.rules.everyman.definitions import rows
from tactic.rules.everyman.dice.blow_worth import worth
from tactic.rules.everyman.dice.blows import blow_between
from tactic.rules.everyman.dice.exchange import ABORTING, Defend, defence_price
from tactic.rules.everyman.powers import previews


def before_a_blow(state: State, prompt: Prompt, step: Defend) -> Command | None:
    """Return the use of a sure power that saves more, in wounds or in turns, than it costs."""
    me, rules = state.fighters[step.target], state.rules
    best, answer = 0.0, None
    for option in prompt.enabled("use"):
        power = rows.power_named(rules, as_key(option.choice))
        if power.test or power.area or not power.lasts:
            continue
        balance = Balance(state, me)
        with_it = me.gaining(Status(power.name.casefold(), amount=1, power=power.key))
        saved = _loss(state, step, balance) - _loss(with_fighters(state, with_it), step, balance)
        if (gain := saved - price_of(balance, previews.costs_of(state, me, power))) > best:
            best, answer = gain, prompt.answer(option)
    return answer


def _loss(state: State, step: Defend, balance: Balance) -> float:
    """Return what the blow costs its target, who takes it or pays for a defence, as is best."""
    real, rules = step.blow(state), state.rules
    foe, me = sized_up(rules, real.attacker), sized_up(rules, real.target)
    blow = blow_between(state, foe, me, real.weapon)
    taken, price = worth(blow, step.pool), defence_price(state, real.target)
    if price is None:
        return taken
    if price[1] == ABORTING:
        cost = price_of_points(balance, balance.me, "willpower")
    else:
        cost = 0 if price[1] is None else balance.harm(balance.me)
    pools = (pool for pool in real.defences().values() if not isinstance(pool, str))
    return min([taken, *(worth(blow, step.pool, pool) + cost for pool in pools)])
