"""What a bot needs of these rules to run for a goal, or to keep out of a fight."""

import math

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.rules.common import health
from tactic.rules.common.tactics import Menace
from tactic.rules.everyman import body
from tactic.rules.everyman.bot import forms, spending
from tactic.rules.everyman.bot.appraisal import threat_of
from tactic.rules.everyman.bot.leaps import LeapingTactics
from tactic.rules.everyman.bot.weights import Weights
from tactic.rules.everyman.rounds import Declare
from tactic.rules.everyman.turn import Turn


class EverymanTactics(LeapingTactics):
    weights = Weights()

    def is_own_turn(self, state: State, prompt: Prompt) -> bool:
        return type(state.stack[-1]) is Turn and prompt.kind == "turn"

    def is_setting_out(self, state: State) -> bool:
        return type(state.stack[-1]) is Declare

    def set_out(self, state: State, prompt: Prompt, steps: float) -> Command | None:
        return spending.declare_for_a_run(state, prompt, state.fighters[prompt.who], steps)

    def get_going(self, state: State, prompt: Prompt) -> Command | None:
        me = state.fighters[prompt.who]
        for verb in ("climb", "stand", "escape") if me.conditions else ():
            if command := prompt.first(verb):
                return command
        return None if me.held else prompt.first("fours")

    def can_carry(self, state: State, fighter: Fighter) -> bool:
        is_strong = body.feat_strength(state.rules, fighter) >= state.rules.number("feats.carry")
        return is_strong and not body.burden(state, fighter)

    def menace(self, state: State, foe: Fighter) -> Menace:
        theirs = threat_of(state, foe)
        return Menace(theirs.threat, theirs.range)

    def might(self, state: State, fighter: Fighter, foe: Fighter) -> float:
        best = max(shape.might for shape in forms.shapes(state, fighter, foe).values())
        return math.exp(best) * health.left(fighter)
