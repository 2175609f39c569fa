"""Repainting a few characters of a widget at once. Textual's private names stay in this module.

Textual rewrites a dirty line from the widget's left edge, and every span on it separately, which
makes a cursor move on a shaded map cost many kilobytes.
"""

from collections.abc import Callable, Iterable

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


def patch(
    widget: Widget, regions: Iterable[Region], paint: Callable[[int, int, int], Strip]
) -> None:
    """`paint` takes a left end, a row and a width. The widget must not use Textual's line cache."""
    app, bounds = widget.app, widget.size.region
    regions = [inside for region in regions if (inside := region.intersection(bounds))]
    if not regions:
        return
    driver = app._driver
    if driver is None or app.is_headless or app._batch_count or app.screen is not widget.screen:
        widget.refresh(*regions)
        return
    left, top = widget.region.offset
    driver.write(
        "".join(
            f"\x1b[{top + y + 1};{left + x + 1}H{paint(x, y, width).render(app.console)}"
            for x, y, width in spans(regions)
        )
    )
    driver.flush()


def spans(regions: Iterable[Region]) -> list[tuple[int, int, int]]:
    """The left end, row and width of each run of characters that the regions cover."""
    merged: list[tuple[int, int, int]] = []
    for y, start, end in sorted((y, r.x, r.right) for r in regions for y in r.line_range):
        if merged and merged[-1][1] == y and start <= merged[-1][0] + merged[-1][2]:
            x, _, width = merged.pop()
            start, end = x, max(end, x + width)
        merged.append((start, y, end - start))
    return merged
