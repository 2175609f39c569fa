"""`tactic sim` and `tactic lab`."""

import signal
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tactic.cli import options
from tactic.cli.output import complain, need_terminal, print_json
from tactic.core.errors import BadInput
from tactic.system.signals import exit_status, on_stop_signals

if TYPE_CHECKING:
    from tactic.lab.findings import Json
    from tactic.lab.study import Study

_STYLES = {"key": "bold", "strong": "bold", "dim": "dim", "off": "dim", "bad": "bold red"}
_STYLES |= {"good": "green", "move": "green"}


def sim(
    fight: options.Fight,
    fights: Annotated[
        int, typer.Option("-n", "--fights", metavar="N", min=1, help="Fights of each variant.")
    ] = 1000,
    jobs: Annotated[
        int | None, typer.Option(metavar="J", min=1, help="Workers. One a core unless given.")
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B",
            help="A rule, fighter.NAME.KEY or distance; A..B is a range. Repeat it to cross them.",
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
    as_json: options.Json = False,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A row for each variant.")
    ] = None,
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
    from tactic.lab.findings import findings
    from tactic.lab.forbidding import read_forbid
    from tactic.lab.study import plan
    from tactic.lab.variants import Source, crossed, read_vary
    from tactic.storage import folders

    source = Source(
        folders.find("encounter", fight), options.changes_from(settings, files), ruleset
    )
    wanted = crossed([read_vary(text) for text in vary or ()], read_forbid(forbid or ()))
    study = plan(source, wanted, fights, seed, dict(map(_side_and_bot, bots or ())))
    _check_outputs(source.path, csv, report, save)
    if save and not replay:
        raise BadInput("--save keeps one fight. Say which with --replay.")
    if replay:
        _replay(study, replay, save, jobs, scheduler, ascii=ascii)
        return
    with _Stopping() as stopping:
        failure = _play(study, jobs, scheduler, stopping)
        if failure and not study.done:
            raise failure
        found = findings(study)
    try:
        print_json(found) if as_json else _print(study, found, ascii=ascii)
    finally:
        _write(study, found, csv, report)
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
    from tactic.lab.variants import Source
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


class _Stopping(ExitStack):
    """While this is open, a signal stops the study and not the process, so the report is made.

    A first Ctrl+C waits for the fights in hand. A second one, or any other signal, does not.
    """

    def __init__(self) -> None:
        super().__init__()
        self.asked = threading.Event()
        self.playing = False
        self.status = exit_status(signal.SIGINT)
        self.enter_context(on_stop_signals(self._stop))

    def _stop(self, number: int) -> None:
        at_once = self.asked.is_set() or number != signal.SIGINT
        self.asked.set()
        self.status = exit_status(number)
        if at_once and self.playing:
            self.playing = False
            raise KeyboardInterrupt


def _play(
    study: "Study",
    jobs: int | None,
    scheduler: str,
    stopping: _Stopping,
    *,
    until_flip: int | None = None,
) -> BadInput | None:
    """Play the study with a progress bar, and return the error that cut it short, if one did."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, ProgressColumn

    from tactic.lab.failures import StudyFailed
    from tactic.lab.running import run

    columns: tuple[str | ProgressColumn, ...]
    columns = (*Progress.get_default_columns(), "left,", MofNCompleteColumn(), "Ctrl+C stops")
    hidden = not sys.stderr.isatty()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden)
    stopping.playing = True
    try:
        with (
            suppress(KeyboardInterrupt),
            bar,
            closing(run(study, jobs, scheduler, stopping.asked)) as progress,
        ):
            task = bar.add_task("Fighting", total=study.wanted)
            for done in progress:
                bar.update(task, completed=done)
                if until_flip is not None and study.first_flip(until_flip):
                    stopping.asked.set()
    except (BadInput, StudyFailed) as error:
        return BadInput(str(error))
    finally:
        stopping.playing = False
    return None


def _print(study: "Study", found: "Json", *, ascii: bool) -> None:
    from rich.console import Console
    from rich.text import Text

    from tactic.lab import charts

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


def _write(study: "Study", found: "Json", csv: Path | None, report: Path | None) -> None:
    from tactic.lab.page import as_html
    from tactic.lab.tables import as_csv
    from tactic.storage.writing import write_output

    try:
        if csv:
            write_output(csv, as_csv(found))
    finally:
        if report:
            write_output(report, as_html(found, study.variants[0].state.board))


def _replay(
    study: "Study", which: str, save: Path | None, jobs: int | None, scheduler: str, *, ascii: bool
) -> None:
    from tactic.lab.findings import label
    from tactic.storage.saves import saves
    from tactic.storage.writing import write_output

    try:
        variant, fight = study.pick(which)
    except BadInput as error:
        raise error.within("--replay") from None
    if save and save.is_file() and save.stat().st_size:
        raise BadInput(f"{save}: This file exists, so it is left alone. Name another.")
    if not save:
        need_terminal('"--save FILE" needs none.')
    if fight is None:
        with _Stopping() as stopping:
            failure = _play(study, jobs, scheduler, stopping, until_flip=variant)
        if failure and not study.first_flip(variant):
            raise failure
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
