"""Going through with a card, or giving it up for a Block."""

from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.transaction import Transaction
from tactic.core.record import replace
from tactic.core.words import spoken
from tactic.rules.common.pools import Pool
from tactic.rules.streetfighter.bout.blow import EVADED, EVERYTHING, PROJECTILES
from tactic.rules.streetfighter.deck import arms, combos, rolls
from tactic.rules.streetfighter.deck.cards import Card, cannot_afford
from tactic.rules.streetfighter.deck.maneuvers import Maneuver
from tactic.rules.streetfighter.deck.marks import (
    ABORTED,
    AERIAL,
    BLOCKING,
    DODGING,
    GUARD_DAMAGE,
    GUARD_HITS,
    GUARDED,
    LAST_CARD,
    LOST,
    NO_ABORT,
    PAID,
    SUSTAINS,
    WILLED,
)

# A note: the card has been turned over.
SHOWN = "shown"


def turn_over(tx: Transaction, name: str, card: Card) -> bool:
    """Turn a fighter's card face up.

    Return False if the maneuver was still being learned, and has been botched.
    """
    fighter, cycle = tx[name], tx.state.schedule.cycle
    if shown := fighter.note(SHOWN):
        return bool(shown.amount)
    tx.tell("card", fighter, f"{name} turns over {card.name}.", card=spoken(card.key))
    done = not card.untrained or bool(
        rolls.roll(tx, name, unlearned_pool(tx.state, fighter, card)).successes
    )
    running = Status(LAST_CARD, cycle + 1, fighter.tally(LAST_CARD, card.key) + 1, card.key)
    fighter = tx[name].forgetting(LAST_CARD).noting(running)
    fighter = fighter.noting(Status(SHOWN, cycle, int(done)))
    if not done:
        fighter = combos.speeding(
            fighter, "botched maneuver", tx.rules.number("speed.unlearned"), cycle
        )
        tx.tell("note", fighter, f"{name} has not mastered {card.name}, and botches it.")
    tx.put(fighter)
    return done


def unlearned_pool(state: State, fighter: Fighter, card: Card) -> Pool:
    styles, taught = arms.ratings(fighter, arms.STYLE), card.maneuver.styles
    best = max([n for style, n in styles.items() if style in taught] or styles.values(), default=0)
    dice = ("Style", best), ("sessions to go", -card.untrained)
    at = "unlearned", state.rules.number("training.unlearned_difficulty")
    return rolls.pool(
        state.rules, fighter, "check", dice, [("Power Points", card.maneuver.points)], at=at
    )


def cannot_pay(fighter: Fighter, card: Card) -> str:
    return "" if fighter.note(PAID) else cannot_afford(fighter, card.maneuver)


def spend(tx: Transaction, fighter: Fighter, maneuver: Maneuver) -> Fighter:
    if not maneuver.price:
        return fighter
    fighter = tx.put(
        fighter.spending("chi", maneuver.chi).spending("willpower", maneuver.willpower)
    )
    tx.tell(
        "spend",
        fighter,
        f"{fighter.name} pays {maneuver.price_in_words} for {maneuver.name}.",
        minor=True,
    )
    return fighter


def pay(tx: Transaction, name: str, card: Card) -> Fighter:
    """Pay a card's price, at most once in a round, and return the fighter."""
    fighter = tx[name]
    if not card.maneuver.price or fighter.note(PAID):
        return fighter
    return spend(tx, fighter.noting(Status(PAID, tx.state.schedule.cycle)), card.maneuver)


def raise_guard(tx: Transaction, name: str, key: str) -> Fighter:
    fighter, cycle = tx[name], tx.state.schedule.cycle
    if not fighter.note(SUSTAINS):
        fighter = fighter.forgetting(GUARD_HITS).forgetting(GUARD_DAMAGE)
    fighter = fighter.forgetting(GUARDED).noting(Status(GUARDED, cycle + 1, about=key))
    return tx.put(fighter.gaining(Status(BLOCKING, cycle, about=key)))


def dodge_pool(state: State, fighter: Fighter) -> Pool:
    ability = max("athletics", "dodge", key=fighter.sheet.traits.__getitem__)
    return rolls.pool(state.rules, fighter, "defence", rolls.traits(fighter, "dexterity", ability))


def dodging(card: Card, successes: int, cycle: int) -> Status:
    against = (
        EVERYTHING
        if "dodges" in card.effects
        else EVADED
        if "defensive" in card.effects
        else PROJECTILES
    )
    return Status(DODGING, cycle, successes, against)


def start_dodging(tx: Transaction, name: str, card: Card) -> None:
    successes = rolls.roll(tx, name, dodge_pool(tx.state, pay(tx, name, card))).successes
    fighter = tx.put(tx[name].gaining(dodging(card, successes, tx.state.schedule.cycle)))
    tx.tell("condition", fighter, f"{name} has a dodge pool of {successes} for the round.")


def cannot_will(fighter: Fighter) -> str:
    if fighter.note(WILLED):
        return f"{fighter.name} has already spent a Willpower in this round."
    return f"{fighter.name} has no Willpower." if not fighter.pools.get("willpower") else ""


def willing(fighter: Fighter, cycle: int) -> Fighter:
    return fighter.spending("willpower", 1).noting(Status(WILLED, cycle))


def cannot_abort(fighter: Fighter) -> str:
    barred = fighter.note(NO_ABORT)
    return f"{fighter.name} cannot abort: {barred.about}." if barred else cannot_will(fighter)


def abort(tx: Transaction, name: str) -> None:
    cycle = tx.state.schedule.cycle
    fighter = combos.broken(tx, tx.put(willing(tx[name], cycle)), willingly=True)
    notes = (
        *fighter.forgetting(SUSTAINS).notes,
        Status(ABORTED, cycle),
        Status(LOST, cycle, about="blocking"),
    )
    tx.put(replace(fighter.losing(AERIAL, DODGING), notes=notes))
    tx.tell(
        "abort",
        raise_guard(tx, name, "block"),
        f"{name} spends a Willpower, and aborts to Block.",
    )
