"""The arithmetic of one attack with dice. Resolution, previews and bots all start from a Blow."""

from dataclasses import dataclass

from tactic.core.errors import Refused
from tactic.core.sight import behind_cover
from tactic.core.state import Fighter, State
from tactic.core.words import spoken
from tactic.rules.shared import body, pools
from tactic.rules.shared.games import Harm, dice_game
from tactic.rules.shared.pools import Part, Pool
from tactic.rules.shared.weapons import Weapon, held_weapon


def ranges(state: State, fighter: Fighter, weapon: Weapon) -> tuple[int, int]:
    """Yards of the weapon's near range, and of its furthest."""
    rules = state.rules
    if weapon.close:
        return weapon.reach, weapon.reach
    if weapon.kind == "thrown":
        yards = body.trait(rules, fighter, "strength") * rules.number("attack.thrown_range")
        return yards, yards
    return weapon.range, weapon.range * rules.number("attack.far_range")


def attack_dice(state: State, fighter: Fighter, weapon: Weapon, difficulty: list[Part]) -> Pool:
    traits = ("dexterity", weapon.ability)
    return body.trait_pool(state.rules, fighter, "attack", traits, difficulty)


@dataclass(frozen=True)
class Blow:
    state: State
    attacker: Fighter
    target: Fighter
    weapon: Weapon

    @property
    def yards(self) -> int:
        return self.state.board.grid.distance(self.attacker.at, self.target.at)

    @property
    def unmissable(self) -> bool:
        """A target who cannot move at all is hit without a roll."""
        return self.target.out in ("incapacitated", "torpor", "dead")

    def attack(self) -> Pool:
        state, rules, weapon, target = self.state, self.state.rules, self.weapon, self.target
        if weapon.close or weapon.kind == "thrown":
            difficulty = [(weapon.name, weapon.difficulty)]
        else:
            difficulty = [dice_game(state).shot_difficulty(state, weapon, self.yards)]
        if not weapon.close and behind_cover(state.board, self.attacker.at, target.at):
            difficulty.append(("low cover", rules.number("attack.cover")))
        if not weapon.close and target.has("prone"):
            difficulty.append(("prone target", rules.number("attack.prone_target")))
        if target.has("stunned"):
            difficulty.append(("stunned target", -rules.number("stun.attack_bonus", 0)))
        return attack_dice(state, self.attacker, weapon, difficulty)

    def defence(self, defence: str) -> Pool:
        """Raises Refused if the target cannot meet this blow that way, whatever they pay."""
        state, rules, target = self.state, self.state.rules, self.target
        if why_not := body.unable(target):
            raise Refused(why_not)
        game = dice_game(state)
        difficulty = [game.defence_difficulty(state, defence, self.weapon, self.yards)]
        guard = held_weapon(rules, target) if body.has_hands(rules, target) else None
        if defence == "parry" and not (guard and guard.close):
            raise Refused(f"{target.name} has no weapon in hand to parry with.")
        others = sum(n.name == "faced" and n.about != self.attacker.name for n in target.notes)
        if others:
            difficulty.append(("more opponents", others * rules.number("defence.per_opponent")))
        ability = {"block": "brawl", "parry": "melee"}.get(defence) or rules.word("dodge.ability")
        pool = body.trait_pool(rules, target, "defence", ("dexterity", ability), difficulty)
        return pools.need_dice(target, pool)

    def harm(self, net_successes: int) -> Harm:
        state, weapon, attacker = self.state, self.weapon, self.attacker
        dice = body.trait_parts(state.rules, attacker, "strength") if weapon.adds_strength else []
        potence = attacker.sheet.traits["potence"] if weapon.close else 0
        automatic = (("Potence", potence),) if potence else ()
        harm = Harm(weapon.type, weapon.kind, tuple(dice), automatic, weapon.silver)
        extra = dice_game(state).extra_damage(state, weapon, net_successes)
        return harm.plus(spoken(weapon.key), weapon.damage).plus("successes", extra)
