"""An attack that has been paid for, in reading order: the target's answer, tests and effects."""

from collections.abc import Iterable, Sequence
from dataclasses import replace as altered
from typing import Any

from tactic.core.engine import schedule
from tactic.core.engine.options import Command, Forecast, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.record import record, replace
from tactic.rules.common import sheets
from tactic.rules.streetfighter.bout import commitment, harm, holds
from tactic.rules.streetfighter.bout.blow import (
    EVADED,
    Blow,
    Share,
    forecast,
    guard_of,
    out_of_line,
)
from tactic.rules.streetfighter.deck import arms, combos, facing, rolls
from tactic.rules.streetfighter.deck.cards import Card, card_for, played
from tactic.rules.streetfighter.deck.maneuvers import Maneuver
from tactic.rules.streetfighter.deck.marks import (
    ABORTED,
    AERIAL,
    BLOCKING,
    BY_BLOCKING,
    BY_BOTCH,
    CHEAP_SHOTS,
    DEALT,
    DECLINED,
    DIZZY,
    DODGING,
    DOWN,
    GRAB_SPEED,
    GUARD_DAMAGE,
    GUARD_HITS,
    GUARDED,
    HELD,
    SPEED,
    TIER,
)
from tactic.rules.streetfighter.deck.rank import rank_of


@record
class FollowThrough(Step):
    """Any part of an attack that is still to come."""


@record
class Hit(FollowThrough):
    """All of it is known to the target. A stray bullet has a share of no dice, and hits anyway.

    `spared` are those whom a botched burst hits instead.
    """

    NAME = "hit"

    attacker: str
    target: str
    card: str
    called: str = ""
    share: Share | None = None
    spared: tuple[str, ...] = ()
    stray: bool = False

    def blow(self, state: State) -> Blow:
        attacker = state.fighters[self.attacker]
        card = card_for(state.rules, attacker, self.card)
        return Blow(state, attacker, state.fighters[self.target], card, self.called, self.share)

    def run(self, tx: Transaction) -> None:
        if tx[self.attacker].out or tx[self.target].gone:
            return
        target = tx.reveal(tx[self.target])
        blow = self.blow(tx.state)
        if why_not := out_of_line(blow.attacker, target, blow.card) * (not blow.aimed):
            tx.tell("miss", blow.attacker, why_not, target=self.target)
            return
        answers = () if self.stray or target.tally(DECLINED, self.attacker) else _answers(blow)
        if answers:
            tx.push(React(self.attacker, self.target, self, answers, blow.card.force))
        else:
            _resolve(tx, self, blow)


def _answers(blow: Blow) -> tuple[str, ...]:
    state, target = blow.state, blow.target
    if not harm.has_action(state, target) or target.has(HELD):
        return ()
    found = (
        ["block"]
        if blow.blockable and not (target.has(BLOCKING) or commitment.cannot_abort(target))
        else []
    )
    card = played(state.rules, target)
    if card and {"dodges", "dodges_projectiles"} & card.effects and _has_time_to_dodge(blow):
        found += [] if commitment.cannot_pay(target, card) else ["dodge"]
    return tuple(found)


def _has_time_to_dodge(blow: Blow) -> bool:
    """Say whether the target could dodge the blow, if their card is one that dodges."""
    state, target, counts = blow.state, blow.target, blow.state.schedule.counts
    slower = counts.get(target.name, 0) < counts.get(blow.attacker.name, 0)
    slow = slower and state.rules.flag("dodge.needs_speed")
    busy = target.has(DODGING) or target.has(HELD) or not harm.has_action(state, target)
    return blow.projectile and not (slow or busy)


def against_answers(blow: Blow) -> dict[str, Forecast]:
    """Return the odds of a blow against each answer that its target could give.

    An enemy's card is secret, so one who has yet to act is taken to be able to dodge a projectile.
    """
    state, target, answers = blow.state, blow.target, _answers(blow)
    found, card = {}, played(state.rules, target)
    if target.tally(DECLINED, blow.attacker.name):
        return {}
    if "block" in answers:
        found["block"] = forecast(altered(blow, target=target.gaining(Status(BLOCKING))))
    if "dodge" in answers or (sheets.is_guessed(target) and _has_time_to_dodge(blow)):
        stance = commitment.dodging(card, 0, 0) if card else Status(DODGING, about=EVADED)
        ready = altered(blow, target=target.gaining(stance))
        found["dodge"] = forecast(ready, commitment.dodge_pool(state, target))
    return found


@record
class React(Step):
    """`force` is the card's Damage, which shows once the dice are picked up."""

    NAME = "react"

    attacker: str
    target: str
    hit: Hit
    answers: tuple[str, ...]
    force: int

    def waiting(self, state: State) -> Sequence[str]:
        return () if state.fighters[self.target].out else (self.target,)

    def question(self, state: State, fighter: Fighter) -> Question:
        text = f"{self.attacker} attacks {self.target}, with Damage {self.force}."
        dodges = "dodge" in self.answers
        return Question(
            "reaction",
            text,
            "take",
            topic="defend",
            always=(self.answers[-1], ""),
            costless=dodges and not _price(state, fighter),
        )

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return REACTIONS

    def run(self, tx: Transaction) -> None:
        tx.put(tx[self.target].noting(Status(DECLINED, tx.state.schedule.cycle, 1, self.attacker)))
        tx.push(self.hit)

    def odds(self, state: State, target: Fighter) -> Blow:
        blow = self.hit.blow(state)
        return altered(
            blow, target=target, card=altered(blow.card, damage=(("Damage", self.force),))
        )


def _price(state: State, fighter: Fighter) -> str:
    card = played(state.rules, fighter)
    return card.maneuver.price if card else ""


class _Reaction(Action[React]):
    def note(self, state: State, fighter: Fighter) -> str:
        return ""

    def options(self, state: State, fighter: Fighter, step: React) -> Iterable[Option]:
        if self.verb in (*step.answers, "take"):
            yield self.option(note=self.note(state, fighter))

    def perform(self, tx: Transaction, fighter: Fighter, step: React, command: Command) -> None:
        tx.swap()
        step.run(tx)


class _Abort(_Reaction):
    verb, key, label = "block", "b", "Abort to Block"
    help = "Before acting: give up the card for a Block, for the round's one Willpower."

    def note(self, state: State, fighter: Fighter) -> str:
        return "1W: a Willpower, and your action"

    def forecast(self, state: State, fighter: Fighter, step: React) -> Forecast:
        return forecast(step.odds(state, fighter.gaining(Status(BLOCKING))))

    def perform(self, tx: Transaction, fighter: Fighter, step: React, command: Command) -> None:
        commitment.abort(tx, fighter.name)
        super().perform(tx, fighter, step, command)


class _Dodge(_Reaction):
    verb, key = "dodge", "d"
    help = "With a card that dodges projectiles, and still to play: interrupt one, and then act."

    def note(self, state: State, fighter: Fighter) -> str:
        return f"{commitment.dodge_pool(state, fighter).summary} {_price(state, fighter)}".strip()

    def forecast(self, state: State, fighter: Fighter, step: React) -> Forecast | None:
        card = played(state.rules, fighter)
        ready = fighter.gaining(commitment.dodging(card, 0, 0)) if card else fighter
        return forecast(step.odds(state, ready), commitment.dodge_pool(state, fighter))

    def perform(self, tx: Transaction, fighter: Fighter, step: React, command: Command) -> None:
        card = played(tx.rules, fighter)
        if card and commitment.turn_over(tx, fighter.name, card):
            commitment.start_dodging(tx, fighter.name, card)
            schedule.put_off(tx, fighter.name, tx.state.schedule.acting)
        super().perform(tx, fighter, step, command)


class _Take(_Reaction):
    verb, key, label = "take", "e", "Take it"
    help = "Keep your card, and let the attack come."

    def forecast(self, state: State, fighter: Fighter, step: React) -> Forecast:
        return forecast(step.odds(state, fighter))


REACTIONS: tuple[Action[Any], ...] = (_Dodge(), _Abort(), _Take())


def _grabs_back(blow: Blow) -> bool:
    """Say whether the target is grabbing for the attacker at this very moment."""
    state, attacker, target = blow.state, blow.attacker, blow.target
    rival = played(state.rules, target) if harm.is_tied(state, target) else None
    if not (rival and rival.grabs):
        return False
    near = state.board.grid.distance(attacker.at, target.at) <= rival.move + rival.reach
    return near and (facing.named_target(state, target) or attacker).name == attacker.name


def _resolve(tx: Transaction, hit: Hit, blow: Blow) -> None:
    card, grappler = blow.card, _grabs_back(blow)
    if grappler and card.grabs and not _wins_the_clinch(tx, hit):
        return
    _lose_honor(tx, blow, hit)
    # A grab, and a blow at somebody who is about to grab, come first among equals.
    at_once, levels, blocked, caught = card.grabs or grappler, 0, True, False
    for test in range(card.maneuver.tests):
        blow = hit.blow(tx.state) if test else blow
        guard = blow.guard
        done = _test(tx, hit, blow, guard, at_once)
        levels, blocked = levels + done, blocked and bool(guard)
        if tx[hit.target].out:
            break
        if grappler and not (test or card.grabs):
            caught = not (tx[hit.target].has(DIZZY) or (done and _floors(blow, guard)))
        if caught:
            _cut_short(tx, hit, card)
            break
    if levels:
        # Knockback does not stop a grab, so it must not put the grappler out of reach.
        if caught:
            blow = altered(blow, card=altered(card, maneuver=altered(card.maneuver, knockback=0)))
        _take_effect(tx, hit, blow, levels, blow.guard if blocked else None, at_once)
    if blow.in_hold and "holds" not in card.effects and tx[hit.target].has(HELD):
        holds.release(tx, tx[hit.target])


def _cut_short(tx: Transaction, hit: Hit, card: Card) -> None:
    """Cancel the rest of an attack that the target's grab interrupts.

    Further sweeps and a rebound lie on the stack, above the attacker's turn.
    """
    more = card.maneuver.tests > 1
    while isinstance(tx.stack[-1], FollowThrough):
        tx.stack.pop()
        more = True
    if more:
        text = f"{hit.target}'s grab cuts the rest short."
        tx.tell("note", tx[hit.attacker], text, target=hit.target)


def _wins_the_clinch(tx: Transaction, hit: Hit) -> bool:
    names = hit.attacker, hit.target
    lead = rolls.contest(tx, names, "clinch", "strength", "grab", of_action=True)
    winner = f"{names[lead < 0]} wins" if lead else "neither wins"
    tx.tell("note", tx[hit.attacker], f"Both grab at once, and {winner}.", target=hit.target)
    if lead >= 0:
        harm.lose_action(tx, tx[hit.target], "outgrappled")
    for name in () if lead else names:
        combos.broken(tx, tx[name])
    # Whoever won does not have to win again.
    tx.put(tx[hit.target].noting(Status(TIER, tx.state.schedule.cycle, -1)))
    return lead > 0


def _lose_honor(tx: Transaction, blow: Blow, hit: Hit) -> None:
    attacker, target, rules = tx[hit.attacker], blow.target, tx.rules
    if not blow.aimed or hit.stray:
        return
    costs = {"in the back": rules.number("back.honor") * blow.behind}
    if target.has(DIZZY):
        above = rank_of(attacker) - rank_of(target)
        attacker = tx.put(attacker.counting(CHEAP_SHOTS, int(above <= 0)))
        times = (
            above if above > 0 else attacker.tally(CHEAP_SHOTS) > rules.number("dizzy.free_hits")
        )
        costs["while dizzy"] = rules.number("dizzy.honor") * times
    for how, points in costs.items():
        if points:
            traits = {**attacker.sheet.traits, "honor": attacker.sheet.traits["honor"] - points}
            attacker = tx.put(replace(attacker, sheet=replace(attacker.sheet, traits=traits)))
            text = f"{attacker.name} loses {points} Honor, for hitting {target.name} {how}."
            tx.tell("honor", attacker, text, target=target.name, points=-points)


def _connects(tx: Transaction, hit: Hit, blow: Blow) -> int:
    """Roll to hit if that is needed, and return the net successes, which are 0 for a miss."""
    dodge = blow.dodge
    if hit.stray or (aim := blow.to_hit(dodge)) is None:
        return 1
    roll = rolls.roll(tx, hit.attacker, aim)
    net, target = roll.successes - (dodge or 0), tx[hit.target]
    if (pool := target.condition(DODGING)) and dodge is not None:
        tx.put(target.losing(DODGING) if net > 0 else target.gaining(replace(pool, amount=-net)))
    if net < 1:
        text = (
            f"{hit.target} dodges: {-net} left."
            if dodge
            else f"{hit.attacker} misses {hit.target}."
        )
        tx.tell("miss", blow.attacker, text, target=hit.target)
    if roll.botches:
        tx.push(
            *(
                Hit(hit.attacker, name, hit.card, stray=True)
                for name in hit.spared
                if name in tx.state.fighters
            )
        )
    return max(net, 0)


def _test(tx: Transaction, hit: Hit, blow: Blow, guard: Maneuver | None, at_once: bool) -> int:
    """Resolve one damage test, with any roll to hit, and return the levels that it does."""
    rules, cycle, target = tx.rules, tx.state.schedule.cycle, hit.target
    if not (net := _connects(tx, hit, blow)):
        return 0
    roll = rolls.roll(tx, hit.attacker, blow.damage(guard, net))
    if slower := roll.botches * rules.number("speed.per_botch"):
        attacker = tx.put(combos.speeding(tx[hit.attacker], BY_BOTCH, slower, cycle))
        tx.tell("condition", attacker, f"{hit.attacker} is {-slower} slower next round.")
    levels = roll.successes
    if not levels:
        tx.tell("damage", tx[target], f"{target} is unharmed.", levels=0, damage_type="bashing")
    worst = _aggravated(tx, blow, guard, levels) if levels and blow.card.arm else 0
    for type, amount in (("aggravated", worst), ("bashing", levels - worst)):
        if amount:
            harm.queue_outcome(tx, target, type, amount, at_once=at_once)
    if guard:
        _strain(tx, blow, guard, levels)
    elif levels:
        dazed = levels >= blow.dizzying
        attacker = tx.put(tx[hit.attacker].counting(DEALT, levels, about=target))
        if dazed and hit.called:
            harm.queue_outcome(
                tx,
                target,
                f"crippled_{hit.called}",
                attacker.tally(DEALT, target),
                at_once=at_once,
            )
        elif dazed:
            harm.queue_outcome(tx, target, DIZZY, at_once=at_once)
    return levels


def _aggravated(tx: Transaction, blow: Blow, guard: Maneuver | None, levels: int) -> int:
    rules, arm = tx.rules, blow.card.arm
    if arm is None or (guard and guard.technique == "parry" and arm.handheld):
        return 0
    if not arm.gun:
        return levels // rules.number(
            "arms.grievous_every" if arm.grievous else "arms.aggravates_every"
        )
    levels -= arms.armor_against(rules, blow.target, arm) * arms.is_ballistic(rules, blow.target)
    return (
        max(levels - rolls.roll(tx, blow.target.name, blow.gun_soak()).successes, 0)
        if levels > 0
        else 0
    )


def _strain(tx: Transaction, blow: Blow, guard: Maneuver, levels: int) -> None:
    target, cycle = tx[blow.target.name], tx.state.schedule.cycle
    if target.out:
        return
    others = tuple(note for note in target.notes if (note.name, note.about) != (SPEED, BY_BLOCKING))
    target = replace(target, notes=others)
    if blow.crushes(guard, 1, levels):
        target = combos.broken(tx, tx.put(target.losing(BLOCKING).forgetting(GUARDED)))
        tx.tell("condition", target, f"{target.name}'s guard is crushed!")
        return
    faster = 0 if target.note(ABORTED) else tx.rules.number("speed.after_block")
    target = target.counting(GUARD_HITS, 1).counting(GUARD_DAMAGE, levels)
    tx.put(combos.speeding(target, BY_BLOCKING, faster, cycle))


def _floors(blow: Blow, guard: Maneuver | None) -> bool:
    effects = blow.card.effects
    floors = "knockdown" in effects or ("floors_aerial" in effects and blow.target.has(AERIAL))
    return floors and (guard is None or "floors_blockers" in effects)


def _take_effect(
    tx: Transaction, hit: Hit, blow: Blow, levels: int, guard: Maneuver | None, at_once: bool
) -> None:
    card, name, maneuver = blow.card, hit.target, blow.card.maneuver
    stance = guard_of(tx.state, tx[name]) if blow.blockable or card.gun else None
    rooted = bool(stance and "rooted" in stance.effects)
    shot_down = card.gun and levels > blow.target.sheet.traits["strength"]
    if (shot_down or _floors(blow, guard)) and not rooted:
        harm.queue_outcome(tx, name, DOWN, at_once=at_once)
    if maneuver.knockback and not rooted:
        harm.queue_outcome(
            tx, name, harm.PUSHED, maneuver.knockback, blow.attacker.at, at_once=at_once
        )
    if maneuver.inflicts and not guard:
        harm.queue_outcome(tx, name, maneuver.inflicts, at_once=at_once)
    if "holds" in card.effects and not guard:
        holds.seize(tx, hit.attacker, name, card)
    if "throws" in card.effects and not guard:
        tx.push(holds.Toss(hit.attacker, name, throwing_range(blow.attacker, card)))
    if "falls" in card.effects:
        harm.knock_down(tx, tx[hit.attacker], willingly=True)
    if maneuver.next_grab:
        later = Status(GRAB_SPEED, tx.state.schedule.cycle + 1, maneuver.next_grab, card.name)
        tx.put(tx[hit.attacker].noting(later))


def throwing_range(fighter: Fighter, card: Card) -> int:
    return card.maneuver.lands or fighter.sheet.traits["strength"]
