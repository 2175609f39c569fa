"""Lines of spans as the content of Textual's own widgets, laid out for the width that they get."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import Static

from tactic.core.words import printable
from tactic.tui.widgets.lines import Line, Pressed

LayOut = Callable[[int], Sequence[Line]]


@lru_cache(maxsize=4096)
def _marked(role: str, action: str, picked: bool) -> RichStyle:
    meta = {"role": role, "action": action, "picked": picked}
    return RichStyle(meta={key: value for key, value in meta.items() if value})


def strip_of(line: Line, width: int, style: Style) -> Strip:
    """Draw a line in a widget's style. The theme's filter gives each span its role's ink."""
    base = style.rich_style
    segments = (
        Segment(printable(s.text), base + _marked(s.role, s.action, s.picked)) for s in line
    )
    return Strip(segments).adjust_cell_length(width, base)


class Spans(Visual):
    """It is as wide as it may be. `lay_out` gives its lines for a width."""

    def __init__(self, lay_out: LayOut) -> None:
        self.lay_out = lru_cache(maxsize=2)(lay_out)

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [strip_of(line, width, style) for line in self.lay_out(width)[:height]]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self.lay_out(width))


class Words(Static):
    """Text that is never read as markup. A click on a span sends its action."""

    def __init__(self, lay_out: LayOut = lambda width: (), *, id: str | None = None) -> None:
        self._spans = Spans(lay_out)
        super().__init__(self._spans, id=id, markup=False)
        self.auto_links = False

    def show(self, lay_out: LayOut) -> None:
        """Show other lines. Nothing is sent to the terminal if they come to the same."""
        old, width = self._spans.lay_out, self.size.width if self.is_mounted else 0
        self._spans.lay_out = new = lru_cache(maxsize=2)(lay_out)
        if not width or old(width) != new(width):
            self.refresh(layout=not width or len(old(width)) != len(new(width)))

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (action := event.style.meta.get("action")):
            self.post_message(Pressed(action))
