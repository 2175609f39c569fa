"""The `tactic` command: its subcommands, and how errors become exit statuses."""

import gc
import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from tactic.cli import (
    afterwards,
    career,
    content,
    demo,
    edit,
    fights,
    geometry,
    importing,
    lookup,
    odds,
    serve,
    sim,
)
from tactic.cli.options import Ascii
from tactic.cli.output import complain
from tactic.core.errors import BadInput, Refused
from tactic.system.errors import reason
from tactic.system.signals import discard_dead_output

_COMMANDS: dict[str, Callable[..., None]] = {
    "play": fights.play,
    "demo": demo.demo,
    "serve": serve.serve,
    "run": fights.run,
    "replay": afterwards.replay,
    "writeback": afterwards.writeback,
    "career": career.career,
    "sim": sim.sim,
    "lab": sim.lab,
    "odds": odds.odds,
    "range": geometry.range_of,
    "path": geometry.path,
    "rules": content.rules,
    "edit": edit.edit,
    "check": content.check,
    "import": importing.import_file,
    "list": content.list_bundled,
}


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tactic {version('tactic-vtt')}")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", help="Print the version.", callback=_show_version, is_eager=True),
]


def start(context: typer.Context, ascii: Ascii = False, version: Version = False) -> None:
    """A virtual tabletop for World of Darkness fights. With no command, opens the start screen."""
    if context.invoked_subcommand is None:
        fights.open_screen(None, ascii=ascii)
    elif ascii:
        # Before a command, the flag means what it does after it.
        context.default_map = {context.invoked_subcommand: {"ascii": True}}


def _application(first: str) -> typer.Typer:
    """Build the Typer application, with only the command `first` if there is one of that name.

    Typer inspects every command that it is given, so the others are left out.
    """
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(start)
    for name in [first] if first in _COMMANDS else _COMMANDS:
        app.command(name)(_COMMANDS[name])
    if first not in _COMMANDS:
        app.add_typer(lookup.app, name="lookup")
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Imports make many objects and no garbage; collecting less often starts faster.
    gc.set_threshold(50_000)
    # Looking for pydantic plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        _application("".join(sys.argv[1:2]))(prog_name="tactic")
    except Refused as refusal:
        complain(str(refusal))
        sys.exit(1)
    except BadInput as error:
        complain(*error.problems)
        sys.exit(2)
    except OSError as error:
        discard_dead_output()
        complain(f"{error.filename or 'tactic'}: {reason(error)}.")
        sys.exit(2)
    except Exception as error:
        if os.environ.get("TACTIC_DEBUG"):
            raise
        complain(f"tactic could not go on: {_cause(error)}", "Set TACTIC_DEBUG=1 for the details.")
        sys.exit(2)


def _cause(error: Exception) -> str:
    """Describe an error that nothing was ready for, without guessing at what led to it."""
    if isinstance(error, ExceptionGroup):
        return _cause(error.exceptions[0])
    if isinstance(error, MemoryError):
        return "it ran out of memory."
    if isinstance(error, ImportError):
        return f"a library is missing or broken ({error}). Install tactic again."
    words = str(error).rstrip(".")
    return f"{type(error).__name__}: {words}." if words else f"{type(error).__name__}."
