"""Whether a gift ever lowers a side's wins: python -m tests.benchmarks.league.gifts

A gift is strict: whoever has it could play as if they had not. Each is played on the same seeds as
the fight without it, and is detectably worse by the lab's own test.
"""

import argparse
from functools import cache

from joblib import Parallel, delayed

from tactic.bots import tactician
from tactic.core.engine.state import Ban
from tactic.core.record import replace
from tactic.lab.playing.bot_fight import seed_of
from tactic.lab.statistics import share_difference
from tactic.lab.varying.variants import value_of, with_key
from tactic.storage import folders
from tactic.storage.encounters.encounters import read_encounter
from tests.benchmarks.league.mirror import winner

# By fight and fighter. A trait gains a dot, "KEY+THING" adds to a list, and "may VERB" is a choice
# that the side is otherwise forbidden.
GIFTS = {
    ("duel", "Maren"): (
        *("strength", "dexterity", "stamina", "wits", "athletics", "brawl", "melee", "rage"),
        *("willpower", "weapons+klaive", "weapons+sword", "weapons+heavy pistol"),
        *("powers+big steps", "powers+might of thor", "powers+spirit of the fray"),
        *("powers+speed of thought", "powers+razor claws", "powers+resist pain"),
        *("maneuvers+fur gnarl", "maneuvers+hamstring", "maneuvers+evasion"),
        *("may leap", "may full", "may willpower", "may dodge"),
    ),
    ("duel", "Rival"): (
        *("strength", "weapons+klaive", "maneuvers+leaping rake", "powers+sprinting"),
        *("powers+spirit strength", "may shift hispo", "may delay"),
    ),
    ("footbridge", "Maren"): (
        *("strength", "athletics", "rage", "weapons+grand klaive", "powers+big steps"),
        *("powers+luna's armor", "may leap"),
    ),
    ("footbridge", "Corvin"): (
        *("strength", "celerity", "fortitude", "blood", "weapons+heavy pistol", "may blood"),
    ),
    ("footbridge", "Thug"): ("strength", "weapons+shotgun"),
    ("rooftops", "Maren"): ("strength", "powers+mother's touch"),
    ("rooftops", "Odile"): ("celerity",),
    ("warehouse", "Sleet"): ("stamina", "powers+big steps"),
    ("ford", "Tobiah"): ("melee", "powers+big steps", "may full"),
    ("ford", "Woodsman"): ("dexterity", "weapons+rifle"),
    ("moot", "Maren"): ("strength", "rage", "brawl", "weapons+klaive", "maneuvers+evasion"),
    ("moot", "Tobiah"): ("powers+spirit strength", "maneuvers+lockjaw", "may shift"),
    ("quarry", "Old Flint"): ("dexterity", "maneuvers+hamstring"),
    ("sparring", "Ayumi"): (
        *("strength", "dexterity", "stamina", "athletics", "block", "focus", "willpower", "chi"),
        *("insight", "maneuvers+foot sweep", "maneuvers+suplex", "maneuvers+regeneration"),
        *("combos+jab to dragon punch", "may card fireball", "may block", "may delay"),
    ),
    ("sparring", "Bogdan"): (
        *("dexterity", "athletics", "grab", "willpower", "maneuvers+flying tackle"),
        *("maneuvers+fireball", "combos+block to suplex", "weapons+cestus", "may with"),
    ),
    ("tag-bout", "Ines"): ("dexterity", "maneuvers+jump", "weapons+brass knuckles"),
    ("tag-bout", "Teodoro"): ("athletics", "combos+short to rolling attack"),
    ("no-rules", "Lian"): ("athletics", "maneuvers+jump", "weapons+katana"),
    ("no-rules", "Harrow"): ("dexterity", "weapons+shotgun"),
}


@cache
def as_written(fight):
    return read_encounter(folders.find("encounter", fight)).state


def without_and_with(fight, name, gift):
    state = as_written(fight)
    if gift.startswith("may "):
        verb, _, choice = gift.removeprefix("may ").partition(" ")
        return replace(state, bans=(Ban(state.fighters[name].side, verb, choice),)), state
    key, _, thing = gift.partition("+")
    had = value_of(state, f"fighter.{name}.{key}")
    more = f"{had}+{thing}".removeprefix("none+") if thing else (had or 0) + 1
    return state, with_key(state, name, key, more)


def winners(state, fights, seed):
    bots = dict.fromkeys(state.sides, tactician.choose)
    return [winner(state, seed_of(seed, number), bots) for number in range(fights)]


@cache
def usual_winners(fight, fights, seed):
    return winners(as_written(fight), fights, seed)


def row(fight, name, gift, fights, seed):
    """Return how many fights the gift turned into wins, and how many it turned from wins."""
    usual = as_written(fight)
    before, after = (
        usual_winners(fight, fights, seed) if state is usual else winners(state, fights, seed)
        for state in without_and_with(fight, name, gift)
    )
    side = usual.fighters[name].side
    changes = [(new == side) - (old == side) for old, new in zip(before, after, strict=True)]
    return changes.count(1), changes.count(-1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000, help="fights in a row")
    parser.add_argument("--only", action="append", help="only rows with this in their name")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    every = [(*who, gift) for who, gifts in GIFTS.items() for gift in gifts]
    rows = [each for each in every if any(p in ", ".join(each) for p in given.only or [""])]
    work, worse = (delayed(row)(*each, given.n, given.seed) for each in rows), 0
    for each, counts in zip(rows, Parallel(given.jobs, return_as="generator")(work), strict=True):
        found = share_difference(*counts, given.n, len(every))
        worse += (is_worse := found.detectable and found.value < 0)
        span = f"{100 * found.value:+.1f} ({100 * found.low:+.1f} to {100 * found.high:+.1f})"
        print(f"{', '.join(each)}: {span}{' WORSE' * is_worse}", flush=True)
    print(f"{worse} of {len(rows)} gifts lower wins detectably.")


if __name__ == "__main__":
    main()
