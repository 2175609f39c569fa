"""The plans that `tactician` can be told to follow. Each ruleset says what they mean in play."""

from typing import Literal

from tactic.core.record import record


@record
class BattlePlan:
    """How to come at the enemy, and how dear a point of Rage, blood, Chi or Willpower is.

    `thrift` multiplies the price that the bot would put on a point.
    """

    name: str
    text: str
    approach: Literal["judge", "rush", "wait", "keep away"] = "judge"
    thrift: float = 1


USUAL_PLAN = BattlePlan("usual", "weighs each turn for itself")
BATTLE_PLANS = (
    USUAL_PLAN,
    BattlePlan("rush", "closes as fast as it can", "rush"),
    BattlePlan("wait", "stays put until the enemy is near enough to strike", "wait"),
    BattlePlan("keep-away", "strikes from afar or backs off, while it can", "keep away"),
    BattlePlan("hoard", "spends points only when they decide the fight", thrift=4),
    BattlePlan("spend", "spends points whenever they help at all", thrift=0.1),
)
