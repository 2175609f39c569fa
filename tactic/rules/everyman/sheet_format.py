"""Sheets of the dice rulesets: reading one, writing one out, and what enemies can see of it."""

from collections.abc import Sequence

from tactic.core.engine.ruleset import Entry
from tactic.core.engine.state import FIGURE, GUESSED, GUISE, Fighter, Sheet, Status
from tactic.core.errors import BadInput, suggest
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.storyteller.fighters import MOST_TRAIT
from tactic.core.words import as_key, spoken
from tactic.effects.formulas import Formula, Reader
from tactic.effects.parts import Outcome
from tactic.rules.common import sheets
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.everyman import body, character, health_track, in_force
from tactic.rules.everyman.definitions import rows
from tactic.rules.everyman.equipment import arms
from tactic.rules.everyman.sheet_keys import WORDS
from tactic.rules.everyman.weapons import body_weapons, explodes_as, is_innate, off_hand

# From the least that hides a weapon to the most.
_CLOTHES = ("pocket", "jacket", "trenchcoat")


def choices_for(rules: Rules, key: str) -> Sequence[str]:
    learned = [m for m in rules.rows("maneuvers") if rules.number(f"maneuvers.{m}.learned", 0)]
    if key in ("weapons", "off_hand"):
        rules = rules.having(rules.names("weapons"))
    carried = [weapon for weapon in rules.rows("weapons") if weapon not in body_weapons(rules)]
    rolls = ("leap", "shift", "dodge", "block", "parry")
    return {
        "kind": rules.names("kinds"),
        "appears_as": ("none", *rules.names("kinds")),
        FIGURE: sheets.figures(rules),
        "breed": rules.rows("breeds"),
        "form": rules.rows("forms"),
        "armor": ("none", *rules.names("armor")),
        "wearing": _CLOTHES,
        "ammunition": ("none", "silver"),
        "weapons": ("none", *carried, *(w for w in body_weapons(rules) if is_innate(rules, w))),
        "off_hand": ("none", *carried),
        "powers": ("none", *rules.names("powers")),
        "maneuvers": ("none", *learned),
        "specialties": (
            *rules.rows("traits"),
            *rules.rows("weapons"),
            *rules.rows("maneuvers"),
            *rolls,
        ),
    }.get(key, ())


def _starting_form(rules: Rules, kind: rows.Kind, breed: str, given: str) -> str:
    """Return the form that a fighter starts in: the one given, or else their breed's or kind's.

    Raises BadInput for a breed or a form that the kind does not have.
    """
    born_in = in_force.own_form_like(rules, kind, rules.word(f"breeds.{breed}.form"))
    usual_breed = breed == rules.word("sheets.breed")
    if not kind.shifts and (not usual_breed or given not in ("", *kind.forms)):
        kinds = (rows.kind_named(rules, each) for each in rules.rows("kinds"))
        shifter = next((each for each in kinds if each.shifts), kind)
        only = f'Only {shifter.name} have one, and the kind here is "{kind.key}"'
        raise BadInput(f'{"form" if usual_breed else "breed"}: {only}, not "{shifter.key}".')
    if given and given not in kind.forms:
        raise BadInput(f'form: A {kind.name} has no "{given}" form.{suggest(given, kind.forms)}')
    return given or (born_in if kind.shifts else "") or kind.forms[0]


def summoned_entry(outcome: Outcome, scope: Reader) -> Entry:
    """Return the sheet of what an outcome summons, with its formulas worked out."""
    numbers, words, lists = {}, {}, {}
    for key, value in outcome.sheet.items():
        if isinstance(value, Formula):
            numbers[key] = min(max(value.whole(scope), 2 if key == "health" else 0), MOST_TRAIT)
        elif key in ("weapons", "powers", "maneuvers"):
            lists[key] = (value,) if isinstance(value, str) else tuple(value)
        else:
            words[key] = str(value)
    return Entry(outcome.name, "", 0, False, numbers, words, lists)


def enlist(rules: Rules, entry: Entry) -> Fighter:
    rules = character.rules_for(rules, entry)

    def word(key: str, usual: str = "") -> str:
        given = entry.words.get(key) or usual
        return (
            sheets.choose(key, given, choices_for(rules, key)).removesuffix("none") if given else ""
        )

    def words(key: str, choices: Sequence[str]) -> tuple[str, ...]:
        return sheets.choose_all(key, entry.lists.get(key, ()), choices)

    kind, breed = sheets.kind_of(rules, entry), word("breed", rules.word("sheets.breed"))
    form = _starting_form(rules, rows.kind_named(rules, kind), breed, word("form"))
    details = {"kind": kind, "breed": breed, "file": entry.words.get("file", "")}
    details |= {key: word(key) for key in ("armor", "wearing", "ammunition")}
    details[GUISE] = "" if (guise := word("appears_as")) == kind else guise
    details |= character.words_of(entry) | {FIGURE: sheets.figure_of(rules, entry)}
    details[character.TRACK] = " ".join(
        f"-{n}" if n else "0" for n in character.penalties_of(rules, entry)
    )
    entry = character.with_derived_ratings(rules, entry, kind, breed)
    traits = sheets.traits_of(rules, entry, kind)
    if "initiative" in entry.numbers:
        traits["initiative"] = entry.numbers["initiative"]
    listed = words("weapons", rules.names("weapons"))
    gear = tuple(w for w in listed if not (w in body_weapons(rules) or is_innate(rules, w)))
    gear = tuple(sorted(gear, key=lambda weapon: bool(explodes_as(rules, weapon))))
    in_hand = gear[0] if gear and not explodes_as(rules, gear[0]) else ""
    second = word("off_hand")
    if second and (why_not := arms.both_hands(rules, second, *gear[:1])):
        raise BadInput(f"off_hand: {why_not}")
    # A power of the library that has the name of one of this game's maneuvers is that maneuver.
    offered = rules.library.tables_of if rules.library else {}
    namesakes = (key for key in rules.rows("maneuvers") if "powers" in offered.get(key, ()))
    knows = words("powers", (*rules.names("powers"), *namesakes))
    knows += tuple(key for key in character.powers_brought(rules, entry) if key not in knows)
    knows += tuple(key for key in words("maneuvers", rules.rows("maneuvers")) if key not in knows)
    topics = [as_key(t).replace("grappling", "grapple") for t in entry.lists.get("specialties", ())]
    topics = list(sheets.choose_all("specialties", topics, choices_for(rules, "specialties")))
    conditions = tuple(
        Status(spoken(name))
        for name in words("conditions", list(map(as_key, rows.markable_conditions(rules))))
    )
    fighter = Fighter(
        entry.name,
        entry.side,
        entry.at,
        Sheet(
            traits,
            {key: value for key, value in details.items() if value},
            knows,
            tuple(topics),
            tuple(weapon for weapon in listed if is_innate(rules, weapon)),
        ),
        form=form,
        held=in_hand if Status(in_force.FOURS) not in conditions else "",
        gear=(*gear, second) if second and second not in gear[1:] else gear,
        pools=sheets.pools_of(entry, traits, rules.rows("pools")),
        wounds=sheets.wounds_of(entry, traits["health"]),
        conditions=conditions,
        notes=(Status("off hand", about=second),) if second else (),
        hidden=entry.hidden,
    )
    granted = body.with_granted_pools(rules, fighter).pools
    pools = {pool: entry.numbers.get(f"{pool}_now", left) for pool, left in granted.items()}
    return replace(fighter, pools=pools, out=health_track.downed(rules, fighter))


def entry_of(rules: Rules, fighter: Fighter) -> Entry:
    details, knows = fighter.sheet.details, fighter.sheet.knows
    # A form that an effect grants is not the sheet's to give.
    own_form = fighter.form in in_force.kind_of(rules, fighter).forms
    words = {"form": fighter.form if own_form else "", "off_hand": spoken(off_hand(fighter))}
    for key in ("armor", "ammunition", "wearing", "kind", "breed", "appears_as"):
        words[key] = spoken(details.get(key, ""))
    words |= {key: details.get(key, "") for key in WORDS}
    lists = {
        "weapons": sorted(fighter.gear, key=lambda weapon: weapon != fighter.held)
        + list(fighter.sheet.innate),
        "powers": [key for key in knows if key in rules.rows("powers")],
        "maneuvers": [key for key in knows if key in rules.rows("maneuvers")],
        "specialties": list(fighter.sheet.specialties),
    }
    spelt = {key: tuple(map(spoken, names)) for key, names in lists.items()}
    spelt["health_track"] = tuple(details.get(character.TRACK, "").split())
    entry = sheets.entry_for(fighter, rules.rows("pools"), words, spelt)
    known = (*rules.rows("traits"), *rules.rows("pools"))
    brought = set(map(spoken, character.powers_brought(rules, entry)))
    return replace(
        entry,
        numbers={**entry.numbers, **{name: 0 for name in known if name not in entry.numbers}},
        lists={**spelt, "powers": tuple(name for name in spelt["powers"] if name not in brought)},
        own_traits=tuple(
            n for n in fighter.sheet.traits if n not in (*known, "health", "initiative")
        ),
    )


def outward_sheet(rules: Rules, fighter: Fighter) -> Sheet:
    details = fighter.sheet.details
    kind = details.get(GUISE, details["kind"])
    traits = {**sheets.usual_traits(rules, kind), "health": fighter.sheet.traits["health"]}
    seen = {"kind": kind} | {
        key: details[key] for key in ("armor", character.TRACK) if key in details
    }
    # The figure that they chose could give a disguise away.
    if FIGURE in details and GUISE not in details:
        seen[FIGURE] = details[FIGURE]
    seen |= {"breed": rules.word("sheets.breed"), GUESSED: "yes"}
    return Sheet(traits, seen, innate=fighter.sheet.innate)


@per_fighter
def outward_gear(rules: Rules, fighter: Fighter) -> tuple[str, ...]:
    """Return the gear that others can see: what is in hand, and what clothes cannot hide."""
    hides = (
        *_CLOTHES[: _CLOTHES.index(fighter.sheet.details.get("wearing", "jacket")) + 1],
        "varies",
    )
    return tuple(
        key
        for key in dict.fromkeys(fighter.gear)
        if key in (fighter.held, off_hand(fighter))
        or rules.word(f"weapons.{key}.conceal", "none") not in hides
    )
