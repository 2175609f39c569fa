"""What bots gain by minding goals: python -m tests.benchmarks.goals [FIGHTS [RULESET...]]"""

import sys
from random import Random

from tactic.bots import tactician
from tactic.core.record import replace
from tactic.lab.playing.bot_fight import Heat, counted, seed_of
from tests.bots.goal_scenes import SCENES, blind, scene

# Who plays the side with the goal, and who plays against it.
PAIRINGS = {
    "Neither": (blind, blind),
    "Only its side": (tactician.choose, blind),
    "Both": (tactician.choose, tactician.choose),
}


def scattered(state, seed):
    """Everybody starts up to 2 yards off, or one lucky approach would decide every fight."""
    luck, board, fighters = Random(seed), state.board, {}
    for name, fighter in state.fighters.items():
        taken = {each.at for each in fighters.values()}
        near = [cell for cell in board.grid.within(fighter.at, 2) if board.walkable(cell)]
        fighters[name] = replace(fighter, at=luck.choice([c for c in near if c not in taken]))
    return replace(state, fighters=fighters)


def wins(state, ours, theirs, fights):
    bots = {"us": ours, "them": theirs}
    rows = (counted(scattered(state, n), seed_of(1, n), bots, Heat()) for n in range(1, fights + 1))
    return sum(row[0] == 0 for row in rows)


def main(fights="200", *rulesets):
    print("| Ruleset | Goal |", " | ".join(PAIRINGS), "|")
    for ruleset in rulesets or ("w20", "classic", "met", "streetfighter"):
        for kind in SCENES:
            if (kind, ruleset) != ("carry", "streetfighter"):
                state = scene(kind, ruleset)
                won = (wins(state, *bots, int(fights)) for bots in PAIRINGS.values())
                shares = " | ".join(f"{each / int(fights):.0%}" for each in won)
                print(f"| `{ruleset}` | {kind} | {shares} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
