"""Small live-action fights. A plain mortal has 6 Physical Traits, and a plain Crinos 14."""

from tests.support import Bout, garou

WIN, LOSE, TIE = ("rock", "scissors"), ("scissors", "rock"), ("rock", "rock")


def met(*fighters, **setting):
    return Bout(*fighters, ruleset="met", **setting)


def crinos(**keys):
    return garou(**{"form": "crinos", "rage": 0, **keys})


def hands(pair, ours="Ash", theirs="Foe"):
    return f"{ours}: throw {pair[0]}; {theirs}: throw {pair[1]}"


def clash(pair, weapon=""):
    return f"Ash: attack Foe{f' with {weapon}' * bool(weapon)}; {hands(pair)}"


def physical(bout):
    return [fighter["physical"] for fighter in bout.report["fighters"]]


def lost(bout, name, key):
    state = bout.state
    return state.ruleset.entry_of(state.rules, state.fighters[name]).numbers[key]
