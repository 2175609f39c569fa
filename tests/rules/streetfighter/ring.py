"""Small bouts. Ash is a little better than the ordinary Foe beside them, and so acts first."""

from tests.support import Bout, dice, foe, hero

TRAITS = {"strength": 3, "dexterity": 3, "punch": 2, "kick": 1, "grab": 4, "athletics": 2}


def ring(ash=(), other=(), *more, **setting):
    """Foe has no Willpower unless it is given, so is not asked to abort."""
    first = hero(**{**TRAITS, "at": "E3", "health": 20, **dict(ash)})
    second = foe(**{"at": "F3", "willpower": 0, "health": 20, **dict(other)})
    return Bout(first, second, *more, ruleset="streetfighter", **setting)


def knowing(*maneuvers, **keys):
    return {"maneuvers": list(maneuvers), **keys}


def third(**keys):
    return foe(**{"name": "Cur", "at": "K3", "willpower": 0, "health": 20, **keys})


def cards(ours, theirs="roundhouse"):
    return f"Ash: card {ours}; Foe: card {theirs}"


def hits(successes, pool):
    return dice((successes, 8), (pool - successes, 3))


def speeds(bout):
    return bout.events("order")[-1]["counts"]


def order(bout):
    return bout.state.schedule.rounds[0].order


def sheet(bout, name="Ash"):
    entry = bout.state.ruleset.entry_of(bout.state.rules, bout.state.fighters[name])
    return {**entry.numbers, **entry.lists}


def corner(card):
    """Speed, Damage and Move."""
    return card.quickness, card.force if card.damage else "-", card.move
