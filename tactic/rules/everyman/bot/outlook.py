"""One question as a bot sees it: who it is, whom it faces, and what it has been told to do."""

from typing import Literal

from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, Status
from tactic.core.engine.view import View
from tactic.rules.common import health
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.pools import WILLPOWER
from tactic.rules.common.tactics import quarry_among
from tactic.rules.common.ways import nearness
from tactic.rules.everyman.bot.appraisal import BANNED, threat_of, usual_blow
from tactic.rules.everyman.bot.judgement import DROPPING_A_FOE
from tactic.rules.everyman.bot.weights import Weights

# After so many cycles a bot stops waiting and keeping away, so that fights come to an end.
_PATIENCE = 10
# In health levels: the life and the blow of the foe who is preferred neither more nor less.
_A_LIFE, _A_BLOW = 7 + DROPPING_A_FOE, 2


class Outlook:
    """`enemies` are the ones that the bot is after, the nearest first."""

    __slots__ = ("enemies", "me", "plan", "prompt", "state", "view", "weights")

    def __init__(self, view: View, prompt: Prompt, plan: BattlePlan, weights: Weights) -> None:
        self.view, self.prompt, self.plan, self.weights = view, prompt, plan, weights
        self.state = state = view.known
        # Willpower that is waiting for a roll changes no choice, and would split the caches.
        me = state.fighters[prompt.who].forgetting(WILLPOWER)
        self.me = me.noting(Status(BANNED, about=repr(state.bans))) if state.bans else me
        self.enemies = enemies = state.enemies_of(me)
        if len(enemies) > 1:
            distance = nearness(state.board)
            enemies.sort(key=lambda enemy: distance(me.at, enemy.at))
            if state.scene.goals:
                self.enemies = quarry_among(state, me, enemies)

    @property
    def approach(self) -> str:
        return self.plan.approach if self.state.schedule.cycle <= _PATIENCE else "rush"

    def yards_to(self, other: Fighter) -> int:
        return nearness(self.state.board)(self.me.at, other.at)

    def is_under_fire(self) -> bool:
        state = self.state
        return any(threat_of(state, foe).ranged for foe in self.enemies)

    def has_friends(self) -> bool:
        return bool(self.state.friends_of(self.me))

    def next_up(self, foe: Fighter) -> Literal["me", "foe", "either"]:
        """Say who has the next turn after this one. In a new cycle it may be either."""
        now, me = self.state.schedule, self.me.name
        for number in range(now.round, len(now.rounds)):
            for name in now.rounds[number].order[now.turn + 1 if number == now.round else 0 :]:
                if name == me:
                    return "me"
                if name == foe.name:
                    return "foe"
        return "either"

    def focus(self, foe: Fighter) -> float:
        """Return the factor by which the bot prefers to attack this foe."""
        if len(self.enemies) == 1:
            return 1
        weights, turns = self.weights, 0
        for each in self.state.schedule.rounds:
            turns += foe.name in each.order
        frailty = _A_LIFE / (health.left(foe) + DROPPING_A_FOE)
        harm = (usual_blow(self.state, foe, self.me) + 0.3) * (1 + turns) / 2
        factor: float = frailty**weights.finishing * (harm / _A_BLOW) ** weights.danger
        return factor
