"""The rule keys of maneuvers, weapons and armour."""

from typing import Annotated

from tactic.effects.key_types import (
    Count,
    Int,
    List,
    Signed,
    Small,
    Table,
    Text,
    Words,
    between,
    key,
    one_of,
    row_of,
)


class Maneuver(Table):
    technique: Annotated[
        str,
        one_of(
            "punch", "kick", "block", "grab", "athletics", "focus", "parry", "weapon", "firearms"
        ),
    ] = key(
        "Added to Damage. A Grab ignores a Block, and Focus goes by Wits and Intelligence",
        "published",
        needed=True,
    )
    speed: Signed = key("Added to Dexterity for Speed", "published", needed=True)
    damage: Signed = key(
        "Added to Strength and Technique; without it, the card does not attack", "published"
    )
    move: Signed = key("Added to Athletics for the cells moved", "published", needed=True)
    stances: Words[Annotated[str, one_of("standing", "crouching", "aerial")]] = key(
        "Its stances, the usual one first; standing if not given"
    )
    fixed_move: bool = key("Athletics adds nothing to the move", "published")
    effects: Words[
        Annotated[
            str,
            one_of(
                "around",
                "blocks",
                "defensive",
                "dodges",
                "dodges_projectiles",
                "extra",
                "falls",
                "floors_aerial",
                "floors_blockers",
                "heals",
                "high",
                "holds",
                "ignores_block",
                "jumps",
                "knockdown",
                "low",
                "needs_down",
                "passive",
                "projectile",
                "rooted",
                "spins",
                "straight",
                "throws",
            ),
        ]
    ] = key("What it does besides damage", "published")
    chi: Small = key("Chi that it costs", "published")
    points: Annotated[Int, between(0, 9)] = key(
        "Its Power Points; with none it is basic, and everybody has it"
    )
    rating: Small = key("The Technique that it takes to learn")
    styles: List[Text] = key("The styles that teach it; any if not given")
    after: Words[Annotated[str, row_of("maneuvers")]] = key(
        "The maneuvers that must be learned first"
    )
    willpower: Small = key("Willpower that it costs", "published")
    knockback: Annotated[Int, between(0, 30)] = key(
        "Cells that it drives the target back", "published"
    )
    tests: Annotated[Int, between(1, 9)] = key("Damage rolls, if more than one", "published")
    inflicts: Annotated[str, row_of("injuries")] = key("The injury that a hit leaves", "published")
    lands: Annotated[Int, between(0, 30)] = key(
        "Cells that it throws; Strength if not given", "published"
    )
    next_grab: Annotated[Int, between(0, 9)] = key(
        "Added to the Speed of a Grab in the next round", "published"
    )
    rebound: Annotated[Int, between(0, 30)] = key(
        "Cells from the target at which the attacker ends", "published"
    )
    spring: Annotated[Int, between(0, 30)] = key(
        "Added to Athletics for a second move, off a wall", "published"
    )
    rises: Annotated[Int, between(0, 9)] = key(
        "Speed that knowing it saves after a knockdown", "text"
    )
    block_times: Annotated[Int, between(1, 9)] = key(
        "Times that the Technique is added to soak, if more than once", "published"
    )
    soak: Small = key("Added to soak for the round, by an extra card", "published")
    invented: bool = key("Nobody teaches it, so learning it is inventing it", "text")


class ArmsRules(Table):
    related_less: Count = key(
        "Taken off a weapon Technique for another weapon of its class", "text"
    )
    related_least: Count = key("The least that this leaves", "text")
    aggravates_every: Annotated[Int, between(1, 999)] = key(
        "Of so many levels that a weapon does, one is aggravated", "text"
    )
    grievous_every: Annotated[Int, between(1, 999)] = key("The same, for a grievous weapon", "text")
    thrown_range: Count = key("Yards that a weapon is thrown for each point of Strength")


class GunsRules(Table):
    kinds: List[Text] = key(
        "The classes of weapon that are guns, each with a skill of its own", "text", fixed=True
    )
    other_skill_less: Count = key("Dice lost for using the skill of another class of gun", "text")
    automatic_rate: Annotated[Int, between(1, 999)] = key(
        "The Rate from which a gun can fire on full auto", "text"
    )
    cover: Annotated[Int, between(0, 9)] = key(
        "Added to the difficulty of hitting somebody behind low cover"
    )
    pellets_times: Annotated[Int, between(0, 9)] = key(
        "Times that ballistic armour counts against a shotgun", "text"
    )


class Weapon(Table):
    kind: Annotated[
        str,
        one_of(
            "axe",
            "blunt",
            "bow",
            "chainsaw",
            "fencing",
            "flail",
            "knife",
            "long_sword",
            "punch",
            "short_sword",
            "sickle",
            "spear",
            "staff",
            "thrown",
            "whip",
            "pistol",
            "submachine_gun",
            "rifle",
            "assault_rifle",
            "shotgun",
            "heavy_weapon",
        ),
    ] = key("Its class", "text", needed=True)
    speed: Signed = key("Added to Speed", "text", needed=True)
    damage: Signed = key("Added to Damage; all of a gun's", "text", needed=True)
    reach: Small = key(
        "Cells that it reaches",
        "text",
        needed_for=(
            "axe",
            "blunt",
            "fencing",
            "knife",
            "long_sword",
            "punch",
            "short_sword",
            "sickle",
            "spear",
            "whip",
        ),
    )
    grievous: bool = key("More of its damage is aggravated", "text")
    range: Count = key(
        "Yards that a bow or gun shoots", needed_for=("bow", "pistol", "shotgun", "submachine_gun")
    )
    speed_a_yard: Annotated[Int, between(-9, 9)] = key(
        "Added to Speed for each yard of reach that is used", "text"
    )
    rate: Small = key(
        "Bullets that it fires in a round", needed_for=("pistol", "shotgun", "submachine_gun")
    )
    clip: Count = key("Bullets that it holds", needed_for=("pistol", "shotgun", "submachine_gun"))


class Armor(Table):
    rating: Small = key("Added to soak", "text", needed=True)
    speed: Signed = key("Added to Speed", "text", needed=True)
    ballistic: bool = key(
        "It makes gunshots normal damage, up to its rating, and counts half against weapons "
        "in the hand",
        "text",
    )
