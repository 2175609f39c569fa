"""Films the README's moving picture from the real program: python docs/picture.py [FILE]

It is an SVG. Each frame is laid over those before, and holds only the characters that changed.
"""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

from textual.pilot import Pilot

from tactic.table.opening import Setup, open_fight
from tactic.tui.app import TacticApp
from tactic.tui.style.look import TRUECOLOR

COLUMNS, ROWS, WIDTH, HEIGHT = 168, 42, 9, 18
OPENING = ("Maren: rage 2", "Corvin: celerity 0")
# With this seed, she lands the leap and he fails to dodge.
SEED = 5
# Each key, and the seconds to stay on what it leads to.
KEYS = (
    *(("s", 0.7), ("3", 0.8), ("l", 0.6), *[("right", 0.12)] * 6, ("up", 1.8)),
    *(("enter", 0.5), ("a", 3.5), ("enter", 0.9), ("d", 2.2)),
)

# A glyph, its ink and its paper, and whether it is bold.
Character = tuple[str, str, str, bool]
Screen = list[list[Character]]


def characters(app: TacticApp) -> Screen:
    return [
        [
            (glyph, style.color.get_truecolor().hex, style.bgcolor.get_truecolor().hex, style.bold)
            for text, style, _ in strip
            for glyph in text
        ]
        for strip in app.screen._compositor.render_strips()
    ]


async def take(pilot: Pilot[None], seconds: float) -> list[tuple[Screen, float]]:
    """Return each frame of the animation that is waiting, and then the screen at rest."""
    screen, shots = pilot.app.screen, []
    await pilot.pause()
    while frame := screen.reel.frame:
        shots.append((characters(pilot.app), frame.seconds))
        screen.reel.advance()
        await pilot.pause()
    return [*shots, (characters(pilot.app), seconds)]


async def film() -> list[tuple[Screen, float]]:
    table = open_fight("footbridge", Setup(seed=SEED))
    table.sit(None)
    for line in OPENING:
        table.enter(line, script=True)
    # At this pace, no frame gives way to the next before it has been taken.
    app = TacticApp(table, depth=TRUECOLOR, pace=10_000)
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        shots = await take(pilot, 1.2)
        for key, seconds in KEYS:
            await pilot.press(key)
            shots += await take(pilot, seconds)
        # A click opens the log's last line to its rolls.
        log = app.screen.recent
        await pilot.click(log, offset=(2, len(log.lines) - 1))
        shots += await take(pilot, 3.5)
    return shots


def shapes(before: Screen, now: Screen) -> Iterator[str]:
    """Yield what has changed. Pixels are drawn as lines, since fonts leave seams between blocks."""
    pixels: dict[str, list[str]] = defaultdict(list)
    words = []
    for y, (old, new) in enumerate(zip(before, now, strict=True)):
        changed = [each if each != was else None for was, each in zip(old, new, strict=True)]
        for half in (0, 1):
            x, colours = 0, (c and c[1 if c[0] == "▀" and not half else 2] for c in changed)
            for colour, run in groupby(colours):
                length = len(list(run))
                if colour:
                    pixels[colour].append(f"M{x} {2 * y + half}h{length}")
                x += length
        letters = [(x, c) for x, c in enumerate(changed) if c and c[0] not in " ▀"]
        for (ink, bold), run in groupby(letters, key=lambda each: (each[1][1], each[1][3])):
            places, glyphs = zip(*((str(x * WIDTH), c[0]) for x, c in run), strict=True)
            weight = ' font-weight="bold"' * bool(bold)
            head = f'<text x="{" ".join(places)}" y="{y * HEIGHT + 14}" fill="{ink}"{weight}>'
            words.append(f"{head}{escape(''.join(glyphs))}</text>")
    yield f'<g transform="scale({WIDTH}) translate(0 .5)">'
    yield from (f'<path stroke="{colour}" d="{"".join(d)}"/>' for colour, d in pixels.items())
    yield "</g>"
    yield from words


def svg(shots: list[tuple[Screen, float]]) -> Iterator[str]:
    whole, begun = sum(seconds for _, seconds in shots), 0.0
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * WIDTH} {ROWS * HEIGHT}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" '
        'shape-rendering="crispEdges">'
    )
    before: Screen = [[("", "", "", False)] * COLUMNS] * ROWS
    for screen, seconds in shots:
        if not begun:
            yield from shapes(before, screen)
        elif screen != before:
            yield (
                '\n<g visibility="hidden"><animate attributeName="visibility" calcMode="discrete" '
                f'values="hidden;visible" keyTimes="0;{begun / whole:.4f}" dur="{whole:.2f}s" '
                'repeatCount="indefinite"/>'
            )
            yield from shapes(before, screen)
            yield "</g>"
        before, begun = screen, begun + seconds
    yield "</svg>\n"


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_suffix(".svg")
    path.write_text("".join(svg(asyncio.run(film()))), "utf-8")
