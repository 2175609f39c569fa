"""The arithmetic of one attack with dice. Resolution, previews and bots all start from a Blow."""

from collections.abc import Mapping

from tactic.core.board.sight import behind_cover
from tactic.core.engine.state import Fighter, State, bookkeeping
from tactic.core.errors import Refused
from tactic.core.record import record, replace
from tactic.core.rulebook import Rules
from tactic.rules.common import pools
from tactic.rules.common.fighter_cache import per_fighter, usually_per_fighter
from tactic.rules.common.harm import AttackFacts, Harm
from tactic.rules.common.pools import Part, Pool
from tactic.rules.everyman import body, in_force
from tactic.rules.everyman.dice.hooks import dice_hooks
from tactic.rules.everyman.dice.soaking import damage_pool
from tactic.rules.everyman.turn import KEPT_HALF
from tactic.rules.everyman.weapons import Weapon, facts_of, off_hand, weapon_named

_HELPLESS = ("incapacitated", "torpor", "dead")


# Notes: an opponent who has been defended against, with so many dice; and the dice that are kept
# back from a Full Attack.
FACED, KEPT_DICE = bookkeeping("faced", evident=True), bookkeeping("kept dice")


def kept_dice(fighter: Fighter) -> int:
    """Return the dice that the next defence is limited to, unless a whole one is paid for."""
    dice = fighter.tally(KEPT_DICE)
    return 0 if not dice or fighter.note(FACED) or fighter.tally(KEPT_HALF) else dice


def _cut_to(pool: Pool, dice: int) -> Pool:
    return replace(pool, dice=dice, dice_parts=(*pool.dice_parts, ("split", dice - pool.dice)))


def attack_dice(
    state: State, fighter: Fighter, weapon: Weapon, setting: tuple[Part, ...] | None = None
) -> Pool:
    """Build a fighter's attack pool for a weapon.

    `setting` is what range, cover and the target add to the difficulty. Without it, the pool has no
    difficulty.
    """
    return _attack_dice(state.rules, fighter, weapon, setting, None, ())


@per_fighter
def _attack_dice(
    rules: Rules,
    fighter: Fighter,
    weapon: Weapon,
    setting: tuple[Part, ...] | None,
    share: int | None,
    against: tuple[Part, ...],
) -> Pool:
    """Build an attack pool, cut down to `share` dice if the attack is split.

    `against` are the dice that the target's effects add or take away.
    """
    difficulty = list(setting or ())
    if setting is not None:
        if weapon.close or weapon.kind == "thrown":
            difficulty.insert(
                0, (weapon.base_name if weapon.harder else weapon.name, weapon.difficulty)
            )
        if weapon.harder:
            difficulty.append((weapon.name, weapon.harder))
        if weapon.base == off_hand(fighter) != fighter.held and rules.number("attack.off_hand"):
            difficulty.append(("off hand", rules.number("attack.off_hand")))
    traits, topics = (weapon.attribute, weapon.ability), (weapon.key, weapon.base)
    extra = [(weapon.name, weapon.dice), *against] if weapon.dice else against
    pool = body.trait_pool(
        rules, fighter, "attack", traits, difficulty, topics, extra, weapon.facts
    )
    return pool if share is None or share == pool.dice else _cut_to(pool, share)


@record
class Exposure:
    """What a target's effects do to an attack on them."""

    difficulty: tuple[Part, ...]
    dice: tuple[Part, ...]
    successes: int
    unmissable: bool


@per_fighter
def _exposure(rules: Rules, target: Fighter, facts: AttackFacts | None) -> Exposure:
    difficulty, dice, successes = (
        tuple(in_force.parts(rules, target, f"attacked.{part}", 0, facts))
        for part in ("difficulty", "dice", "successes")
    )
    unmissable = target.out in _HELPLESS or in_force.can(rules, target, "helpless")
    return Exposure(difficulty, dice, pools.total(successes), unmissable)


@per_fighter
def _fixed_exposure(rules: Rules, target: Fighter) -> Exposure | None:
    """Return the target's exposure if it is the same to every attack, wherever they stand."""
    effects = in_force.on(rules, target)
    return None if effects.changing or effects.minds_the_weapon else _exposure(rules, target, None)


def blow_between(
    state: State, attacker: Fighter, target: Fighter, weapon: Weapon, share: int | None = None
) -> "Blow":
    rules = state.rules
    exposure = _fixed_exposure(rules, target)
    if exposure is None or in_force.on(rules, attacker).changing:
        attacker, target = (
            in_force.situated(state, attacker, target),
            in_force.situated(state, target, attacker),
        )
        exposure = _exposure(rules, target, weapon.facts)
    return Blow(state, attacker, target, weapon, share, exposure)


@record
class Blow:
    """Made by `blow_between`. `share` is its part of a pool that is split."""

    state: State
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    share: int | None
    exposure: Exposure

    @property
    def yards(self) -> int:
        return self.state.board.grid.distance(self.attacker.at, self.target.at)

    @property
    def unmissable(self) -> bool:
        """Say whether the blow hits without a roll, as it does if the target cannot move at all."""
        return self.exposure.unmissable

    @property
    def evaded(self) -> int:
        """Return the successes that come off the attack, such as for Evasion."""
        return max(-self.exposure.successes, 0)

    @property
    def wins_ties(self) -> bool:
        return in_force.can(self.state.rules, self.attacker, "winning_ties")

    @property
    def gas(self) -> int:
        """Return the dice that the blow's choking takes from the target."""
        return self.weapon.chokes

    @property
    def wounds(self) -> bool:
        shrugged = self.gas and body.resists_toxins(self.state.rules, self.target)
        return not (
            self.weapon.harmless
            or shrugged
            or in_force.is_exempt(self.state.rules, self.target, "harm")
        )

    def setting(self) -> tuple[Part, ...]:
        """Return what range, cover and the target's condition add to the difficulty."""
        state, weapon, target = self.state, self.weapon, self.target
        if weapon.close:
            return self.exposure.difficulty
        rules, parts = state.rules, []
        if weapon.kind != "thrown":
            parts.append(dice_hooks(state).shot_difficulty(state, weapon, self.yards))
        sheltered = in_force.can(rules, target, "cover")
        if sheltered or behind_cover(state.board, self.attacker.at, target.at):
            parts.append(("low cover", rules.number("attack.cover")))
        return (*parts, *self.exposure.difficulty)

    def attack(self) -> Pool:
        rules, exposure = self.state.rules, self.exposure
        pool = _attack_dice(
            rules, self.attacker, self.weapon, self.setting(), self.share, exposure.dice
        )
        if exposure.successes > 0:
            return replace(pool, automatic=(*pool.automatic, ("open target", exposure.successes)))
        return pool

    def defence(self, defence: str) -> Pool:
        """Return the target's pool for one defence.

        Raises Refused if the target cannot meet this blow that way, whatever they pay.
        """
        pool = self.defences().get(defence, "")
        if isinstance(pool, str):
            raise Refused(pool)
        return pool

    def defences(self) -> Mapping[str, Pool | str]:
        """Map each defence to the target's pool for it, or to the reason why there is none."""
        others, has_kept = 0, False
        for note in self.target.notes:
            others += note.name == FACED and note.about != self.attacker.name
            has_kept = has_kept or note.name == KEPT_DICE
        yards = 0 if self.weapon.close else self.yards
        state, target = self.state, self.target
        found = _defences(state, target, self.weapon, yards, others)
        if has_kept and (kept := kept_dice(target)):
            found = {
                verb: pool if isinstance(pool, str) or pool.dice <= kept else _cut_to(pool, kept)
                for verb, pool in found.items()
            }
        if state.waiving or not (
            target.out or target.carrier or in_force.on(state.rules, target).forbids
        ):
            return found
        return {verb: self._hindrance(verb) or pool for verb, pool in found.items()}

    def _hindrance(self, defence: str) -> str:
        state, target, verbs = self.state, self.target, (defence, "defence")
        facts = self.weapon.facts
        forbidden = in_force.forbidden(state.rules, target, verbs, state, self.attacker, facts)
        return forbidden or body.unable(state, target)

    def extra(self, net_successes: int) -> int:
        return dice_hooks(self.state).extra_damage(self.state, self.weapon, net_successes)

    def damage(self, net_successes: int) -> Pool:
        return damage_pool(self.state.rules, self.attacker, self.harm(net_successes))

    def harm(self, net_successes: int) -> Harm:
        return harm_of(self.state.rules, self.attacker, self.weapon, self.extra(net_successes))


@usually_per_fighter
def _defences(
    state: State, target: Fighter, weapon: Weapon, yards: int, others: int
) -> dict[str, Pool | str]:
    found: dict[str, Pool | str] = {}
    facts = weapon.facts if in_force.on(state.rules, target).minds_the_weapon else None
    for defence in dice_hooks(state).defences:
        lenient = state.waiving and defence != "dodge" and not weapon.close
        against = weapon_named(state.rules, "sword", "") if lenient else weapon
        try:
            difficulty = dice_hooks(state).defence_difficulty(state, defence, against, yards)
        except Refused as refusal:
            found[defence] = str(refusal)
            continue
        pool = _defence_pool(state.rules, target, defence, difficulty, others, facts)
        why_not = _defenceless(state.rules, target, defence) or pools.without_dice(target, pool)
        found[defence] = why_not if why_not and not state.waiving else pool
    return found


@per_fighter
def _defence_pool(
    rules: Rules,
    target: Fighter,
    defence: str,
    against: Part,
    others: int,
    facts: AttackFacts | None,
) -> Pool:
    more = [("more opponents", others * rules.number("defence.per_opponent"))] if others else []
    ability = {"block": "brawl", "parry": "melee"}.get(defence) or rules.word("dodge.ability")
    traits = ("dexterity", ability)
    return body.trait_pool(
        rules, target, "defence", traits, [against, *more], (defence,), (), facts
    )


@per_fighter
def _defenceless(rules: Rules, target: Fighter, defence: str) -> str:
    hands = filter(None, (target.held, off_hand(target)) if body.has_hands(rules, target) else ())
    if defence == "parry" and not any(weapon_named(rules, key, "").close for key in hands):
        return f"{target.name} has no weapon in hand to parry with."
    return ""


@per_fighter
def harm_of(rules: Rules, attacker: Fighter, weapon: Weapon, extra: int) -> Harm:
    """Return the harm that a hit with a weapon does.

    `extra` are the dice that the attack's successes add.
    """
    plain = _plain_harm(rules, attacker, weapon)
    dice = [*plain.dice, ("successes", extra)] if extra else [*plain.dice]
    if rules.flag("damage.wounds_count"):
        dice += body.wound_part(rules, attacker)
    dice += in_force.parts(rules, attacker, "damage.dice", pools.total(dice), plain.facts)
    return replace(plain, dice=tuple(dice))


@per_fighter
def _plain_harm(rules: Rules, attacker: Fighter, weapon: Weapon) -> Harm:
    """Return the harm with only the dice of Strength and the weapon."""
    facts = facts_of(rules, attacker, weapon)
    dice = (
        body.trait_parts(rules, attacker, "strength", attack=facts) if weapon.adds_strength else []
    )
    if weapon.damage:
        dice.append((weapon.base_name, weapon.damage))
    usual = rules.number("dice.damage_difficulty")
    topics = (
        weapon.key,
        weapon.base,
        weapon.ability,
        *(("strength",) if weapon.adds_strength else ()),
    )
    return Harm(
        facts,
        tuple(dice),
        tuple(in_force.parts(rules, attacker, "damage.successes", 0, facts)),
        tuple(in_force.parts(rules, attacker, "damage.difficulty", usual, facts)),
        rules.flag("damage.specialties_count") and body.specialized(attacker, topics),
    )
