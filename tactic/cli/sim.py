"""`tactic sim` and `tactic lab`."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tactic.cli import options
from tactic.cli.output import complain, need_terminal, print_json
from tactic.cli.studying import Stopping, play
from tactic.core.errors import BadInput

if TYPE_CHECKING:
    from tactic.lab.sentences import Json
    from tactic.lab.study import Study

_STYLES = {"key": "bold", "strong": "bold", "dim": "dim", "off": "dim", "bad": "bold red"}
_STYLES |= {"good": "green", "move": "green"}


def sim(
    fight: options.Fight,
    fights: Annotated[
        int | None,
        typer.Option(
            "-n", "--fights", metavar="N", min=1, help="Fights of each variant. 1,000 unless given."
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", min=1, help="Workers. One a core unless given.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B",
            help="A rule, fighter.NAME.KEY, distance, modules or bot.SIDE; A..B is a range. "
            "Repeat it to cross them.",
        ),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="SIDE=NAME",
            help="tactician, charger, random, idle or FILE.py:FUNCTION.",
        ),
    ] = None,
    forbid: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SIDE=VERB", help='That side never does it, as in "pack=shift hispo".'
        ),
    ] = None,
    worth: Annotated[
        str,
        typer.Option(metavar="NAME", help="Rank what a fighter's dots, gear and powers are worth."),
    ] = "",
    balance: Annotated[
        str, typer.Option(metavar="KEY=LOW..HIGH", help="Find the value nearest to an even fight.")
    ] = "",
    adapt: Annotated[
        bool, typer.Option("--adapt", help="Each side first finds its best plan for each variant.")
    ] = False,
    within: Annotated[
        float | None,
        typer.Option(metavar="POINTS", help="Play until each difference is known this closely."),
    ] = None,
    as_json: options.Json = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A row for each variant.")
    ] = None,
    rows: Annotated[Path | None, typer.Option(metavar="FILE", help="A row for each fight.")] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="One HTML page.")] = None,
    replay: Annotated[
        str,
        typer.Option(
            metavar="[VARIANT:]FIGHT", help='Watch one fight; "flip" is the first to differ.'
        ),
    ] = "",
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --replay: write that fight as a save.")
    ] = None,
    scheduler: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = "",
    ascii: options.Ascii = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
    seed: options.Seed = None,
) -> None:
    """Play many fights between bots, and see what a change does."""
    from tactic.lab.asking import Asked, study_for
    from tactic.lab.findings import findings
    from tactic.lab.varying.crossing import read_vary
    from tactic.lab.varying.variants import Source
    from tactic.storage import folders

    source = Source(
        folders.find("encounter", fight), options.changes_from(settings, files), ruleset
    )
    asked = Asked(
        fights=fights,
        seed=seed,
        bots=dict(map(_side_and_bot, bots or ())),
        vary=[read_vary(text) for text in vary or ()],
        forbid=forbid or (),
        balance=read_vary(balance, "--balance") if balance else None,
        worth=worth,
        adapt=adapt,
        within=within,
    )
    study = study_for(source, asked)
    _check_outputs(source.path, csv, rows, report, save)
    if save and not replay:
        raise BadInput("--save keeps one fight. Say which with --replay.")
    if replay:
        _replay(study, replay, save, jobs, scheduler, ascii=ascii)
        return
    with Stopping() as stopping:
        failure = play(study, jobs, scheduler, stopping)
        if failure and not study.progress.in_all:
            raise failure
        found = findings(study)
    try:
        print_json(found) if as_json else _print(study, found, ascii=ascii)
    finally:
        _write(study, found, csv, rows, report)
    if failure:
        raise failure
    raise typer.Exit(stopping.status if found["interrupted"] else 0)


def lab(
    fight: options.Fight,
    ascii: options.Ascii = False,
    settings: options.Settings = None,
    files: options.RuleFiles = None,
    ruleset: options.RulesetName = None,
    seed: options.Seed = None,
) -> None:
    """Open the sandbox: change a rule, see old and new ranges together, and simulate both."""
    from tactic.lab.sandbox import Sandbox
    from tactic.lab.varying.variants import Source
    from tactic.storage import folders

    source = Source(folders.find("encounter", fight), (), ruleset)
    sandbox = Sandbox(source, options.changes_from(settings, files), seed)
    need_terminal('"tactic sim" needs none.')
    from tactic.tui.app import TacticApp

    app = TacticApp(sandbox=sandbox, ascii=ascii)
    app.run()
    raise typer.Exit(app.status)


def _side_and_bot(text: str) -> tuple[str, str]:
    side, equals, name = text.partition("=")
    if not equals:
        raise BadInput(f'--bot {text}: Write it as SIDE=NAME, such as "pack=charger".')
    return side, name


def _check_outputs(fight: Path, *paths: Path | None) -> None:
    from tactic.storage.writing import check_output

    taken = [fight.resolve()]
    for path in filter(None, paths):
        if path.is_dir() or not path.parent.is_dir():
            raise BadInput(f"{path}: Name a file in a folder that exists.")
        if path.resolve() in taken:
            raise BadInput(f"{path}: This command already uses that file. Name another.")
        check_output(path)
        taken.append(path.resolve())


def _print(study: "Study", found: "Json", *, ascii: bool) -> None:
    from rich.console import Console
    from rich.text import Text

    from tactic.lab.reports import charts

    console = Console(width=None if sys.stdout.isatty() else 1000, highlight=False)
    ascii = ascii or not console.encoding.startswith("utf")
    width = console.width if sys.stdout.isatty() else 80
    for line in charts.report(found, study.variants[0].state.board, width, ascii=ascii):
        console.print(Text.assemble(*((text, _STYLES.get(role, "")) for text, role in line)))
    for number, variant in enumerate(found["variants"], 1):
        if flip := variant["difference"] and variant["difference"]["first_flip"]:
            again = f"--seed {study.seed} --replay {number}:{flip['fight']}"
            print(f"To watch the first fight that ended otherwise, add: {again}")
            break


def _write(
    study: "Study", found: "Json", csv: Path | None, rows: Path | None, report: Path | None
) -> None:
    """Write the files that were asked for. One that fails does not keep the others back."""
    from tactic.lab.reports.page import as_html
    from tactic.lab.reports.spreadsheets import fights_csv, variants_csv
    from tactic.storage.writing import write_output

    with ExitStack() as writing:
        if csv:
            writing.callback(write_output, csv, variants_csv(found))
        if rows:
            writing.callback(write_output, rows, fights_csv(study))
        if report:
            writing.callback(write_output, report, as_html(found, study.variants[0].state.board))


def _replay(
    study: "Study", which: str, save: Path | None, jobs: int | None, scheduler: str, *, ascii: bool
) -> None:
    from tactic.lab.sentences import label
    from tactic.storage.saves import saves
    from tactic.storage.writing import write_output

    def picked(text: str) -> tuple[int, int | None]:
        try:
            return study.pick(text)
        except BadInput as error:
            raise error.within("--replay") from None

    def play_until(enough: Callable[[], object]) -> None:
        with Stopping() as stopping:
            failure = play(study, jobs, scheduler, stopping, enough)
        if failure and not enough():
            raise failure
        if study.needs_preparing:
            raise typer.Exit(stopping.status)

    # A study of worth or of balance does not yet know which variants it will have.
    picked(which.rpartition(":")[2] if study.worth or study.balance else which)
    if save and save.is_file() and save.stat().st_size:
        raise BadInput(f"{save}: This file exists, so it is left alone. Name another.")
    if not save:
        need_terminal('"--save FILE" needs none.')
    if study.needs_preparing:
        play_until(lambda: study.prepared)
    variant, fight = picked(which)
    if fight is None:
        play_until(lambda: study.first_flip(variant))
    if not (fight := fight or study.first_flip(variant)):
        complain(f"In {len(study.results[variant])} fights, none ended otherwise.")
        return
    history = study.history(variant, fight)
    complain(f"Fight {fight} of seed {study.seed}: {label(study.variants[variant].settings)}.")
    if save:
        write_output(save, "\n".join(saves.all_lines(history)) + "\n")
    else:
        from tactic.tui.app import TacticApp

        TacticApp(replay=history, ascii=ascii).run()
