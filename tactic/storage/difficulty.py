"""How hard each bundled fight is between bots, as it was measured beforehand."""

import tomllib
from collections.abc import Mapping

from tactic.core.record import record
from tactic.core.words import percent
from tactic.storage.bundled import BUNDLED

DIFFICULTIES = BUNDLED / "data" / "difficulty.toml"


@record
class Difficulty:
    """Of so many `fights`, the players' `side` won some. The `word` sums that up."""

    side: str
    word: str
    fights: int
    won: int

    @property
    def in_figures(self) -> str:
        # One more win and one more loss keep a measured share from reading as certain.
        return f"bots win {percent((self.won + 1) / (self.fights + 2))} as {self.side}"


def difficulties() -> Mapping[str, Difficulty]:
    """Return the difficulty of each bundled encounter that is a fight, by its file's stem."""
    rows = tomllib.loads(DIFFICULTIES.read_text("utf-8"))
    return {name: Difficulty(**row) for name, row in rows.items()}
