"""The usual opponent. It has a way of thinking for dice, one for Traits, and one for cards."""

from collections.abc import Callable
from functools import cache

from tactic.bots import Luck
from tactic.core.prompts import Command, Prompt
from tactic.core.ruleset import Ruleset
from tactic.core.view import View
from tactic.rules.shared.games import DiceGame, RoundGame


@cache
def _way(game: Ruleset) -> Callable[[View, Prompt, Luck], Command | None]:
    """Imported late, as each way brings its ruleset with it."""
    if isinstance(game, DiceGame):
        from tactic.bots import dice

        return lambda view, prompt, _: dice.choose(view, prompt)
    if isinstance(game, RoundGame):
        from tactic.bots import challenges

        return lambda view, prompt, _: challenges.choose(view, prompt)
    from tactic.bots import cards

    return cards.choose


def choose(view: View, prompt: Prompt, luck: Luck) -> Command:
    return _way(view.known.ruleset)(view, prompt, luck) or prompt.default
