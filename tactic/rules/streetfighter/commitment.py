"""Going through with a card, or giving it up for a Block."""

from tactic.core.record import replace
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Play
from tactic.core.words import spoken
from tactic.rules.shared.pools import Pool
from tactic.rules.streetfighter import arms, combos, rolls
from tactic.rules.streetfighter.blow import EVADED, EVERYTHING, PROJECTILES
from tactic.rules.streetfighter.cards import Card, cannot_afford
from tactic.rules.streetfighter.maneuvers import Maneuver
from tactic.rules.streetfighter.marks import (
    ABORTED,
    AERIAL,
    BLOCKING,
    DODGING,
    GUARD_DAMAGE,
    GUARD_HITS,
    GUARDED,
    LOST,
    NO_ABORT,
    PAID,
    SUSTAINS,
    WILLED,
)

# A note: the card has been turned over.
SHOWN = "shown"


def turn_over(play: Play, name: str, card: Card) -> bool:
    """False if it was still being learned, and has been botched."""
    fighter, cycle = play[name], play.state.schedule.cycle
    if shown := fighter.note(SHOWN):
        return bool(shown.amount)
    play.tell("card", fighter, f"{name} turns over {card.name}.", card=spoken(card.key))
    done = not card.untrained or bool(
        rolls.roll(play, name, unlearned_pool(play.state, fighter, card)).successes
    )
    fighter = play[name].noting(Effect(SHOWN, cycle, int(done)))
    if not done:
        fighter = combos.speeding(
            fighter, "botched maneuver", play.rules.number("speed.unlearned"), cycle
        )
        play.tell("note", fighter, f"{name} has not mastered {card.name}, and botches it.")
    play.put(fighter)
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


def spend(play: Play, fighter: Fighter, maneuver: Maneuver) -> Fighter:
    if not maneuver.price:
        return fighter
    fighter = play.put(
        fighter.spending("chi", maneuver.chi).spending("willpower", maneuver.willpower)
    )
    play.tell(
        "spend",
        fighter,
        f"{fighter.name} pays {maneuver.price_in_words} for {maneuver.name}.",
        minor=True,
    )
    return fighter


def pay(play: Play, name: str, card: Card) -> Fighter:
    """Once in a round."""
    fighter = play[name]
    if not card.maneuver.price or fighter.note(PAID):
        return fighter
    return spend(play, fighter.noting(Effect(PAID, play.state.schedule.cycle)), card.maneuver)


def raise_guard(play: Play, name: str, key: str) -> Fighter:
    fighter, cycle = play[name], play.state.schedule.cycle
    if not fighter.note(SUSTAINS):
        fighter = fighter.forgetting(GUARD_HITS).forgetting(GUARD_DAMAGE)
    fighter = fighter.forgetting(GUARDED).noting(Effect(GUARDED, cycle + 1, about=key))
    return play.put(fighter.gaining(Effect(BLOCKING, cycle, about=key)))


def dodge_pool(state: State, fighter: Fighter) -> Pool:
    ability = max("athletics", "dodge", key=fighter.sheet.traits.__getitem__)
    return rolls.pool(state.rules, fighter, "defence", rolls.traits(fighter, "dexterity", ability))


def dodging(card: Card, successes: int, cycle: int) -> Effect:
    against = (
        EVERYTHING
        if "dodges" in card.effects
        else EVADED
        if "defensive" in card.effects
        else PROJECTILES
    )
    return Effect(DODGING, cycle, successes, against)


def start_dodging(play: Play, name: str, card: Card) -> None:
    successes = rolls.roll(play, name, dodge_pool(play.state, pay(play, name, card))).successes
    fighter = play.put(play[name].gaining(dodging(card, successes, play.state.schedule.cycle)))
    play.tell("condition", fighter, f"{name} has a dodge pool of {successes} for the round.")


def cannot_will(fighter: Fighter) -> str:
    if fighter.note(WILLED):
        return f"{fighter.name} has already spent a Willpower in this round."
    return f"{fighter.name} has no Willpower." * (not fighter.pools.get("willpower"))


def willing(fighter: Fighter, cycle: int) -> Fighter:
    return fighter.spending("willpower", 1).noting(Effect(WILLED, cycle))


def cannot_abort(fighter: Fighter) -> str:
    barred = fighter.note(NO_ABORT)
    return f"{fighter.name} cannot abort: {barred.about}." if barred else cannot_will(fighter)


def abort(play: Play, name: str) -> None:
    cycle = play.state.schedule.cycle
    fighter = combos.broken(play, play.put(willing(play[name], cycle)), willingly=True)
    notes = (
        *fighter.forgetting(SUSTAINS).notes,
        Effect(ABORTED, cycle),
        Effect(LOST, cycle, about="blocking"),
    )
    play.put(replace(fighter.losing(AERIAL, DODGING), notes=notes))
    play.tell(
        "abort",
        raise_guard(play, name, "block"),
        f"{name} spends a Willpower, and aborts to Block.",
    )
