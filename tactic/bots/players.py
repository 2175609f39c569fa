"""The bots by name, and asking one for an answer, the same at a table and in the lab."""

from functools import lru_cache
from random import Random

from tactic.bots import Bot, Luck, chance, charger, tactician
from tactic.core import engine
from tactic.core.prompts import Command, Prompt
from tactic.core.state import State
from tactic.core.view import Seat, View, view

USUAL = "tactician"


def idle(view: View, prompt: Prompt, luck: Luck) -> Command:
    """A standing target: it takes every default."""
    return prompt.default


BOTS: dict[str, Bot] = {
    USUAL: tactician.choose,
    "charger": charger.choose,
    "random": chance.choose,
    "idle": idle,
}
DRAW = Command("", "finish")

_seat = lru_cache(maxsize=64)(Seat)


def ask(
    bot: Bot,
    state: State,
    name: str,
    moments: int,
    waiting: tuple[str, ...] = (),
    *,
    advising: bool = False,
) -> Command:
    """`moments` is the length of the fight so far. With the seed, it fixes the bot's luck.

    A bot that is only `advising` a person has a seat with no fighters of its own.
    """
    seen = view(state, _seat(state.fighters[name].side, frozenset() if advising else None), waiting)
    return bot(seen, Prompt(seen.known, name), lambda: Random(f"{state.dice.seed}/{moments}"))


def overruns(state: State, command: Command) -> bool:
    """Whether the command would start a cycle past the last that bots are given."""
    last = state.rules.number("bots.draw_after")
    if state.schedule.cycle < last:
        return False
    after, _ = engine.apply(state, command)
    return after.schedule.cycle > last and not after.result
