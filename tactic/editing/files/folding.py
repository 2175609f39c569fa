"""Where each key stands in the sheet editor, and which keys a sheet of some kind shows at first."""

from tactic.core.engine.sheet_keys import SheetKey
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import as_key
from tactic.effects.inheritance import inherited
from tactic.rules.common import trait_groups
from tactic.rules.common.trait_groups import ATTRIBUTES, GROUPS
from tactic.storage.encounters.sheets import declared_keys

GEAR, OTHERS = "Gear and powers", trait_groups.OTHERS
# In the groups that a sheet's keys declare, this stands for all the traits but Attributes.
_ANY_TRAIT = "Abilities and others"
_RATED = (ATTRIBUTES, *(group for group, (band, _) in GROUPS.items() if band != ATTRIBUTES))
HEADINGS = (
    *("Who", "Story", GEAR, *_RATED, "Pools"),
    *("As the fight starts", "Career", "Used up", "More", "For other rulesets"),
)
# These ratings are part of who somebody is, and have no dots.
_STANDING = ("rank", "generation")
_FOR_ANYBODY = (
    *("name", "about", "sheet", "kind", "notes", "weapons", "armor", "powers", "maneuvers"),
    *("alertness", "athletics", "brawl", "dodge", "firearms", "melee", "stealth", "health"),
    *("styles", "techniques", "combos", "wins", "losses", "draws"),
    *GROUPS[trait_groups.TECHNIQUES][1].split(),
)
_FOR_SHIFTERS = ("breed", "form", "tribe", "auspice", "totem", "rank", "primal_urge", "gnosis")
_FOR_THE_BLOODED = ("clan", "generation", *GROUPS[trait_groups.DISCIPLINES][1].split())


def heading(rules: Rules, key: SheetKey | None) -> str:
    """Return a key's heading. Those that no ruleset declares say who the sheet is."""
    if key is None:
        return "Who"
    if key.group == _ANY_TRAIT:
        return "Story" if key.name in _STANDING else trait_groups.group_of(rules, key.name)
    return key.group if key.group in HEADINGS else GEAR


def dots(heading: str, key: str) -> int:
    """Return how many dots a number under a heading is drawn with."""
    return 10 if heading == "Pools" or key == "humanity" else 5 if heading in _RATED else 0


def usual_keys(rules: Rules, kind: str) -> set[str]:
    """Return the keys that most sheets of a kind give, going by what the kind can do."""
    keys = inherited(rules, "kinds", as_key(kind)) if as_key(kind) in rules.rows("kinds") else {}
    return {
        *_FOR_ANYBODY,
        *(_FOR_SHIFTERS if len(keys.get("forms", ())) > 1 else ()),
        *(_FOR_THE_BLOODED if keys.get("blood") else ()),
        keys.get("health_pool", ""),
    }


@per_rules
def unrated(rules: Rules) -> frozenset[str]:
    """Return the traits and pools that any sheet may give, but that these rules do not have."""
    known = (*rules.rows("traits"), *rules.rows("pools"), "health")
    rated = [k.name for k in declared_keys(rules).values() if k.group in (_ANY_TRAIT, "Pools")]
    lacking = [name for name in rated if name not in known and name != "health_track"]
    return frozenset((*lacking, *(f"{name}_now" for name in lacking)))
