"""The actions that spend steps, or the move half."""

from collections.abc import Iterable

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import count, titled
from tactic.rules.common import actions
from tactic.rules.common.walking import Walk, cost_of
from tactic.rules.everyman import body, health_track, in_force, paying
from tactic.rules.everyman.in_force import FOURS
from tactic.rules.everyman.movement.leaving_reach import Walking, go, leavings, walk_for
from tactic.rules.everyman.movement.speed import (
    counted,
    sprint_steps,
    steps,
    steps_left,
    steps_on_all_fours,
)
from tactic.rules.everyman.turn import RUN_UP, Turn, pay


class Move(Action[Turn]):
    verb, key, takes, quick = "move", "m", "cell", True
    help = "Walk to a cell. The move half may be spent in pieces, before or after an attack."
    travels, full = True, False

    def _running(self, turn: Turn) -> bool:
        return self.full or turn.running

    def why_not(self, state: State, fighter: Fighter, turn: Turn) -> str:
        verbs = (self.verb, *self.counts_as)
        forbidden = in_force.forbidden(state.rules, fighter, verbs, state)
        if not steps(state, fighter, turn):
            return body.unable(state, fighter) or forbidden or f"{fighter.name} has no steps."
        if turn.move_spent:
            return turn.spent("move")
        if counted(state, steps_left(state, fighter, turn, running=self._running(turn))) < 1:
            return f"{fighter.name} has no steps left."
        return forbidden

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        left = counted(state, steps_left(state, fighter, step, running=self._running(step)))
        return (self.option(self.why_not(state, fighter, step), count(left, "step")),)

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Walk:
        running = self._running(step)
        budget = steps_left(state, fighter, step, running=running)
        return walk_for(state, fighter)(
            state, fighter, budget, whole=not step.walked, running=running
        )

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        aim = self.aim(tx.state, fighter, step, "")
        path = aim.path(target_cell(tx.state, fighter, command.target))
        if leavings(tx.state, fighter, path):
            cost = cost_of(tx.state.board, fighter.at, path)
            pace = steps(tx.state, fighter, Turn(fighter.name, fighter.form))
            tx.push(Walking(fighter.name, fighter.at, tuple(path), aim.running, pace))
        else:
            cost = go(tx, fighter, path, running=aim.running)
        on_fours = step.on_fours or fighter.has(FOURS)
        turn = replace(step, walked=step.walked + cost, running=aim.running, on_fours=on_fours)
        tx.swap(replace(turn, attack_spent="Full Move") if aim.running else turn)
        tx.put(tx[fighter.name].noting(Status(RUN_UP, amount=int(turn.walked))))


class Run(Move):
    verb, key = "run", "r"
    help = "Full Move: twice the steps, and no attack. Steps already walked count towards it."
    full, counts_as = True, ("move",)

    def why_not(self, state: State, fighter: Fighter, turn: Turn) -> str:
        if health_track.has_reached(state.rules, fighter, "no_running") and not fighter.out:
            level = health_track.level_name(state.rules, fighter)
            return f"{fighter.name} is {level}, and cannot run."
        if turn.attack_spent and not turn.running:
            return turn.spent("full")
        return body.unable(state, fighter) or super().why_not(state, fighter, turn)


class AllFours(Action[Turn]):
    verb, key, label, rare = "fours", "f", "All fours", True
    help = "Crinos with empty hands: drop to all fours for more steps. Free, before moving."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        number = steps_on_all_fours(state.rules, fighter)
        if not number or fighter.has(FOURS):
            return
        why_not = step.cannot_pay(state, fighter, "move")
        if fighter.held:
            why_not = why_not or 'All fours takes empty hands: "stow" the weapon first.'
        note = count(number, "step") + ("" if step.form == fighter.form else " next turn")
        yield self.option(why_not, note, free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        tx.put(fighter.gaining(Status(FOURS)))
        tx.tell("stance", fighter, f"{fighter.name} drops to all fours.")


class Upright(Action[Turn]):
    verb, key = "upright", "f"
    help = "Rise from all fours. Free, before moving."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.has(FOURS):
            yield self.option(step.cannot_pay(state, fighter, "move"), free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        tx.put(fighter.losing(FOURS))
        tx.tell("stance", fighter, f"{fighter.name} rises onto two legs.")


class Sprint(Action[Turn]):
    verb, key = "sprint", "p"
    help = "With the Sprinting power: spend Willpower on one more step this turn."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if not in_force.can(state.rules, fighter, "sprint"):
            return
        why_not = body.unable(state, fighter) or (step.move_spent and step.spent("move"))
        price, short = self.price(state, fighter)
        if step.sprinting:
            why_not = f"{fighter.name} has already sprinted this turn."
        yield self.option(why_not or short, f"+{sprint_steps(state.rules, fighter)}, {price}")

    def cost(self, rules: Rules, fighter: Fighter) -> int:
        return in_force.number(rules, fighter, "sprint.cost", 1)

    def price(self, state: State, fighter: Fighter) -> tuple[str, str]:
        """Return the price in words, and the refusal if it cannot be paid."""
        points = self.cost(state.rules, fighter)
        return f"{points} Willpower", paying.lacking(state, fighter, "willpower", points)

    def pay(self, tx: Transaction, fighter: Fighter) -> None:
        tx.put(paying.paid(tx.state, fighter, {"willpower": self.cost(tx.rules, fighter)}))

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        price, _ = self.price(tx.state, fighter)
        self.pay(tx, fighter)
        tx.swap(replace(step, sprinting=True))
        tx.tell("sprint", fighter, f"{fighter.name} spends {price} on a sprint.")


class GetUp(Action[Turn]):
    pressing = True

    def __init__(self, verb: str, condition: str, key: str) -> None:
        self.verb, self.condition, self.key = verb, condition, key
        self.label = f"{titled(verb)} up"
        self.help = f"Get up when {condition}. Takes the move half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if fighter.has(self.condition):
            why_not = step.cannot_pay(state, fighter.losing(self.condition), "move")
            yield self.option(why_not, "the move")

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        pay(tx, fighter.losing(self.condition), step, "move", "got up")
        tx.tell("stance", fighter, f"{fighter.name} {self.verb}s up.")


class MoveEquivalent(actions.TakesTheMove[Turn]):
    def cannot_pay(self, state: State, fighter: Fighter, step: Turn) -> str:
        return step.cannot_pay(state, fighter, "move")

    def pay(self, tx: Transaction, fighter: Fighter, step: Turn, reason: str) -> Fighter:
        return pay(tx, fighter, step, "move", reason)


class UseDoor(MoveEquivalent, actions.UseDoor[Turn]):
    pass


class Flee(MoveEquivalent, actions.Flee[Turn]):
    pass
