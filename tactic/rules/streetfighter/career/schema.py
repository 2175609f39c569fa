"""The rule keys of a career: Rank, recovery and training."""

from typing import Annotated

from tactic.effects.key_types import (
    Count,
    Difficulty,
    Int,
    List,
    Small,
    Table,
    between,
    key,
)

_WITH_THIS_CARE = "Difficulty of Recovery and Stamina rolls with this care"
_EARNS = "The least and the most experience that this earns"


class RankRules(Table):
    fights: List[Count] = key("Fights that each Rank takes, from 1 up", "text")
    wins: List[Count] = key("Wins that it takes for every rank.losses", "text")
    losses: List[Annotated[Int, between(1, 999)]] = key(
        "Losses that it allows for every rank.wins", "text"
    )
    titles: Small = key("World Warrior titles, of which 1 is the best", "text")
    title_bouts: Annotated[Int, between(1, 999)] = key("Bouts that win a match for a title", "text")


class GloryRules(Table):
    win: Count = key("Glory for a win")
    upset: Count = key("More for each Rank that the best of the beaten was higher")


class CareRules(Table):
    hospital: Difficulty = key(_WITH_THIS_CARE, "text")
    first_aid: Difficulty = key(_WITH_THIS_CARE, "text")
    first_aid_awake: Difficulty = key(_WITH_THIS_CARE, "text")
    rest: Difficulty = key(_WITH_THIS_CARE, "text")
    none: Difficulty = key(_WITH_THIS_CARE, "text")


class RecoveryRules(Table):
    poor: Annotated[Int, between(0, 9)] = key("Added to it in poor conditions", "text")
    doctor_difficulty: Annotated[Int, between(0, 10)] = key(
        "Difficulty of ring doctoring, before the patient's penalty is added", "text"
    )


class RewardsRules(Table):
    showing_up: List[Count] = key(_EARNS, "text")
    roleplaying: List[Count] = key(_EARNS, "text")
    training: List[Count] = key(_EARNS, "text")
    fighting: List[Count] = key(_EARNS, "text")
    learning_curve: List[Count] = key(_EARNS, "text")
    dinner: List[Count] = key(_EARNS, "text")
    loss: List[Count] = key(_EARNS, "text")
    special_mention: List[Count] = key(_EARNS, "text")
    rank: List[Count] = key(_EARNS, "text")
    title: List[Count] = key(_EARNS, "text")
    personal_goal: List[Count] = key(_EARNS, "text")
    end_of_story: List[Count] = key(_EARNS, "text")
    new_npcs: List[Count] = key(_EARNS, "text")


class Price(Table):
    times: Count = key("Experience for each point of the current rating", "text")
    new: Count = key("Experience for the first point", "text")
    flat: Count = key("Experience for a point", "text")
    new_sessions: Count = key("Sessions of training for the first point", "text")


class TrainingRules(Table):
    maneuver: Count = key("Experience for each Power Point of a maneuver", "text")
    with_sensei: Count = key("The same, after a session with a sensei for each", "text")
    out_of_style: Count = key("Power Points of a maneuver that is made anew in another style")
    second_stance: Count = key("Power Points for a known maneuver in another stance", "text")
    style_gifts: Count = key("Maneuvers of 1 Power Point that come with a new style", "text")
    combo_link: Count = key("Experience for each maneuver added to a combo", "text")
    dizzy_combo: Count = key("Experience for making it a dizzy combo", "text")
    combo_change: Count = key("Sessions that changing a combo takes", "text")
    human_most: Count = key("The highest rating that is not superhuman", "text")
    superhuman_levels: Count = key("Levels that can be had above it", "text")
    superhuman_times: Count = key("Added to the multiplier for each of them", "text")
    pool_most: Count = key("The most Chi or Willpower that can be bought", "published")
    unlearned_difficulty: Annotated[Int, between(0, 10)] = key(
        "Difficulty of using a maneuver that is still being learned, before its Power Points "
        "are added",
        "text",
    )
