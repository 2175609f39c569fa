"""`tactic demo`."""

from typing import Annotated, get_args

import typer

from tactic.cli import options
from tactic.cli.leaving import take_leave
from tactic.cli.output import need_terminal
from tactic.storage.preferences import ThemeName

_KIOSK = "Go back to the bots after an idle minute, and quit only by Ctrl+X and then Ctrl+Q."
_THEMES: dict[str | None, ThemeName] = {name: name for name in get_args(ThemeName)}
_THEME = "One of dark, light (for a projector) and colour-blind."


def demo(
    kiosk: Annotated[bool, typer.Option("--kiosk", help=_KIOSK)] = False,
    theme: Annotated[str | None, typer.Option(metavar="NAME", help=_THEME)] = None,
    ascii: options.Ascii = False,
    seed: options.Seed = None,
) -> None:
    """Bots fight until somebody presses a key, which starts a guided fight. Ctrl+C quits."""
    from secrets import randbits

    if theme and theme not in _THEMES:
        raise typer.BadParameter(
            f"choose from {', '.join(get_args(ThemeName))}.", param_hint="--theme"
        )
    need_terminal('"tactic run footbridge --auto" needs none.')
    from tactic.tui.demo.app import DemoApp

    app = DemoApp(
        randbits(48) if seed is None else seed, kiosk=kiosk, ascii=ascii, theme=_THEMES.get(theme)
    )
    try:
        app.run()
    finally:
        if app.table:
            take_leave(app.table)
    raise typer.Exit(app.status)
