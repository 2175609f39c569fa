"""`tactic demo`."""

from typing import Annotated

import typer

from tactic.cli import options
from tactic.cli.output import need_terminal

_KIOSK = "Go back to the bots after an idle minute, and quit only by Ctrl+X and then Ctrl+Q."


def demo(
    kiosk: Annotated[bool, typer.Option("--kiosk", help=_KIOSK)] = False,
    ascii: options.Ascii = False,
    seed: options.Seed = None,
) -> None:
    """Bots fight until somebody presses a key, which starts a guided fight. Ctrl+C quits."""
    from secrets import randbits

    need_terminal('"tactic run footbridge --auto" needs none.')
    from tactic.tui.demo.app import DemoApp

    app = DemoApp(randbits(48) if seed is None else seed, kiosk=kiosk, ascii=ascii)
    app.run()
    raise typer.Exit(2 if app.return_code else 0)
