"""What else a fighter can do with their turn: wait, hold, abort, do nothing, or mend."""

from collections.abc import Iterable

from tactic.core.engine import schedule
from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.record import replace
from tactic.core.words import as_key, count, spoken
from tactic.rules.common import health, pools
from tactic.rules.streetfighter.bout import commitment, harm
from tactic.rules.streetfighter.bout.turn import CardTurn, begins
from tactic.rules.streetfighter.deck import combos
from tactic.rules.streetfighter.deck.cards import injuries_of
from tactic.rules.streetfighter.deck.marks import (
    BY_HOLDING,
    CALLED,
    HELD_OVER,
    IDLE,
    REDIRECTED,
    STANCE,
    TIER,
    YARDS,
)


def named(fighters: Iterable[Fighter], choice: str) -> Fighter:
    return next(fighter for fighter in fighters if fighter.name.casefold() == choice)


def _wait(tx: Transaction, fighter: Fighter, after: str) -> None:
    """Put a fighter's turn off until after another's. They are then no longer tied with anybody."""
    tx.swap()
    tx.put(fighter.noting(Status(TIER, tx.state.schedule.cycle, -1 - tx.state.schedule.turn)))
    schedule.put_off(tx, fighter.name, after)


def _still_to_come(state: State, fighter: Fighter) -> list[Fighter]:
    now = state.schedule
    later = now.rounds[now.round].order[now.turn + 1 :] if now.rounds else ()
    others = (state.fighters.get(name) for name in later if name != fighter.name)
    return [f for f in others if f and not (f.out or state.conceals(f, fighter.side))]


class Delay(Action[CardTurn]):
    verb, key, usage = "delay", "w", "NAME"
    help = "Before moving: wait until somebody slower has acted. A projectile can then be dodged."

    def unavailable(self, fighter: Fighter) -> str:
        return "Nobody is left to wait for."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        why_not = step.cannot_reconsider(fighter) or (
            f"{fighter.name} has waited once." if fighter.tally(TIER) < 0 else ""
        )
        for other in _still_to_come(state, fighter):
            yield self.option(
                why_not, f"after {other.name}", choice=other.name.casefold(), label=other.name
            )

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        other = named(_still_to_come(tx.state, fighter), command.choice)
        tx.tell("note", fighter, f"{fighter.name} waits for {other.name}.", target=other.name)
        _wait(tx, fighter, other.name)


class Redirect(Action[CardTurn]):
    verb, key = "redirect", "R"
    help = "With a High Hit, before moving: act at the end of the round, and hit those who crouch."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        if "high" in step.card_of(state).effects and not fighter.note(REDIRECTED):
            yield self.option(step.cannot_reconsider(fighter), "act last")

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        now = tx.state.schedule
        tx.tell("note", fighter, f"{fighter.name} spends the round redirecting the attack.")
        _wait(
            tx,
            fighter.noting(Status(REDIRECTED, now.cycle)),
            now.rounds[now.round].order[-1] if now.rounds else "",
        )


def _idle(tx: Transaction, fighter: Fighter) -> Fighter:
    fighter = tx.put(fighter.noting(Status(IDLE, tx.state.schedule.cycle)))
    return combos.broken(tx, fighter, willingly=True)


class Hold(Action[CardTurn]):
    verb, key, label = "hold", "H", "Hold it over"
    help = "Before moving: keep the card for the next round, when it is faster."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        return (
            self.option(
                step.cannot_reconsider(fighter), f"Speed {state.rules.number('speed.held_over'):+d}"
            ),
        )

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        fighter, cycle = _idle(tx, fighter), tx.state.schedule.cycle
        notes = (
            replace(n, until=cycle + 1) if n.name in (STANCE, CALLED, YARDS) else n
            for n in fighter.notes
        )
        fighter = (
            replace(fighter, notes=tuple(notes))
            .forgetting(HELD_OVER)
            .noting(Status(HELD_OVER, cycle + 1, about=step.card))
        )
        fighter = tx.put(
            combos.speeding(fighter, BY_HOLDING, tx.rules.number("speed.held_over"), cycle)
        )
        tx.swap(step.finished("held the card over"))
        tx.tell("note", fighter, f"{fighter.name} holds the card for the next round.")


class DoNothing(Action[CardTurn]):
    verb, key, label = "nothing", "N", "Do nothing"
    help = "Before moving: give up the card, and move up to half your Athletics."

    def _steps(self, fighter: Fighter) -> int:
        return (fighter.sheet.traits["athletics"] + 1) // 2

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        return (self.option(step.cannot_reconsider(fighter), count(self._steps(fighter), "step")),)

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        tx.swap(replace(step, done="given up the card", allowance=self._steps(fighter)))
        tx.tell("note", _idle(tx, fighter), f"{fighter.name} gives up the card.")


class Shadow(Action[CardTurn]):
    verb, key, label = "shadow", "S", "Shadow box"
    help = "Go through the motions at no cost, which keeps a combo going. Ending the turn does too."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        if step.card_of(state).damage:
            yield self.option(step.cannot_act(fighter), free=True)

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        if begins(tx, step):
            tx.swap(step.finished("shadow boxed"))
            tx.tell("note", fighter, f"{fighter.name} shadow boxes.")


class Abort(Action[CardTurn]):
    verb, key, label = "block", "b", "Abort to Block"
    help = "Before acting: give up the card for a Block, for the round's one Willpower."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        return (
            self.option(step.cannot_reconsider(fighter) or commitment.cannot_abort(fighter), "1W"),
        )

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        commitment.abort(tx, fighter.name)
        tx.swap(step.finished("aborted to Block"))


class WillDamage(Action[CardTurn]):
    verb, key = "willpower", "i"
    help = "Once a round: 1 Willpower adds to the Speed of a card, or a success to its damage."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        if (card := step.card_of(state)).damage:
            why_not = step.cannot_act(fighter) or commitment.cannot_will(fighter)
            why_not = why_not or commitment.cannot_pay(fighter.spending("willpower", 1), card)
            yield self.option(
                why_not, f"+{state.rules.number('willpower.successes')} damage", free=True
            )

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        cycle, more = tx.state.schedule.cycle, tx.rules.number("willpower.successes")
        tx.put(commitment.willing(fighter, cycle).counting(pools.WILLPOWER, more, cycle, "damage"))
        tx.tell("willpower", fighter, f"{fighter.name} spends Willpower on the damage.")


class Heal(Action[CardTurn]):
    verb, key, usage = "heal", "g", "N|aggravated"
    help = "With Regeneration: heal a level for each Chi, up to your Focus."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        card = step.card_of(state)
        if "heals" not in card.effects:
            return
        prices = {
            str(n): n for n in range(min(max(card.skill, 1), health.healable(fighter)), 0, -1)
        }
        if fighter.wounds.get("aggravated"):
            prices["aggravated"] = state.rules.number("heal.aggravated_chi")
        for choice, chi in prices.items():
            short = (
                f"{fighter.name} has only {fighter.pools.get('chi', 0)} Chi."
                if chi > fighter.pools.get("chi", 0)
                else ""
            )
            label = count(chi, "level") if choice.isdecimal() else "1 aggravated"
            yield self.option(
                step.cannot_act(fighter) or short, f"{chi} Chi", choice=choice, label=label
            )

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        if not begins(tx, step):
            return
        normal, fighter = (
            command.choice.isdecimal(),
            commitment.pay(tx, step.who, step.card_of(tx.state)),
        )
        levels = int(command.choice) if normal else 1
        fighter = fighter.spending(
            "chi", levels if normal else tx.rules.number("heal.aggravated_chi")
        )
        fighter = tx.put(harm.mended(fighter, levels, "" if normal else "aggravated"))
        tx.swap(step.finished("healed"))
        tx.tell(
            "heal",
            fighter,
            f"{fighter.name} heals {levels}: {health.left(fighter)} left.",
            levels=levels,
        )


class Reset(Action[CardTurn]):
    verb, key, label = "reset", "E", "Reset the limb"
    help = "Give up the round to put a dislocated limb back."

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        for injury in injuries_of(state.rules, fighter):
            if state.rules.flag(f"injuries.{injury}.resets"):
                yield self.option(
                    step.cannot_reconsider(fighter), choice=spoken(injury), label=self.label
                )

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        tx.swap(step.finished("reset the limb"))
        fighter = _idle(tx, fighter.losing(spoken(as_key(command.choice))))
        tx.tell("condition", fighter, f"{fighter.name} resets the limb.")


class End(Action[CardTurn]):
    verb, key, label = "end", "e", "End turn"
    help = "End the turn."

    def __init__(self) -> None:
        self._plain = (self.option(),)

    def options(self, state: State, fighter: Fighter, step: CardTurn) -> Iterable[Option]:
        return self._plain

    def perform(self, tx: Transaction, fighter: Fighter, step: CardTurn, command: Command) -> None:
        if not step.unable(fighter):
            begins(tx, step)
        tx.swap()
