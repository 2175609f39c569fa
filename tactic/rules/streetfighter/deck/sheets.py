"""Reading a street fighter from a sheet's keys, and writing them out again."""

import re
from collections.abc import Collection, Iterable, Sequence

from tactic.core.engine.ruleset import Entry
from tactic.core.engine.state import FIGURE, GUESSED, Fighter, Sheet, Status
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, spoken
from tactic.rules.common import sheets
from tactic.rules.streetfighter.deck import arms
from tactic.rules.streetfighter.deck.combos import combos_of, read_combo
from tactic.rules.streetfighter.deck.maneuvers import maneuver_named
from tactic.rules.streetfighter.deck.marks import BLINDED, DIZZY, DOWN, EARNED, GOUGED
from tactic.rules.streetfighter.deck.rank import rank_for
from tactic.rules.streetfighter.sheet_keys import CAREER

POOLS = ("willpower", "chi")
KNOCKED_OUT = "knocked out"
_RATED = (arms.STYLE, arms.TECHNIQUE, arms.SKILL)
_KEPT_AS_WRITTEN = ("learning", "raised")
_PUBLIC = ("armor", "rank", "title", FIGURE)


def conditions(rules: Rules) -> list[str]:
    """List the conditions that a sheet may start with."""
    return [BLINDED, GOUGED, DIZZY, DOWN, *rules.rows("injuries")]


def known_forms(rules: Rules) -> list[str]:
    """List the key of each special maneuver, and of each in a stance other than its usual one."""
    specials = [
        m for m in (maneuver_named(rules, key) for key in rules.rows("maneuvers")) if m.points
    ]
    return [m.key for m in specials] + [f"{s}_{m.key}" for m in specials for s in m.stances[1:]]


def choices_for(rules: Rules, key: str) -> Sequence[str]:
    if key == FIGURE:
        return sheets.figures(rules)
    if key in ("weapons", "armor"):
        return rules.rows(key)
    return known_forms(rules) if key == "maneuvers" else conditions(rules) * (key == "conditions")


def rated_names(rules: Rules, prefix: str) -> Collection[str]:
    """Return the names that a sheet's list of ratings may use.

    A style may have any name, so none are returned for styles.
    """
    if prefix == arms.SKILL:
        return rules.words("guns.kinds")
    weapons = (arms.arm_named(rules, key) for key in rules.rows("weapons"))
    own = [arm.key for arm in weapons if not arm.gun and arm.kind != "punch"]
    return [*own, "firearms"] if prefix == arms.TECHNIQUE else ()


def with_number(key: str, text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.*?[^\s\d:=])[\s:=]*(\d{1,2})", text.strip())
    if not found:
        raise BadInput(f'{key}: "{text}" needs a number after it, as in "{text} 2".')
    return found[1], int(found[2])


def _ratings(rules: Rules, entry: Entry) -> dict[str, int]:
    found = {}
    for prefix in _RATED:
        key = prefix.rstrip(":")
        for name, rating in (with_number(key, text) for text in entry.lists.get(key, ())):
            names = rated_names(rules, prefix)
            name = sheets.choose(key, name, names, spoken(key[:-1])) if names else as_key(name)
            found[prefix + name] = rating
    return found


def _maneuvers(rules: Rules, names: Iterable[str]) -> tuple[str, ...]:
    """Check the maneuvers that a sheet lists, and return the keys of the special ones.

    A basic maneuver may be listed, and is known anyway.
    """
    forms = known_forms(rules)
    keys = sheets.choose_all("maneuvers", names, [*forms, *rules.rows("maneuvers")])
    return tuple(dict.fromkeys(key for key in keys if key in forms))


def _details(rules: Rules, entry: Entry, traits: dict[str, int]) -> dict[str, str]:
    if traits["title"] > rules.number("rank.titles"):
        raise BadInput(f"title: World Warriors are numbered 1 to {rules.number('rank.titles')}.")
    for text in entry.lists.get("learning", ()):
        with_number("learning", text)
    armor = entry.words.get("armor")
    details = {
        "file": entry.words.get("file", ""),
        "armor": sheets.choose("armor", armor, rules.rows("armor")) if armor else "",
        FIGURE: sheets.figure_of(rules, entry),
        "rank": str(rank_for(rules, traits["wins"], traits["losses"], traits["draws"])),
        "title": str(traits["title"] or ""),
        "combos": ";".join(
            read_combo(rules, text).written for text in entry.lists.get("combos", ())
        ),
        **{k: ";".join(entry.lists.get(k, ())).casefold() for k in _KEPT_AS_WRITTEN},
    }
    return {key: text for key, text in details.items() if text}


def enlist(rules: Rules, entry: Entry) -> Fighter:
    traits = sheets.traits_of(rules, entry, sheets.kind_of(rules, entry))
    if traits["health"] > rules.number("health.most"):
        raise BadInput(f"health: The most is {rules.number('health.most')}.")
    sheets.choose_all("powers", entry.lists.get("powers", ()), ())
    traits |= {key: entry.numbers.get(key, 0) for key in CAREER} | _ratings(rules, entry)
    wounds = sheets.wounds_of(entry, traits["health"])
    # What a ring doctor has patched up is off the track until the bout is recorded.
    traits["doctored"] = min(traits["doctored"], wounds.get("aggravated", 0))
    wounds["aggravated"] = wounds.get("aggravated", 0) - traits["doctored"]
    gear = sheets.choose_all("weapons", entry.lists.get("weapons", ()), rules.rows("weapons"))
    states = sheets.choose_all("conditions", entry.lists.get("conditions", ()), conditions(rules))
    knows = _maneuvers(rules, entry.lists.get("maneuvers", ()))
    fighter = Fighter(
        entry.name,
        entry.side,
        entry.at,
        Sheet(traits, _details(rules, entry, traits), knows),
        held=gear[0] if gear else "",
        gear=gear,
        pools=sheets.pools_of(entry, traits, POOLS),
        wounds={type: levels for type, levels in wounds.items() if levels},
        conditions=tuple(Status(spoken(key), int(key == DIZZY)) for key in dict.fromkeys(states)),
        out=KNOCKED_OUT * (sum(wounds.values()) == traits["health"]),
        hidden=entry.hidden,
    )
    for combo in combos_of(rules, fighter):
        for key in combo.cards:
            if not has_learned(rules, fighter, key):
                raise BadInput(f'combos: "{combo.name}" needs {spoken(key)} under maneuvers.')
    return fighter


def stances_bought(rules: Rules, fighter: Fighter, key: str) -> tuple[str, ...]:
    maneuver, knows = maneuver_named(rules, key), fighter.sheet.knows
    if not maneuver.points:
        return maneuver.stances
    usual, *others = maneuver.stances
    return (*([usual] if key in knows else []), *(s for s in others if f"{s}_{key}" in knows))


def has_learned(rules: Rules, fighter: Fighter, key: str) -> bool:
    return bool(stances_bought(rules, fighter, key))


def listed(fighter: Fighter, key: str) -> tuple[str, ...]:
    return tuple(filter(None, fighter.sheet.details.get(key, "").split(";")))


def learning(fighter: Fighter) -> dict[str, int]:
    """Map each thing that a fighter is training to the sessions that it has to go."""
    return dict(with_number("learning", text) for text in listed(fighter, "learning"))


def entry_of(rules: Rules, fighter: Fighter) -> Entry:
    lists = {
        "weapons": tuple(map(spoken, sorted(fighter.gear, key=lambda key: key != fighter.held))),
        "maneuvers": tuple(map(spoken, fighter.sheet.knows)),
        **{key: listed(fighter, key) for key in ("combos", *_KEPT_AS_WRITTEN)},
        **{
            prefix.rstrip(":"): tuple(
                f"{spoken(k)} {n}" for k, n in arms.ratings(fighter, prefix).items()
            )
            for prefix in _RATED
        },
    }
    armor = spoken(fighter.sheet.details.get("armor", ""))
    entry = sheets.entry_for(fighter, POOLS, {"armor": armor}, lists)
    numbers = {key: n for key, n in entry.numbers.items() if ":" not in key}
    spare = numbers["health"] - sum(fighter.wounds.values())
    numbers["aggravated"] += numbers["doctored"]
    # Wounds that were ignored may not all fit beside the new ones. The lightest give way.
    for type in reversed(sheets.DAMAGE_TYPES):
        less = min(max(numbers["doctored"] - spare, 0), numbers[type])
        numbers[type], spare = numbers[type] - less, spare + less
    earned = (note.about for note in fighter.notes if note.name == EARNED)
    return replace(entry, numbers=numbers, lasting=(*CAREER, *earned))


def outward_sheet(rules: Rules, fighter: Fighter) -> Sheet:
    traits = sheets.usual_traits(rules, rules.word("sheets.kind")) | dict.fromkeys(CAREER, 0)
    public = {key: text for key, text in fighter.sheet.details.items() if key in _PUBLIC}
    return Sheet({**traits, "health": fighter.sheet.traits["health"]}, {**public, GUESSED: "yes"})
