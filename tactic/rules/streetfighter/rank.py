"""Rank, from a fighter's record."""

from tactic.core.rulebook import Rules
from tactic.core.state import Fighter


def rank_for(rules: Rules, wins: int, losses: int, draws: int = 0) -> int:
    """0 before the first fight."""
    rows = zip(
        *(rules.numbers(f"rank.{key}") for key in ("fights", "wins", "losses")), strict=False
    )
    met = (
        rank
        for rank, (fights, won, lost) in enumerate(rows, 1)
        if wins + losses + draws >= fights and wins * lost >= losses * won
    )
    return max(met, default=0)


def rank_of(fighter: Fighter) -> int:
    """It is among the details, since everybody knows it."""
    return int(fighter.sheet.details["rank"])
