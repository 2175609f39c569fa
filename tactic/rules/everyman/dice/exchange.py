"""The exchange, in reading order: the strike, the choice of defence, the rolls, damage, soak."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from tactic.core.engine.options import Command, Forecast, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.core.words import percent
from tactic.rules.common import pools, sheets
from tactic.rules.common.harm import Harm
from tactic.rules.everyman import body, disguise, health_track, in_force, paying, triggers
from tactic.rules.everyman.dice import maneuver_rolls
from tactic.rules.everyman.dice.blows import FACED, KEPT_DICE, Blow, blow_between, kept_dice
from tactic.rules.everyman.dice.frenzy import ask_the_falling
from tactic.rules.everyman.dice.hooks import dice_hooks, levels_through
from tactic.rules.everyman.dice.ignoring_pain import Ignore
from tactic.rules.everyman.dice.odds import forecast, net_successes
from tactic.rules.everyman.dice.soaking import damage_pool, soak_against
from tactic.rules.everyman.dice.willpower import Willpower
from tactic.rules.everyman.equipment import arms, holding
from tactic.rules.everyman.powers.using import Use
from tactic.rules.everyman.shifting import Shift
from tactic.rules.everyman.turn import KEPT_HALF, ON_STUN, OWES_ATTACK, RUN_UP, Turn, amend_turn
from tactic.rules.everyman.weapons import means_of

# In place of a round's number: the turn that is in progress, and a price in Willpower.
_THIS_TURN, ABORTING = -1, -2


@record
class Strike(Step):
    """One attack that has been paid for. A `spare` one needs its target up and its weapon whole."""

    NAME = "strike"

    attacker: str
    target: str
    weapon: str
    share: int | None = None
    spare: bool = False

    def secret_of(self) -> str:
        return self.attacker if self.spare else ""

    def blow(self, state: State) -> Blow:
        attacker = state.fighters[self.attacker]
        weapon = means_of(state, attacker, self.weapon)
        return blow_between(state, attacker, state.fighters[self.target], weapon, self.share)

    def run(self, tx: Transaction) -> None:
        if self.spare and tx[self.target].note(health_track.FALLING):
            tx.push(self)
            ask_the_falling(tx)
            return
        blow = self.blow(tx.state)
        lost = blow.target.out or arms.unusable(tx.state, blow.attacker, blow.weapon)
        if blow.attacker.out or (self.spare and lost):
            return
        unseen = blow.attacker.hidden and not blow.target.out
        attacker, target = tx.reveal(tx[self.attacker]), tx.reveal(tx[self.target])
        holding.free_limb(tx, attacker, blow.weapon.limb, but=target.name)
        text = f"{attacker.name} attacks {target.name} with {blow.weapon.name}."
        tx.tell("attack", attacker, text, target=target.name, weapon=blow.weapon.name)
        disguise.drop_for_weapon(tx, attacker, blow.weapon.base)
        if unseen and tx.rules.flag("ambush.on"):
            maneuver_rolls.ambush(tx, attacker, target)
        in_turn = False
        for step in tx.stack:
            if isinstance(step, Turn):
                in_turn = step.who == self.target and not step.attack_spent
        # The pool is filled in as the step is refreshed, before anybody is asked.
        tx.push(Defend(self.attacker, self.target, self.weapon, self.share, in_turn=in_turn))


@record
class Defend(Strike):
    """The target chooses before the attack is rolled, seeing the `pool` that is picked up.

    `in_turn` says that it interrupts the target's turn while they still have its attack half.
    """

    NAME = "defend"

    pool: pools.Pool | None = None
    in_turn: bool = False

    def refreshed(self, state: State) -> Step:
        seen = self.blow(state).attack().as_seen()
        return self if seen is self.pool or seen == self.pool else replace(self, pool=seen)

    def waiting(self, state: State) -> Sequence[str]:
        return () if state.fighters[self.attacker].out else (self.target,)

    def question(self, state: State, fighter: Fighter) -> Question:
        blow = self.blow(state)
        far = "" if blow.weapon.close else f" from {blow.yards} yards"
        text = f"{self.attacker} attacks {self.target} with {blow.weapon.name}{far}."
        if body.can_shake_off_stun(state, fighter):
            return Question("reaction", text, "take", **ON_STUN)
        if (price := defence_price(state, fighter)) is None:
            return Question("reaction", text, "take", topic="defend")
        hits = {}
        for verb in dice_hooks(state).defences:
            with suppress(Refused):
                hits[verb] = self.chance_to_hit(blow, blow.defence(verb))
        # A standing order does not spend Willpower.
        best = (min(hits, key=hits.__getitem__), "") if hits and price[1] != ABORTING else None
        return Question(
            "reaction", text, "take", topic="defend", always=best, costless=price[1] is None
        )

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return _answers(dice_hooks(state).defences)

    def chance_to_hit(self, blow: Blow, defence: pools.Pool | None) -> float:
        attack = self.pool or blow.attack()
        return (
            1
            if blow.unmissable
            else sum(net_successes(attack, defence, blow.evaded, blow.wins_ties))
        )

    def forecast(self, state: State, defence: pools.Pool | None) -> Forecast:
        blow = self.blow(state)
        return forecast(blow, defence, self.pool if sheets.is_guessed(blow.attacker) else None)


def defence_price(state: State, fighter: Fighter) -> tuple[str, int | None] | None:
    """Return what a defence costs, and the round whose attack half pays, if that is yet to come.

    Return None if the fighter has nothing left to pay with.
    """
    if state.rules.word("defence.cost") == "free" or in_force.can(
        state.rules, fighter, "free_defence"
    ):
        return "free", None
    if fighter.note(FACED):
        return "already paid for", None
    if fighter.tally(KEPT_HALF):
        return "costs only the attack that went unused", None
    if kept_dice(fighter):
        return "costs the dice that were kept for it", None
    if getattr(state.stack[-1], "in_turn", False):
        return "costs this turn's attack, and covers this cycle", _THIS_TURN
    for number in state.schedule.still_to_act(fighter.name):
        return "costs the next attack, and covers this cycle", number
    price = state.rules.number("defence.abort")
    if price and not paying.lacking(state, fighter, "willpower", price):
        return f"costs {price} Willpower, and covers this cycle", ABORTING
    return ("waived", None) if state.waiving else None


def against_defences(blow: Blow) -> dict[str, Forecast]:
    """Return the odds of a blow against each defence that its target could make and pay for.

    An enemy may have dice or Willpower to pay with, unseen, so they are taken to be able to.
    """
    state, target = blow.state, blow.target
    if body.can_shake_off_stun(state, target):
        target = target.losing("stunned")
        blow = blow_between(state, blow.attacker, target, blow.weapon, blow.share)
    if blow.unmissable or not (sheets.is_guessed(target) or defence_price(state, target)):
        return {}
    open = {verb: pool for verb, pool in blow.defences().items() if not isinstance(pool, str)}
    return {verb: forecast(blow, pool) for verb, pool in open.items()}


def _cannot_pay(fighter: Fighter) -> str:
    return f"{fighter.name} has no attack half left to pay for a defence."


@lru_cache(maxsize=2048)
def _offer(action: Action[Any], hit: float, how: str) -> tuple[Option]:
    return (action.option(note=f"{percent(hit)} hit: {how}"),)


class Defence(Action[Defend]):
    counts_as = ("defence",)

    def __init__(self, verb: str, key: str, pool: str) -> None:
        self.verb, self.key = verb, key
        self.help = f"When attacked: {pool}. One attack half pays for the whole cycle's defences."

    def options(self, state: State, fighter: Fighter, step: Defend) -> Iterable[Option]:
        blow = step.blow(state)
        pool, price = blow.defences()[self.verb], defence_price(state, fighter)
        if isinstance(pool, str) or price is None:
            return (self.option(pool if isinstance(pool, str) else _cannot_pay(fighter)),)
        return _offer(self, step.chance_to_hit(blow, pool), f"{pool.summary}; {price[0]}")

    def forecast(self, state: State, fighter: Fighter, step: Defend) -> Forecast:
        return step.forecast(state, step.blow(state).defence(self.verb))

    def perform(self, tx: Transaction, fighter: Fighter, step: Defend, command: Command) -> None:
        blow, cycle = step.blow(tx.state), tx.state.schedule.cycle
        pool = blow.defence(self.verb)
        _, round = defence_price(tx.state, fighter) or ("", None)
        if round == _THIS_TURN:
            amend_turn(tx, fighter.name, "attack", "defended")
        elif round == ABORTING:
            fighter = paying.paid(
                tx.state, fighter, {"willpower": tx.rules.number("defence.abort")}
            )
        elif round is not None:
            fighter = fighter.noting(Status(OWES_ATTACK, cycle, about=str(round), amount=1))
        if kept_dice(fighter):
            fighter = fighter.forgetting(KEPT_DICE)
        else:
            fighter = fighter.noting(Status(FACED, cycle, pool.dice, step.attacker))
        tx.put(fighter.forgetting(RUN_UP))
        tx.tell("defence", fighter, f"{fighter.name} tries to {self.verb}.", defence=self.verb)
        tx.swap()
        resolve(tx, blow, pool)


class Take(Action[Defend]):
    verb, key, label = "take", "t", "Take it"
    help = "When attacked: make no defence. Soak still applies."

    def options(self, state: State, fighter: Fighter, step: Defend) -> Iterable[Option]:
        # The attacker's pool is there to see, so this is exact even against a stranger.
        hit = step.chance_to_hit(step.blow(state), None)
        return _offer(self, hit, "no defence, and no attack lost")

    def forecast(self, state: State, fighter: Fighter, step: Defend) -> Forecast:
        return step.forecast(state, None)

    def perform(self, tx: Transaction, fighter: Fighter, step: Defend, command: Command) -> None:
        if defence_price(tx.state, fighter) is None and not body.unable(tx.state, fighter):
            tx.tell("note", fighter, _cannot_pay(fighter))
        tx.swap()
        resolve(tx, step.blow(tx.state), None)


DEFENCES = {
    "dodge": Defence("dodge", "d", "get out of the way"),
    "block": Defence("block", "b", "ward off a close blow with Dexterity + Brawl"),
    "parry": Defence("parry", "p", "turn a close blow with Dexterity + Melee"),
}
TAKE = Take()
_ASIDES = (Willpower(), Ignore(), Shift(), Use())


@cache
def _answers(defences: tuple[str, ...]) -> tuple[Action[Any], ...]:
    return (*(DEFENCES[name] for name in defences), TAKE, *_ASIDES)


def resolve(tx: Transaction, blow: Blow, defence: pools.Pool | None) -> None:
    """Roll an attack and any defence, and apply the result.

    A roll that cannot matter is not made.
    """
    attacker, target = blow.attacker, blow.target
    roll = pools.Roll(1) if blow.unmissable else pools.roll(tx, attacker, blow.attack())
    net = roll.successes - (0 if blow.unmissable else blow.evaded)
    if net > 0 and defence:
        net -= pools.roll(tx, target, defence).successes
        net = net or blow.wins_ties
    if net < 1:
        tx.tell("miss", attacker, f"{attacker.name} misses {target.name}.", target=target.name)
    else:
        harm = blow.harm(net)
        levels = inflict(tx, attacker.name, target.name, harm) if blow.wounds else 0
        maneuver_rolls.take_effect(tx, attacker, target.name, blow.weapon, levels)
        if blow.weapon.effect == "disarm":
            maneuver_rolls.disarm(tx, blow, net)
        if blow.weapon.effect in ("hold", "lockjaw", "clinch"):
            holding.note_means(tx, target.name, blow.weapon)
        if blow.gas:
            _choke(tx, blow, net)
        triggers.announce_hit(tx, attacker, target, harm.facts, levels)
    triggers.announce_attack(tx, attacker, target, blow.weapon.facts)
    if roll.botches and tx.rules.flag(f"weapons.{blow.weapon.base}.kicks_back"):
        tx.tell("note", attacker, f"The {blow.weapon.base_name} kicks back into {attacker.name}.")
        inflict(tx, attacker.name, attacker.name, blow.harm(0))
    arms.expend(tx, tx[attacker.name], blow.weapon)


def _choke(tx: Transaction, blow: Blow, cycles: int) -> None:
    """Make the target of a blow choke for so many cycles.

    The present cycle counts only if the target has a turn left in it.
    """
    target, now = tx[blow.target.name], tx.state.schedule
    if not blow.wounds:
        tx.tell("note", target, f"{target.name} shrugs off the {blow.weapon.name}.")
    elif not target.out:
        until = now.cycle + cycles - bool(now.still_to_act(target.name))
        tx.put(target.gaining(Status("choking", until, blow.gas)))
        tx.tell("condition", target, f"{target.name} is choking to the end of cycle {until}.")


def inflict(tx: Transaction, roller: str, name: str, harm: Harm, *, of_action: bool = True) -> int:
    """Roll damage and soak, mark the wounds, and return how many there were."""
    state, by = tx.state, "" if roller == name else roller
    target = in_force.situated(state, tx[name], tx[by] if by else None)
    if body.is_spared(tx.rules, target, harm.facts):
        tx.tell("damage", target, f"{name} is unharmed.", levels=0, damage_type=harm.facts.type)
        return 0
    soak = soak_against(state, target, harm)
    pool = damage_pool(tx.rules, tx[roller], harm)
    damage = pools.roll(tx, tx[roller], pool, of_action=of_action).successes
    soaks, soaked = soak.pools, 0
    if damage and soak.guard and not pools.roll(tx, target, soak.guard).successes:
        soaks = soak.unguarded
    for against in soaks:
        if soaked < damage:
            soaked += pools.roll(tx, target, against, of_action=of_action).successes
    levels = levels_through(damage - soaked, soak.wounds)
    if not levels:
        tx.tell("damage", target, f"{name} is unharmed.", levels=0, damage_type=soak.type)
        return 0
    target = health_track.wound(tx, tx[name], levels, soak.facts, by)
    stunning = dice_hooks(state).stunning_blow(state, target)
    if stunning is not None and levels >= stunning and not target.out:
        until = state.schedule.cycle + tx.rules.number("stun.cycles")
        tx.put(target.gaining(Status("stunned", until)))
        tx.tell("condition", target, f"{name} is stunned to the end of cycle {until}.")
    return levels
