"""A board that is sent only its changes ends up as one that is drawn afresh."""

from random import Random

import pyte
import pytest
from rich.console import Console

from tactic.tui.style.colours import from_hex
from tactic.tui.style.look import TRUECOLOR, style
from tactic.tui.widgets.canvas import (
    BOLD,
    REVERSE,
    Canvas,
    changed_runs,
    difference,
    encoded,
    strip_of,
)
from tests.tui.driving import playing

COLOURS = (None, 3, 9, 75, 240, from_hex("#123456"))


def random_line(random):
    canvas = Canvas(0, [(" ", None, None, 0)] * 30)
    for _ in range(8):
        pen = (*random.choices(COLOURS, k=2), random.choice((0, 0, BOLD, REVERSE)))
        canvas.write(random.randrange(-2, 30), random.choice(("▀▀▀", "狼a", "  ", "Ma♥7")), pen)
    return canvas.characters


def on_a_terminal(*writes):
    screen = pyte.Screen(31, 1)
    pyte.Stream(screen).feed("".join(writes))
    cells = (screen.buffer[0][x] for x in range(30))
    return [c._replace(fg="") if c.data == " " and not c.reverse else c for c in cells]


def test_the_changes_to_a_line_give_what_rich_would_write_for_it():
    random, console = Random(1), Console(color_system="truecolor", force_terminal=True)
    for _ in range(200):
        old, new = random_line(random), random_line(random)
        changes = (f"\x1b[1;{a + 1}H{encoded(new[a:b])}" for a, b in changed_runs(old, new))
        expected = on_a_terminal(strip_of(new).render(console))
        assert on_a_terminal(encoded(old), *changes) == expected


def test_so_do_the_changes_to_a_line_of_text():
    random, console = Random(1), Console(color_system="truecolor", force_terminal=True)
    for _ in range(200):
        old = random_line(random)
        new = random.choice((old[:-4], old[:4])) + random.choice((old, random_line(random)))
        new = strip_of([each for each in new if each[0] not in ("狼", "")][:30])
        new = new.adjust_cell_length(30, style(None, 3))
        left, _, codes = difference(strip_of(old), new)
        expected = on_a_terminal(new.render(console))
        assert on_a_terminal(encoded(old), f"\x1b[1;{left + 1}H{codes}") == expected


async def test_the_cursor_lays_nothing_out_again_once_a_dialog_has_closed(monkeypatch):
    async with playing("footbridge", "pack", (120, 40)) as player:
        await player.until_shown("Shift first")
        await player.press("0")
        await player.until_shown("Enter for a suggestion")
        laid_out = []
        monkeypatch.setattr(player.app.screen, "_refresh_layout", lambda *_: laid_out.append(1))
        await player.press("right", "right", "right", "right", "right", "right", "right", "up")
        await player.until_shown("Corvin")
        assert not laid_out


@pytest.mark.parametrize(
    ("fight", "size", "depth"),
    [("warehouse", (80, 24), TRUECOLOR), ("footbridge", (160, 44), 256), ("ford", (90, 30), 16)],
)
async def test_nothing_is_left_behind_as_a_fight_is_played(fight, size, depth):
    random = Random(2)
    keys = ("up", "down", "left", "right", "right", "enter", "enter", "l", "tab", "T", "escape")
    async with playing(fight, size=size, depth=depth) as player:
        board = player.app.screen.board
        await player.press("x")
        for _ in range(25):
            board.render_lines(board.size.region)
            await player.press(*random.choices(keys, k=2))
            patched = board.render_lines(board.size.region)
            board._repaint()
            assert board.render_lines(board.size.region) == patched
