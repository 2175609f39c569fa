"""Frenzy, and a felled Garou's chance to remain active that leads to it."""

from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core.engine.options import Command, Option
from tactic.core.engine.rulings import FIGHTER, Field, Ruling, log_ruling, numbers, within
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.core.words import percent
from tactic.rules.common import pools
from tactic.rules.everyman import body, health_track, in_force, paying
from tactic.rules.everyman.shifting import take_form
from tactic.rules.everyman.turn import Turn


def rage_pool(rules: Rules, fighter: Fighter, purpose: str, difficulty: int) -> pools.Pool:
    """Build a pool of the fighter's permanent Rage, which wounds do not lessen."""
    dice = [("Rage", body.trait(rules, fighter, "rage"))]
    return pools.adjusted(fighter, pools.action_pool(rules, purpose, dice, [(purpose, difficulty)]))


def fly_into_frenzy(tx: Transaction, name: str, successes: int = 0) -> None:
    """Start a frenzy. One that comes of a roll's `successes` may be to flee, or past control."""
    rules, fighter = tx.rules, tx[name]
    thrall = 0 < rules.number("frenzy.thrall") <= successes
    is_hurt = health_track.has_reached(rules, fighter, "no_running")
    flees = successes and is_hurt and rules.flag("frenzy.fox") and not thrall
    status = Status("in fox frenzy") if flees else Status("frenzied", amount=int(thrall))
    fighter = tx.put(fighter.gaining(status))
    text = "bolts in a fox frenzy!" if flees else "flies into a frenzy!"
    tx.tell("condition", fighter, f"{name} {text}" + " No will can end it." * thrall)
    wanted = rules.word("frenzy.fox_form" if flees else "frenzy.form")
    form = in_force.own_form_like(rules, in_force.kind_of(rules, fighter), wanted)
    if form and fighter.form != form:
        take_form(tx, fighter, form, "")


def _usual_difficulty(rules: Rules) -> int:
    moon = rules.word("frenzy.moon")
    return rules.number("frenzy.difficulty" if moon == "none" else f"frenzy.by_moon.{moon}")


def _call(tx: Transaction, name: str, at: str) -> None:
    rules, fighter = tx.rules, tx[name]
    difficulty = within(at, "difficulty", 2, 10) if at else 0
    virtues = [v for v in rules.words("frenzy.resisted_with") if body.trait(rules, fighter, v)]
    if has_rage := body.trait(rules, fighter, "rage"):
        pool = rage_pool(rules, fighter, "frenzy", difficulty or _usual_difficulty(rules))
    elif virtues:
        against = [("frenzy", difficulty or rules.number("frenzy.difficulty"))]
        pool = body.trait_pool(rules, fighter, "resistance", (virtues[0],), against)
    else:
        raise Refused(f'{name} has no Rage to roll. "mark {name} frenzied" needs none.')
    log_ruling(tx, f"{name} rolls against frenzy.", fighter)
    successes = pools.roll(tx, fighter, pool).successes
    if successes >= rules.number("frenzy.successes") if has_rage else not successes:
        fly_into_frenzy(tx, name, successes)
    else:
        tx.tell("note", fighter, f"{name} keeps control.")


CALL_FOR_FRENZY = Ruling(
    "frenzy",
    "Call for frenzy",
    "Roll a Garou's Rage. Four successes bring a frenzy.",
    (FIGHTER, Field("number", "difficulty", numbers(2, 10), "at", optional=True)),
    _call,
)


class Calm(Action[Turn]):
    verb, key, label = "calm", "K", "End frenzy"
    pressing = True
    help = "Spend Willpower to end a frenzy, and the turn with it."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if frenzy := fighter.condition("frenzied"):
            price = state.rules.number("frenzy.willpower")
            thrall = "This frenzy is too deep for Willpower to end." if frenzy.amount else ""
            yield self.option(
                thrall or paying.lacking(state, fighter, "willpower", price),
                f"{price} Willpower",
                free=True,
            )

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        price = {"willpower": tx.rules.number("frenzy.willpower")}
        tx.put(paying.paid(tx.state, fighter, price).losing("frenzied"))
        tx.swap(replace(step.paid("full", "ended a frenzy"), cut_short=True))
        tx.tell("condition", fighter, f"{fighter.name} spends Willpower, and the frenzy ends.")


@record
class Falling(Step):
    """Asked before the fight can be called, since a Garou who remains active is not out."""

    NAME = "remain active"

    who: str

    def waiting(self, state: State) -> Sequence[str]:
        return (self.who,) if state.fighters[self.who].out in health_track.CAN_RISE_FROM else ()

    def question(self, state: State, fighter: Fighter) -> Question:
        plight = "dying" if fighter.out == "dead" else "falling"
        text = f"{self.who} is {plight}. Call on Rage to stay up?"
        always = ("remain", "") if body.trait(state.rules, fighter, "rage") else None
        return Question("reaction", text, "collapse", topic="remain", always=always)

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return LAST_STAND


def ask_the_falling(tx: Transaction) -> None:
    for fighter in list(tx.state.fighters.values()):
        if fighter.note(health_track.FALLING):
            tx.put(fighter.forgetting(health_track.FALLING))
            if not fighter.gone:
                tx.push(Falling(fighter.name))


class _Remain(Action[Falling]):
    verb, key, label = "remain", "r", "Remain active"
    help = "Once a fight, when felled or killed: each success of a Rage roll heals. Frenzy follows."

    def pool(self, rules: Rules, fighter: Fighter) -> pools.Pool:
        return rage_pool(rules, fighter, "remain active", rules.number("remain_active.difficulty"))

    def options(self, state: State, fighter: Fighter, step: Falling) -> Iterable[Option]:
        pool = self.pool(state.rules, fighter)
        note = f"{percent(pools.at_least(pool, 1))}: {pool.summary}, then a frenzy"
        return (self.option(pools.without_dice(fighter, pool), note),)

    def perform(self, tx: Transaction, fighter: Fighter, step: Falling, command: Command) -> None:
        tx.swap()
        fighter = tx.put(fighter.noting(Status(health_track.REMAINED)))
        if successes := pools.roll(tx, fighter, self.pool(tx.rules, fighter)).successes:
            alive = replace(tx[fighter.name], out="incapacitated")
            health_track.heal(tx, alive, successes, "rises", aggravated=True)
            fly_into_frenzy(tx, fighter.name)
        else:
            fate = "dies" if fighter.out == "dead" else "stays down"
            tx.tell("note", fighter, f"{fighter.name} {fate}.")


class _Collapse(Action[Falling]):
    verb, key = "collapse", "c"
    help = "When felled or killed: stay down."

    def options(self, state: State, fighter: Fighter, step: Falling) -> Iterable[Option]:
        return (self.option(note="die" if fighter.out == "dead" else "stay down"),)

    def perform(self, tx: Transaction, fighter: Fighter, step: Falling, command: Command) -> None:
        tx.swap()


LAST_STAND: tuple[Action[Any], ...] = (_Remain(), _Collapse())
