"""Several commands in a few words, with a blow that is struck again and again said once."""

from collections.abc import Iterable
from itertools import groupby


def in_a_row(deeds: Iterable[str]) -> str:
    runs = ((deed, len(list(run))) for deed, run in groupby(deeds))
    return ", ".join(deed + {1: "", 2: " twice"}.get(n, f" {n} times") for deed, n in runs)
