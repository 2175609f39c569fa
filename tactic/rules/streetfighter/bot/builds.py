"""Fighters as a bot imagines them, and every way in which each could lay a card.

An enemy's sheet is a secret, so a bot makes two guesses: their own equal, and an ordinary fighter.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tactic.core.engine.state import Fighter, Sheet, State, Status
from tactic.core.record import AnyMemo, Memo, replace
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import spoken
from tactic.rules.streetfighter.deck import arms, cards, marks, rolls
from tactic.rules.streetfighter.deck.cards import Card
from tactic.rules.streetfighter.deck.combos import Combo, combos_of
from tactic.rules.streetfighter.deck.maneuvers import Maneuver, maneuver_named
from tactic.rules.streetfighter.deck.rank import rank_of
from tactic.rules.streetfighter.sheet_keys import CAREER

# A verb and its choice.
Answer = tuple[str, str]

# An ordinary fighter's traits, which are one higher from this Rank on.
_ORDINARY, _SEASONED = 3, 3
_FIGHTING = ("strength", "dexterity", "stamina", "punch", "kick")
_OTHER = ("wits", "intelligence", "block", "grab", "athletics", "focus")
_HEAD = "head"


@dataclass(eq=False)
class Laying:
    """A card, with the `settings` that go down before it. `speed` breaks ties as the rules do."""

    card: Card
    speed: float
    settings: tuple[Answer, ...] = ()
    called: str = ""

    def __post_init__(self) -> None:
        card = self.card
        self.attacks, self.shoots = bool(card.damage), "projectile" in card.effects
        self.blocks = card.key if "blocks" in card.effects else ""
        self.span = card.move + card.reach


@dataclass(eq=False)
class Build:
    """All who are alike in sheet, weapon and injuries. `state` is there for its rules alone."""

    state: State
    fighter: Fighter

    @cached_property
    def layings(self) -> list[Laying]:
        """List the cards of the hand as they are, and then in each setting that changes them."""
        plain = [self._laid(card) for card in self._hand(self.fighter)]
        attacks = [each for each in plain if each.attacks]
        aimed = [each.card for each in attacks if "around" not in each.card.effects]
        return [
            *plain,
            *self._in_other_settings({each.card.key: each.card for each in attacks}),
            *(self._laid(card, ("call", _HEAD)) for card in aimed),
        ]

    def laying_of(self, key: str) -> Laying:
        """Return a card as it would be laid, whether or not it is in the hand."""
        known = (each for each in self.layings if each.card.key == key)
        return next(known, None) or self._laid(cards.card_for(self.state.rules, self.fighter, key))

    def _hand(self, fighter: Fighter) -> list[Card]:
        return [card for card in cards.hand(self.state.rules, fighter) if not card.why_not]

    def _laid(self, card: Card, *settings: Answer) -> Laying:
        rules, called = self.state.rules, dict(settings).get("call", "")
        speed = card.quickness + (rules.number("speed.called_shot") if called else 0)
        ties = ("defensive" in card.effects) / 4 - arms.armor_rating(rules, self.fighter) / 1000
        return Laying(card, speed + ties, settings, called)

    def _in_other_settings(self, attacks: dict[str, Card]) -> Iterator[Laying]:
        me, arm = self.fighter, arms.in_hand(self.state.rules, self.fighter)
        for stance in (marks.AERIAL, marks.CROUCHING):
            for card in self._hand(me.noting(Status(marks.STANCE, about=stance))):
                differs = card.key in attacks and card.stance != attacks[card.key].stance
                # Crouching costs soak and Move, which only somebody under fire can spare.
                if differs and (stance == marks.AERIAL or card.gun):
                    yield self._laid(card, ("stance", stance))
        for yards in range(2, arm.reach + 1) if arm and arm.speed_a_yard else ():
            for card in self._hand(me.noting(Status(marks.YARDS, amount=yards))):
                if card.key in attacks and card.reach == yards:
                    yield self._laid(card, ("reach", str(yards)))

    @cached_property
    def combos(self) -> list[Combo]:
        return combos_of(self.state.rules, self.fighter)

    @cached_property
    def extras(self) -> list[Maneuver]:
        """List the maneuvers that can be laid beside any card."""
        rules, knows = self.state.rules, self.fighter.sheet.knows
        known = (maneuver_named(rules, key) for key in knows if key in rules.rows("maneuvers"))
        return [maneuver for maneuver in known if "extra" in maneuver.effects]

    @cached_property
    def stride(self) -> int:
        return max(each.card.move for each in self.layings)

    @cached_property
    def span(self) -> int:
        """Return the furthest that any blow can land, leaving out projectiles."""
        return max((e.span for e in self.layings if e.attacks and not e.shoots), default=1)

    @cached_property
    def range(self) -> int:
        return max((each.span for each in self.layings if each.shoots), default=0)

    @cached_property
    def effects(self) -> frozenset[str]:
        return frozenset().union(*(each.card.effects for each in self.layings))

    def dearest(self, pool: str) -> int:
        """Return the most of a pool that any one card costs."""
        return self._dearest[pool]

    @cached_property
    def _dearest(self) -> dict[str, int]:
        maneuvers = [each.card.maneuver for each in self.layings]
        return {
            "chi": max(each.chi for each in maneuvers),
            "willpower": max(each.willpower for each in maneuvers),
        }


@per_rules
def _known(rules: Rules) -> AnyMemo:
    return Memo(2000)


def _plain(rules: Rules, sheet: Sheet) -> Sheet:
    """Return one sheet for all that fight alike, since a sheet changes with each lost Honor."""
    known = _known(rules)
    if (found := known.get(id(sheet))) is None:
        traits = {key: n for key, n in sheet.traits.items() if key not in CAREER}
        key = *traits.items(), *sheet.details.items(), sheet.knows
        plain = known.get(key) or known.keep(key, Sheet(traits, sheet.details, sheet.knows))
        # The sheet is kept, so that its id cannot pass to another.
        found = known.keep(id(sheet), (plain, sheet))
    same: Sheet = found[0]
    return same


def build_of(state: State, fighter: Fighter, *, roughly: bool = False) -> Build:
    """Return a fighter's build. Taken `roughly`, it leaves out the dice that they have lost."""
    rules, known = state.rules, _known(state.rules)
    sheet, less = _plain(rules, fighter.sheet), 0 if roughly else rolls.penalty(rules, fighter)
    injuries = cards.injuries_of(rules, fighter) if fighter.conditions else ()
    senses = None if roughly else fighter.condition(marks.GROPING)
    key = id(sheet), fighter.held, less, injuries, senses and senses.amount
    if (build := known.get(key)) is None:
        conditions = [Status(spoken(injury)) for injury in injuries]
        if senses:
            conditions.append(Status(marks.GROPING, amount=senses.amount))
        wounds = {"aggravated": less * rules.number("damage.aggravated_per_die")}
        stand_in = Fighter(
            "", "", 0, sheet, held=fighter.held, wounds=wounds, conditions=tuple(conditions)
        )
        build = known.keep(key, Build(replace(state, fighters={}, stack=()), stand_in))
    found: Build = build
    return found


def _commonest_projectile(rules: Rules) -> tuple[str, ...]:
    """Name the projectile that is easiest to learn. Anybody may have it, so nowhere is safe."""
    every = (maneuver_named(rules, key) for key in rules.rows("maneuvers"))
    shots = sorted((m.points, m.key) for m in every if m.points and "projectile" in m.effects)
    return tuple(key for _, key in shots[:1])


def guesses(mine: Build, seen: Build) -> tuple[Build, Build]:
    """Guess what an enemy who looks like `seen` may be: the fighter's equal, or an ordinary one."""
    rules, foe, me = mine.state.rules, seen.fighter, mine.fighter
    rating = _ORDINARY + (rank_of(foe) >= _SEASONED)
    ordinary = {**foe.sheet.traits, **dict.fromkeys(_OTHER, _ORDINARY)}
    ordinary |= dict.fromkeys(_FIGHTING, rating)
    equal, skills = dict(me.sheet.traits), {}
    if arm := arms.in_hand(rules, foe):
        skills = {"firearms" if arm.gun else arms.TECHNIQUE + arm.key: _ORDINARY}
    if foe.held != me.held:
        equal |= skills
    details = {key: text for key, text in me.sheet.details.items() if key == "combos"}
    sheets = (
        Sheet(equal, {**foe.sheet.details, **details}, me.sheet.knows),
        Sheet(ordinary | skills, foe.sheet.details, _commonest_projectile(rules)),
    )
    first, second = (build_of(mine.state, replace(foe, sheet=sheet)) for sheet in sheets)
    return first, second
