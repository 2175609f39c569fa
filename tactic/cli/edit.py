"""`tactic edit`."""

from typing import Annotated

import typer

from tactic.cli import options
from tactic.cli.leaving import close_table
from tactic.cli.output import need_terminal


def edit(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A file, new or old, or a name from tactic list."),
    ] = None,
    ascii: options.Ascii = False,
) -> None:
    """Make or change a map, an encounter or a sheet."""
    from tactic.editing.opening import document_for, files_named

    files = files_named(name) if name else []
    # A file that cannot be shown is refused before the screen is taken over.
    documents = [document_for(*file) for file in files]
    need_terminal("The files are plain text, which any editor can change.")
    from tactic.tui.app import TacticApp

    app = TacticApp(editing=documents, ascii=ascii)
    try:
        app.run()
    finally:
        if app.table:
            close_table(app.table)
    for document in documents:
        if document.written:
            print(f"Saved as {document.path}")
    raise typer.Exit(app.status)
