"""Players that are programs. A bot sees only its seat's view, and picks from the prompt."""

from collections.abc import Callable
from random import Random

from tactic.core.prompts import Command, Prompt
from tactic.core.view import View

# Seeding a Random takes longer than most decisions, so a bot that wants one asks for it.
Luck = Callable[[], Random]
Bot = Callable[[View, Prompt, Luck], Command]
