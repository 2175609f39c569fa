"""The idle demo, sped up, on Linux: python -m tests.benchmarks.demo [HOURS]"""

import asyncio
import gc
import sys
from pathlib import Path

from tactic.tui.demo.app import DemoApp

SPEED = 20


def megabytes():
    gc.collect()
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1000


async def main(hours=2):
    app, readings = DemoApp(1, kiosk=True, depth=256, pace=0.45 / SPEED), []
    async with app.run_test(size=(120, 40)):
        for minutes in range(10, hours * 60 + 1, 10):
            while app.screen.watched < minutes * 60:
                await asyncio.sleep(0.1)
            readings.append(f"{minutes} minutes: {megabytes():.1f} MB")
    print(*readings, sep="\n")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
