"""Announcing events to the triggers that wait for them.

A trigger never runs at once. It is queued as a step, so that saving, undo, real dice and
questions work for it as they do for any other procedure.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, bookkeeping
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.effects.descriptions import describe_outcomes, describe_price
from tactic.effects.parts import Definition, Limit, Outcome, Trigger
from tactic.rules.common.harm import AttackFacts
from tactic.rules.everyman import in_force, paying
from tactic.rules.everyman.definitions import rows
from tactic.rules.everyman.hooks import everyman_hooks
from tactic.rules.everyman.in_force import InForce, Scope

# No trigger fires while this many, each set off by the last, are being carried out.
DEEPEST = 4
# Notes that count the uses of a power or a trigger. Those of a turn are cleared as it ends.
USED = {
    "turn": bookkeeping("used in this turn"),
    "cycle": bookkeeping("used"),
    "fight": bookkeeping("used in this fight"),
}


@record
class Cause:
    """Why outcomes happen: `who` has used a power, or their trigger has fired.

    `definition` is `table.row`, and `trigger` is its place among the effects, or -1 for a power.
    `other` is the power's target or the other party, and `cell` is where the power was aimed.
    """

    who: str
    definition: str
    trigger: int = -1
    other: str = ""
    successes: int = 0
    giver: str = ""
    levels: int = 0
    attack: AttackFacts | None = None
    cell: int = -1

    def defined(self, rules: Rules) -> Definition:
        table, _, row = self.definition.partition(".")
        return rows.definition(rules, table, row)

    def fired(self, rules: Rules) -> Trigger | None:
        """Return the trigger, unless a house rule has taken it away since it fired."""
        effects = self.defined(rules).effects
        effect = effects[self.trigger] if 0 <= self.trigger < len(effects) else None
        return effect if isinstance(effect, Trigger) else None

    def scope(self, state: State) -> Scope:
        me, other = state.fighters[self.who], state.fighters.get(self.other)
        facts = self.successes, self.giver, self.levels
        return Scope(state.rules, me, self.attack, state, other, *facts, cell=self.cell)

    def price(self, state: State) -> dict[str, int]:
        """Return the points of each pool that firing the trigger takes."""
        costs = rows.price_of_triggers(state.rules, self.definition)
        return {pool: max(points.whole(self.scope(state)), 0) for pool, points in costs.items()}

    def can_fire(self, state: State, trigger: Trigger) -> bool:
        """Say whether the trigger has a use left, and its bearer can pay for it."""
        bearer = state.fighters[self.who]
        if is_used_up(bearer, self.tally_key, trigger.limit):
            return False
        return not any(paying.lacking(state, bearer, *cost) for cost in self.price(state).items())

    @property
    def tally_key(self) -> str:
        return f"{self.definition} {self.trigger}"


def is_used_up(fighter: Fighter, key: str, limit: Limit | None) -> bool:
    return limit is not None and fighter.tally(USED[limit.period], key) >= limit.times


def with_a_use(state: State, fighter: Fighter, key: str, period: str) -> Fighter:
    until = 0 if period == "fight" else state.schedule.cycle
    return fighter.counting(USED[period], 1, until, about=key)


def ready(
    state: State,
    event: str,
    bearer: Fighter,
    other: str = "",
    attack: AttackFacts | None = None,
    levels: int = 0,
    effects: InForce | None = None,
) -> list[Cause]:
    """List the bearer's triggers that an event would fire. `effects` are theirs unless given."""
    causes = []
    waiting = (effects or in_force.on(state.rules, bearer)).triggers.get(event, ())
    for source, number, trigger in waiting:
        key, amount, giver = source.definition.key, source.amount, source.giver
        cause = Cause(bearer.name, key, number, other, amount, giver, levels, attack)
        if cause.can_fire(state, trigger) and trigger.when.holds(cause.scope(state)):
            causes.append(cause)
    return causes


def announce(
    tx: Transaction,
    event: str,
    bearer: Fighter,
    other: str = "",
    attack: AttackFacts | None = None,
    levels: int = 0,
) -> None:
    """Queue the bearer's triggers, and end whatever lasted until this event.

    `bearer` is the fighter as they were when it happened, since it may have ended their conditions.
    """
    if event in in_force.on(tx.rules, bearer).triggers:
        queue(tx, ready(tx.state, event, bearer, other, attack, levels))
    for status in bearer.conditions:
        if (
            status.ends_on
            and event in status.ends_on.split()
            and (now := tx[bearer.name]).has(status.name)
        ):
            tx.tell_of_end(tx.put(now.losing(status.name)), status)


def announce_hit(
    tx: Transaction, attacker: Fighter, target: Fighter, attack: AttackFacts, levels: int
) -> None:
    announce(tx, "hit", attacker, target.name, attack, levels)
    if not target.out:
        announce(tx, "was_hit", target, attacker.name, attack, levels)


def announce_attack(
    tx: Transaction, attacker: Fighter, target: Fighter, attack: AttackFacts
) -> None:
    """Announce an attack that is over, whether it hit or missed."""
    announce(tx, "attacked", attacker, target.name, attack)
    if not target.out:
        announce(tx, "was_attacked", target, attacker.name, attack)


def queue(tx: Transaction, causes: Iterable[Cause]) -> None:
    depth = sum(type(step) is CarryingOut and step.cause.trigger >= 0 for step in tx.stack)
    for cause in causes if depth < DEEPEST else ():
        bearer, other = tx[cause.who], tx.state.fighters.get(cause.other)
        trigger = cause.fired(tx.rules)
        # Nobody is asked about a fighter whom they cannot see.
        if not (trigger and trigger.optional and other and tx.state.conceals(other, bearer.side)):
            tx.queued.append(Triggered(cause))


@record
class CarryingOut(Step):
    """Carries out a cause's outcomes one at a time, so that each may ask its own questions.

    Of a power with an area, one step does what happens `once`, and one for each target the rest.
    With `only`, it carries out one outcome for that fighter, who has failed to resist it.
    """

    NAME = "outcomes"

    cause: Cause
    done: int = 0
    once: bool = False
    only: str = ""

    def fighters(self) -> Sequence[str]:
        return (self.cause.who, self.only) if self.only else (self.cause.who,)

    def next_outcome(self, rules: Rules) -> Outcome | None:
        outcomes: Sequence[Outcome]
        if self.cause.trigger >= 0:
            trigger = self.cause.fired(rules)
            outcomes = trigger.outcomes if trigger else ()
        else:
            power = rows.power_named(rules, self.cause.defined(rules).row)
            outcomes = [o for o in power.outcomes if not power.area or o.happens_once == self.once]
        return outcomes[self.done] if self.done < len(outcomes) else None

    def run(self, tx: Transaction) -> None:
        everyman_hooks(tx.state).carry_out(tx, self)


@record
class Triggered(Step):
    """A trigger that has fired. If it is optional, it waits for its bearer's word."""

    NAME = "triggered"
    INTERRUPTIBLE = False

    cause: Cause

    def fighters(self) -> Sequence[str]:
        return (self.cause.who,)

    def secret_of(self) -> str:
        return self.cause.who

    def _trigger(self, state: State) -> Trigger | None:
        trigger = self.cause.fired(state.rules)
        return trigger if trigger and self.cause.can_fire(state, trigger) else None

    def waiting(self, state: State) -> Sequence[str]:
        trigger = self._trigger(state)
        return (self.cause.who,) if trigger and trigger.optional else ()

    def question(self, state: State, fighter: Fighter) -> Question:
        name = self.cause.defined(state.rules).name
        against = f" on {self.cause.other}" if self.cause.other else ""
        text = f"Does {fighter.name} use {name}{against}?"
        return Question("reaction", text, "decline", topic="trigger", always=("trigger", ""))

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return ANSWERS

    def run(self, tx: Transaction) -> None:
        cause, trigger = self.cause, self._trigger(tx.state)
        if trigger is None:
            return
        bearer, definition = tx[cause.who], cause.defined(tx.rules)
        bearer = paying.paid(tx.state, bearer, cause.price(tx.state))
        if trigger.limit:
            bearer = with_a_use(tx.state, bearer, cause.tally_key, trigger.limit.period)
        is_a_power = definition.key.startswith(("powers.", rows.ALWAYS_ON))
        is_own_power = is_a_power and definition.row in bearer.sheet.knows
        if is_own_power and not bearer.hidden and definition.row not in bearer.shown:
            bearer = replace(bearer, shown=(*bearer.shown, definition.row))
        tx.tell(
            "trigger", tx.put(bearer), f"{bearer.name}: {definition.name}.", rule=definition.name
        )
        tx.push(CarryingOut(cause))


class _Use(Action[Triggered]):
    verb, key, label = "trigger", "y", "Use it"
    help = "When a power or rule offers something: take the offer."

    def options(self, state: State, fighter: Fighter, step: Triggered) -> Iterable[Option]:
        trigger = step.cause.fired(state.rules)
        does = describe_outcomes(trigger.outcomes if trigger else ())
        price = describe_price(step.cause.price(state))
        return (self.option(note=f"{price}: {does}" if price else does),)

    def perform(self, tx: Transaction, fighter: Fighter, step: Triggered, command: Command) -> None:
        tx.swap()
        step.run(tx)


class _Decline(Action[Triggered]):
    verb, key, label = "decline", "e", "Let it pass"
    help = "When a power or rule offers something: turn it down."

    def options(self, state: State, fighter: Fighter, step: Triggered) -> Iterable[Option]:
        return (self.option(),)

    def perform(self, tx: Transaction, fighter: Fighter, step: Triggered, command: Command) -> None:
        tx.swap()


ANSWERS: tuple[Action[Any], ...] = (_Use(), _Decline())
