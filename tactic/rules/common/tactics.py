"""What a ruleset tells the bundled bots about playing it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name
from random import Random

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.record import record
from tactic.rules.common import health
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.ways import Leaper, Ways, ways_on

# Seeding a Random takes longer than most decisions, so a bot that wants one asks for it.
Luck = Callable[[], Random]


@record
class Menace:
    """How far off a fighter could land a blow in one turn, and how far they can shoot."""

    strikes: int
    shoots: int = 0


def quarry_among(state: State, me: Fighter, enemies: list[Fighter]) -> list[Fighter]:
    """Return those of the enemies whom the fighter's side is out to drop; with none, them all."""
    for goal in state.scene.goals:
        if goal.kind == "drop" and goal.side == me.side:
            return [foe for foe in enemies if foe.name in goal.who] or enemies
    return enemies


def is_spared(state: State, me: Fighter, other: Fighter) -> bool:
    """Say whether a bot must keep its blows off another, who is a friend or a bystander."""
    return other.side == me.side or other.side in state.scene.neutral


class Tactics(ABC):
    @abstractmethod
    def choose(self, view: View, prompt: Prompt, luck: Luck, plan: BattlePlan) -> Command | None:
        """Return the tactician's answer, or None for the prompt's default."""

    def prepare_charge(self, view: View, prompt: Prompt) -> Command | None:
        """Return the charger's answer to a question that comes outside its turn."""
        return None

    def leaping_ways(self, state: State, me: Fighter) -> Ways:
        """Return the ways across the board for a fighter who will leap, if the game has leaps."""
        return ways_on(state.board)

    def leaper(self, state: State, me: Fighter) -> Leaper | None:
        """Return the risks of the leaps that a fighter could make from where they stand."""
        return None

    # The rest is asked only in scenes with goals or bystanders.

    def is_own_turn(self, state: State, prompt: Prompt) -> bool:
        """Say whether this is the question at which the fighter moves and acts."""
        return prompt.kind == "turn"

    def is_setting_out(self, state: State) -> bool:
        """Say whether this question comes before the turn, and decides how far it can go."""
        return False

    def set_out(self, state: State, prompt: Prompt, steps: float) -> Command | None:
        """Answer that question for one who has so far to go. With 0, it is to keep away."""
        return None

    def get_going(self, state: State, prompt: Prompt) -> Command | None:
        """Return what must be done in a turn before making all speed, such as standing up."""
        return None

    def can_carry(self, state: State, fighter: Fighter) -> bool:
        return False

    def menace(self, state: State, foe: Fighter) -> Menace:
        pace = ruleset_of(state).pace(state, foe)
        return Menace(max(pace.steps, pace.leap) + pace.arm)

    def might(self, state: State, fighter: Fighter, foe: Fighter) -> float:
        """Rate a fighter against a foe, for comparing the members of one side."""
        return health.left(fighter)


@cache
def _named(name: str) -> Tactics:
    tactics: Tactics = resolve_name(name)
    return tactics


def tactics_for(state: State) -> Tactics:
    return _named(ruleset_of(state).tactics)
