"""The tactician's judgement in games with dice."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.pools import WILLPOWER
from tactic.rules.common.tactics import Luck
from tactic.rules.everyman.bot import turns
from tactic.rules.everyman.bot.errands import EverymanTactics
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.dice.blow_worth import DiceJudge
from tactic.rules.everyman.dice.bot import attacking, defending
from tactic.rules.everyman.dice.bot.volleys import close_volleys
from tactic.rules.everyman.dice.exchange import Defend
from tactic.rules.everyman.dice.frenzy import Falling
from tactic.rules.everyman.dice.full_attack import FullAttack

# How many times as good as one blow a foe's Full Attack must be, to be worth a step back.
_FEARSOME = 1.3


class DiceTactics(DiceJudge, EverymanTactics):
    def choose(self, view: View, prompt: Prompt, luck: Luck, plan: BattlePlan) -> Command | None:
        step = view.known.stack[-1]
        if turns.is_over(view.known, prompt):
            return prompt.first("end")
        if type(step) is Falling:
            return prompt.first("remain")
        now = Outlook(view, prompt, plan, self.weights)
        if type(step) is Defend:
            return defending.choose(now, step)
        if type(step) is FullAttack:
            return attacking.next_blow(now, step)
        return turns.choose(now, attacking.flourish)

    def fears_a_full_attack(self, state: State, me: Fighter, foe: Fighter) -> bool:
        if (ways := close_volleys(state, foe, me)) is None:
            return False
        terms = (
            attacking.guard_of(state, me, foe),
            attacking.boldness_against(state, me, self.weights),
        )
        return ways.best(*terms).against(*terms) > _FEARSOME * ways.single.against(*terms)

    def braced(self, state: State, fighter: Fighter) -> Fighter | None:
        return fighter.counting(WILLPOWER, state.rules.number("willpower.successes"))


TACTICS = DiceTactics()
