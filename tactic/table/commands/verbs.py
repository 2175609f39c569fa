"""The actions that have keys, in every ruleset. One list of a user's keys serves them all."""

from functools import cache
from typing import Any

from tactic.core.engine.steps import Action
from tactic.rules import RULESETS


@cache
def keyed_actions() -> dict[str, list[Action[Any]]]:
    """List the actions that have a key, for each ruleset.

    A verb may come more than once, as questions can offer it in different ways.
    """
    return {
        name: [a for a in (*game.actions, *game.interrupts, *game.verbs.values()) if a.key]
        for name, game in RULESETS.items()
    }
