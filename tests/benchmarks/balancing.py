"""What balancing a fight costs, in its own fights: python -m tests.benchmarks.balancing

Each is the whole command on one worker, in a process of its own, and in processor time.
"""

from tests.benchmarks.release import simulating
from tests.support import ROOT

FIGHTS, TARGET = 1000, 1500

if __name__ == "__main__":
    a_fight = simulating(ROOT, "rooftops", "-n", FIGHTS) / FIGHTS
    for key in ("fighter.Gunman.count=2..16", "fighter.Gunman.firearms=0..10"):
        seconds = simulating(ROOT, "rooftops", "--balance", key)
        print(f"{key}: {seconds / a_fight:.0f} fights (target {TARGET})")
