"""From what is to vary, as it is typed, the settings of every variant."""

import math
import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from tactic.core.errors import BadInput
from tactic.core.words import rule_key
from tactic.lab.varying.forbidding import NOTHING
from tactic.lab.varying.variants import Settings

MOST_VARIANTS = 1000
_NUMBER = r"([+-]?\d+(?:\.\d+)?)"
_RANGE = re.compile(
    rf"{_NUMBER}\s*(?:\.\.\.?|[-:\u2013]|to)\s*{_NUMBER}(?:\s*(?::|by)\s*{_NUMBER})?"
)


def read_vary(text: str, flag: str = "--vary") -> tuple[str, list[Any]]:
    """Parse a --vary or --balance option into its key and values.

    It is KEY=A,B or KEY=A..B, with :STEP after a range that does not go by ones.
    """
    key, equals, rest = (part.strip() for part in text.rpartition("="))
    if not (key and equals and rest):
        raise BadInput(f"{flag} {text}: Write it as KEY=A,B or KEY=A..B, as in distance=2..40.")
    values: list[Any] = []
    for item in filter(None, map(str.strip, re.findall(r"(?:\[[^\]]*\]|[^,;])+", rest))):
        values += (
            _expanded(item, f"{flag} {text}") if _RANGE.fullmatch(item) else [item.strip("\"'")]
        )
    return key, values


def _expanded(item: str, place: str) -> list[float]:
    match = _RANGE.fullmatch(item)
    assert match
    first, last, step = (float(number or 1) for number in match.groups())
    if not step:
        raise BadInput(f"{place}: The step of a range cannot be 0.")
    number = abs(last - first) / abs(step) + 1 + 1e-9
    if not number < MOST_VARIANTS + 1:
        raise BadInput(f"{place}: That is over the limit of {MOST_VARIANTS} variants.")
    values = (round(first + n * math.copysign(step, last - first), 9) for n in range(int(number)))
    return [int(value) if value.is_integer() else value for value in values]


def crossed(
    vary: Sequence[tuple[str, Sequence[Any]]], forbid: Settings | None = None
) -> list[Settings]:
    """List the settings of every variant. Each is played with and without what is forbidden."""
    keys = [rule_key(key) for key in (*(key for key, _ in vary), *(forbid or ()))]
    for (key, values), same in zip(vary, keys, strict=False):
        if keys.count(same) > 1 or not values:
            raise BadInput(f"--vary {key}: Give it once, with all its values: {key}=A,B.")
    if math.prod(len(values) for _, values in vary) > MOST_VARIANTS:
        raise BadInput(f"--vary: Crossed, that is over the limit of {MOST_VARIANTS} variants.")
    rows = product(*(values for _, values in vary))
    wanted: list[Settings] = [dict(zip(dict(vary), row, strict=True)) for row in rows]
    if not forbid:
        return wanted
    # A lone change gets the fight as written for its baseline in any case.
    both = (dict.fromkeys(forbid, NOTHING), forbid) if len(wanted) > 1 else (forbid,)
    return [{**settings, **bans} for settings in wanted for bans in both]
