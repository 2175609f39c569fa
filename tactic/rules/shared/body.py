"""A fighter's traits in their present form, and the pools that they roll."""

from tactic.core.rulebook import Rules
from tactic.core.state import Fighter
from tactic.core.words import spoken, titled
from tactic.rules.shared import health
from tactic.rules.shared.pools import Part, Pool, action_pool, dice_of


def is_garou(fighter: Fighter) -> bool:
    return fighter.sheet.details["kind"] == "garou"


def is_vampire(fighter: Fighter) -> bool:
    return fighter.sheet.details["kind"] == "vampire"


def breed_form(rules: Rules, fighter: Fighter) -> str:
    return rules.word(f"breeds.{fighter.sheet.details['breed']}.form")


def in_breed_form(rules: Rules, fighter: Fighter) -> bool:
    return fighter.form == breed_form(rules, fighter)


def has_hands(rules: Rules, fighter: Fighter) -> bool:
    return rules.flag(f"forms.{fighter.form}.hands")


def trait(rules: Rules, fighter: Fighter, name: str) -> int:
    bonus = rules.number(f"forms.{fighter.form}.{name}", 0)
    return max(fighter.sheet.traits[name] + bonus, 0)


def trait_parts(rules: Rules, fighter: Fighter, *names: str) -> list[Part]:
    parts = []
    for name in names:
        parts.append((titled(name), fighter.sheet.traits[name]))
        if bonus := rules.number(f"forms.{fighter.form}.{name}", 0):
            parts.append((titled(fighter.form), bonus))
    return parts


def armor_part(rules: Rules, fighter: Fighter, column: str, sign: int = 1) -> list[Part]:
    armor = fighter.sheet.details.get("armor")
    amount = rules.number(f"armor.{armor}.{column}") if armor else 0
    return [(spoken(armor), sign * amount)] if armor and amount else []


def wound_part(rules: Rules, fighter: Fighter) -> list[Part]:
    lost = health.penalty(rules, fighter)
    return [(health.level_name(rules, fighter), -lost)] if lost else []


def trait_pool(
    rules: Rules, fighter: Fighter, purpose: str, traits: tuple[str, ...], difficulty: list[Part]
) -> Pool:
    """Traits added together, with all that hinders this fighter."""
    dice = trait_parts(rules, fighter, *traits) + wound_part(rules, fighter)
    if "dexterity" in traits:
        dice += armor_part(rules, fighter, "penalty", -1)
    if fighter.has("overreaching"):
        difficulty = [*difficulty, ("too many Rage actions", rules.number("rage.haste_penalty"))]
    return action_pool(rules, purpose, dice, difficulty)


def soak_pools(
    rules: Rules, fighter: Fighter, traits: tuple[str, ...], *, armor: bool, difficulty: int = 0
) -> tuple[Pool, ...]:
    """The soak roll with these traits, which wounds do not hinder; none if it has no dice."""
    parts = trait_parts(rules, fighter, *traits)
    parts += armor_part(rules, fighter, "rating") if armor else []
    difficulty = difficulty or rules.number("dice.soak_difficulty")
    pool = Pool("soak", dice_of(parts), difficulty, tuple(part for part in parts if part[1]))
    return (pool,) if pool.dice else ()


def unable(fighter: Fighter) -> str:
    """Why a fighter can take no action at all; empty if they can."""
    if fighter.out:
        return f"{fighter.name} is out of the fight ({fighter.out})."
    if fighter.has("stunned"):
        return f"{fighter.name} is stunned."
    if fighter.has("hanging"):
        return f"{fighter.name} is hanging from the edge, and must climb up first."
    return ""
