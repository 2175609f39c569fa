"""Draws the README's picture from the real program: python docs/picture.py [FILE]"""

import asyncio
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path

from rich.color import Color
from textual.strip import Strip

from tactic.table.opening import Setup, open_fight
from tactic.tui.app import TacticApp

COLUMNS, ROWS, WIDTH, HEIGHT = 112, 34, 9, 18
OPENING = ("Maren: begin crinos", "Maren: rage 2", "Corvin: celerity 2")
# Choose the leap, and point it at the far roof.
KEYS = ("l", "tab")


async def screen() -> list[Strip]:
    table = open_fight("rooftops", Setup(seed=4))
    table.enter("set Maren initiative 30")
    for line in OPENING:
        table.enter(line, script=True)
    table.answer_all(table.view().seat, suggested=True)
    app = TacticApp(table, depth=256, pace=0)
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.press(*KEYS)
        await pilot.pause()
        return app.screen._compositor.render_strips()


def hex_of(colour: Color | None) -> str:
    return colour.get_truecolor().hex if colour else "#000000"


def shapes(y: int, strip: Strip) -> Iterator[str]:
    """Half blocks are rectangles, since fonts leave seams between them."""
    x, top = 0, y * HEIGHT
    for text, style, _ in strip.simplify():
        ink, paper = (hex_of(style and colour) for colour in (style.color, style.bgcolor))
        box = f'<rect x="{x * WIDTH}" y="{top}" width="{len(text) * WIDTH}"'
        yield f'{box} height="{HEIGHT}" fill="{paper}"/>'
        if set(text) == {"▀"}:
            yield f'{box} height="{HEIGHT // 2}" fill="{ink}"/>'
        elif letters := [(x + n, each) for n, each in enumerate(text) if each != " "]:
            places = " ".join(str(column * WIDTH) for column, _ in letters)
            bold = ' font-weight="bold"' * bool(style.bold)
            words = escape("".join(each for _, each in letters))
            yield f'<text x="{places}" y="{top + 14}" fill="{ink}"{bold}>{words}</text>'
        x += len(text)


def main(path: Path) -> None:
    body = (shape for y, strip in enumerate(asyncio.run(screen())) for shape in shapes(y, strip))
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * WIDTH} {ROWS * HEIGHT}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15" '
        'shape-rendering="crispEdges">'
    )
    path.write_text(head + "".join(body) + "</svg>\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_suffix(".svg"))
