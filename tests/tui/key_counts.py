"""Counting a Storyteller's keys for the first cycle of thirteen fighters.

`python -m tests.tui.key_counts` prints the figures that docs/storyteller.md gives.
"""

import asyncio
from statistics import median

from tactic.core.engine import engine
from tactic.rules import RULESETS
from tactic.table.hosted.guest import Guest
from tests.tui.crowds import thirteen
from tests.tui.driving import as_guest, playing
from tests.tui.monkey import caged

SEEDS = range(1, 6)
PACK = ("Maren", "Sleet", "Wren", "Tobiah")


def in_first_cycle(state):
    return state.schedule.cycle <= 1 and not state.result


async def by_hand(player):
    """Take every suggestion, by the fewest keys. The standing orders are given free of charge."""
    table, keys = player.app.table, 0
    for topic in RULESETS[player.state.ruleset.name].topics:
        await player.type(f"orders everyone {topic} bot")
    while in_first_cycle(player.state):
        prompt = player.app.screen.controls.chooser.prompt
        ends = table.auto_answers.suggestion(player.state, prompt.who).verb == "end"
        await player.press("e" if ends else "enter")
        await player.pilot.pause(0.01)
        keys += 1
    return keys


async def by_plans(player, players=()):
    """Accept every page of plans, with no standing orders. Any `players` do as a bot would."""
    table, controls, keys = player.app.table, player.app.screen.controls, 0
    async with asyncio.timeout(120):
        while in_first_cycle(state := player.state):
            asked = [(guest, prompt) for guest in players for prompt in guest.prompts()]
            if asked:
                guest, prompt = asked[0]
                guest.submit(table.auto_answers.suggestion(state, prompt.who))
            elif controls.plans.are_shown and controls.chooser.view.known is state:
                await player.burst("enter")
                keys += 1
                while player.state is state:
                    await player.pilot.pause(0.005)
            elif not controls.plans.wanted and controls.chooser.prompt and engine.waiting(state):
                await player.burst(";")
                keys += 1
                while not controls.plans.wanted:
                    await player.pilot.pause(0.005)
            await player.pilot.pause(0.005)
    return keys


async def alone(fight, seed, way):
    async with playing(fight, seed=seed) as player:
        return await way(player)


async def hosting(fight, seed):
    async with as_guest(fight, "Storyteller", seed, pace=0) as (host, player):
        return await by_plans(player, [Guest(host.party, name, lambda _: None) for name in PACK])


async def main():
    with caged() as folder:
        for ruleset in RULESETS:
            fight = thirteen(folder, ruleset)
            counts = {
                "by hand": [await alone(fight, seed, by_hand) for seed in SEEDS],
                "by plans": [await alone(fight, seed, by_plans) for seed in SEEDS],
                "by plans, with four players": [await hosting(fight, seed) for seed in SEEDS],
            }
            for way, keys in counts.items():
                print(f"{ruleset}, {way}: {median(keys)} ({min(keys)} to {max(keys)})", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
