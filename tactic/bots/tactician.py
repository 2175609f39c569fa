"""The usual opponent. Each ruleset supplies its judgement."""

from dataclasses import dataclass

from tactic.bots import scenes
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.view import View
from tactic.rules.common.battle_plans import USUAL_PLAN, BattlePlan
from tactic.rules.common.tactics import Luck, tactics_for


@dataclass
class Tactician:
    plan: BattlePlan = USUAL_PLAN

    def __call__(self, view: View, prompt: Prompt, luck: Luck) -> Command:
        scene = view.known.scene
        if (scene.goals or scene.neutral) and not scene.peace:
            return scenes.choose(view, prompt, luck, self.plan) or prompt.default
        return tactics_for(view.known).choose(view, prompt, luck, self.plan) or prompt.default


choose = Tactician()
