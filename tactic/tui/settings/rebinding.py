"""Which keys a user may give to what, and the reason when they may not."""

from collections.abc import Iterable, Mapping
from functools import cache

from tactic.core.errors import suggest
from tactic.core.words import clean, spoken
from tactic.table.commands.verbs import keyed_actions
from tactic.tui.style.keys import GENERAL, bindable, shown

_ALLOWED = "Use a letter, a sign, Space, F1 to F12, or Ctrl with a letter but C, H, I, J, M and Q."
# These took keys that were free in the first release, so a settings file may have another use for
# them. They then do without, and an action is given a digit in the menu.
_GIVING_WAY = ("goals", "plan", "sheet", "more", "blood", "dismiss", "lob", "shake")


@cache
def _usual_keys() -> dict[str, list[tuple[str, str]]]:
    """List every action's name with its usual key, for each ruleset."""
    return {
        game: [*GENERAL.items(), *((action.verb, action.key) for action in actions)]
        for game, actions in keyed_actions().items()
    }


def usual_keys(name: str) -> set[str]:
    """Return an action's usual keys. A verb may have different keys in different rulesets."""
    return {key for pairs in _usual_keys().values() for each, key in pairs if each == name}


def objection(changes: Mapping[str, str], name: str) -> str:
    """Say why `name` cannot have the key that `changes` leave it with, or return "" if it can."""
    if not usual_keys(name):
        names = {each for pairs in _usual_keys().values() for each, _ in pairs}
        return f"There is no such action.{suggest(name, sorted(names))}"
    key = changes.get(name)
    if key is not None and not bindable(key) and key not in usual_keys(name):
        return f'"{clean(shown(key))[:20]}" cannot be given to an action. {_ALLOWED}'
    for game, pairs in _usual_keys().items():
        for usual in (usual for each, usual in pairs if each == name):
            for other, its in pairs:
                if other in _GIVING_WAY and other not in changes:
                    continue
                # Two actions that usually share a key are never offered together.
                if other != name and its != usual and changes.get(other, its) == (key or usual):
                    where = "" if other in GENERAL else f" in {game}"
                    return (
                        f'{shown(key or usual)} is the key of "{spoken(other)}"{where}. '
                        "Give that another key first."
                    )
    return ""


def sound_keys(wanted: Iterable[tuple[str, str]]) -> tuple[dict[str, str], list[str]]:
    """Return the key changes that can stand together, and a problem for each of the others."""
    changes, problems = dict(wanted), []
    # A change that is dropped brings its usual key back, which may clash in its turn.
    while (name := next((n for n in reversed(changes) if objection(changes, n)), None)) is not None:
        problems.append(f"keys.{clean(name)[:40]}: {objection(changes, name)}")
        del changes[name]
    return changes, problems
