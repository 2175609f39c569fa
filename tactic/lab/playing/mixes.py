"""A side that plays one bot in some fights, and another in others."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from tactic.bots import Bot


@dataclass(frozen=True)
class Mix:
    """Each of the `bots` plays its share of the fights."""

    bots: tuple[Bot, ...]
    shares: tuple[float, ...]


def drawn(bots: Mapping[str, Bot | Mix], seed: int) -> dict[str, Bot]:
    """Return who plays each side in the fight with this seed. Each side draws on its own."""
    return {
        side: Random(f"{seed}/{side}").choices(bot.bots, bot.shares)[0]
        if isinstance(bot, Mix)
        else bot
        for side, bot in bots.items()
    }
