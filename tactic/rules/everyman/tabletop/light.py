"""Darkness and dim light: whom they hinder, and whom they hide."""

from collections.abc import Iterable

from tactic.core.board.board import Board, per_board
from tactic.core.engine.rulings import Field, Ruling, log_ruling, words
from tactic.core.engine.state import Fighter, State, Status, Zone, bookkeeping
from tactic.core.engine.transaction import Transaction
from tactic.core.record import replace
from tactic.core.storyteller.changing_rules import change_rule
from tactic.effects.areas import cells_of
from tactic.rules.everyman import in_force, situation, zones
from tactic.rules.everyman.powers import upkeep

CONDITIONS = {"dark": "in darkness", "dim": "in dim light"}
# A status that ends so is held by the light, and not by a zone.
_UNLIT = "light"
# Notes: the fighter is hidden by the dark; and has given themselves away for this cycle.
SHADOWED, _GIVEN_AWAY = bookkeeping("shadowed"), bookkeeping("given away")
_MOVEMENTS = ("move", "leap", "fall", "push", "drop")


def _dark_zones(state: State, cell: int) -> list[Zone]:
    return [z for z in state.zones if z.condition == CONDITIONS["dark"] and cell in z.cells]


def _shines_on(state: State, source: int, yards: int, cell: int) -> bool:
    near = state.board.grid.distance(source, cell) <= yards
    return near and cell in cells_of(state.board, "burst", yards, source, source)


def level_at(state: State, cell: int) -> str:
    """Return "day", "dim" or "dark" for a cell. Nothing lights a darkness that a power made."""
    rules = state.rules
    if _dark_zones(state, cell):
        return "dark"
    if (level := rules.word("light.level")) == "day":
        return level
    yards = rules.number("light.fire")
    around = (cell, *state.board.grid.within(cell, yards))
    lights = [(each, yards) for each in around if situation.is_burning(state, each)]
    for fighter in state.standing():
        lamps = in_force.switches(rules, fighter, "grant", "lamp")
        lights += [(fighter.at, reach) for _, reach in lamps]
    return "day" if any(_shines_on(state, *light, cell) for light in lights) else level


def in_lamplight(fighter: Fighter) -> Fighter:
    """Return the fighter as they would be if a lamp shone on them."""
    return fighter.losing(*(c.name for c in fighter.conditions if c.ends_on == _UNLIT))


@per_board(256)
def _lit_by(board: Board, source: int, yards: int) -> tuple[int, ...]:
    return cells_of(board, "burst", yards, source, source)


def unlit(state: State, cells: Iterable[int]) -> dict[int, str]:
    """Return what `level_at` would for each of these cells that is not in full light."""
    rules, board = state.rules, state.board
    level = rules.word("light.level")
    if level == "day" and not state.zones:
        return {}
    wanted, found = set(cells), {}
    if level != "day" and wanted:
        yards = rules.number("light.fire")
        # A fire may shine in from the rows above and below.
        reach = (yards + 1) * board.grid.width
        nearby = range(
            max(min(wanted) - reach, 0), min(max(wanted) + reach, len(board.map.terrain))
        )
        lights = [(cell, yards) for cell in situation.burning_among(state, nearby)]
        for fighter in state.standing():
            lamps = in_force.switches(rules, fighter, "grant", "lamp")
            lights += [(fighter.at, reach) for _, reach in lamps]
        found = dict.fromkeys(wanted.difference(*(_lit_by(board, *each) for each in lights)), level)
    for zone in state.zones:
        if zone.condition == CONDITIONS["dark"]:
            found |= dict.fromkeys(wanted.intersection(zone.cells), "dark")
    return found


def _is_seen(state: State, fighter: Fighter, level: str) -> bool:
    if level == "day" or len(state.contenders) < 2:
        return True
    rules, made = state.rules, _dark_zones(state, fighter.at)
    for enemy in (
        each for each in state.standing() if each.side not in (fighter.side, *state.scene.neutral)
    ):
        if (
            state.board.grid.distance(enemy.at, fighter.at) <= rules.number(f"light.{level}_sight")
            or in_force.is_exempt(rules, enemy, "darkness")
            or (made and not any(zones.affects(zone, enemy) for zone in made))
        ):
            return True
    return False


def has_shaded_anybody(state: State) -> bool:
    return any(c.name in CONDITIONS.values() for f in state.fighters.values() for c in f.conditions)


def in_the_light(state: State, fighter: Fighter, level: str = "") -> Fighter:
    """Return a fighter with the condition of the light that they stand in, which is at `level`."""
    level, made = level or level_at(state, fighter.at), _dark_zones(state, fighter.at)
    # A zone gives its own condition, and only to those whom it hits.
    wanted = CONDITIONS.get(level) if not (made or fighter.out) else None
    stale = [c.name for c in fighter.conditions if c.ends_on == _UNLIT and c.name != wanted]
    fighter = fighter.losing(*stale)
    for zone in made:
        if zones.affects(zone, fighter) and not (fighter.out or fighter.has(zone.condition)):
            fighter = fighter.gaining(zones.status_in(zone))
    if wanted and not fighter.has(wanted):
        fighter = fighter.gaining(Status(wanted, ends_on=_UNLIT))
    return fighter


def update(tx: Transaction) -> None:
    """Give each fighter the condition of the light that they stand in, and hide or show them."""
    for name in [name for name, fighter in tx.state.fighters.items() if not fighter.gone]:
        state, level = tx.state, level_at(tx.state, tx[name].at)
        fighter = in_the_light(state, tx[name], level)
        _hide_or_show(tx, tx.put(fighter), _is_seen(state, fighter, level))


def _hide_or_show(tx: Transaction, fighter: Fighter, is_seen: bool) -> None:
    if fighter.note(SHADOWED):
        if not fighter.hidden:
            shown = Status(_GIVEN_AWAY, tx.state.schedule.cycle)
            tx.put(fighter.forgetting(SHADOWED).noting(shown))
        elif is_seen:
            upkeep.show_unless_veiled(tx, tx.put(fighter.forgetting(SHADOWED)))
    elif not (is_seen or fighter.hidden or fighter.out or fighter.note(_GIVEN_AWAY)):
        # The way that they went would show where they are.
        for place, event in enumerate(tx.events):
            if event.type in _MOVEMENTS and event.data.get("who") == fighter.name:
                tx.events[place] = replace(event, audience=(fighter.side,))
        text, at_the_start = f"{fighter.name} is lost in the dark.", not tx.state.schedule.cycle
        tx.tell("hide", fighter, text, secret=at_the_start)
        tx.put(replace(fighter, hidden=True).noting(Status(SHADOWED)))


def _set_light(tx: Transaction, level: str) -> None:
    change_rule(tx, {"light.level": level})
    log_ruling(tx, f"the light is now {level}.")


SET_LIGHT = Ruling(
    "light",
    "Light",
    "Set the light wherever no lamp or fire shines.",
    (Field("choice", "light", words("day", "dim", "dark")),),
    _set_light,
)
