"""What a bot makes of fighters and blows, in health levels, by the rules' own odds.

What is remembered here depends only on its key. Otherwise a seed's fight would depend on which
fights the same process had played before.
"""

import math
from collections.abc import Sequence
from operator import attrgetter, itemgetter

from tactic.core.board.routes import SLACK
from tactic.core.board.sight import in_sight
from tactic.core.engine.bans import is_forbidden
from tactic.core.engine.state import Fighter, Sheet, State
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import spoken
from tactic.rules.common import health, sheets
from tactic.rules.common.fighter_cache import cache_of, per_fighter, usually_per_fighter
from tactic.rules.common.pools import WILLPOWER
from tactic.rules.everyman import body, in_force
from tactic.rules.everyman.bot.judgement import judge
from tactic.rules.everyman.equipment import arms
from tactic.rules.everyman.equipment.reach import barred, ranges
from tactic.rules.everyman.movement import speed
from tactic.rules.everyman.movement.leaping import leap_cells
from tactic.rules.everyman.rounds import CELERITY, RAGE
from tactic.rules.everyman.weapons import Weapon

AN_ATTACK = 1.5
# A stranger's sheet is unknown, so a bot assumes that they are at least this good.
RESPECT = 3
# Enemies are not told of Attributes that are raised with blood, so a bot expects this many dots.
_RAISED = 2
_RESPECTED = (
    "strength",
    "dexterity",
    "stamina",
    "athletics",
    "dodge",
    "brawl",
    "melee",
    "firearms",
)
_NO_MATTER = ("fired", "loading", "worn", WILLPOWER)
# A note that a bot puts on its own fighter while a study forbids something. It keeps what is
# remembered of them apart from what is remembered of a fighter who is free.
BANNED = "banned"

Rated = tuple[float, Weapon]


@record
class Arsenal:
    """What a fighter can attack with now. `threat` is how far off a blow can land in one turn."""

    close: tuple[Weapon, ...]
    ranged: tuple[Weapon, ...]
    reach: int
    range: int
    steps: int
    threat: int


def may(state: State, fighter: Fighter, verb: str, choice: str = "") -> bool:
    """Say whether no study forbids this. A remembered function may ask it."""
    return not (fighter.note(BANNED) and is_forbidden(state, fighter.side, verb, choice))


@usually_per_fighter
def arsenal(state: State, fighter: Fighter) -> Arsenal:
    usable = [
        weapon
        for weapon in arms.weapons_of(state, fighter)
        if not (weapon.last_resort or arms.unusable(state, fighter, weapon))
        and judge(state).can_try(state, fighter, weapon)
        and may(state, fighter, "attack", choice_of(weapon))
    ]
    close, ranged = (tuple(w for w in usable if w.close == near) for near in (True, False))
    reach, far = (
        max((ranges(state, fighter, w)[1] for w in ws), default=0) for ws in (close, ranged)
    )
    steps = speed.speeds(state.rules, fighter, fighter.form, False)[0]
    leap = leap_cells(state.rules, fighter) if steps > 1 and may(state, fighter, "leap") else 0
    return Arsenal(close, ranged, reach, far, steps, max(steps, leap) + reach)


@per_rules
def _respected(
    rules: Rules,
    details: tuple[tuple[str, str], ...],
    boxes: int,
    raised: int,
    *seen: tuple[str, ...],
) -> Sheet:
    """Build the sheet that a bot assumes for a stranger.

    `seen` are the powers that have been seen at work, and the innate weapons.
    """
    traits = sheets.usual_traits(rules, dict(details)["kind"]) | dict.fromkeys(_RESPECTED, RESPECT)
    traits |= dict.fromkeys(_RESPECTED[:3], RESPECT + raised)
    return Sheet({**traits, "health": boxes}, dict(details), seen[0], innate=seen[1])


@per_fighter
def sized_up(rules: Rules, fighter: Fighter) -> Fighter:
    """Return a nameless stand-in for a fighter, for a bot to weigh blows with.

    A stranger's sheet is guessed at, and whatever makes no difference to the odds is left out.
    """
    sheet, lost = fighter.sheet, health.lost(fighter)
    if sheets.is_guessed(fighter):
        details, boxes = tuple(sheet.details.items()), sheet.traits["health"]
        raised = _RAISED * in_force.can(rules, fighter, "raising_attributes")
        sheet = _respected(rules, details, boxes, raised, sheet.knows, sheet.innate)
    notes = tuple(note for note in fighter.notes if note.name not in _NO_MATTER)
    wounds, conditions = {"lethal": lost} if lost else {}, fighter.conditions
    if len(conditions) > 1:
        conditions = tuple(sorted(conditions, key=attrgetter("name")))
    alike = replace(
        fighter, name="", sheet=sheet, wounds=wounds, conditions=conditions, notes=notes
    )
    return cache_of(rules, alike).stand_in


@per_fighter
def at_best(rules: Rules, fighter: Fighter) -> Fighter:
    """Return a stand-in for the fighter unhurt and unhindered, but with their powers in force."""
    powers = tuple(c for c in fighter.conditions if c.power)
    notes = tuple(note for note in fighter.notes if note.name == BANNED)
    return cache_of(
        rules, replace(sized_up(rules, fighter), wounds={}, conditions=powers, notes=notes)
    ).stand_in


@usually_per_fighter
def threat_of(state: State, foe: Fighter) -> Arsenal:
    """Return the arsenal that a foe would have, with their wounds but otherwise at their best.

    A stun or a fall passes, so the bot does not count on them.
    """
    rules = state.rules
    wounds = sized_up(rules, foe).wounds
    return arsenal(state, cache_of(rules, replace(at_best(rules, foe), wounds=wounds)).stand_in)


@per_fighter
def can_buy_turns(rules: Rules, fighter: Fighter) -> bool:
    """Say whether the fighter has the pool for extra turns. A stranger's rating is not known."""
    return any(body.trait(rules, fighter, buy.pool) for buy in (RAGE, CELERITY))


def face_to_face(state: State, me: Fighter, foe: Fighter) -> tuple[Fighter, Fighter]:
    """Size up two fighters, with whatever their effects make of where they stand."""
    rules = state.rules
    mine, theirs = _sized_up_anywhere(rules, me), _sized_up_anywhere(rules, foe)
    if mine and theirs:
        return mine, theirs
    me, foe = in_force.situated(state, me, foe), in_force.situated(state, foe, me)
    return sized_up(rules, me), sized_up(rules, foe)


@per_fighter
def _sized_up_anywhere(rules: Rules, fighter: Fighter) -> Fighter | None:
    return None if in_force.on(rules, fighter).changing else sized_up(rules, fighter)


@per_fighter
def _is_barred_by_a_status(rules: Rules, fighter: Fighter) -> bool:
    healthy = replace(fighter, conditions=())
    return in_force.on(rules, fighter).forbids != in_force.on(rules, healthy).forbids


def close_blows(state: State, me: Fighter, foe: Fighter) -> Sequence[Rated]:
    """List the close attacks worth making on a foe, each with its value.

    The best comes first, and then only those that reach further than all before them.
    """
    rules, weapons = state.rules, arsenal(state, me).close
    if me.conditions and _is_barred_by_a_status(rules, me):
        # A condition may forbid attacks on one fighter by name, and stand-ins have no names.
        weapons = tuple(each for each in weapons if not barred(rules, me, each, foe, state))
    me, foe = face_to_face(state, me, foe)
    known, key = me.cache.results, (weapons, foe.cache.number)
    found: list[Rated] | None = known.get(key)
    if found is None:
        usable = [weapon for weapon in weapons if not barred(rules, me, weapon, foe)]
        rated, found = _contenders(state, me, foe, usable), []
        for each in sorted(rated, key=itemgetter(0), reverse=True):
            if not found or each[1].reach > found[-1][1].reach:
                found.append(each)
        known.keep(key, found)
    return found


def _contenders(state: State, me: Fighter, foe: Fighter, weapons: list[Weapon]) -> list[Rated]:
    """Rate the weapons, leaving out any that cannot beat another that reaches as far."""
    bounds = {weapon: judge(state).at_most(state, me, foe, weapon) for weapon in weapons}
    values: dict[Weapon, float] = {}
    for weapon in sorted(weapons, key=bounds.__getitem__, reverse=True):
        rivals = (value for rival, value in values.items() if rival.reach >= weapon.reach)
        if bounds[weapon] + SLACK >= max(rivals, default=0):
            values[weapon] = judge(state).value(state, me, foe, weapon)
    return [(values[weapon], weapon) for weapon in weapons if weapon in values]


def best_shot(state: State, me: Fighter, foe: Fighter) -> Rated | None:
    board, best = state.board, None
    yards, (shooter, mark) = board.grid.distance(me.at, foe.at), face_to_face(state, me, foe)
    if not in_sight(board, me.at, foe.at):
        return None
    for weapon in arsenal(state, me).ranged:
        if yards > ranges(state, me, weapon)[1] or barred(state.rules, me, weapon, foe, state):
            continue
        if weapon.effect == "spray":
            value = judge(state).spray_value(state, me, foe, weapon)
            if value == -math.inf:
                continue
        else:
            setting = judge(state).setting(state, me, foe, weapon)
            known, key = shooter.cache.results, (weapon, mark.cache.number, setting)
            if (value := known.get(key)) is None:
                value = known.keep(key, judge(state).value(state, shooter, mark, weapon, setting))
        value -= AN_ATTACK * bool(weapon.empties)
        if best is None or value > best[0]:
            best = value, weapon
    return best


def best_attack(state: State, me: Fighter, foe: Fighter) -> Rated | None:
    """Return the best attack on a foe from where the two stand, or None if there is none."""
    board, mine = state.board, arsenal(state, me)
    yards, best = board.grid.distance(me.at, foe.at), None
    if yards <= mine.reach and in_sight(board, me.at, foe.at):
        span = max(yards, abs(board.height(me.at) - board.height(foe.at)))
        for rated in close_blows(state, me, foe):
            if rated[1].reach >= span:
                best = rated
                break
    if yards <= mine.range and (shot := best_shot(state, me, foe)):
        return shot if best is None or shot[0] > best[0] else best
    return best


def blow_anywhere(state: State, me: Fighter, foe: Fighter) -> float:
    """Return the worth of the best attack that one stand-in has on another, at a fair range."""
    known, key = me.cache.results, (blow_anywhere, foe.cache.number)
    found: float | None = known.get(key)
    if found is None:
        values = [value for value, _ in close_blows(state, me, foe)[:1]]
        shots = (weapon for weapon in arsenal(state, me).ranged if not weapon.empties)
        values += (judge(state).value(state, me, foe, weapon) for weapon in shots)
        found = known.keep(key, max(values, default=0))
    return found


def usual_blow(state: State, me: Fighter, foe: Fighter) -> float:
    """Return the worth of a fighter's best attack on a foe, when both are at their best."""
    return blow_anywhere(state, at_best(state.rules, me), at_best(state.rules, foe))


def choice_of(weapon: Weapon) -> str:
    return spoken(weapon.key)
