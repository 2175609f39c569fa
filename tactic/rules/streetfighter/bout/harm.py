"""What befalls a fighter who is hit: at once, or after their turn if it is simultaneous."""

from tactic.core.board.board import Board
from tactic.core.engine.state import Delayed, Fighter, State, Status
from tactic.core.engine.transaction import Transaction
from tactic.core.record import replace
from tactic.core.words import count, spoken
from tactic.rules.common import delayed, health
from tactic.rules.common.sheets import DAMAGE_TYPES
from tactic.rules.common.walking import burn
from tactic.rules.streetfighter.deck import combos
from tactic.rules.streetfighter.deck.maneuvers import maneuver_named
from tactic.rules.streetfighter.deck.marks import (
    BLOCKING,
    BY_RISING,
    DIZZY,
    DODGING,
    DOWN,
    GUARDED,
    HELD_OVER,
    IDLE,
    LOST,
    ROOTED,
    TIER,
)
from tactic.rules.streetfighter.deck.sheets import KNOCKED_OUT

PUSHED, HEAD = "knocked back", "crippled_head"


def has_action(state: State, fighter: Fighter) -> bool:
    """Say whether a fighter's turn in this round is still to come, and has not been taken away."""
    if fighter.out or fighter.note(LOST) or fighter.has(DIZZY):
        return False
    return bool(state.schedule.still_to_act(fighter.name))


def is_tied(state: State, fighter: Fighter) -> bool:
    """Say whether a fighter's action, still to come, is at the same time as the one in progress."""
    now = state.schedule
    acting = state.fighters.get(now.acting)
    if not acting or now.counts.get(acting.name) != now.counts.get(fighter.name):
        return False
    return acting.tally(TIER) == fighter.tally(TIER) and has_action(state, fighter)


def queue_outcome(
    tx: Transaction, name: str, what: str, amount: int = 0, start: int = 0, *, at_once: bool = False
) -> None:
    """Apply an outcome to a fighter now, or delay it if they act at the same time.

    `what` is a type of damage, DIZZY, DOWN, an injury, or being PUSHED away from `start`.
    """
    fighter = tx[name]
    if at_once or not is_tied(tx.state, fighter):
        _take_hold(tx, fighter, what, amount, start)
        return
    if not fighter.delayed:
        tx.tell("hit", fighter, f"{name} acts at the same time, and feels it afterwards.")
    delayed.postpone(tx, fighter, Delayed(what, amount, cell=start))


def settle_up(tx: Transaction) -> None:
    """Inflict the delayed harm of those whose tied action is over."""
    for fighter in [f for f in tx.state.fighters.values() if f.delayed]:
        if not is_tied(tx.state, fighter):
            for harm in delayed.release(tx, fighter.name):
                _take_hold(tx, tx[fighter.name], harm.what, harm.amount, harm.cell)


def _take_hold(tx: Transaction, fighter: Fighter, what: str, amount: int, start: int) -> None:
    if what in DAMAGE_TYPES:
        wound(tx, fighter, amount, what)
    elif fighter.out:
        return
    elif what == PUSHED:
        _push(tx, fighter, start, amount)
    elif what == DOWN:
        knock_down(tx, fighter)
    elif what == DIZZY:
        _dizzy(tx, fighter)
    elif what == HEAD:
        tx.tell(
            "out", fighter, f"{fighter.name} is knocked out by a blow to the head!", out=KNOCKED_OUT
        )
        tx.put(replace(fighter, out=KNOCKED_OUT))
    else:
        rounds = tx.rules.number(f"injuries.{what}.rounds", 0)
        until = tx.state.schedule.cycle + rounds if rounds else 0
        tx.put(fighter.gaining(Status(spoken(what), until, amount)))
        tx.tell("condition", fighter, f"{fighter.name} is hurt: {spoken(what)}.")


def wound(tx: Transaction, target: Fighter, levels: int, type: str) -> None:
    marked = target.wounds.get(type, 0) + min(levels, health.left(target))
    target = replace(target, wounds={**target.wounds, type: marked} if marked else target.wounds)
    left = health.left(target)
    target = tx.put(target if left else replace(target, out=target.out or KNOCKED_OUT))
    lost = f"{levels} Health" + (", aggravated" if type == "aggravated" else "")
    text = f"{target.name} loses {lost}: {f'{left} left.' if left else 'knocked out!'}"
    tx.tell("damage", target, text, levels=levels, damage_type=type, out=target.out or None)


def mended(fighter: Fighter, levels: int, type: str = "") -> Fighter:
    """Return the fighter healed of so many levels, of normal damage unless a type is given.

    A crippled limb is well once its damage is healed.
    """
    wounds, healed = dict(fighter.wounds), 0
    for each in (type,) if type else ("bashing", "lethal"):
        less = min(levels - healed, wounds.get(each, 0))
        wounds[each], healed = wounds.get(each, 0) - less, healed + less
    fighter = replace(fighter, wounds={each: n for each, n in wounds.items() if n})
    for limb in [c for c in fighter.conditions if c.name.startswith("crippled")]:
        well = limb.amount <= healed if limb.amount else not fighter.wounds
        fighter = (
            fighter.losing(limb.name)
            if well
            else fighter.gaining(replace(limb, amount=max(limb.amount - healed, 0)))
        )
    return fighter


def lose_action(tx: Transaction, fighter: Fighter, why: str) -> Fighter:
    if not has_action(tx.state, fighter):
        return fighter
    return tx.put(fighter.noting(Status(LOST, tx.state.schedule.cycle, about=why)))


def _upset(tx: Transaction, fighter: Fighter, condition: Status) -> Fighter:
    fighter = combos.broken(tx, fighter).forgetting(HELD_OVER).forgetting(GUARDED)
    return tx.put(fighter.losing(BLOCKING, DODGING).gaining(condition))


def _dizzy(tx: Transaction, fighter: Fighter) -> None:
    if not fighter.has(DIZZY):
        fighter = _upset(tx, fighter, Status(DIZZY, tx.state.schedule.cycle + 1))
        tx.tell("condition", fighter, f"{fighter.name} is dizzy!")


def knock_down(tx: Transaction, fighter: Fighter, *, willingly: bool = False) -> None:
    """Knock a fighter down, which costs them any action that is still to come.

    Whoever has not acted is up again as the round ends. The others are slow to rise.
    """
    state, rules = tx.state, tx.rules
    # Somebody still down from the last round has this round's action to lose.
    if fighter.has(DOWN) and not has_action(state, fighter):
        return
    idle = fighter.note(LOST) or fighter.note(IDLE) or state.schedule.still_to_act(fighter.name)
    free = willingly or idle
    fighter = _upset(tx, fighter, Status(DOWN, amount=0 if free else 1))
    quicker = max(
        (
            maneuver_named(rules, key).rises
            for key in fighter.sheet.knows
            if key in rules.rows("maneuvers")
        ),
        default=0,
    )
    slower = 0 if free else min(rules.number("speed.getting_up") + quicker, 0)
    fighter = tx.put(combos.speeding(fighter, BY_RISING, slower, state.schedule.cycle))
    loses = ", and loses the action" if has_action(state, fighter) else ""
    lose_action(tx, fighter, "knocked down")
    tx.tell(
        "condition",
        fighter,
        f"{fighter.name} {'goes down too' if willingly else 'is knocked down'}{loses}.",
    )


def away(board: Board, start: int, cell: int, cells: int, taken: set[int]) -> list[int]:
    """List the cells straight on from `start` past `cell`, as far as there is free ground."""
    path: list[int] = []
    for next in board.grid.beyond(start, cell, cells):
        if next in taken or board.step_cost(path[-1] if path else cell, next) is None:
            break
        path.append(next)
    return path


def shove(tx: Transaction, fighter: Fighter, path: list[int], how: str) -> None:
    board = tx.state.board
    if path:
        names = [board.grid.name(cell) for cell in path]
        fighter = tx.put(replace(fighter, at=path[-1]))
        tx.tell("shove", fighter, f"{fighter.name} {how} to {names[-1]}.", path=names)
        burn(tx, fighter, board.terrain(path[-1]).kind == "fire")


def occupied(state: State) -> set[int]:
    return {fighter.at for fighter in state.fighters.values() if not fighter.gone}


def _push(tx: Transaction, fighter: Fighter, start: int, cells: int) -> None:
    fighter = tx.put(fighter.noting(Status(ROOTED, tx.state.schedule.cycle)))
    path = away(tx.state.board, start, fighter.at, cells, occupied(tx.state))
    shove(tx, fighter, path, f"is knocked back {count(len(path), 'cell')}")
