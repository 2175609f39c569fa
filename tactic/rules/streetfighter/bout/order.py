"""From cards on the table to the first turn: Speeds, ties, stances, and naming targets."""

from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core.engine import schedule
from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, Round, State, Status
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record, replace
from tactic.core.words import count
from tactic.rules.common import health
from tactic.rules.common.pools import total
from tactic.rules.common.ways import nearness
from tactic.rules.streetfighter.bout import commitment, holds
from tactic.rules.streetfighter.bout.turn_actions import named
from tactic.rules.streetfighter.deck import arms, cards, facing, rolls
from tactic.rules.streetfighter.deck.cards import Card
from tactic.rules.streetfighter.deck.maneuvers import maneuver_named
from tactic.rules.streetfighter.deck.marks import (
    CARD,
    COMBO,
    EXTRA,
    GRAB_SPEED,
    HELD,
    HOLDING,
    IN_THE_OPEN,
    LAST_SPEED,
    SNEAKS,
    SPEED,
    STANDING,
    SUSTAINS,
    TARGET,
    TIER,
    TOUGHENED,
    UNSEEN,
)

WILLPOWER = "Willpower"


def _speed(tx: Transaction, fighter: Fighter, card: Card) -> int:
    attribute, *rest = *card.speed, *cards.modifiers(tx.rules, fighter, card)
    if not tx.rules.flag("speed.rolled"):
        return attribute[1] + total(rest)
    willed = fighter.tally(SPEED, WILLPOWER)
    net = total(rest) - willed
    pool = rolls.pool(
        tx.rules, fighter, "initiative", [attribute, ("modifiers", min(net, 0))], by_sight=False
    )
    pool = replace(pool, automatic=(("modifiers", max(net, 0) + willed),))
    return rolls.roll(tx, fighter.name, pool, of_action=False).successes


def _take_up(tx: Transaction, fighter: Fighter, card: Card) -> None:
    """Apply the parts of a play that show at once and last the round, such as a stance."""
    cycle, name = tx.state.schedule.cycle, fighter.name
    fighter = fighter.forgetting(SPEED).forgetting(GRAB_SPEED)
    fighter = tx.put(
        fighter if card.stance == STANDING else fighter.gaining(Status(card.stance, cycle))
    )
    if (note := fighter.note(EXTRA)) and not cards.cannot_afford(
        fighter, extra := maneuver_named(tx.rules, note.about)
    ):
        fighter = commitment.spend(tx, fighter, extra)
        fighter = tx.put(fighter.gaining(Status(TOUGHENED, cycle, extra.soak, extra.name)))
        tx.tell("condition", fighter, f"{name} has {extra.name} up.")
    if fighter.note(SNEAKS):
        pool = rolls.pool(
            tx.rules,
            fighter,
            "stealth",
            rolls.traits(fighter, "dexterity", "stealth"),
            by_sight=False,
        )
        tx.put(
            fighter.gaining(
                Status(UNSEEN, cycle, rolls.roll(tx, name, pool, of_action=False).successes)
            )
        )
    if (holding := fighter.note(HOLDING)) and (victim := holds.held_by(tx.state, fighter)):
        if card.key == holding.about or (card.grabs and fighter.note(COMBO)):
            tx.put(tx[name].noting(Status(TARGET, cycle, about=victim.name)))
        else:
            holds.release(tx, victim)


def show_speeds(tx: Transaction) -> None:
    """Announce the Speed of each card, and set the round's order of play.

    A sustained Block is first. Among equal Speeds, defensive cards go first, and then the less
    armoured fighters.
    """
    rules, cycle = tx.rules, tx.state.schedule.cycle
    counts, ranks, grabs = {}, {}, {}
    for name in [fighter.name for fighter in tx.state.standing()]:
        fighter = tx[name]
        card = cards.played(rules, fighter)
        counts[name] = _speed(tx, fighter, card) if card else 0
        first, defensive = bool(fighter.note(SUSTAINS)), bool(card and "defensive" in card.effects)
        ranks[name] = (
            not card,
            not first,
            -counts[name],
            not defensive,
            arms.armor_rating(rules, fighter),
        )
        grabs[name] = bool(card and card.grabs)
        if card:
            own = counts[name] - sum(fighter.tally(SPEED, reason) for reason in IN_THE_OPEN)
            _take_up(tx, tx[name].noting(Status(LAST_SPEED, cycle + 1, own)), card)
    order, tiers = (
        sorted(ranks, key=lambda name: (ranks[name], grabs[name])),
        sorted(set(ranks.values())),
    )
    for name in order:
        tx.put(tx[name].noting(Status(TIER, cycle, tiers.index(ranks[name]) + 1)))
    schedule.announce_order(
        tx, "order", "Speed", {name: counts[name] for name in order if tx[name].note(CARD)}
    )
    schedule.set_rounds(tx, [Round("Cards", tuple(order))])
    if len(order) > 2:
        tx.push(*(Naming(tier) for tier in range(len(tiers), 0, -1)))


@record
class Naming(Step):
    """Slowest first, and equals unseen by each other. It also decides which way they face."""

    NAME = "name targets"
    BETWEEN_ACTIONS = True

    tier: int

    def waiting(self, state: State) -> Sequence[str]:
        return [
            f.name
            for f in state.standing()
            if f.tally(TIER) == self.tier
            and f.note(CARD)
            and not (f.note(_NAMED) or f.note(TARGET) or f.has(HELD))
            if len(state.enemies_of(f)) > 1
        ]

    def question(self, state: State, fighter: Fighter) -> Question:
        nearest = facing.nearest_enemy(state, fighter)
        usual = nearest.name.casefold() if nearest else ""
        return Question(
            "choice",
            f"Whom does {fighter.name} go for?",
            "target",
            usual,
            topic="target",
            always=("target", usual),
        )

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return NAMING

    def run(self, tx: Transaction) -> None:
        for fighter in tx.state.standing():
            if (note := fighter.note(_NAMED)) and note.about in tx.state.fighters:
                tx.put(fighter.forgetting(_NAMED).noting(replace(note, name=TARGET)))
                tx.tell(
                    "target", fighter, f"{fighter.name} goes for {note.about}.", target=note.about
                )


# A note: a target that has not been said aloud yet.
_NAMED = "named"


class NameTarget(Action[Naming]):
    verb, usage = "target", "NAME"
    help = "Once Speeds are shown, slowest first: the one enemy whom you face, and may attack."

    def options(self, state: State, fighter: Fighter, step: Naming) -> Iterable[Option]:
        distance = nearness(state.board)
        for foe in sorted(state.enemies_of(fighter), key=lambda foe: distance(fighter.at, foe.at)):
            note = f"{count(distance(fighter.at, foe.at), 'yard')}, Health {health.left(foe)}"
            yield self.option(note=note, choice=foe.name.casefold(), label=foe.name)

    def perform(self, tx: Transaction, fighter: Fighter, step: Naming, command: Command) -> None:
        foe = named(tx.state.enemies_of(fighter), command.choice)
        tx.put(fighter.noting(Status(_NAMED, tx.state.schedule.cycle, about=foe.name)))


NAMING: tuple[Action[Any], ...] = (NameTarget(),)
