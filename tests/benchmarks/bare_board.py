"""The baseline: a Textual board that does nothing but move a cursor and refresh its two cells."""

from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

SHADES = [Style(bgcolor=f"color({number})") for number in (236, 237, 238, 220)]
MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Board(Widget, can_focus=True):
    cursor = (15, 10)

    def render_line(self, y):
        return Strip(
            Segment(" .. ", SHADES[3 if (x, y // 2) == self.cursor else (x + y // 2) % 3])
            for x in range(self.size.width // 4)
        )

    def on_key(self, event):
        (x, y), (across, down) = self.cursor, MOVES.get(event.key, (0, 0))
        self.cursor = (x + across, y + down)
        self.refresh(Region(4 * x, 2 * y, 4, 2), Region(4 * (x + across), 2 * (y + down), 4, 2))


class Bare(App):
    def compose(self):
        yield Board()


if __name__ == "__main__":
    Bare().run()
