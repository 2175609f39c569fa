"""Deep water: diving, holding one's breath, and drowning."""

import math
from collections.abc import Iterable

from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status, bookkeeping
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.rulebook import Rules
from tactic.core.words import count
from tactic.rules.everyman import body, health_track, in_force
from tactic.rules.everyman.turn import Turn

_UNDER = bookkeeping("under")


def seconds(rules: Rules, stamina: int) -> int:
    return rules.chart("breath.seconds", "breath.seconds_beyond", stamina)


def cycles(rules: Rules, stamina: int) -> int:
    """Return the cycles of breath by the chart, before any effect."""
    return seconds(rules, stamina) // rules.number("breath.cycle_seconds")


def _limit(rules: Rules, fighter: Fighter) -> int:
    return in_force.number(
        rules, fighter, "breath", cycles(rules, body.trait(rules, fighter, "stamina"))
    )


def _breathes(rules: Rules, fighter: Fighter) -> bool:
    return not in_force.is_exempt(rules, fighter, "breathing")


def left(rules: Rules, fighter: Fighter) -> float:
    """Return the cycles of breath that are left."""
    return _limit(rules, fighter) - fighter.tally(_UNDER) if _breathes(rules, fighter) else math.inf


def in_deep_water(state: State, fighter: Fighter) -> bool:
    return not fighter.gone and state.board.terrain(fighter.at).kind == "deep_water"


def count_breath(tx: Transaction) -> None:
    """Count a cycle against the breath of each fighter who is under water."""
    for fighter in list(tx.state.fighters.values()):
        if not (in_deep_water(tx.state, fighter) or fighter.note(_UNDER)):
            continue
        pinned = in_force.can(tx.rules, fighter, "pinned")
        down = fighter.out == "incapacitated" or fighter.has("diving") or pinned
        under = in_deep_water(tx.state, fighter) and down and fighter.out != "dead"
        if not (under and _breathes(tx.rules, fighter)):
            tx.put(fighter.forgetting(_UNDER))
            continue
        fighter = tx.put(fighter.counting(_UNDER, 1))
        if fighter.tally(_UNDER) > _limit(tx.rules, fighter):
            tx.tell("breath", fighter, f"{fighter.name} is out of breath, and drowning.")
            health_track.wound(tx, fighter, tx.rules.number("breath.drowning"), "lethal")


class Dive(Action[Turn]):
    verb, key = "dive", "d"
    help = "In deep water: go under, which is cover from shots, for as long as breath lasts. Free."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if in_deep_water(state, fighter) and not fighter.has("diving"):
            lasts = count(_limit(state.rules, fighter), "cycle")
            note = lasts if _breathes(state.rules, fighter) else "no need to breathe"
            yield self.option(body.unable(state, fighter), note, free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        tx.put(fighter.gaining(Status("diving")))
        tx.tell("breath", fighter, f"{fighter.name} dives.")


class Surface(Action[Turn]):
    verb, key = "surface", "d"
    pressing = True
    help = "Come up for air. Free."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.has("diving"):
            left = max(_limit(state.rules, fighter) - fighter.tally(_UNDER), 0)
            why_not = body.unable(state, fighter)
            yield self.option(why_not, f"{count(left, 'cycle')} left", free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        tx.put(fighter.losing("diving").forgetting(_UNDER))
        tx.tell("breath", fighter, f"{fighter.name} comes up for air.")
