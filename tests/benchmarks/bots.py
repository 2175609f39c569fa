"""How well the tactician plays: python -m tests.benchmarks.bots [FIGHTS_BY_THE_BOOK]

A fight by the book takes a second or more, so 1,000 of each take hours.
"""

import sys
import tempfile
from pathlib import Path

import tactic
from tactic.storage import folders
from tactic.storage.encounters.encounters import read_encounter
from tests.benchmarks.arena import PACK, mirror
from tests.support import encounter

# With nothing to spend, only footwork, targets and defences tell.
SPENT = [{"kind": "garou", "form": "crinos", "brawl": 3, "rage": 0, "willpower": 0}] * 3
CORNERS = {"west": "C4", "east": "I4"}


def share(path, baseline, fights):
    won = decided = 0
    for ours, theirs in (("east", "west"), ("west", "east")):
        wins = tactic.simulate(path, fights, bots={theirs: baseline}, seed=1)["variants"][0]["wins"]
        won, decided = won + wins[ours], decided + sum(wins.values())
    return f"{won / decided:.1%} of {decided} against {baseline}"


def main(path, by_the_book="1000"):
    for name, sheets in (("The bundled pack", PACK), ("No Rage or Willpower", SPENT)):
        for cluttered in (False, True):
            path.write_text(mirror(cluttered=cluttered, sheets=sheets))
            ground = "cluttered" if cluttered else "open"
            print(f"{name}, {ground}: {share(path, 'random', 100)}, {share(path, 'charger', 250)}")
    for sheet in ("karateka", "boxer", "wrestler", "capoeirista", "commando", "swordswoman"):
        pair = ({"name": s, "side": s, "at": at, "sheet": sheet} for s, at in CORNERS.items())
        path.write_text(encounter(*pair, terrain=("." * 11 + "\n") * 7, ruleset="streetfighter"))
        print(f"{sheet}: {share(path, 'random', 100)} (target 85%), {share(path, 'charger', 100)}")
    for fight, path in folders.bundled("encounter").items():
        if (state := read_encounter(path).state).scene.peace:
            continue
        fights = int(by_the_book) if state.rules.flag("modules.book") else 1000
        (variant,) = tactic.simulate(fight, fights, seed=1)["variants"]
        print(f"{fight}: {variant['draws']} draws in {fights} (target under 2%); {variant['wins']}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "mirror.toml"), *sys.argv[1:])
