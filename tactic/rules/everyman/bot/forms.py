"""Choosing a form and a weapon together: what fights best, or what gets there sooner."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial

from tactic.core.board.routes import SLACK
from tactic.core.engine.state import Fighter, State
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.rules.common.fighter_cache import cache_of, per_fighter
from tactic.rules.everyman import body
from tactic.rules.everyman.bot.appraisal import arsenal, at_best, blow_anywhere, may, sized_up
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.definitions import rows
from tactic.rules.everyman.movement import speed
from tactic.rules.everyman.weapons import explodes_as

# How many times as dear a turn on the way is under fire.
_UNDER_FIRE = 2
# How much steps add to might, by the first blows and retreats that they bring.
_FOOTWORK = 0.1
# As shares of might: the move that it takes to draw a weapon, and being able to shoot.
_A_DRAW, _RANGE = 0.1, 0.3


@record
class Shape:
    """A form, with the best `weapon` to hold in it; empty if none is better than the body.

    `might` is on a scale of logarithms. `strikes` is how far off it can attack in one turn.
    """

    weapon: str
    might: float
    strikes: int
    stride: int

    def turns_to(self, yards: int) -> int:
        return max(math.ceil((yards - self.strikes) / self.stride), 0)


class Shapes(dict[str, Shape]):
    """By form, the mightiest first."""

    def __init__(self, shapes: Iterable[tuple[str, Shape]] = ()) -> None:
        super().__init__(shapes)
        self.for_the_road = lru_cache(maxsize=256)(partial(_for_the_road, self))


def might_of(state: State, me: Fighter, foe: Fighter) -> float:
    """Compare the harm that one stand-in does with the harm that they take, as a logarithm."""
    dealt, taken = blow_anywhere(state, me, foe), blow_anywhere(state, foe, me)
    return math.log((dealt + 0.1) / (taken + 0.3))


@per_fighter
def in_toughest_form(rules: Rules, foe: Fighter) -> Fighter:
    """Take a shapeshifter to be in their sturdiest form, whether or not they have shifted yet.

    Otherwise whoever happened to declare last would have an edge.
    """
    if not body.can_shift(rules, foe):
        return foe
    forms = (rows.form_named(rules, form) for form in body.forms_of(rules, foe))
    sturdiest = max(forms, key=lambda form: sum(form.bonuses.values()))
    return cache_of(rules, replace(foe, form=sturdiest.key)).stand_in


@per_fighter
def at_toughest(rules: Rules, foe: Fighter) -> Fighter:
    return at_best(rules, in_toughest_form(rules, foe))


def _armed(state: State, me: Fighter, foe: Fighter) -> Fighter:
    """Return a stand-in holding what serves best. Drawing another weapon has a price."""
    rules, best, most = state.rules, me, -math.inf
    carried = (key for key in me.gear if not explodes_as(rules, key) and may(state, me, "draw"))
    keys = dict.fromkeys(("", me.held, *carried)) if body.has_hands(rules, me) else ("",)
    for key in keys:
        holding = sized_up(rules, cache_of(rules, replace(me, held=key)).stand_in)
        might = might_of(state, holding, foe) - _A_DRAW * (key not in ("", me.held))
        might += _RANGE * bool(key and arsenal(state, holding).ranged)
        if might > most + SLACK:
            best, most = holding, might
    return best


def shapes(state: State, me: Fighter, foe: Fighter) -> Shapes:
    rules = state.rules
    me, foe = at_best(rules, me), at_toughest(rules, foe)
    known, key = me.cache.results, (shapes, foe.cache.number)
    found: Shapes | None = known.get(key)
    if found is None:
        found = Shapes()
        allowed = (form for form in body.forms_of(rules, me) if may(state, me, "shift", form))
        for form in dict.fromkeys((*allowed, me.form)):
            shaped = _armed(state, replace(me, form=form), foe)
            able = arsenal(state, shaped)
            upright = shaped.held or not may(state, me, "fours")
            fours = 0 if upright else speed.steps_on_all_fours(rules, shaped)
            steps = max(able.steps, fours)
            strikes = max(able.threat, steps + max(able.reach, able.range // 2))
            stride = max(steps * rules.number("move.full_move"), able.threat - able.reach, 1)
            might = might_of(state, shaped, foe) + _FOOTWORK * math.log(max(steps, 1))
            found[form] = Shape(shaped.held, might, strikes, stride)
        found = known.keep(key, Shapes(sorted(found.items(), key=lambda pair: -pair[1].might)))
    return found


def to_fight_in(now: Outlook, foe: Fighter, points: float = 1) -> str:
    """Return the best form in which to fight a foe; empty if no other is worth so much Rage."""
    table = shapes(now.state, now.me, foe)
    form, price = next(iter(table)), points * now.weights.rage * now.plan.thrift
    return form if table[form].might > table[now.me.form].might + price else ""


def to_set_out_in(now: Outlook, foe: Fighter, yards: int) -> str:
    """Choose the form in which to approach a foe who is so many yards away.

    Taking a form for travel needs Rage to spare for the change back.
    """
    state, me = now.state, now.me
    table = shapes(state, me, foe)
    if now.approach == "wait":
        return to_fight_in(now, foe)
    if yards <= table[me.form].strikes:
        # A form that is too slow to get there is taken on arrival.
        form = to_fight_in(now, foe)
        return form if form and yards <= table[form].strikes else ""
    shifts = me.pools.get("rage", 0) // max(state.rules.number("shift.rage"), 1)
    turn = now.weights.road * (_UNDER_FIRE if now.approach == "rush" or now.is_under_fire() else 1)
    rage = now.weights.rage * now.plan.thrift
    return table.for_the_road(me.form, yards, min(shifts, 3), turn, rage)


def _for_the_road(
    table: Shapes, now: str, yards: int, shifts: int, turn: float, rage: float
) -> str:
    mightiest = max(shape.might for shape in table.values())

    def value(form: str) -> tuple[float, float]:
        shape, stays = table[form], form == now
        later = mightiest - rage if shifts >= (1 if stays else 3) else -math.inf
        net = max(shape.might, later) - turn * shape.turns_to(yards) - rage * (not stays)
        return round(net, 9), shape.might

    best = max(table, key=value)
    return "" if best == now else best
