"""Weapons, as read from the rules, and which of them a fighter has."""

from dataclasses import dataclass

from tactic.core.rulebook import Rules, per_rules
from tactic.core.state import Fighter
from tactic.core.words import spoken

_ABILITIES = {
    "hand": "brawl",
    "natural": "brawl",
    "blunt": "melee",
    "blade": "melee",
    "thrown": "athletics",
    "bow": "athletics",
    "firearm": "firearms",
    "spray": "firearms",
}


@dataclass(frozen=True)
class Weapon:
    key: str
    kind: str
    difficulty: int
    damage: int
    type: str
    reach: int
    range: int
    clip: int
    chamber: int
    reload: int
    least_strength: int
    silver: bool
    adds_strength: bool

    @property
    def name(self) -> str:
        return spoken(self.key)

    @property
    def ability(self) -> str:
        return _ABILITIES[self.kind]

    @property
    def close(self) -> bool:
        return self.ability in ("brawl", "melee")

    @property
    def of_the_body(self) -> bool:
        return self.ability == "brawl"


@per_rules
def weapon_named(rules: Rules, key: str, form: str) -> Weapon:
    row = f"weapons.{key}."
    kind = rules.word(row + "kind")
    return Weapon(
        key=key,
        kind=kind,
        difficulty=rules.number(row + "difficulty", 0),
        damage=rules.number(f"{row}damage_in.{form}", rules.number(row + "damage")),
        type=rules.word(f"{row}type_in.{form}", rules.word(row + "type")),
        reach=rules.number(row + "reach", 0),
        range=rules.number(row + "range", 0),
        clip=rules.number(row + "clip", 0),
        chamber=rules.number(row + "chamber", 0),
        reload=max(rules.number(row + "reload", 0), 1),
        least_strength=rules.number(row + "least_strength", 0),
        silver=rules.flag(row + "silver"),
        adds_strength=kind not in ("firearm", "bow", "spray")
        and not rules.flag(row + "no_strength"),
    )


@per_rules
def body_weapons(rules: Rules) -> tuple[str, ...]:
    """Teeth and claws come first, as the usual choice of whoever has them."""
    weapons = [weapon_named(rules, key, "") for key in rules.rows("weapons")]
    ranked = sorted((w for w in weapons if w.of_the_body), key=lambda w: w.kind != "natural")
    return tuple(weapon.key for weapon in ranked)


def held_weapon(rules: Rules, fighter: Fighter) -> Weapon | None:
    return weapon_named(rules, fighter.held, fighter.form) if fighter.held else None


def shots_left(fighter: Fighter, weapon: Weapon) -> int:
    return weapon.clip + weapon.chamber - fighter.tally("fired", weapon.key)
