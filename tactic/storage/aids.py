"""The data that helps people read a fight, and changes nothing in it."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from tactic.storage.bundled import BUNDLED

Guess = Literal["weak", "strong"]


@cache
def _read(file: str) -> dict[str, Any]:
    return tomllib.loads((BUNDLED / "data" / f"{file}.toml").read_text("utf-8"))


def guessed_ratings(guess: Guess, kind: str) -> Mapping[str, int]:
    """Return the ratings that a weak or a strong sheet of a kind is taken to have."""
    file = _read("guesses")
    return {**file[guess], **file["kinds"].get(kind, {}).get(guess, {})}


@cache
def meanings(ruleset: str, table: Literal["terrain", "conditions"]) -> Mapping[str, str]:
    file = _read("meanings")
    return {**file[table], **file["rulesets"].get(ruleset, {}).get(table, {})}
