"""The games that tactic plays."""

from tactic.core.errors import unknown
from tactic.core.ruleset import Ruleset
from tactic.core.words import as_key
from tactic.rules.classic import Classic
from tactic.rules.met import Met
from tactic.rules.streetfighter import StreetFighter
from tactic.rules.w20 import W20

RULESETS: dict[str, Ruleset] = {
    game.name: game for game in (W20(), Classic(), Met(), StreetFighter())
}


def ruleset_named(name: str) -> Ruleset:
    key = as_key(name).replace("_", "")
    if key not in RULESETS:
        raise unknown("ruleset", name, RULESETS)
    return RULESETS[key]
