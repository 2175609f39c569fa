"""The bots by name, and asking one for an answer, the same at a table and in the lab."""

from functools import lru_cache
from random import Random

from tactic.bots import Bot, charger, random_bot, tactician
from tactic.core.engine import engine
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.core.engine.view import Seat, View, view
from tactic.rules.common.battle_plans import BATTLE_PLANS
from tactic.rules.common.tactics import Luck

USUAL = "tactician"


def idle(view: View, prompt: Prompt, luck: Luck) -> Command:
    """Take the default of every prompt, so that the fighter is a standing target."""
    return prompt.default


BOTS: dict[str, Bot] = {
    USUAL: tactician.choose,
    "charger": charger.choose,
    "random": random_bot.choose,
    "idle": idle,
    **{f"{USUAL}-{plan.name}": tactician.Tactician(plan) for plan in BATTLE_PLANS[1:]},
}
DRAW = Command("", "finish")
# Past this many answers for one fighter in one turn, a bundled bot takes only defaults, which
# always move play on. House rules can make any action free, and a bot has no memory of its own.
MOST_ANSWERS = 50

_seat = lru_cache(maxsize=64)(Seat)


def ask(
    bot: Bot,
    state: State,
    name: str,
    moments: int,
    waiting: tuple[str, ...] = (),
    *,
    advising: bool = False,
    answered: int = 0,
) -> Command:
    """Return a bot's answer for a fighter, who has `answered` so often since the turn began.

    `moments` is the length of the fight so far. With the seed, it fixes the bot's luck.
    A bot that is only `advising` a person has a seat with no fighters of its own.
    """
    if answered >= MOST_ANSWERS and bot in BOTS.values():
        bot = idle
    seen = view(state, _seat(state.fighters[name].side, frozenset() if advising else None), waiting)
    return bot(seen, Prompt(seen.known, name), lambda: Random(f"{state.dice.seed}/{moments}"))


def plans_can_fail(state: State) -> bool:
    """Say whether fog, a secret power or a ban can spoil what a bot means to do."""
    return bool(state.fog or state.bans) or ruleset_of(state).depends_on_secrets(state.rules)


def turn_of(state: State) -> tuple[int, int, int]:
    """Return what tells the turn in progress from every other in the fight."""
    return state.schedule.cycle, state.schedule.round, state.schedule.turn


def overruns(state: State, command: Command) -> bool:
    """Say whether the command would start a cycle past the last one that bots are given."""
    last = state.rules.number("bots.draw_after")
    if state.schedule.cycle < last:
        return False
    after, _ = engine.apply(state, command)
    return after.schedule.cycle > last and not after.result
