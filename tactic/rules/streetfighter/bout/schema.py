"""The rule keys of a bout: its round, its hits and its injuries."""

from typing import Annotated

from tactic.effects.key_types import (
    Count,
    Difficulty,
    Int,
    Small,
    Table,
    between,
    key,
    one_of,
)


class HealthRules(Table):
    boxes: Annotated[Int, between(1, 99)] = key(
        "Health of a sheet that does not say", "published", at_setup=True
    )
    most: Annotated[Int, between(1, 99)] = key(
        "The most Health that a sheet may have", "published", at_setup=True
    )


class DiceRules(Table):
    difficulty: Difficulty = key(
        "Difficulty of damage, and of every roll that names no other", "text"
    )
    most_difficulty: Difficulty = key("No roll is harder")


class DamageRules(Table):
    least_dice: Small = key("Damage dice left however high the soak", "published")
    reach: Annotated[Int, between(1, 99)] = key(
        "Cells that a strike or a grab reaches", "published"
    )
    aggravated_per_die: Annotated[Int, between(1, 999)] = key(
        "Aggravated levels that take one die off every pool", "text"
    )


class WillpowerRules(Table):
    successes: Annotated[Int, between(0, 9)] = key(
        "What a Willpower adds to Speed, or to a damage roll's successes", "text"
    )


class CrouchRules(Table):
    soak: Annotated[Int, between(-9, 9)] = key(
        "Added to the soak of somebody who is crouching", "text"
    )
    to_hit: Annotated[Int, between(0, 9)] = key(
        "Added to the difficulty of a roll to hit them", "text"
    )


class GuardRules(Table):
    crush_times: Small = key("Damage over so many times the Block rating crushes a guard", "text")


class DizzyRules(Table):
    over_stamina: Small = key("Damage of Stamina and so much more dizzies", "text")
    free_hits: Small = key(
        "Attacks on a dizzy fighter of equal or higher Rank that cost no Honor", "text"
    )
    honor: Small = key(
        "Honor for each after that, or for each Rank that the victim is lower", "text"
    )


class BackRules(Table):
    degrees: Annotated[Int, between(90, 180)] = key(
        "How far round from a fighter's facing their back starts"
    )
    honor: Small = key("Honor that an attack in the back costs", "text")


class CalledRules(Table):
    difficulty: Annotated[Int, between(0, 9)] = key(
        "Added to a called shot's damage roll, or to a gun's roll to hit", "text"
    )


class DodgeRules(Table):
    needs_speed: bool = key(
        "Only somebody who is as fast as the thrower, and has waited, can interrupt a projectile"
    )


class HoldRules(Table):
    slip: Annotated[Int, between(0, 9)] = key("Cells moved on escaping a hold", "text")


class CombosRules(Table):
    longest: Annotated[Int, between(2, 9)] = key("Maneuvers in a combo", "text")


class HealRules(Table):
    aggravated_chi: Annotated[Int, between(1, 999)] = key(
        "Chi for each aggravated level that Regeneration heals", "text"
    )


class SpeedRules(Table):
    rolled: bool = key(
        "Initiative is rolled: good modifiers are successes, and bad ones come off the dice", "text"
    )
    after_block: Annotated[Int, between(-9, 9)] = key(
        "Speed in the round after blocking an attack", "text"
    )
    per_botch: Annotated[Int, between(-9, 9)] = key(
        "Speed next round for each 1 beyond the successes of a damage roll", "text"
    )
    getting_up: Annotated[Int, between(-9, 9)] = key(
        "Speed in the round after being knocked down, having acted", "text"
    )
    combo: Annotated[Int, between(-9, 9)] = key(
        "Speed of a combo's second and third maneuvers", "text"
    )
    broken_combo: Annotated[Int, between(-9, 9)] = key(
        "Speed after breaking one's own combo", "text"
    )
    held_over: Annotated[Int, between(-9, 9)] = key(
        "Speed of a card that was held from the round before", "text"
    )
    other_stance: Annotated[Int, between(-9, 9)] = key(
        "Speed of a maneuver in a stance that was not bought", "text"
    )
    called_shot: Annotated[Int, between(-9, 9)] = key("Speed of a called shot", "text")
    insight: Annotated[Int, between(-9, 9)] = key("Speed in a round of using Insight", "text")
    unlearned: Annotated[Int, between(-9, 9)] = key(
        "Speed after botching a maneuver that is not yet learned", "text"
    )


class SightRules(Table):
    light: Annotated[str, one_of("normal", "dim", "dark", "black")] = key(
        "In any but normal light, everybody rolls Blindfighting each round", "text"
    )
    silent: bool = key("There is no sound to fight by", "text")
    dim: Annotated[Int, between(-9, 9)] = key(
        "Added to the difficulty of that roll in dim light", "text"
    )
    dark: Annotated[Int, between(-9, 9)] = key("The same in darkness, or with gouged eyes", "text")
    black: Annotated[Int, between(-9, 9)] = key("The same in complete darkness, or blinded", "text")
    no_sound: Annotated[Int, between(-9, 9)] = key("The same with no sound", "text")
    by_alertness: Annotated[Int, between(-9, 9)] = key(
        "The same with Alertness in place of Blindfighting", "text"
    )
    successes: Annotated[Int, between(0, 9)] = key(
        "Each success short of this adds 1 to the round's difficulties", "text"
    )


class Injury(Table):
    move: Annotated[Int, between(-9, 9)] = key("Added to Move", "published")
    kick_speed: Annotated[Int, between(-9, 9)] = key("Added to the Speed of kicks", "published")
    rounds: Count = key("Rounds that it lasts after this one; until it is healed if 0", "published")
    speed: Annotated[Int, between(-9, 9)] = key("Added to Speed", "published")
    punch_damage: Annotated[Int, between(-9, 9)] = key(
        "Added to the Damage of punches", "published"
    )
    resets: bool = key("Spending a round ends it", "published")
    lame: bool = key("No kicks, and of Athletics only Movement", "text")
