"""The usual opponent. It has a way of thinking for dice, one for Traits, and one for cards."""

from collections.abc import Callable

from tactic.bots import Luck, cards, challenges, dice
from tactic.core.prompts import Command, Prompt
from tactic.core.ruleset import Ruleset
from tactic.core.view import View
from tactic.rules import RULESETS
from tactic.rules.shared.games import DiceGame, RoundGame

_WITH_ROUNDS: dict[Ruleset, Callable[[View, Prompt], Command | None]] = {
    game: dice.choose if isinstance(game, DiceGame) else challenges.choose
    for game in RULESETS.values()
    if isinstance(game, RoundGame)
}


def choose(view: View, prompt: Prompt, luck: Luck) -> Command:
    if way := _WITH_ROUNDS.get(view.known.ruleset):
        return way(view, prompt) or prompt.default
    return cards.choose(view, prompt, luck) or prompt.default
