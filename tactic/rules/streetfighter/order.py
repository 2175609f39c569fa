"""From cards on the table to the first turn: Speeds, ties, stances, and naming targets."""

from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core import schedule
from tactic.core.prompts import Command, Option
from tactic.core.record import record, replace
from tactic.core.state import Effect, Fighter, Round, State
from tactic.core.steps import Action, Play, Question, Step
from tactic.core.words import count
from tactic.rules.shared import health
from tactic.rules.shared.pools import total
from tactic.rules.streetfighter import arms, cards, commitment, facing, holds, rolls
from tactic.rules.streetfighter.cards import Card
from tactic.rules.streetfighter.maneuvers import maneuver_named
from tactic.rules.streetfighter.marks import (
    CARD,
    COMBO,
    EXTRA,
    GRAB_SPEED,
    HELD,
    HOLDING,
    SNEAKS,
    SPEED,
    STANDING,
    SUSTAINS,
    TARGET,
    TIER,
    TOUGHENED,
    UNSEEN,
)
from tactic.rules.streetfighter.second_thoughts import named

WILLPOWER = "Willpower"


def _speed(play: Play, fighter: Fighter, card: Card) -> int:
    attribute, *rest = *card.speed, *cards.modifiers(play.rules, fighter, card)
    if not play.rules.flag("speed.rolled"):
        return attribute[1] + total(rest)
    willed = fighter.tally(SPEED, WILLPOWER)
    net = total(rest) - willed
    pool = rolls.pool(
        play.rules, fighter, "initiative", [attribute, ("modifiers", min(net, 0))], by_sight=False
    )
    pool = replace(pool, automatic=(("modifiers", max(net, 0) + willed),))
    return rolls.roll(play, fighter.name, pool, of_action=False).successes


def _take_up(play: Play, fighter: Fighter, card: Card) -> None:
    """What shows at once, and lasts the round."""
    cycle, name = play.state.schedule.cycle, fighter.name
    fighter = fighter.forgetting(SPEED).forgetting(GRAB_SPEED)
    fighter = play.put(
        fighter if card.stance == STANDING else fighter.gaining(Effect(card.stance, cycle))
    )
    if (note := fighter.note(EXTRA)) and not cards.cannot_afford(
        fighter, extra := maneuver_named(play.rules, note.about)
    ):
        fighter = commitment.spend(play, fighter, extra)
        fighter = play.put(fighter.gaining(Effect(TOUGHENED, cycle, extra.soak, extra.name)))
        play.tell("condition", fighter, f"{name} has {extra.name} up.")
    if fighter.note(SNEAKS):
        pool = rolls.pool(
            play.rules,
            fighter,
            "stealth",
            rolls.traits(fighter, "dexterity", "stealth"),
            by_sight=False,
        )
        play.put(
            fighter.gaining(
                Effect(UNSEEN, cycle, rolls.roll(play, name, pool, of_action=False).successes)
            )
        )
    if (holding := fighter.note(HOLDING)) and (victim := holds.held_by(play.state, fighter)):
        if card.key == holding.about or (card.grabs and fighter.note(COMBO)):
            play.put(play[name].noting(Effect(TARGET, cycle, about=victim.name)))
        else:
            holds.release(play, victim)


def show_speeds(play: Play) -> None:
    """A sustained Block is first. Of equals, the defensive are, and then the less armoured."""
    rules, cycle = play.rules, play.state.schedule.cycle
    counts, ranks, grabs = {}, {}, {}
    for name in [fighter.name for fighter in play.state.standing()]:
        fighter = play[name]
        card = cards.played(rules, fighter)
        counts[name] = _speed(play, fighter, card) if card else 0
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
            _take_up(play, play[name], card)
    order, tiers = (
        sorted(ranks, key=lambda name: (ranks[name], grabs[name])),
        sorted(set(ranks.values())),
    )
    for name in order:
        play.put(play[name].noting(Effect(TIER, cycle, tiers.index(ranks[name]) + 1)))
    schedule.announce_order(
        play, "order", "Speed", {name: counts[name] for name in order if play[name].note(CARD)}
    )
    schedule.set_rounds(play, [Round("Cards", tuple(order))])
    if len(order) > 2:
        play.push(*(Naming(tier) for tier in range(len(tiers), 0, -1)))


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

    def run(self, play: Play) -> None:
        for fighter in play.state.standing():
            if (note := fighter.note(_NAMED)) and note.about in play.state.fighters:
                play.put(fighter.forgetting(_NAMED).noting(replace(note, name=TARGET)))
                play.tell(
                    "target", fighter, f"{fighter.name} goes for {note.about}.", target=note.about
                )


# A note: a target that has not been said aloud yet.
_NAMED = "named"


class NameTarget(Action[Naming]):
    verb, usage = "target", "NAME"
    help = "Once Speeds are shown, slowest first: the one enemy whom you face, and may attack."

    def options(self, state: State, fighter: Fighter, step: Naming) -> Iterable[Option]:
        distance = state.board.grid.distance
        for foe in sorted(state.enemies_of(fighter), key=lambda foe: distance(fighter.at, foe.at)):
            note = f"{count(distance(fighter.at, foe.at), 'yard')}, Health {health.left(foe)}"
            yield self.option(note=note, choice=foe.name.casefold(), label=foe.name)

    def perform(self, play: Play, fighter: Fighter, step: Naming, command: Command) -> None:
        foe = named(play.state.enemies_of(fighter), command.choice)
        play.put(fighter.noting(Effect(_NAMED, play.state.schedule.cycle, about=foe.name)))


NAMING: tuple[Action[Any], ...] = (NameTarget(),)
