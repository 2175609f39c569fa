"""Closing a fight on the way out, and saying truly whether it is saved."""

from pathlib import Path
from typing import TYPE_CHECKING

from tactic.cli.output import complain
from tactic.system.shell import tactic_command
from tactic.system.signals import on_stop_signals

if TYPE_CHECKING:
    from tactic.table.table import Table


def close_table(table: "Table") -> Path | None:
    """Close the table and report any trouble. Return the save, if it holds the whole fight."""
    # An impatient second Ctrl+C must not cut the last write short.
    with on_stop_signals(lambda _: None):
        table.close()
    if table.trouble:
        complain(table.trouble)
        return None
    # A device takes a save without keeping it, and a fight that nobody played is not kept.
    if table.journal and table.journal.lines and table.journal.path.is_file():
        return table.journal.path
    return None


def take_leave(table: "Table", *flags: str) -> None:
    """Close the table, and say how to go on with a fight that is not over, or has a next scene."""
    save = close_table(table)
    if save and (not table.state.result or table.state.scene.next):
        side = ["--as", table.history.play_as] if table.history.play_as else []
        print("The fight is saved. To go on with it:")
        print(" ", tactic_command("play", str(save), *side, *flags))
