"""The usual opponent. It has one way of thinking for dice, and one for cards."""

from random import Random

from tactic.bots import cards, dice
from tactic.core.prompts import Command, Prompt
from tactic.core.view import View
from tactic.rules.shared.games import DiceGame


def choose(view: View, prompt: Prompt, random: Random) -> Command:
    if isinstance(view.known.ruleset, DiceGame):
        return dice.choose(view, prompt) or prompt.default
    return cards.choose(view, prompt, random) or prompt.default
