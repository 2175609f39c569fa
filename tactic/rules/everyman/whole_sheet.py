"""The whole sheet of a fighter in the rulesets with Everyman rounds."""

from collections.abc import Iterator

from tactic.core.engine.ruleset import Ruleset, ruleset_of
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.whole_sheet import HealthBox, Passage, Rating, WholeSheet, sections
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, spoken, titled
from tactic.effects.descriptions import describe_effects
from tactic.effects.inheritance import inherited
from tactic.rules.common import health, trait_groups
from tactic.rules.everyman import body, health_track, in_force
from tactic.rules.everyman.definitions import rows
from tactic.rules.everyman.powers.charts import power_passage
from tactic.rules.everyman.sheet_keys import WORDS
from tactic.rules.everyman.weapons import means_of, off_hand, shots_left

# These ratings are read as figures beside the name, and have no dots.
_FIGURES = ("rank", "generation", "initiative")
# Every sheet holds these, but they are no ratings of these games, or are shown as pools.
_LEFT_OUT = ("health", "chi", "recovery", "mental", "social")
_TEN_DOTS = ("humanity",)


def whole_sheet(state: State, fighter: Fighter, basic: WholeSheet) -> WholeSheet:
    """Fill out the `basic` sheet that any ruleset can give."""
    rules, knows, own = state.rules, fighter.sheet.knows, basic.own
    game, powers = ruleset_of(state), rules.rows("powers")
    described = [power_passage(rules, key) for key in knows if key in powers]
    known = replace(
        basic,
        boxes=tuple(_boxes(rules, fighter, len(basic.boxes))),
        sections=sections(
            in_force=[_in_force(state, status) for status in fighter.conditions],
            powers=described if own else [],
            powers_seen=[] if own else described,
            gear=list(_gear(state, fighter, own=own)),
            maneuvers=[_charted(game, rules, "maneuvers", k) for k in knows if k not in powers],
        ),
    )
    if not own:
        return known
    unrated = (*_FIGURES, *_LEFT_OUT, *rules.rows("pools"))
    names = dict.fromkeys((*rules.rows("traits"), *fighter.sheet.traits))
    ratings = (_rating(rules, fighter, name) for name in names if name not in unrated)
    return replace(
        known,
        words=tuple(_words(rules, fighter)),
        groups=trait_groups.grouped(rules, ratings),
        notes=fighter.sheet.details.get("notes", ""),
    )


def _words(rules: Rules, fighter: Fighter) -> Iterator[tuple[str, str]]:
    details, traits = fighter.sheet.details, fighter.sheet.traits
    if in_force.kind_of(rules, fighter).shifts:
        yield "Breed", titled(details["breed"])
    yield from ((titled(key), details[key]) for key in WORDS if key in details and key != "notes")
    yield from ((titled(key), str(traits[key])) for key in _FIGURES if traits.get(key))
    if "appears_as" in details:
        yield "Appears as", rows.kind_named(rules, details["appears_as"]).name
    if fighter.sheet.specialties:
        yield "Specialties", ", ".join(map(titled, fighter.sheet.specialties))


def _rating(rules: Rules, fighter: Fighter, name: str) -> Rating:
    (_, dots), *changes = in_force.trait_parts(rules, fighter, name)
    return Rating(
        trait_groups.label_of(name),
        dots,
        body.trait(rules, fighter, name),
        ", ".join(f"{reason} {amount:+d}" for reason, amount in changes if amount),
        10 if name in _TEN_DOTS else 5,
    )


def _boxes(rules: Rules, fighter: Fighter, shown: int) -> Iterator[HealthBox]:
    """Ask the health track about each box in turn, so that the sheet cannot disagree with it."""
    bare = replace(fighter, conditions=(), notes=())
    for filled, mark in enumerate(health.boxes(fighter)[:shown], 1):
        hurt = replace(bare, wounds={"lethal": filled})
        penalty = 0 if health_track.downed(rules, hurt) else health_track.penalty(rules, hurt)
        yield HealthBox(health_track.level_name(rules, hurt), mark, penalty)


def meaning_of(rules: Rules, status: Status) -> str:
    """Return a condition's or a power's own text, or else its effects in words."""
    key = as_key(status.name)
    if key in rules.rows("conditions"):
        if text := inherited(rules, "conditions", key).get("text"):
            return str(text)
        effects = rows.definition(rules, "conditions", key).effects
        return f"{describe_effects(effects).capitalize()}." if effects else ""
    return power_passage(rules, status.power).text if status.power in rules.rows("powers") else ""


def _in_force(state: State, status: Status) -> Passage:
    facts = [f"from {status.source}"] if status.source else []
    facts += [f"to the end of {state.cycle_word} {status.until}"] if status.until else []
    name = status.name[:1].upper() + status.name[1:]
    return Passage(name, tuple(facts), meaning_of(state.rules, status))


def _charted(game: Ruleset, rules: Rules, table: str, key: str, *facts: str) -> Passage:
    """Describe a row as `tactic lookup` does."""
    columns = game.chart_row(rules, table, key).columns.items()
    figures = (
        f"{value}" if title in ("Notes", "Does", "Type") else f"{title.lower()} {value}"
        for title, value in columns
        if value and title != "Hide in"
    )
    effects = rows.definition(rules, table, key).effects if table in rows.TABLES else ()
    text = f"{describe_effects(effects).capitalize()}." if effects else ""
    return Passage(spoken(key).capitalize(), (*filter(None, facts), *figures), text)


def _gear(state: State, fighter: Fighter, *, own: bool) -> Iterator[Passage]:
    game, rules, details = ruleset_of(state), state.rules, fighter.sheet.details
    for key in dict.fromkeys((*fighter.gear, *fighter.sheet.innate)):
        weapon = means_of(state, fighter, key)
        where = "in hand" if key == fighter.held else "off hand" * (key == off_hand(fighter))
        loaded = f"{shots_left(fighter, weapon)} loaded" if own and weapon.clip else ""
        bullets = f"{details['ammunition']} bullets" if loaded and "ammunition" in details else ""
        yield _charted(game, rules, "weapons", key, where, loaded, bullets)
    if "armor" in details:
        yield _charted(game, rules, "armor", details["armor"], "worn")
