"""Zones: cells that give a condition to whoever stands in them."""

from collections.abc import Collection, Iterable

from tactic.core.engine.state import Fighter, State, Status, Zone
from tactic.core.engine.transaction import Transaction
from tactic.core.record import replace
from tactic.core.words import count
from tactic.effects import areas
from tactic.rules.everyman import in_force, triggers
from tactic.rules.everyman.in_force import InForce, Source, source_of

# A status that ends so is held by a zone, for as long as its bearer stays inside.
LEAVING = "leaving"


def add(tx: Transaction, zone: Zone) -> None:
    """Start a zone. It takes the place of its owner's earlier aura of the same condition."""

    def is_replaced(old: Zone) -> bool:
        same = (old.owner, old.condition) == (zone.owner, zone.condition)
        return same and (old.aura is not None or old.cells == zone.cells)

    kept = [old for old in tx.state.zones if not is_replaced(old)]
    tx.state = replace(tx.state, zones=(*kept, zone))
    text = f"{zone.owner} makes a zone of {count(len(zone.cells), 'cell')}: {zone.condition}."
    tx.tell("zone", tx[zone.owner], text, condition=zone.condition)


def affects(zone: Zone, fighter: Fighter) -> bool:
    is_user, is_ally = fighter.name == zone.owner, fighter.side == zone.side
    return areas.is_caught(zone.hits, is_user=is_user, is_ally=is_ally)


def status_in(zone: Zone) -> Status:
    return Status(zone.condition, amount=zone.amount, source=zone.owner, ends_on=LEAVING)


def crossed(state: State, fighter: Fighter, cells: Collection[int]) -> list[Source]:
    """List what the zones on a path would put in force on a fighter who takes it."""
    zones = (z for z in state.zones if affects(z, fighter) and any(c in z.cells for c in cells))
    statuses = {zone.condition: status_in(zone) for zone in zones}
    return [source for each in statuses.values() if (source := source_of(state.rules, each))]


def arrive(tx: Transaction, name: str, path: Collection[int]) -> None:
    """Announce that a fighter has moved, to their own effects and to the zones on the way."""
    fighter = tx[name]
    if fighter.out:
        return
    triggers.announce(tx, "entered", fighter)
    if tx.state.zones:
        had = {source.definition.key for source in in_force.on(tx.rules, fighter).sources}
        met = InForce(s for s in crossed(tx.state, fighter, path) if s.definition.key not in had)
        triggers.queue(tx, triggers.ready(tx.state, "entered", fighter, effects=met))


def _as_it_is_now(state: State, zone: Zone) -> Zone | None:
    if 0 < zone.until < state.schedule.cycle:
        return None
    if zone.aura is None:
        return zone
    owner = state.fighters.get(zone.owner)
    if owner is None or owner.out:
        return None
    return replace(zone, cells=areas.cells_of(state.board, "burst", zone.aura, owner.at, owner.at))


def update(tx: Transaction) -> None:
    """End the zones whose time is up, move the auras, and give or take each zone's condition."""
    zones = tuple(filter(None, (_as_it_is_now(tx.state, zone) for zone in tx.state.zones)))
    if zones != tx.state.zones:
        tx.state = replace(tx.state, zones=zones)
    for fighter in list(tx.state.fighters.values()):
        tx.put(in_the_zones(zones, fighter))


def in_the_zones(zones: Iterable[Zone], fighter: Fighter) -> Fighter:
    """Return a fighter with the conditions of the zones that they stand in, and of no others."""
    inside = {
        zone.condition: zone
        for zone in zones
        if fighter.at in zone.cells and not fighter.out and affects(zone, fighter)
    }
    left = [c.name for c in fighter.conditions if c.ends_on == LEAVING and c.name not in inside]
    fighter = fighter.losing(*left)
    for name, zone in inside.items():
        if not fighter.has(name):
            fighter = fighter.gaining(status_in(zone))
    return fighter
