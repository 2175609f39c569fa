"""Reading the keys of a sheet that mean the same in every ruleset."""

from collections.abc import Collection, Iterable, Mapping

from tactic.core.engine.ruleset import Entry
from tactic.core.engine.state import FIGURE, GUESSED, Fighter
from tactic.core.errors import BadInput, suggest
from tactic.core.record import replace
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import as_key, spoken
from tactic.effects.inheritance import inherited

DAMAGE_TYPES = ("aggravated", "lethal", "bashing")
ABILITIES = (
    *("alertness", "athletics", "brawl", "dodge", "firearms", "leadership", "medicine", "melee"),
    *("primal_urge", "stealth", "subterfuge"),
)
# Every sheet holds these. Any other trait is held only if it is above 0, which keeps saves small.
ALWAYS_HELD = frozenset(
    (
        *(*ABILITIES, "blindfighting", "insight", "punch", "kick", "block", "grab", "focus"),
        *("parry", "celerity", "potence", "fortitude", "rage", "blood", "willpower", "chi"),
        *("recovery", "mental", "social", "strength", "dexterity", "stamina", "charisma"),
        *("manipulation", "appearance", "perception", "intelligence", "wits"),
    )
)


def is_guessed(fighter: Fighter) -> bool:
    return GUESSED in fighter.sheet.details


def caveats(*fighters: Fighter) -> list[str]:
    """List a warning for each fighter whose sheet is a guess, to show with the workings of odds."""
    guessed = filter(is_guessed, fighters)
    return [f"{fighter.name}'s sheet is unknown, and taken as ordinary" for fighter in guessed]


def choose(key: str, word: str, choices: Collection[str], what: str = "") -> str:
    if as_key(word) not in choices:
        hint = suggest(word, map(spoken, choices))
        raise BadInput(f'{key}: There is no {what or key} "{word}".{hint}')
    return as_key(word)


def choose_all(key: str, words: Iterable[str], choices: Collection[str]) -> tuple[str, ...]:
    return tuple(choose(key, word, choices, key.removesuffix("s")) for word in words)


def figures(rules: Rules) -> tuple[str, ...]:
    return ("none", *rules.words("sheets.figures"))


def figure_of(rules: Rules, entry: Entry) -> str:
    """Return the figure that a sheet has chosen for the board, if it has."""
    return choose(FIGURE, entry.words.get(FIGURE) or "none", figures(rules)).removesuffix("none")


def kind_of(rules: Rules, entry: Entry) -> str:
    usual = rules.word("sheets.kind")
    return choose("kind", entry.words.get("kind") or usual, rules.names("kinds"))


@per_rules
def _usual_ratings(rules: Rules, kind: str) -> Mapping[str, int]:
    keys = inherited(rules, "kinds", kind)
    traits = {name: rules.number(f"traits.{name}") for name in rules.rows("traits")}
    for pool in rules.rows("pools"):
        traits[pool] = rules.number(f"pools.{pool}.rating", traits.get(pool, 0))
    traits |= {pool: keys[pool] for pool in ("rage", "blood") if keys.get(pool)}
    return {name: keys.get(f"traits.{name}", usual) for name, usual in traits.items()}


def _held(traits: Mapping[str, int]) -> dict[str, int]:
    return {name: rating for name, rating in traits.items() if rating or name in ALWAYS_HELD}


def usual_traits(rules: Rules, kind: str) -> dict[str, int]:
    """Return the ratings of a sheet of this kind that gives none."""
    return _held(_usual_ratings(rules, kind))


def traits_of(rules: Rules, entry: Entry, kind: str) -> dict[str, int]:
    usual = _usual_ratings(rules, kind)
    traits = _held({name: entry.numbers.get(name, n) for name, n in usual.items()})
    for name in entry.own_traits:
        if name in (*DAMAGE_TYPES, "health", "initiative") or name.endswith("_now"):
            raise BadInput(f'traits: "{spoken(name)}" is no trait. Put it above [traits].')
        if name not in usual:
            traits[name] = entry.numbers[name]
    traits["health"] = entry.numbers.get("health", rules.number("health.boxes"))
    if traits["health"] < 1:
        raise BadInput("health: A fighter needs at least 1 box.")
    return traits


def pools_of(entry: Entry, traits: Mapping[str, int], names: Iterable[str]) -> dict[str, int]:
    """Return the points that an entry has in each of these pools.

    Rage may stand above its rating, so no pool is limited to its rating.
    """
    pools = {name: entry.numbers.get(f"{name}_now", traits.get(name, 0)) for name in names}
    return {name: left for name, left in pools.items() if left or traits.get(name)}


def entry_for(
    fighter: Fighter,
    pools: Iterable[str],
    words: Mapping[str, str],
    lists: Mapping[str, tuple[str, ...]],
) -> Entry:
    """Build the entry that describes a fighter as they now are.

    Wounds and pools come first, since they change most often.
    """
    numbers = {type: fighter.wounds.get(type, 0) for type in reversed(DAMAGE_TYPES)}
    numbers |= {f"{pool}_now": fighter.pools.get(pool, 0) for pool in pools}
    file = {key: value for key, value in fighter.sheet.details.items() if key == "file"}
    words = {**words, FIGURE: spoken(fighter.sheet.details.get(FIGURE, ""))}
    numbers |= fighter.sheet.traits
    return Entry(
        fighter.name, fighter.side, fighter.at, fighter.hidden, numbers, {**words, **file}, lists
    )


def wounds_of(entry: Entry, boxes: int) -> dict[str, int]:
    wounds = {type: n for type in DAMAGE_TYPES if (n := entry.numbers.get(type))}
    if sum(wounds.values()) > boxes:
        keys = " and ".join(wounds)
        raise BadInput(f"{keys}: {sum(wounds.values())} wounds do not fit in {boxes} health boxes.")
    return wounds


def with_wounds_that_fit(entry: Entry, key: str) -> Entry:
    """Leave off the wounds that do not fit. Those that `key` has just set have first claim."""
    numbers, room = dict(entry.numbers), entry.numbers["health"]
    for type in sorted(DAMAGE_TYPES, key=lambda type: type != key):
        numbers[type] = min(numbers[type], room)
        room -= numbers[type]
    return replace(entry, numbers=numbers)
