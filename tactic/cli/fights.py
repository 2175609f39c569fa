"""`tactic play` and `tactic run`."""

import gc
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from tactic.cli import options
from tactic.cli.leaving import take_leave
from tactic.cli.output import complain, need_terminal, print_json, print_table, terminal_is_dumb
from tactic.core.errors import BadInput, Refused

if TYPE_CHECKING:
    from tactic.core.engine.events import Event
    from tactic.table.table import Table

# The sheets and plans that a script asked for, by the number of events that came before each.
Shown = list[tuple[int, "Event"]]


def play(
    fight: options.Fight,
    side: Annotated[
        str | None, typer.Option("--as", metavar="SIDE", help="Play one side against bots.")
    ] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Lines of text, for screen readers and poor links.")
    ] = False,
    ascii: options.Ascii = False,
    save: options.Save = None,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
    seed: options.Seed = None,
) -> None:
    """Play a fight. Without --as, you are the Storyteller and run every side."""
    from tactic.table.opening import open_to_play

    setup = options.setup_from(settings, files, ruleset, seed)
    with closing(open_to_play(fight, setup, side, save)) as table:
        if not plain and not terminal_is_dumb():
            open_screen(table, ascii=ascii)
        from tactic.plain.console import converse

        if not plain:
            complain('TERM is "dumb", so this is plain mode.')
        try:
            status = converse(table)
        finally:
            take_leave(table, "--plain")
    raise typer.Exit(status)


def open_screen(table: "Table | None", *, ascii: bool) -> NoReturn:
    """Show the fight or, with no table, the start screen, and then exit."""
    need_terminal('"tactic play FIGHT --plain" and "tactic run" play without one.')
    # What has been loaded by now stays to the end, so looking through it for garbage is wasted.
    gc.disable()
    from tactic.tui.app import TacticApp

    app = TacticApp(table, ascii=ascii)
    gc.freeze()
    gc.enable()
    try:
        app.run()
    finally:
        if app.table and not app.hosted:
            take_leave(app.table)
    if app.table and app.hosted:
        with closing(app.table):
            from tactic.cli.serve import share
            from tactic.ssh.server import Hosting

            share(app.table, Hosting(port=0), headless=False, ascii=ascii)
    raise typer.Exit(app.status)


def run(
    fight: options.Fight,
    script: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Commands, one a line; - is standard input.")
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Then let bots finish the fight.")] = False,
    save: options.Save = None,
    as_json: options.Json = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
    seed: options.Seed = None,
) -> None:
    """Run a fight with no screen, and report it."""
    from tactic.storage.text import read_stream, read_text
    from tactic.table.opening import open_fight

    text = ""
    if script:
        text = read_stream(sys.stdin.buffer) if str(script) == "-" else read_text(script)
    setup = options.setup_from(settings, files, ruleset, seed)
    with closing(open_fight(fight, setup, save)) as table:
        table.start_saving()
        complain(*table.notices)
        shown: Shown = []
        try:
            if script:
                _follow(table, text, str(script), shown)
            if auto:
                table.play_out()
        except Refused as refusal:
            _report(table, shown, as_json, str(refusal))
            raise
        finally:
            table.close()
            if table.trouble:
                complain(f"Warning: {table.trouble}")
    _report(table, shown, as_json)


def _follow(table: "Table", script: str, name: str, shown: Shown) -> None:
    from tactic.table.commands.language import SHEET, without_comment
    from tactic.table.commands.plan_commands import PLANS_SHOWN

    for number, line in enumerate(script.split("\n"), 1):
        try:
            if command := without_comment(table.state, line):
                events = table.enter(command, script=True)
                unlogged = [each for each in events if each.type in (SHEET, PLANS_SHOWN)]
                shown += [(len(table.events()), each) for each in unlogged]
        except BadInput as error:
            raise error.within(f"{name}: line {number}") from None
        except Refused as refusal:
            raise Refused(f"{name}: line {number}: {refusal}") from None
    table.finish_action()


def _report(table: "Table", shown: Shown, as_json: bool, refusal: str = "") -> None:
    from tactic.core.engine.report import conditions_of, report

    view, events = table.view(), table.events()
    for place, event in reversed(shown):
        events.insert(place, event)
    if as_json:
        print_json({**report(view, events), **({"refused": refusal} if refusal else {})})
        return
    for event in events:
        if not event.minor:
            faces = f": {' '.join(map(str, event.data['dice']))}" if event.data.get("dice") else ""
            flush = event.type in ("round", "order", "end", "sheet")
            print(("" if flush else "  ") + event.text + faces)
    print()
    rows = []
    for fighter in view.known.fighters.values():
        panel = view.panel(fighter.name)
        at = "-" if fighter.gone else view.known.board.grid.name(fighter.at)
        pools = ", ".join(f"{pips.label} {pips.left}" for pips in panel.pips)
        health = f"[{panel.track.boxes}] {panel.track.note}"
        tags = ", ".join(conditions_of(fighter))
        rows.append((fighter.name, fighter.side, at, panel.subtitle, health, pools, tags))
    if rows:
        print_table(("Fighter", "Side", "At", "Is", "Health", "Pools", "Conditions"), rows)
    if view.waiting:
        print(f"\nWaiting for {', '.join(view.waiting)}.")
