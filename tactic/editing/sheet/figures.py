"""What a sheet comes to in each shape. The ruleset is asked about a staged bout."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tactic.core.board.board import HEIGHT_DIGITS, Board, Map
from tactic.core.board.grid import Grid
from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.options import Forecast
from tactic.core.engine.ruleset import Ruleset, ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput, Refused
from tactic.core.record import replace
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import as_key, percent, spoken, titled
from tactic.editing.sheet.sheets import enlisted, equipped

# The fighter stands on the first cell, their foe on the second, and the third is to leap to.
_RING = Map("Ring", Grid("hex", 3, 1), "...", "000")
_DEFENCES = ("dodge", "block", "parry")
_GROUPS = _MOVEMENT, _POOLS, _DEFENCE, _ATTACK, _DAMAGE, _CHANCE = (
    *("Movement", "Pools", "Dice to defend", "Dice to hit/damage"),
    *("Damage dice on an ordinary foe", "Chance to hit an ordinary foe"),
)


@dataclass(frozen=True)
class Figures:
    """`rows` are by group and label, with a figure for each of the `shapes`, or else nothing.

    `own` is the place of the shape that the fighter starts in.
    """

    shapes: list[str]
    own: int
    rows: dict[tuple[str, str], list[str]]


def shapes_of(game: Ruleset, rules: Rules, keys: dict[str, Any], name: str = "") -> list[Fighter]:
    """Return the fighter in every form that the ruleset lets them start in. Raises BadInput."""
    plain, shapes = enlisted(game, rules, keys, name), []
    for form in game.choices_for(rules, "form"):
        with suppress(BadInput):
            shapes.append(enlisted(game, rules, {**keys, "form": form}, name))
    return shapes or [plain]


def staged(game: Ruleset, board: Board, *fighters: Fighter) -> State:
    return State("", game, board.rules, board, {each.name: each for each in fighters}, Dice(0))


def figures(game: Ruleset, rules: Rules, keys: dict[str, Any]) -> Figures:
    rules, keys = equipped(game, rules, keys)
    shapes = shapes_of(game, rules, keys, "Fighter")
    own = [fighter.form for fighter in shapes].index(enlisted(game, rules, keys).form)
    rows: dict[tuple[str, str], list[str]] = {}
    # The fighter's own shape sets the order of the rows.
    for column in (own, *range(own), *range(own + 1, len(shapes))):
        for group, label, figure in _figures(game, rules, shapes[column]):
            rows.setdefault((group, label), [""] * len(shapes))[column] = figure
    kept = sorted((row for row in rows if any(rows[row])), key=lambda row: _GROUPS.index(row[0]))
    names = [titled(fighter.form) for fighter in shapes] if len(shapes) > 1 else [""]
    return Figures(names, own, {row: rows[row] for row in kept})


@per_rules
def ring(rules: Rules, ledge: int) -> Board:
    return Board(replace(_RING, heights=f"00{HEIGHT_DIGITS[ledge]}"), rules)


def _foe(game: Ruleset, rules: Rules, *weapons: str) -> Fighter:
    return replace(enlisted(game, rules, {"weapons": list(weapons)}, "Foe"), side="theirs", at=1)


def _figures(game: Ruleset, rules: Rules, fighter: Fighter) -> Iterator[tuple[str, str, str]]:
    foe = _foe(game, rules)
    state = staged(game, ring(rules, 0), fighter, foe)
    pace = game.pace(state, fighter)
    yield _MOVEMENT, "Steps", str(pace.steps)
    yield _MOVEMENT, "Run", str(pace.stride)
    if pace.leap:
        yield _MOVEMENT, "Leap, yd", str(pace.leap)
        yield _MOVEMENT, "Leap up, yd", str(_highest_ledge(game, rules, fighter))
    for pips in game.panel(state, fighter, True).pips:
        if fighter.sheet.traits.get(as_key(pips.label)) != pips.full:
            yield _POOLS, pips.label, str(pips.full)
    for defence in _DEFENCES:
        if dice := _dice(_forecast(state, foe, fighter, "", defence), "defence"):
            yield _DEFENCE, defence.capitalize(), dice
    for type, armed in _foes(rules, game).items():
        blow = _forecast(staged(game, state.board, fighter, armed), armed, fighter)
        if dice := _dice(blow, "soak"):
            yield _DEFENCE, f"Soak {type}", dice
    for means in _means(state, fighter):
        label, blow = spoken(means).capitalize(), _forecast(state, fighter, foe, means)
        hit, damage = _dice(blow, "attack"), _dice(blow, "damage")
        if damage and not hit:
            yield _DAMAGE, label, damage
        elif blow and not hit:
            yield _CHANCE, label, percent(blow.hit)
        else:
            # Without a blow, the row only keeps its place for a shape that has one.
            yield _ATTACK, label, hit + (f"/{damage}" if damage else "")


def _highest_ledge(game: Ruleset, rules: Rules, fighter: Fighter) -> int:
    def within_reach(yards: int) -> bool:
        return game.leap_chance(staged(game, ring(rules, yards), fighter), fighter, 2) > 0

    ledges = range(1, len(HEIGHT_DIGITS))
    return next((yards - 1 for yards in ledges if not within_reach(yards)), ledges[-1])


@per_rules
def _foes(rules: Rules, game: Ruleset) -> dict[str, Fighter]:
    """Return a foe who deals each type of damage.

    Silver weapons are left out, since they would hide what Garou usually soak.
    """
    foes: dict[str, Fighter] = {}
    target = enlisted(game, rules, {})
    at_hand = (w for w in game.choices_for(rules, "weapons") if w in rules.rows("weapons"))
    weapons = (w for w in at_hand if not rules.flag(f"weapons.{w}.silver"))
    for held in ((), *((weapon,) for weapon in weapons)):
        with suppress(BadInput):
            foe = _foe(game, rules, *held)
            blow = _forecast(staged(game, ring(rules, 0), target, foe), foe, target)
            if blow and blow.type:
                foes.setdefault(blow.type, foe)
    return foes


def _means(state: State, fighter: Fighter) -> list[str]:
    """List the choices offered to the fighter, in a turn or before one, that might be attacks."""
    game, turn = ruleset_of(state), ruleset_of(state).spare_turn(state, fighter)
    aimed = (action for action in turn.actions(state) if action.takes == "fighter")
    options = [option for action in aimed for option in action.offered(state, fighter, turn)]
    if not any(option.choice for option in options):
        prompts = engine.prompts(
            engine.begin(staged(game, state.board, *state.fighters.values()))[0]
        )
        options = [o for prompt in prompts if prompt.who == fighter.name for o in prompt.options]
    return list(dict.fromkeys(as_key(option.choice) for option in options if option.choice))


def _forecast(
    state: State, attacker: Fighter, target: Fighter, means: str = "", defence: str = ""
) -> Forecast | None:
    try:
        return ruleset_of(state).forecast(state, attacker, target, means, defence)
    except (Refused, BadInput):
        return None


def _dice(blow: Forecast | None, purpose: str) -> str:
    pools = [dice for rolled_for, dice in (blow.pools if blow else ()) if rolled_for == purpose]
    return str(sum(pools)) if pools else ""
