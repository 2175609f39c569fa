"""The order of the rulings, which gives them their keys, and the groups that a menu has them in."""

from collections.abc import Mapping

from tactic.core.engine.rulings import Ruling
from tactic.core.engine.state import State

# A ruling's place among these is its key, so the order never changes and nothing is added to it.
_KEYED = (
    *("all", "orders", "place", "set", "mark", "clear", "modify", "change", "roll", "add", "bot"),
    *("remove", "hide", "reveal", "terrain", "height", "fog", "human", "realdice", "dice"),
    *("finish", "continue", "frenzy", "thrown", "award", "static", "challenge", "light"),
    *("record", "recover", "rest", "doctor", "reward", "train", "session"),
)
_STORY, _CAREERS = "Story", "Between bouts"
_GROUPS = {
    "Dice and harm": "roll secretly harm modify change frenzy thrown award static challenge dice "
    "realdice",
    "Fighters": "place set mark clear spend regain add remove hide reveal rename",
    "Map": "terrain height light fog",
    "Orders and bots": "all orders bot human",
    _STORY: "narrate note peace fight scene rest finish continue",
}
_COMMONEST = ("place", "set", "mark", "roll", "add", "thrown", "award")


def keyed(state: State, rulings: Mapping[str, Ruling]) -> list[str]:
    """List the verbs that have a menu's keys, in the order of those keys."""
    # A game without dice had no `roll` when its keys were settled.
    verbs = [v for v in _KEYED if v in rulings and (v != "roll" or "modify" in rulings)]
    return sorted(verbs, key=lambda verb: not (state.result and rulings[verb].afterwards))


def at_the_top(state: State, rulings: Mapping[str, Ruling]) -> list[str]:
    """List the verbs that a menu shows outside their groups too: what is likeliest just now."""
    due = [verb for verb, ruling in rulings.items() if ruling.afterwards and state.result]
    return due if len(due) > 1 else [*due, *(verb for verb in _COMMONEST if verb in rulings)]


def grouped(rulings: Mapping[str, Ruling]) -> dict[str, list[str]]:
    """Sort the verbs into their groups. One that no group lists goes with the story."""
    careers = [verb for verb, ruling in rulings.items() if ruling.afterwards and verb in _KEYED]
    rest = [verb for verb in rulings if verb not in careers]
    groups = {title: [v for v in verbs.split() if v in rest] for title, verbs in _GROUPS.items()}
    groups[_STORY] += [v for v in rest if not any(v in verbs for verbs in groups.values())]
    return {title: verbs for title, verbs in (*groups.items(), (_CAREERS, careers)) if verbs}
