"""The simulator against bare dice, on Linux: python -m tests.benchmarks.sim

Each study has a process of its own, so that it starts with empty caches. Fights and the baseline
take turns, so that both meet the same machine.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tactic.lab.running import run
from tactic.lab.study import plan
from tactic.lab.varying.variants import Source
from tactic.storage import folders
from tests.support import encounter
from tests.terminal import TACTIC

FACES, POOLS = range(1, 11), 5000


def pool_seconds():
    start = time.perf_counter()
    for _ in range(POOLS):
        sum(face >= 6 for face in random.choices(FACES, k=10))
    return (time.perf_counter() - start) / POOLS


def measure(fight, fights, ruleset=None):
    study = plan(Source(folders.find("encounter", fight), (), ruleset), [{}], int(fights), 1)
    seconds, pools, start = 0, [], time.perf_counter()
    for _ in run(study, jobs=1):
        seconds += time.perf_counter() - start
        pools.append(pool_seconds())
        start = time.perf_counter()
    print(seconds / study.done, sum(pools) / len(pools))


def cost(name, *arguments, target=None):
    command = [sys.executable, "-m", "tests.benchmarks.sim", *map(str, arguments)]
    fight, pool = map(float, subprocess.check_output(command).split())
    aim = f" (target {target})" if target else ""
    speeds = f"{1 / fight:.0f} fights and {1 / pool:.0f} pools a second"
    print(f"{name}: {fight / pool:.0f} pools{aim}; {speeds}")
    return fight / pool


def whole_command(*arguments):
    """Its seconds, and its peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [*TACTIC, "sim", *map(str, arguments), "--seed", "1"], stdout=subprocess.DEVNULL
    )
    usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def duel(folder, name, sheet, size=(30, 20)):
    pair = (
        {**sheet, "name": side, "side": side, "at": at} for side, at in (("A", "H10"), ("B", "R10"))
    )
    path = Path(folder, f"{name}.toml")
    path.write_text(encounter(*pair, terrain=("." * size[0] + "\n") * size[1]))
    return path


def main(folder):
    ahroun = {"sheet": "ahroun"}
    usual = cost("The bundled duel", "duel", 2000, target=1000)
    print(f"  {cost('The same in met', 'duel', 2000, 'met') / usual:.2f} times (target 2)")
    print(f"  {cost('The streetfighter duel', 'sparring', 2000) / usual:.2f} times (target 3)")
    small = cost("Two Ahroun", duel(folder, "small", ahroun), 2000, target=1250)
    cost("Two Garou with usual traits", duel(folder, "plain", {"kind": "garou"}), 2000, target=1250)
    large = cost("Two Ahroun, ten times the area", duel(folder, "large", ahroun, (100, 60)), 2000)
    print(f"  {large / small:.2f} times (target 2)")
    cost("Rooftops", "rooftops", 1000, target=5000)
    for fight in ("duel", "rooftops"):
        (_, few), (one, many) = (whole_command(fight, "-n", n, "--jobs", 1) for n in (1000, 10_000))
        two, _ = whole_command(fight, "-n", 10_000, "--jobs", 2)
        print(f"{fight}: {few:.0f} MB for 1,000 fights, {many:.0f} MB for 10,000")
        print(f"  two workers are {one / two:.2f} times as fast (target 1.7)")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*sys.argv[1:])
    else:
        with tempfile.TemporaryDirectory() as folder:
            main(folder)
