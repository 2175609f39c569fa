"""How a ruleset declares the keys that its sheets have."""

from typing import Literal

from tactic.core.record import record

# A "rating" is 0 to 99, a "tally" is 0 or more, and a "standing" may be below 0. An "optional name"
# may be empty. A "trait" is a rating from the rules that only the rulesets which declare it roll.
KeyHolds = Literal[
    "trait", "rating", "tally", "standing", "name", "optional name", "names", "flag", "notes"
]


@record
class SheetKey:
    """`group` is its heading in the sheet editor."""

    name: str
    holds: KeyHolds
    meaning: str = ""
    group: str = "Gear and powers"


def traits(*names: str) -> tuple[SheetKey, ...]:
    return tuple(SheetKey(name, "trait", group="Abilities and others") for name in names)
