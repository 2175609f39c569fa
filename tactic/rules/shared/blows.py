"""The arithmetic of one attack with dice. Resolution, previews and bots all start from a Blow."""

from dataclasses import dataclass, replace

from tactic.core.errors import Refused
from tactic.core.sight import behind_cover
from tactic.core.state import Fighter, State
from tactic.core.words import spoken
from tactic.rules.shared import body, gifts, pools
from tactic.rules.shared.games import Harm, Soak, dice_game
from tactic.rules.shared.pools import Part, Pool
from tactic.rules.shared.weapons import Weapon, off_hand, weapon_named


def ranges(state: State, fighter: Fighter, weapon: Weapon) -> tuple[int, int]:
    """Yards of the weapon's near range, and of its furthest."""
    rules = state.rules
    if weapon.close:
        return weapon.reach, weapon.reach
    if weapon.kind == "thrown":
        spare = body.feat_strength(rules, fighter) - weapon.least_strength + 1
        strength = max(spare, 1) if weapon.thing else body.trait(rules, fighter, "strength")
        yards = strength * rules.number("attack.thrown_range")
        return yards, yards
    return weapon.range, weapon.range * rules.number("attack.far_range")


def attack_dice(state: State, fighter: Fighter, weapon: Weapon, difficulty: list[Part]) -> Pool:
    traits, topics = (weapon.attribute, weapon.ability), (weapon.key, weapon.base)
    extra = [(weapon.name, weapon.dice)] if weapon.dice else []
    return body.trait_pool(state.rules, fighter, "attack", traits, difficulty, topics, extra)


def soak_of(state: State, target: Fighter, harm: Harm) -> Soak:
    """Armour that is held up, such as a trashcan lid, counts only after a roll."""
    game, rules, details = dice_game(state), state.rules, target.sheet.details
    soak = game.soak(state, target, harm)
    difficulty = rules.number(f"armor.{details.get('armor')}.difficulty", 0)
    if not difficulty:
        return soak
    bare = replace(target.sheet, details={k: v for k, v in details.items() if k != "armor"})
    without = game.soak(state, replace(target, sheet=bare), harm)
    reason = [(spoken(details["armor"]), difficulty)]
    guard = body.trait_pool(rules, target, "guard", ("dexterity", "melee"), reason)
    able = guard.dice and body.has_hands(rules, target) and not body.unable(target)
    if harm.source in ("fall", "fire") or not able:
        return without
    return replace(soak, guard=guard, unguarded=without.pools)


@dataclass(frozen=True)
class Blow:
    """`share` is its part of a pool that is split."""

    state: State
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    share: int | None = None

    @property
    def yards(self) -> int:
        return self.state.board.grid.distance(self.attacker.at, self.target.at)

    @property
    def unmissable(self) -> bool:
        """A target who cannot move at all is hit without a roll."""
        return self.target.out in ("incapacitated", "torpor", "dead") or self.target.has(
            "immobilized"
        )

    @property
    def evaded(self) -> int:
        evading = self.target.condition("evading")
        return evading.amount if evading else 0

    @property
    def gas(self) -> int:
        """The dice that it chokes the target by."""
        return self.state.rules.number(f"weapons.{self.weapon.base}.chokes", 0)

    @property
    def wounds(self) -> bool:
        shrugged = self.gas and body.resists_toxins(self.state.rules, self.target)
        return not (self.weapon.harmless or shrugged)

    def _opening(self) -> list[Part]:
        """What the target's plight takes off the difficulty. Only the best counts."""
        rules, target = self.state.rules, self.target
        stuck = rules.number("attack.partly_immobilized")
        downed = (
            target.has("prone")
            and self.weapon.close
            and rules.flag("attack.downed_are_immobilized")
        )
        openings = [
            ("stunned target", -rules.number("stun.attack_bonus", 0) * target.has("stunned")),
            ("held target", -stuck * target.has("held")),
            (
                "target cannot get up",
                -stuck * (downed and not self.state.schedule.still_to_act(target.name)),
            ),
        ]
        best = min(openings, key=lambda part: part[1])
        return [best] if best[1] else []

    def attack(self) -> Pool:
        state, rules, weapon, target = self.state, self.state.rules, self.weapon, self.target
        if weapon.close or weapon.kind == "thrown":
            difficulty = [(weapon.base_name if weapon.harder else weapon.name, weapon.difficulty)]
        else:
            difficulty = [dice_game(state).shot_difficulty(state, weapon, self.yards)]
        if not weapon.close and behind_cover(state.board, self.attacker.at, target.at):
            difficulty.append(("low cover", rules.number("attack.cover")))
        if not weapon.close and target.has("prone"):
            difficulty.append(("prone target", rules.number("attack.prone_target")))
        if not weapon.close and target.has("diving"):
            difficulty.append(("under water", rules.number("attack.cover")))
        difficulty += [(weapon.name, weapon.harder)] * bool(weapon.harder)
        if weapon.base == off_hand(self.attacker) != self.attacker.held and rules.number(
            "attack.off_hand"
        ):
            difficulty.append(("off hand", rules.number("attack.off_hand")))
        pool = attack_dice(state, self.attacker, weapon, difficulty + self._opening())
        if self.share is None or self.share == pool.dice:
            return pool
        return replace(
            pool, dice=self.share, dice_parts=(*pool.dice_parts, ("split", self.share - pool.dice))
        )

    def defence(self, defence: str) -> Pool:
        """Raises Refused if the target cannot meet this blow that way, whatever they pay."""
        state, rules, target = self.state, self.state.rules, self.target
        against = self.weapon
        if state.waiving and defence != "dodge" and not against.close:
            against = replace(against, kind="blade")
        difficulty = [dice_game(state).defence_difficulty(state, defence, against, self.yards)]
        if not state.waiving and (why_not := self._defenceless(defence)):
            raise Refused(why_not)
        others = sum(n.name == "faced" and n.about != self.attacker.name for n in target.notes)
        if others:
            difficulty.append(("more opponents", others * rules.number("defence.per_opponent")))
        ability = {"block": "brawl", "parry": "melee"}.get(defence) or rules.word("dodge.ability")
        pool = body.trait_pool(
            rules, target, "defence", ("dexterity", ability), difficulty, (defence,)
        )
        return pool if state.waiving else pools.need_dice(target, pool)

    def _defenceless(self, defence: str) -> str:
        rules, target = self.state.rules, self.target
        for condition in filter(
            target.has, ("blinded", "frenzied")[: 2 - rules.flag("frenzy.defends")]
        ):
            return f"{target.name} is {condition}, and cannot defend."
        hands = filter(
            None, (target.held, off_hand(target)) if body.has_hands(rules, target) else ()
        )
        unarmed = defence == "parry" and not any(
            weapon_named(rules, key, "").close for key in hands
        )
        return (
            body.unable(target) or f"{target.name} has no weapon in hand to parry with." * unarmed
        )

    def extra(self, net_successes: int) -> int:
        return dice_game(self.state).extra_damage(self.state, self.weapon, net_successes)

    def damage(self, net_successes: int) -> Pool:
        return damage_pool(self.state, self.attacker, self.harm(net_successes))

    def harm(self, net_successes: int) -> Harm:
        state, weapon, attacker = self.state, self.weapon, self.attacker
        dice = body.trait_parts(state.rules, attacker, "strength") if weapon.adds_strength else []
        potence = attacker.sheet.traits["potence"] if weapon.close else 0
        automatic = (("Potence", potence),) if potence else ()
        dice += gifts.parts(state.rules, attacker, "damage_dice") * weapon.close
        loaded = weapon.kind in ("firearm", "bow") and "ammunition" in attacker.sheet.details
        harm = Harm(weapon.type, weapon.kind, tuple(dice), automatic, weapon.silver or loaded)
        return harm.plus(weapon.base_name, weapon.damage).plus(
            "successes", self.extra(net_successes)
        )


def damage_pool(state: State, roller: Fighter, harm: Harm) -> Pool:
    return pools.adjusted(roller, harm.pool(state.rules.number("dice.damage_difficulty")))
