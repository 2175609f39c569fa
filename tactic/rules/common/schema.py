"""The rule keys that every ruleset has: their types, limits and meanings."""

from collections.abc import Mapping
from typing import Annotated

from tactic.effects.key_types import (
    Count,
    Float,
    Int,
    Small,
    Table,
    Text,
    Words,
    between,
    key,
    one_of,
    row_of,
)

DamageType = Annotated[str, one_of("bashing", "lethal", "aggravated")]
TraitName = Annotated[str, row_of("traits")]
FormName = Annotated[str, row_of("forms")]


class GridRules(Table):
    diagonal: Annotated[Float, between(1, 9)] = key(
        "On squares, what a diagonal step multiplies the terrain's cost by"
    )
    round_down: bool = key(
        "On squares, a route's cost is rounded down, so that diagonals cost 1, 2, 1"
    )


class HeightsRules(Table):
    step: Count = key("Yards up or down that are walked freely")
    ladder_cost: Count = key("Extra steps for each yard of ladder")
    stairs_cost: Annotated[Int, between(1, 99)] = key(
        "Steps from one end of a flight of stairs to the other"
    )


class FallRules(Table):
    feet_per_die: Annotated[Int, between(1, 999)] = key(
        "Feet of falling for each die of damage", "published"
    )
    gap_depth: Count = key("Feet to the bottom of a gap, unless the map says")


class FireRules(Table):
    dice: Small = key("Damage dice for each burning cell entered, and for ending a cycle in one")


class FogRules(Table):
    on: bool = key("Fog of war: a side sees only what is in its sight, and remembers the ground")
    yards: Annotated[Int, between(1, 60)] = key("How far anybody sees through fog of war")


class BotsRules(Table):
    draw_after: Annotated[Int, between(1, 999)] = key(
        "Cycles after which a fight between bots is a draw"
    )


class Terrain(Table):
    symbol: Text = key("The character for it in a map file", fixed=True)
    cost: Small = key("Steps to enter it; 0 if it cannot be walked")
    cover: bool = key("Shields whoever is just behind it from shots")
    breaks: Count = key("Strength that breaks it; 0 if none does")
    lifts: Count = key("Strength that lifts it; 0 if none does")
    throws: Count = key("Strength that throws it, and its damage dice; 0 if none does")
    blocks_sight: bool = key("Stops sight, reach and leaps")


class SheetsRules(Table):
    kind: Annotated[str, row_of("kinds")] = key(
        "The kind of a sheet that leaves it out", at_setup=True
    )
    figures: Words[Text] = key("The figures that a sheet may choose for the board", fixed=True)


class Kind(Table):
    rage: Small = key("Permanent Rage of a sheet that leaves it out", at_setup=True)
    blood: Small = key("Blood pool of a sheet that leaves it out", at_setup=True)


class Rules(Table):
    modules: dict[str, bool] = key("A bundled file of house rules, which is on or off")
    grid: GridRules
    heights: HeightsRules
    fall: FallRules
    fire: FireRules
    fog: FogRules
    bots: BotsRules
    terrain: dict[str, Terrain] = key("The kinds of ground")
    sheets: SheetsRules
    traits: dict[str, Small] = key(
        "The rating of a sheet that leaves it out", at_setup=True, open=True
    )
    kinds: Mapping[str, Kind] = key("The kinds of fighter")
