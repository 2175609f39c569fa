"""The first World of Darkness dice: one defence, one damage type, and everybody soaks."""

from tactic.core.state import Fighter, State
from tactic.core.steps import Play
from tactic.rules.shared import body, pools
from tactic.rules.shared.games import Harm, Soak
from tactic.rules.shared.pools import Part
from tactic.rules.shared.tabletop import ACTIONS, RULE_FILES, Tabletop
from tactic.rules.shared.weapons import Weapon


class Classic(Tabletop):
    name = "classic"
    about = "Classic World of Darkness dice, at live-action speeds"
    rule_files = (*RULE_FILES, "classic")
    defences = ("dodge",)
    actions = tuple(action for action in ACTIONS if action.verb not in ("block", "parry"))

    def roll_initiative(self, play: Play, fighter: Fighter) -> int:
        rules = play.rules
        difficulty = [("initiative", rules.number("initiative.difficulty"))]
        traits = rules.words("initiative.traits")
        pool = body.trait_pool(rules, fighter, "initiative", traits, difficulty)
        return pools.roll(play, fighter, pool, of_action=False).successes

    def defence_difficulty(self, state: State, defence: str, weapon: Weapon, yards: int) -> Part:
        return "dodge", state.rules.number("dodge.difficulty")

    def extra_damage(self, state: State, weapon: Weapon, net_successes: int) -> int:
        return net_successes if weapon.kind in state.rules.words("damage.extra_dice_for") else 0

    def soak(self, state: State, target: Fighter, harm: Harm) -> Soak:
        rules = state.rules
        traits = rules.words("soak.traits")
        soaks = body.soak_pools(rules, target, traits, armor=harm.source != "fire")
        return Soak(rules.word("damage.type"), soaks)
