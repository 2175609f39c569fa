"""Deciding whether a bot uses a power, and on whom: when its worth beats its price."""

from collections.abc import Iterator

from tactic.core.board.sight import in_sight
from tactic.core.engine.options import Command, Option
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key
from tactic.effects.parts import LAST, Modifier, Switch
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.everyman import body, in_force, triggers
from tactic.rules.everyman.bot import forms
from tactic.rules.everyman.bot.appraisal import arsenal, best_attack
from tactic.rules.everyman.bot.balance import Balance, with_fighters
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.bot.power_worth import (
    price_of,
    price_of_points,
    worth_of,
    worth_of_ending,
)
from tactic.rules.everyman.definitions import rows
from tactic.rules.everyman.definitions.rows import Power
from tactic.rules.everyman.powers import previews, using
from tactic.rules.everyman.tabletop import light
from tactic.rules.everyman.triggers import Cause
from tactic.rules.everyman.turn import Turn
from tactic.rules.everyman.weapons import explodes_as

# In health levels: the least gain that is worth the trouble, and a grenade, which is soon gone.
_A_TRIFLE, _A_GRENADE = 0.05, 1.0
# As shares of a blow: the move of one who is in reach already, and a turn on the road while
# nobody is fighting yet.
_AN_IDLE_MOVE, _A_QUIET_TURN = 0.1, 0.25
# Each of the nearest enemies is weighed as a target, up to so many.
_MOST_TARGETS = 4
_SPEEDS = ("steps", "leap.feet")


def before_the_cycle(now: Outlook) -> Command | None:
    """Return the use of an Interrupt that helps a fighter who is already beside an enemy."""
    return _Choice(now).best(("use",))


def in_a_turn(now: Outlook) -> Command | None:
    verbs = _verbs_to_weigh(now.state.rules, now.me)
    return _Choice(now).best(verbs) if verbs else None


@per_fighter
def _verbs_to_weigh(rules: Rules, me: Fighter) -> tuple[str, ...]:
    lobs = any(explodes_as(rules, key) for key in me.gear)
    has_one = any(power.outcomes for power in using.usable(rules, me))
    return ("cast", "use") * has_one + ("lob",) * lobs


def to_see_by(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    """Return the use of a power that would help a fighter to find an enemy in the dark."""
    if not any(map(me.has, light.CONDITIONS.values())) or in_force.is_exempt(
        state.rules, me, "darkness"
    ):
        return None
    for wanted in (("exempt", "darkness"), ("grant", "lamp")):
        for option in prompt.enabled("use"):
            power = rows.power_named(state.rules, as_key(option.choice))
            gives = {(e.kind, e.name) for e in power.effects if isinstance(e, Switch)}
            disarms = ("forbid", "attack") in gives
            if wanted in gives and not (disarms or _was_tried(me, power)):
                return prompt.answer(option)
    return None


def is_worth_taking(now: Outlook, cause: Cause) -> bool:
    state = now.state
    trigger, me = cause.fired(state.rules), state.fighters[cause.who]
    if trigger is None:
        return False
    balance = Balance(state, me, attacks_now=trigger.event == "turn_start")
    price = price_of(balance, cause.price(state)) * now.plan.thrift
    return worth_of(balance, cause, trigger.outcomes) > price


def to_be_rid_of(now: Outlook) -> Command | None:
    """Return the command that ends a condition or a power which costs more than ending it does."""
    state, prompt, me = now.state, now.prompt, now.me
    for option in (*prompt.enabled("shake"), *prompt.enabled("dismiss")):
        key = as_key(option.choice)
        status = next(c for c in me.conditions if key == (c.power or as_key(c.name)))
        way_out = rows.condition_key(state.rules, status, "shake_off")
        takes_the_attack = way_out in ("attack", "full")
        balance = Balance(state, me, attacks_now=not takes_the_attack)
        if takes_the_attack:
            price = balance.harm(me)
        elif way_out in state.rules.rows("pools"):
            price = price_of_points(balance, me, way_out)
        else:
            price = _AN_IDLE_MOVE
        is_new = status.power and me.tally(triggers.USED["cycle"], key)
        if not is_new and worth_of_ending(balance, me, status) > price:
            return prompt.answer(option)
    return None


def _is_speed(effect: object) -> bool:
    return isinstance(effect, Modifier) and effect.target in _SPEEDS


def _is_only_speed(power: Power) -> bool:
    only_lasts = not power.takes and all(outcome.verb == LAST for outcome in power.outcomes)
    return only_lasts and all(map(_is_speed, power.effects))


def _was_tried(me: Fighter, power: Power) -> bool:
    return bool(me.tally(triggers.USED["cycle"], power.key))


def _ready_to_fight(now: Outlook) -> Fighter:
    """Return the fighter in the form that they are about to take, since a power must suit that."""
    state, me, rules = now.state, now.me, now.state.rules
    if not body.can_shift(rules, me) or in_force.forbidden(rules, me, ("shift",), state):
        return me
    has_rage = me.pools.get("rage", 0) >= rules.number("shift.rage")
    form = forms.to_fight_in(now, now.enemies[0], 1 if has_rage else 3)
    return replace(me, form=form) if form else me


class _Choice:
    """One decision among the powers that a prompt offers. `foe` is the nearest enemy."""

    def __init__(self, now: Outlook) -> None:
        self.now, self.state, self.prompt = now, now.state, now.prompt
        self.me, self.foe, step = now.me, now.enemies[0], now.state.stack[-1]
        self.turn = step if isinstance(step, Turn) and step.who == now.me.name else None
        self._balances: dict[bool, Balance] = {}

    def best(self, verbs: tuple[str, ...]) -> Command | None:
        rules, best, answer = self.state.rules, 0.0, None
        for option in (option for verb in verbs for option in self.prompt.enabled(verb)):
            key = as_key(option.choice)
            power = rows.power_named(rules, explodes_as(rules, key) or key)
            # Nothing else would stop the use of a power that takes no time and costs nothing.
            if not power.outcomes or (option.free and _was_tried(self.me, power)):
                continue
            for target, gain in self._gains(option, power):
                if gain > best:
                    best, answer = gain, self.prompt.answer(option, target)
        return answer

    def _gains(self, option: Option, power: Power) -> Iterator[tuple[str, float]]:
        """Yield each target, with the power's worth there less its price."""
        state, me = self.state, self.me
        if _is_only_speed(power) and not self._turns_saved(power, 1):
            return
        balance = self._balance(power.action not in ("attack", "full") and self._can_strike())
        price = price_of(balance, previews.costs_of(state, me, power)) * self.now.plan.thrift
        price += self._time(power, balance)
        price += _A_GRENADE if option.verb == "lob" else _A_TRIFLE
        friends = [o for o in state.others_seen_by(me) if o.side == me.side]
        hostile = rows.is_hostile(state.rules, power.key)
        others = balance.enemies[:_MOST_TARGETS] + ([] if hostile else friends)
        for target, caught, cell in self._aims(option, power, others):
            yield target, self._worth(balance, power, caught, cell) - price

    def _balance(self, attacks_now: bool) -> Balance:
        if attacks_now not in self._balances:
            me = _ready_to_fight(self.now)
            self._balances[attacks_now] = Balance(with_fighters(self.state, me), me, attacks_now)
        return self._balances[attacks_now]

    def _can_strike(self) -> bool:
        has_a_blow = self.turn is not None and not self.turn.attack_spent
        return has_a_blow and best_attack(self.state, self.me, self.foe) is not None

    def _time(self, power: Power, balance: Balance) -> float:
        """Price the part of the turn that a power takes, by the blow that it gives up or delays."""
        turn, blow = self.turn, balance.harm(balance.me)
        if turn is None or power.action not in previews.TIME_WORDS:
            return 0
        if best_attack(self.state, self.me, self.foe):
            return blow * {"move": _AN_IDLE_MOVE, "attack": 1, "full": 1.1}[power.action]
        if not (turn.attack_spent or turn.move_spent or turn.walked or balance.wait(balance.me)):
            return blow
        # The attack half would have run, or paid for a defence.
        share = 0.5 if power.action == "move" else 1
        return blow * share * (_A_QUIET_TURN if balance.is_quiet else 1)

    def _aims(
        self, option: Option, power: Power, others: list[Fighter]
    ) -> Iterator[tuple[str, list[Fighter], int]]:
        """Yield each target worth weighing, with whom it would affect and its cell."""
        state, me = self.state, self.me
        # A grenade is thrown at a cell, whatever house rules have made of its blast.
        takes = "cell" if option.verb == "lob" else power.takes
        if not takes:
            yield "", previews.in_area(state, me, power, me.at)[1] if power.area else [me], me.at
            return
        cells = set(self.prompt.aim(option).targets())
        for other in (me, *others):
            if other.at in cells and takes == "cell":
                caught = previews.in_area(state, me, power, other.at)[1] if power.area else [me]
                yield state.board.grid.name(other.at), caught, other.at
            elif other.at in cells and not other.gone:
                yield other.name, [other], other.at

    def _worth(self, balance: Balance, power: Power, caught: list[Fighter], cell: int) -> float:
        """Weigh a power at its usual number of successes, by the chance that it takes hold."""
        state, me, gain = self.state, self.me, 0.0
        for place, target in enumerate(caught or [me]):
            nets = previews.net_successes(state, me, power, target, caught)[0]
            if not (chance := sum(nets[1:])):
                continue
            successes = round(sum(number * share for number, share in enumerate(nets)) / chance)
            cause = Cause(me.name, f"powers.{power.key}", -1, target.name, successes, cell=cell)
            happen = [o for o in power.outcomes if (place == 0 if o.happens_once else caught)]
            gain += chance * worth_of(balance, cause, happen)
            if target.name == me.name:
                gain += (
                    chance
                    * self._turns_saved(power, successes)
                    * _A_QUIET_TURN
                    * balance.harm(balance.me)
                )
        return gain

    def _turns_saved(self, power: Power, successes: int) -> float:
        """Count the turns that a power's speed saves on the way to the enemy, up to two."""
        state, me, turn = self.state, self.me, self.turn
        yards = self.now.yards_to(self.foe)
        if not (turn and any(map(_is_speed, power.effects))) or yards <= arsenal(state, me).threat:
            return 0
        if turn.move_spent or not in_sight(state.board, me.at, self.foe.at):
            return 0

        def turns_to_strike(fighter: Fighter) -> float:
            able = arsenal(state, fighter)
            stride = max(2 * able.steps, able.threat - able.reach, 1)
            return max(yards - max(able.threat, able.range), 0) / stride

        faster = me.gaining(Status(power.name.casefold(), amount=successes, power=power.key))
        saved = turns_to_strike(me) - turns_to_strike(faster)
        return min(saved, 2)
