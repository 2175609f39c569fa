"""The arithmetic of one attack with Traits: its damage, its terms and its odds."""

import math
from collections.abc import Sequence

from tactic.core.board.sight import behind_cover
from tactic.core.engine.options import Forecast
from tactic.core.engine.state import Delayed, Fighter, State, Status
from tactic.core.record import replace
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import count, spoken
from tactic.rules.common import health, sheets
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.common.harm import AttackFacts
from tactic.rules.common.pools import Part
from tactic.rules.everyman import body, in_force
from tactic.rules.everyman.equipment.reach import ranges
from tactic.rules.everyman.weapons import Weapon, facts_of, is_innate
from tactic.rules.met import traits, wounds
from tactic.rules.met.challenges import terms
from tactic.rules.met.challenges.terms import Corner, Terms
from tactic.rules.met.traits import PHYSICAL


@per_rules
def figures(rules: Rules, weapon: Weapon) -> tuple[int, int, str]:
    """Return a weapon's bonus Traits, its levels of damage, and their type."""
    missile = weapon.kind in ("firearm", "bow", "spray")
    bonus = (
        math.floor(weapon.damage * rules.fraction("ties.gun_share")) if missile else weapon.damage
    )
    bonus *= not weapon.of_the_body or rules.flag("ties.body_bonus")
    heavy = weapon.kind in ("firearm", "bow") or rules.flag(f"weapons.{weapon.base}.two_handed")
    levels = (
        0 if weapon.harmless else rules.number("damage.heavy_levels" if heavy else "damage.levels")
    )
    uncanny = weapon.kind in rules.words("damage.aggravated_kinds")
    worst = weapon.silver or (uncanny and not is_innate(rules, weapon.base))
    return bonus, levels, "aggravated" if worst else weapon.type


@per_fighter
def facts_for(rules: Rules, attacker: Fighter, weapon: Weapon) -> AttackFacts:
    """Return what a weapon's damage is in this fighter's hands. Silver always aggravates it."""
    facts = replace(weapon.facts, type=figures(rules, weapon)[2])
    facts = in_force.converted(rules, attacker, "dealt", facts)
    if facts_of(rules, attacker, weapon).silver:
        return replace(facts, type="aggravated", silver=True)
    return facts


def harm_of(
    rules: Rules, attacker: Fighter, target: Fighter, weapon: Weapon, levels: int | None = None
) -> Delayed:
    """Return the damage of a won attack. In a mob, each does so many `levels`."""
    if levels is None:
        shrugged = weapon.chokes and body.resists_toxins(rules, target)
        levels = 0 if shrugged else figures(rules, weapon)[1]
    return wounds.as_taken(rules, target, facts_for(rules, attacker, weapon), levels, attacker.name)


def setting(state: State, attacker: Fighter, target: Fighter, weapon: Weapon) -> tuple[Part, ...]:
    """Return the Traits that cover and long range add for the target of a shot."""
    if weapon.close:
        return ()
    board = state.board
    facts = {
        "cover": in_force.can(state.rules, target, "cover")
        or behind_cover(board, attacker.at, target.at),
        "long_range": board.grid.distance(attacker.at, target.at)
        > ranges(state, attacker, weapon)[0],
    }
    return tuple(
        (spoken(key), state.rules.number(f"ties.{key}")) for key, so in facts.items() if so
    )


@per_rules
def _usual_corners(rules: Rules, weapon: Weapon) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
    bonus, resisted = figures(rules, weapon)[0], rules.number(f"maneuvers.{weapon.key}.resisted", 0)
    return ((weapon.base_name, bonus),) if bonus else (), (
        (weapon.name, resisted),
    ) if resisted else ()


def terms_of(
    state: State,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    lenders: Sequence[str] = (),
    risk: int = 0,
    place: tuple[Part, ...] | None = None,
) -> Terms:
    rules = state.rules
    ours, theirs = _usual_corners(rules, weapon)
    if lenders:
        ours += (("mob", len(lenders) * rules.number("mob.lends")),)
    about = f"{'leads a mob against' if lenders else 'attacks'} {target.name} with {weapon.name}"
    bids = "dexterity" if weapon.effect == "rake" else ""
    return Terms(
        about,
        PHYSICAL,
        Corner(attacker.name, (weapon.ability,), ours, bids, risk, roll="attack"),
        Corner(
            target.name,
            rules.words("retest.defence"),
            theirs + (setting(state, attacker, target, weapon) if place is None else place),
            roll="defence",
        ),
        weapon.facts,
    )


def forecast(
    state: State,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    lenders: Sequence[str] = (),
    *,
    relents: bool = False,
    retested: bool = True,
) -> Forecast:
    rules = state.rules
    if weapon.effect == "rake":
        burnt = traits.lost(attacker, "dexterity") + rules.number("maneuvers.leaping_rake.burns")
        attacker = traits.with_lost(attacker, "dexterity", burnt)
    if lenders:
        target = target.noting(Status(terms.BESET, amount=terms.round_mark(state)))
    state = replace(
        state, fighters={**state.fighters, attacker.name: attacker, target.name: target}
    )
    agreed = terms_of(state, attacker, target, weapon, lenders)
    hit, lines = terms.chances(state, agreed, retested=retested)[0], terms.workings(state, agreed)
    if in_force.is_exempt(rules, target, "harm"):
        hit, lines = 0, [f"{target.name} is evading"]
    elif relents:
        hit, lines = 1, [f"{target.name} relents"]
    mob = (1 + len(lenders)) * rules.number("mob.levels") if lenders else None
    attacker, target = (
        in_force.situated(state, attacker, target),
        in_force.situated(state, target, attacker),
    )
    harm = harm_of(rules, attacker, target, weapon, mob)
    stopped = wounds.stopped_by_armor(rules, target, harm)
    through = harm.amount - stopped
    damage = [1 - hit, *[0.0] * (through - 1), hit] if through else [1.0]
    if harm.amount:
        lines.append(
            count(harm.amount, "level") + (f", {stopped} stopped by armor" if stopped else "")
        )
    drops = through >= max(health.left(target) - rules.number("health.dying"), 1)
    type = harm.what if harm.amount else ""
    return Forecast(hit, tuple(damage), type, hit * drops, None, (*lines, *sheets.caveats(target)))


def against_retests(
    state: State, attacker: Fighter, target: Fighter, weapon: Weapon, lenders: Sequence[str] = ()
) -> dict[str, Forecast]:
    """Return the odds if the target uses every retest and cancel, and if they only throw."""
    return {
        name: forecast(state, attacker, target, weapon, lenders, retested=bool(name))
        for name in ("retest", "")
    }
