"""Mob Combat: packmates in reach lend a leader a Trait each, and one challenge settles it."""

from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status, bookkeeping
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.core.words import as_key
from tactic.rules.everyman import body
from tactic.rules.everyman.equipment import holding
from tactic.rules.everyman.turn import OWES_ATTACK, End, Turn, pay
from tactic.rules.everyman.weapons import means_of
from tactic.rules.met import attacks, pack
from tactic.rules.met.challenges.terms import BESET, round_mark

# Notes: an attack half that went unused in this round, and the answer to a call.
HELD_BACK, JOINS = bookkeeping("held back"), bookkeeping("joins")


def has_attack_half(state: State, fighter: Fighter) -> bool:
    """Say whether a fighter whose turn it is not still has this round's attack half."""
    now = state.schedule
    if now.round in now.still_to_act(fighter.name):
        return not fighter.tally(OWES_ATTACK, str(now.round))
    return fighter.tally(HELD_BACK) == round_mark(state)


def spend_attack_half(tx: Transaction, fighter: Fighter) -> Fighter:
    owed = Status(OWES_ATTACK, tx.state.schedule.cycle, 1, str(tx.state.schedule.round))
    return tx.put(fighter.forgetting(HELD_BACK).noting(owed))


def helpers(state: State, leader: Fighter, target: Fighter) -> list[str]:
    return [
        other.name
        for other in state.others_seen_by(leader)
        if other.side == leader.side and other is not target
        if not (body.unable(state, other) or other.has("evading"))
        if (state.waiving or has_attack_half(state, other))
        and pack.means_against(state, other, target)
    ]


class EndTurn(End):
    help = "End the turn. An unused attack half can still join a mob in this round."

    def keep_attack_half(self, state: State, fighter: Fighter, step: Turn) -> Fighter:
        if step.move_spent == attacks.TWO_WEAPONS:
            return fighter
        return fighter.noting(Status(HELD_BACK, state.schedule.cycle, round_mark(state)))


class _Mobbings(attacks.Strikes):
    def lenders(self, target: Fighter) -> list[str]:
        return helpers(self.state, self.fighter, target)[: self.state.rules.number("mob.most") - 1]

    def check(self, target: Fighter) -> None:
        super().check(target)
        state, leader = self.state, self.fighter
        if not self.lenders(target):
            raise Refused(
                f"No packmate has {target.name} in reach, and an attack half in this round."
            )
        if why := pack.disrupted(state, leader, target):
            raise Refused(f"A maneuver on {target.name} has disrupted any mob in this round. {why}")

    def describe(self, target: Fighter) -> str:
        return f"Mob {target.name}, with {', '.join(self.lenders(target))}: a level from each."


class Mob(Action[Turn]):
    verb, key, takes, usage = "mob", "B", "fighter", "[with WEAPON]"
    counts_as = ("attack",)
    help = "Lead packmates in reach in one challenge. Each spends this round's attack half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if not any(
            other.side == fighter.side and not other.out for other in state.others_seen_by(fighter)
        ):
            return ()
        spent = step.cannot_pay(state, fighter, "attack") or attacks.cannot_bid(state, fighter)
        spent = spent or (
            "That cannot be part of a Full Attack."
            if step.move_spent == attacks.TWO_WEAPONS
            else ""
        )
        offered = attacks.weapon_options(state, fighter, self, spent)
        weapons = (means_of(state, fighter, as_key(option.choice)) for option in offered)
        return [o for o, w in zip(offered, weapons, strict=True) if w.close and w.key == w.base]

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} has no packmate to make a mob with."

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> _Mobbings:
        return _Mobbings(state, fighter, means_of(state, fighter, as_key(choice)))

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        aim = self.aim(tx.state, fighter, step, command.choice)
        target = aim.victim(target_cell(tx.state, fighter, command.target, "fighter"))
        asked = tuple(helpers(tx.state, fighter, target))
        pay(tx, fighter, step, "attack", "led a mob")
        tx.push(Muster(fighter.name, target.name, aim.weapon.key, asked))


@record
class Muster(Step):
    NAME = "muster"

    who: str
    target: str
    weapon: str
    asked: tuple[str, ...]

    def _able(self, state: State) -> list[Fighter]:
        return [f for f in map(state.fighters.get, self.asked) if f and not f.out]

    def waiting(self, state: State) -> Sequence[str]:
        return [fighter.name for fighter in self._able(state) if not fighter.note(JOINS)]

    def question(self, state: State, fighter: Fighter) -> Question:
        text = f"{self.who} calls a mob on {self.target}. Does {fighter.name} join?"
        return Question(
            "reaction", text, "join", topic="mob", always=("join", ""), never=("abstain", "")
        )

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return MUSTERING

    def run(self, tx: Transaction) -> None:
        willing = [fighter.name for fighter in self._able(tx.state) if fighter.tally(JOINS)]
        lenders = tuple(willing[: tx.rules.number("mob.most") - 1])
        for fighter in filter(None, map(tx.state.fighters.get, self.asked)):
            fighter = tx.put(fighter.forgetting(JOINS))
            if fighter.name in lenders:
                fighter = tx.reveal(spend_attack_half(tx, fighter))
                if means := pack.means_against(tx.state, fighter, tx[self.target]):
                    holding.free_limb(tx, fighter, means.limb, but=self.target)
                tx.tell("mob", fighter, f"{fighter.name} lends a Trait to {self.who}.")
        if lenders:
            pack.note(tx, self.who, pack.MOBBED, self.target)
            tx.put(
                tx[self.target].noting(Status(BESET, tx.state.schedule.cycle, round_mark(tx.state)))
            )
        tx.push(attacks.Strike(self.who, self.target, self.weapon, lenders))


class _Answer(Action[Muster]):
    def __init__(self, verb: str, key: str, note: str, help: str) -> None:
        self.verb, self.key, self.note, self.help = verb, key, note, help

    def options(self, state: State, fighter: Fighter, step: Muster) -> Iterable[Option]:
        return (self.option(note=self.note),)

    def perform(self, tx: Transaction, fighter: Fighter, step: Muster, command: Command) -> None:
        tx.put(
            replace(fighter, notes=(*fighter.notes, Status(JOINS, amount=int(self.verb == "join"))))
        )


MUSTERING: tuple[Action[Any], ...] = (
    _Answer(
        "join", "j", "the attack half", "Join a mob: lend a Trait, for this round's attack half."
    ),
    _Answer("abstain", "e", "", "Stay out of a mob."),
)
