"""The usual opponent. It has one way of thinking for dice, and one for cards."""

from tactic.bots import Luck, cards, dice
from tactic.core.prompts import Command, Prompt
from tactic.core.view import View
from tactic.rules import RULESETS
from tactic.rules.shared.games import DiceGame

_DICE = {game for game in RULESETS.values() if isinstance(game, DiceGame)}


def choose(view: View, prompt: Prompt, luck: Luck) -> Command:
    if view.known.ruleset in _DICE:
        return dice.choose(view, prompt) or prompt.default
    return cards.choose(view, prompt, luck) or prompt.default
