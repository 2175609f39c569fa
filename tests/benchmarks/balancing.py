"""What balancing a fight costs, in its own fights: python -m tests.benchmarks.balancing

Each is the whole command on one worker, in a process of its own, and in processor time.
"""

import os
import subprocess

from tests.terminal import TACTIC

FIGHTS, TARGET = 1000, 1500


def seconds(*arguments):
    command = [*TACTIC, "sim", "rooftops", *arguments, "--seed", "1", "--jobs", "1"]
    before = os.times()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return os.times().children_user - before.children_user


if __name__ == "__main__":
    a_fight = seconds("-n", str(FIGHTS)) / FIGHTS
    for key in ("fighter.Gunman.count=2..16", "fighter.Gunman.firearms=0..10"):
        print(f"{key}: {seconds('--balance', key) / a_fight:.0f} fights (target {TARGET})")
