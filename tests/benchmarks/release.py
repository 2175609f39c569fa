"""This tree against the first release, on Linux: python -m tests.benchmarks.release

The release comes out of git. The two take turns, each in a new process, so that both meet the same
machine. Each figure is a median of the rounds.
"""

import compileall
import os
import resource
import subprocess
import sys
import tempfile
from statistics import median

from tests.benchmarks.screen import first_frame
from tests.support import ROOT

RELEASE = "d0c5493"
ROUNDS = 7
FIGHTS = {"duel": 2000, "rooftops": 500}


def tactic_in(tree, *arguments):
    return [
        "env",
        "-C",
        str(tree),
        f"PYTHONPATH={tree}",
        sys.executable,
        "-m",
        "tactic",
        *arguments,
    ]


def simulating(tree, *arguments):
    """Return the processor seconds of a whole `tactic sim` command."""
    arguments = ("sim", *map(str, arguments), "--jobs", "1", "--seed", "1")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(tactic_in(tree, *arguments), stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(name, measure, release, rounds=ROUNDS):
    pairs = [(measure(release), measure(ROOT)) for _ in range(rounds)]
    ratios = [ours / theirs for theirs, ours in pairs]
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"{name}: {median(ratios):.2f} times the release (target 1.10); rounds gave {spread}")


def main(folder):
    os.environ["TACTIC_HOME"] = f"{folder}/home"
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
    for tree in (folder, ROOT):
        compileall.compile_dir(f"{tree}/tactic", quiet=1)
    for words, text in (((), "First blood"), (("play", "rooftops"), "extra turns")):
        name = " ".join(("First frame, tactic", *words))
        compare(name, lambda tree, w=words, t=text: first_frame(tactic_in(tree, *w), t), folder, 15)
    for fight, fights in FIGHTS.items():
        name = f"Simulating {fight}"
        compare(name, lambda tree, f=fight, n=fights: simulating(tree, f, "-n", n), folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
