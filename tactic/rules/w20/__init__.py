"""Werewolf 20th dice: three defences, three damage types, silver and stuns."""

from tactic.core.errors import Refused
from tactic.core.rulebook import Rules
from tactic.core.state import Fighter, State
from tactic.core.steps import Play
from tactic.rules.shared import body, health, pools
from tactic.rules.shared.games import Harm, Soak
from tactic.rules.shared.pools import Part
from tactic.rules.shared.stance import per_stance
from tactic.rules.shared.tabletop import RULE_FILES, Tabletop
from tactic.rules.shared.weapons import Weapon
from tactic.rules.w20 import soaking


@per_stance
def _initiative(rules: Rules, fighter: Fighter, face: int) -> tuple[int, tuple[str]]:
    traits = body.trait_parts(rules, fighter, *rules.words("initiative.traits"))
    parts = [("die", face), *traits, *body.wound_part(rules, fighter)]
    return pools.total(parts), (pools.explain(parts),)


@per_stance
def _regeneration(rules: Rules, fighter: Fighter) -> pools.Pool | None:
    if not (health.healable(fighter) and body.regenerates(rules, fighter)):
        return None
    difficulty = [("regeneration", rules.number("regeneration.difficulty"))]
    return body.trait_pool(rules, fighter, "regeneration", ("stamina",), difficulty)


class W20(Tabletop):
    name = "w20"
    about = "Werewolf 20th dice, at live-action speeds"
    rule_files = (*RULE_FILES, "w20")
    defences = ("dodge", "block", "parry")

    def roll_initiative(self, play: Play, fighter: Fighter) -> int:
        (face,) = play.roll(1, use_given=False)
        count, workings = _initiative(play.rules, fighter, face)
        text = f"{fighter.name}, initiative: {count}"
        play.tell("initiative", fighter, text, minor=True, workings=workings, count=count)
        return count

    def shot_difficulty(self, state: State, weapon: Weapon, yards: int) -> Part:
        if yards <= state.rules.number("shot.point_blank_yards"):
            return "point blank", state.rules.number("shot.point_blank")
        return super().shot_difficulty(state, weapon, yards)

    def defence_difficulty(self, state: State, defence: str, weapon: Weapon, yards: int) -> Part:
        rules, against = state.rules, f"against {weapon.name}"
        if defence != "dodge":
            if not weapon.close:
                raise Refused(f"There is no {defence} against a missile.")
            return against, rules.number(f"block.{weapon.kind}")
        if weapon.kind == "firearm" and yards <= rules.number("shot.point_blank_yards"):
            return "point blank", rules.number("dodge.point_blank")
        return against, rules.number("dodge.close" if weapon.close else f"dodge.{weapon.kind}")

    def extra_damage(self, state: State, weapon: Weapon, net_successes: int) -> int:
        if weapon.kind == "spray":
            return 0
        return max(net_successes - state.rules.number("damage.free_successes"), 0)

    def soak(self, state: State, target: Fighter, harm: Harm) -> Soak:
        return soaking.soak(state.rules, target, harm)

    def end_cycle(self, play: Play) -> None:
        rules, levels = play.rules, play.rules.number("regeneration.levels")
        for fighter in play.state.standing() if levels else ():
            pool = _regeneration(rules, fighter)
            if pool and pool.dice and pools.roll(play, fighter, pool, of_action=False).successes:
                health.heal(play, play[fighter.name], levels, "regenerates")

    def stunning_blow(self, state: State, target: Fighter) -> int:
        return max(body.trait(state.rules, target, "stamina"), 1)
