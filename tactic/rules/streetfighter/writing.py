"""Changing a sheet between bouts, in a way that is written back to its file."""

from tactic.core.errors import Refused
from tactic.core.ruleset import Entry
from tactic.core.state import Effect, Fighter
from tactic.core.steps import Play
from tactic.rules.streetfighter import sheets
from tactic.rules.streetfighter.marks import EARNED


def need_the_bout_over(play: Play) -> None:
    if not play.state.result:
        raise Refused('That is for between bouts. "finish" ends this one.')


def rewrite(play: Play, name: str, entry: Entry) -> Fighter:
    fighter, before = play[name], sheets.entry_of(play.rules, play[name])
    changed = [key for key, value in entry.numbers.items() if value != before.numbers[key]]
    changed += [key for key, value in entry.lists.items() if value != before.lists[key]]
    fighter = play.state.ruleset.amended(play.rules, fighter, entry, "")
    for key in changed:
        fighter = fighter.noting(Effect(EARNED, about=key))
    return play.put(fighter)
