"""The rule keys and the definitions of the rulesets with Everyman rounds."""

from collections.abc import Mapping
from typing import Annotated

from tactic.effects.key_types import (
    Count,
    Difficulty,
    Int,
    List,
    Multiplier,
    OrFormula,
    Share,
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
from tactic.effects.schema import Area, Effects, Limit, Name, Outcomes, Until
from tactic.rules.common import schema as common
from tactic.rules.common.schema import DamageType, FormName, TraitName

WeaponKind = Annotated[
    str, one_of("hand", "natural", "blunt", "blade", "thrown", "firearm", "bow", "spray")
]
PoolName = Annotated[str, row_of("pools")]


class Form(Table):
    steps: OrFormula[Small] = key(
        "Steps in a move half, for a turn begun in this form", "text", needed=True
    )
    leap_high: Count = key("Feet added to the height of a leap", "text", needed=True)
    leap_long: Count = key("Feet added to the length of a leap", "text", needed=True)
    strength: Annotated[Int, between(-9, 99)] = key("Added to Strength", "published", needed=True)
    dexterity: Annotated[Int, between(-9, 99)] = key("Added to Dexterity", "published", needed=True)
    stamina: Annotated[Int, between(-9, 99)] = key("Added to Stamina", "published", needed=True)
    shift_difficulty: Difficulty = key(
        "Difficulty of shifting out of this form without Rage", "published", needed=True
    )
    hands: bool = key("Can use held weapons; a form without hands goes on four legs", needed=True)
    steps_on_all_fours: OrFormula[Small] = key(
        "Steps on all fours, which takes empty hands", "text"
    )
    full_move: OrFormula[Count] = key(
        "Steps in a Full Move, if that is not a multiple of the move half"
    )
    like: Annotated[str, row_of("forms")] = key(
        "Another row, which gives whatever this one leaves out"
    )
    plain: Name = key('What it is in a plain word or two, such as "giant wolf"')
    text: Text = key("A description, which a player is shown once")
    effects: Effects = key("What it does while it is in force")


class Breed(Table):
    form: FormName = key("The breed form", "published")
    traits: dict[str, Small] = key(
        "The rating of a sheet of this breed that leaves it out",
        "published",
        at_setup=True,
        keys_from="traits",
    )


class ShiftRules(Table):
    rage: Count = key("Rage for shifting at any moment", "text")


class MoveRules(Table):
    full_move: Annotated[Int, between(1, 9)] = key("What a Full Move multiplies the steps by")
    crawl: Count = key("Steps when prone or Crippled")
    stumble: Count = key("Steps when stunned")
    hamstrung_two_legs: Share = key(
        "Share of the steps left when hamstrung on two legs, rounded up", "text"
    )
    hamstrung_four_legs: Share = key(
        "Share of the steps left when hamstrung on four legs, rounded up", "text"
    )
    hobble: Share = key("Share of the steps left when Mauled, rounded down to at least 1")


class LeapBeyondChartRules(Table):
    high: Count = key("Added for each Strength past the chart's end", "text")
    long: Count = key("Added for each Strength past the chart's end", "text")
    chart_difficulty: Count = key("Added for each Strength past the chart's end", "text")


class LeapRules(Table):
    high: List[Count] = key(
        "Feet of height at Strength 1, 2, 3... (Strength 1 is our ruling)", "text"
    )
    long: List[Count] = key(
        "Feet of length at Strength 1, 2, 3... (Strength 1 is our ruling)", "text"
    )
    chart_difficulty: List[Count] = key(
        "The chart's difficulty in Traits at Strength 1, 2, 3...", "text"
    )
    beyond_chart: LeapBeyondChartRules
    least_cells: Small = key("Cells that anyone may try to leap")
    run_up: Count = key("Steps of the last action that make a running start")
    lands_below: bool = key("A leap down of no more than the height limit is not a fall")
    carrying: Share = key("Share of a leap left when carrying someone or something")


class FeatsRules(Table):
    pounds: List[Annotated[Int, between(0, 1000000)]] = key(
        "Pounds of force at 1, 2, 3... Strength Traits", "text"
    )
    examples: List[Text] = key("A feat for each row of the chart", "text")
    pounds_beyond: Annotated[Int, between(0, 1000000)] = key(
        "Pounds for each Trait past the chart's end", "text"
    )
    carry: Count = key("Strength that carries a fighter")
    throw_difficulty: Difficulty = key("Difficulty of hitting with a thrown object")
    club_difficulty: Difficulty = key("Difficulty of hitting with a lifted object as a club")
    club_damage: Multiplier = key(
        "Share of the Strength that lifts an object which it adds to damage as a club"
    )
    club_reach: Annotated[Int, between(1, 99)] = key("Cells that such a club reaches")


class BreathRules(Table):
    seconds: List[Annotated[Int, between(0, 1000000)]] = key(
        "Seconds that a Garou can hold their breath at Stamina 1, 2, 3...", "text"
    )
    seconds_beyond: Annotated[Int, between(0, 1000000)] = key(
        "Seconds for each Stamina past the chart's end", "text"
    )
    cycle_seconds: Annotated[Int, between(1, 999)] = key("Seconds in a cycle")
    mortal_share: Multiplier = key("Share of a Garou's breath that a mortal has")
    drowning: Small = key("Lethal levels for each cycle under water without breath")


class RageRules(Table):
    cost: Annotated[Int, between(1, 999)] = key("Rage for each extra action", "text")


class CelerityRules(Table):
    actions: List[Small] = key("Extra actions at Celerity 1, 2, 3...", "published")


class RoundsRules(Table):
    celerity_names: List[Text] = key("Names of the first extra rounds", "text")


class AttackRules(Table):
    thrown_range: Count = key("Yards that a weapon can be thrown for each point of Strength")
    scatter: Annotated[Int, between(0, 5)] = key(
        "Yards within which a grenade that misses comes down"
    )
    far_range: Annotated[Int, between(1, 99)] = key(
        "Times its range that a gun or bow can shoot at all", "text"
    )


class RegenRules(Table):
    levels: Count = key("Bashing or lethal levels that a Regen action heals", "text")


class BloodHealRules(Table):
    cost: Count = key("Blood for healing, once a cycle", "published")
    levels: Count = key("Bashing or lethal levels that it heals", "published")


class BloodRules(Table):
    heal: BloodHealRules
    pool: List[Small] = key("The blood pool of the 4th generation, the 5th...", "published")
    per_cycle: List[Small] = key("The most that each of those can spend in a cycle", "published")
    highest: List[Small] = key("How far each of those can raise an Attribute", "published")
    raising: Count = key("Blood for each dot that an Attribute is raised", "published")
    feeding: Count = key("Blood that a turn's feeding takes", "published")
    feeding_wounds: Small = key("Lethal levels that the living lose for each point of it")


class LightRules(Table):
    level: Annotated[str, one_of("day", "dim", "dark")] = key("The light wherever nothing shines")
    dark: Small = key("Added to the difficulty of actions in darkness", "published")
    dim: Small = key("Added to the difficulty of actions in dim light", "published")
    dark_sight: Count = key("Yards within which somebody in darkness is seen")
    dim_sight: Count = key("Yards within which somebody in dim light is seen")
    fire: Annotated[Int, between(0, 10)] = key("Yards around it that a fire lights")


class RestHours(Table):
    bashing: Count = key("Hours in which a mortal heals a level; 999 is never", "published")
    lethal: Count = key("Hours in which a mortal heals a level; 999 is never", "published")
    aggravated: Count = key("Hours in which a mortal heals a level; 999 is never")


class RestRules(Table):
    hours: RestHours
    night: Annotated[Int, between(1, 24)] = key("Hours that make a night's sleep")
    willpower: Small = key("Willpower that a night's sleep gives", "published")
    aggravated_blood: Small = key("Blood that heals an aggravated level, once a day", "published")


class UmbraRules(Table):
    gauntlet: Difficulty = key("Difficulty of stepping sideways; it is 8 in a city", "published")
    successes: Annotated[Int, between(1, 99)] = key(
        "Successes that cross at once; each one fewer takes a cycle", "published"
    )


class ToxinsRules(Table):
    immune: Words[Annotated[str, row_of("kinds")]] = key(
        "Kinds that gas never affects, besides Garou out of breed form and metis"
    )


class Weapon(Table):
    kind: WeaponKind = key("Decides the Ability rolled and the defences against it", needed=True)
    difficulty: Annotated[Int, between(0, 10)] = key(
        "Difficulty of the attack; guns and bows go by range",
        "text",
        needed_for=("blade", "blunt", "hand", "natural", "thrown"),
    )
    damage: Annotated[Int, between(-9, 99)] = key(
        "Damage dice, on top of Strength for close and thrown weapons", "text", needed=True
    )
    type: DamageType = key("Type of damage", "text", needed=True)
    reach: Small = key("Cells that it reaches", needed_for=("blade", "blunt", "hand", "natural"))
    forms: Words[FormName] = key("The forms that have this attack", "published")
    type_in: dict[str, DamageType] = key(
        "Type of damage in this form", "published", keys_from="forms"
    )
    limb: Annotated[str, one_of("hands", "jaws", "legs")] = key(
        "What it is used with; that limb lets go of anybody else whom it holds"
    )
    damage_in: dict[str, Small] = key(
        "Damage dice on top of Strength in this form", "published", keys_from="forms"
    )
    innate: bool = key("Part of the body of whoever lists it under weapons, and of nobody else")
    conceal: Annotated[str, one_of("pocket", "jacket", "trenchcoat", "none", "varies")] = key(
        "The least that hides it", "text"
    )
    entangles: bool = key("Can entangle a limb", "text")
    uses: Count = key("Attacks after which it breaks", "text")
    two_handed: bool = key("Takes both hands", "text")
    least_strength: Count = key("Strength needed to use it", "text")
    thrown_as: Annotated[str, row_of("weapons")] = key(
        "The thrown weapon whose numbers it has when it is thrown", "text"
    )
    silver: bool = key("Made of silver", "text")
    explodes: Annotated[str, row_of("powers")] = key(
        "It is lobbed at a cell, and sets off this power there"
    )
    wooden: bool = key("It can stake a heart")
    kicks_back: bool = key("Wounds its user on a botch", "text")
    no_strength: bool = key("Strength adds nothing to its damage", "text")
    range: Count = key("Yards of range", "text", needed_for=("bow", "firearm", "spray"))
    rate: Small = key("Shots or bursts in a turn", "text", needed_for=("bow", "firearm", "spray"))
    clip: Count = key("Shots that it holds", "text", needed_for=("bow", "firearm", "spray"))
    chamber: Count = key("Shots in the chamber at the start, on top of the clip", "text")
    automatic: bool = key("Can fire bursts, full auto and sprays", "text")
    reload: Count = key("Attack halves that reloading takes, if more than one", "text")
    folds: bool = key("Drawing it takes a whole turn, and loading it then one attack half", "text")
    chokes: Count = key("Dice that its target loses, for a cycle a success", "text")
    effects: Effects = key("What it does for whoever has it in hand")


class Armor(Table):
    rating: Small = key("Soak dice", "text", needed=True)
    penalty: Small = key("Dice lost from Dexterity pools", "text", needed=True)
    difficulty: Annotated[Int, between(0, 10)] = key(
        "Difficulty of the Dexterity + Melee roll to get it in the way", "text"
    )
    effects: Effects = key("What it does for whoever wears it")


class Resist(Table):
    roll: Words[TraitName] = key(
        "Traits that each target rolls. Their successes come off the user's"
    )
    difficulty: OrFormula[Annotated[Int, between(2, 99)]] = key(
        "Difficulty of that roll; 6 if not given"
    )


class Power(Table):
    action: Annotated[str, one_of("passive", "free", "interrupt", "move", "attack", "full")] = key(
        "What using it takes; a passive power is always on", needed=True
    )
    steps_times: Multiplier = key("What the steps are multiplied by, rounded down")
    sprint_steps: Small = key("Steps that a sprint adds", "text")
    feat_strength: Signed = key("Added to Strength for feats alone", "text")
    leap_times: Annotated[Int, between(1, 9)] = key(
        "What Spirit Strength multiplies the leap limit by, with a test", "text"
    )
    leap_chart_difficulty: Count = key(
        "Added to the chart's difficulty for that longer leap", "text"
    )
    pool: PoolName = key("The pool that pays its cost; Willpower if not given")
    cost: Small = key("Points that it costs")
    cycles: OrFormula[Count] = key("Cycles that it lasts, counting this one; 0 is the whole fight")
    strength_times: Multiplier = key("What Strength is multiplied by, after all additions", "text")
    acts_first: bool = key("The fighter acts before everyone in this cycle's rounds")
    name: Text = key("Its name on the screen, if its key will not do", "text")
    reach: OrFormula[Count] = key(
        "Cells within which it can be cast on another; 0 is the user alone"
    )
    roll: Words[TraitName] = key("Traits rolled to use it; it takes a success", "published")
    difficulty: OrFormula[Difficulty] = key("Difficulty of that roll; 6 if not given")
    heals: Count = key("Levels healed, for each success if there is a roll", "published")
    heals_aggravated: bool = key("It heals aggravated wounds too", "text")
    hostile: bool = key("It is cast on enemies; if not given, that depends on what it does")
    strength: Signed = key("Added to Strength")
    dexterity: Signed = key("Added to Dexterity")
    stamina: Signed = key("Added to Stamina")
    wits: Signed = key("Added to Wits")
    steps: Signed = key("Added to the steps")
    damage: Small = key("Damage dice that it does to whoever it is used on")
    damage_type: DamageType = key("The type of that damage; lethal if not given")
    condition: Annotated[str, row_of("conditions")] = key(
        "A condition that it gives for its cycles"
    )
    like: Annotated[str, row_of("powers")] = key(
        "Another row, which gives whatever this one leaves out"
    )
    text: Text = key("A description. A power that does nothing else shows it when it is used")
    group: Name = key("Whose power it is, such as a tribe or a Discipline")
    level: Small = key("Its level there", "published")
    ruling: Text = key("What it does otherwise than the published game, or where that is silent")
    costs: dict[str, OrFormula[Small]] = key("Points that it costs of this pool", keys_from="pools")
    until: Until = key("An event that ends it, or a list of them")
    needs: OrFormula[Annotated[Int, between(1, 99)]] = key(
        "Successes that it takes; 1 if not given"
    )
    requires: Text = key("A formula that must be true of its user")
    why: Name = key('The refusal if it is not, after the user\'s name, such as "has no fur"')
    only_on: Text = key("A formula that must be true of each target, who is `other`")
    outlasts_the_fight: bool = key("It stays in force from scene to scene, until a rest")
    at_will: bool = key("Its user can dismiss it")
    subtle: bool = key("Enemies do not see that it is used, or that it is in force on its user")
    always: Effects = key("What it does for whoever has it, whether or not it is used")
    resist: Resist
    area: Area
    limit: Limit = key("How often it can be used, such as once a fight")
    effects: Effects = key("What it does while it is in force")
    do: Outcomes = key("What happens when it is used")


class SheetsRules(common.SheetsRules):
    breed: Annotated[str, row_of("breeds")] = key(
        "The breed of a sheet that leaves it out", at_setup=True
    )


class Kind(common.Kind):
    like: Annotated[str, row_of("kinds")] = key(
        "Another row, which gives whatever this one leaves out", needed=True
    )
    name: Name = key("Its name on the screen, if its key will not do")
    plain: Name = key('What it is in a plain word or two, such as "werewolf"')
    text: Text = key("A description, which a player is shown once")
    tip: Text = key("Advice for the first turn of one who is in their first form")
    forms: List[FormName] = key(
        "Its forms, in the order in which a slow shift crosses them", "published"
    )
    traits: dict[str, Small] = key(
        "The rating of a sheet of this kind that leaves it out", at_setup=True, keys_from="traits"
    )
    blood_by_generation: bool = key("A sheet's generation gives its blood pool", at_setup=True)
    health_pool: PoolName = key("A pool that is also its health, so that spending it wounds")
    health_from: Words[TraitName] = key("The traits that add up to that pool", at_setup=True)
    effects: Effects = key("What it does while it is in force")


class Condition(Table):
    like: Annotated[str, row_of("conditions")] = key(
        "Another row, which gives whatever this one leaves out"
    )
    text: Text = key("A description")
    trouble: bool = key("Its bearer's token is marked with !")
    stays_when_out: bool = key("It stays with a fighter who is out of the fight")
    shake_off: Annotated[
        str, one_of("move", "attack", "full", "willpower", "rage", "gnosis", "blood")
    ] = key("Its bearer can end it with that much of a turn, or with a point of that pool")
    passing: bool = key("It ends with the scene, or with a rest")
    call: Name = key("The part of the body that `call` gives it for, until the next attack")
    given_by_rules: bool = key("Neither a sheet nor the Storyteller can give it")
    effects: Effects = key("What it does while it is in force")


class TableRule(Table):
    name: Name = key("Its name on the screen, if its key will not do")
    text: Text = key("A description")
    effects: Effects = key("What it does for every fighter", needed=True)


class Pool(Table):
    text: Text = key("A description")
    rating: Small = key("The rating of a sheet that leaves it out", at_setup=True)
    only_for_powers: bool = key("A panel leaves it out for a fighter with no power that costs it")


class Discipline(Table):
    powers: List[Annotated[str, row_of("powers")]] = key(
        "The power that each dot brings", "published", needed=True
    )


class Rules(common.Rules):
    forms: dict[str, Form] = key("The shapes that a fighter can have", open=True)
    breeds: dict[str, Breed] = key("The breeds of shapeshifters")
    shift: ShiftRules
    move: MoveRules
    leap: LeapRules
    feats: FeatsRules
    breath: BreathRules
    rage: RageRules
    celerity: CelerityRules
    rounds: RoundsRules
    attack: AttackRules
    regen: RegenRules
    blood: BloodRules
    toxins: ToxinsRules
    light: LightRules
    umbra: UmbraRules
    rest: RestRules
    weapons: dict[str, Weapon] = key("Weapons", open=True)
    armor: dict[str, Armor] = key("Armour", open=True)
    powers: Mapping[str, Power] = key("Gifts and other powers", open=True)
    sheets: SheetsRules
    kinds: Mapping[str, Kind] = key("The kinds of fighter", open=True)
    conditions: dict[str, Condition] = key("Conditions", open=True)
    everyone: dict[str, TableRule] = key("Rules for the whole table", open=True)
    disciplines: dict[str, Discipline] = key("Traits whose dots bring powers", open=True)
    pools: dict[str, Pool] = key("Pools of points, such as Rage", open=True)
