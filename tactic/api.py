"""The Python API. It speaks in command lines and plain data, which can stay as they are."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from os import PathLike, fspath
from random import Random
from typing import Any
from warnings import warn

from tactic.bots.user_bots import bot_named
from tactic.core.board.grid import Grid
from tactic.core.dice import Dice
from tactic.core.engine.imagining import imagined
from tactic.core.engine.report import map_report, odds_between, odds_report, prompt_report, report
from tactic.core.engine.view import Seat
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.storage import folders
from tactic.storage.encounters.encounters import side_named
from tactic.storage.rules.changes import changes_in
from tactic.storage.saves.history import History, Moment
from tactic.table.opening import Setup, open_fight
from tactic.table.table import Table

Json = dict[str, Any]
Bots = Mapping[str, str | Callable[[Json, Json, Random], str | None]]


class Fight:
    """A fight in progress, made by `load`. A `side` of None is the Storyteller, who sees all."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def view(self, side: str | None = None) -> Json:
        """Return what a side knows, in the shape of `tactic run --json`, with the `map` added."""
        seat = self._seat(side)
        view = self._table.view(seat)
        return {**report(view, self._table.events(seat)), "map": map_report(view)}

    def prompts(self, side: str | None = None) -> list[Json]:
        """List the open questions. Each option lists the command lines that choose it."""
        view = self._table.view(self._seat(side))
        return [prompt_report(view, prompt) for prompt in view.prompts]

    def odds(self, attacker: str, target: str, weapon: str = "", defence: str = "") -> Json:
        """Return an attack's exact odds from where the fighters stand.

        The result has the shape of `tactic odds --json`.
        """
        return odds_report(odds_between(self._table.state, attacker, target, weapon, defence))

    def apply(self, line: str) -> list[Json]:
        """Carry out one script line, and return its events. Refused and BadInput change nothing."""
        return [event.as_json() for event in self._table.enter(line, script=True)]

    def finish(self, bots: Bots | None = None) -> str | None:
        """Let bots play to the end, and return the winning side; None is a draw."""
        state = self._table.state
        self._table.play_out(
            {side_named(state, s): bot_named(b)[1] for s, b in (bots or {}).items()}
        )
        result = self._table.state.result
        return result.winner if result else None

    def copy(self, side: str | None = None, seed: int | None = None) -> "Fight":
        """Return an independent fight with new dice: all of it, or only what a side knows."""
        seat, state = self._seat(side), self._table.state
        seed = secrets.randbits(48) if seed is None else seed
        state = imagined(state, seat.side, seed) if seat.side else replace(state, dice=Dice(seed))
        return Fight(Table(History([Moment(state, tuple(self._table.events(seat)))])))

    def _seat(self, side: str | None) -> Seat:
        return Seat(None if side is None else side_named(self._table.state, side))


def load(
    fight: str | PathLike[str],
    *,
    seed: int | None = None,
    rules: Mapping[str, Any] | None = None,
    ruleset: str | None = None,
) -> Fight:
    """Open a bundled encounter by name, an encounter file or a save. Nothing is written."""
    return Fight(open_fight(fspath(fight), Setup(changes_in(rules or {}, "rules"), ruleset, seed)))


def distance(view: Mapping[str, Any], a: str, b: str) -> int:
    """Return the yards between two cells of a view's map."""
    rows = view["map"]["terrain"]
    grid = Grid(view["map"]["grid"], len(rows[0]), len(rows))
    return grid.distance(grid.cell(a), grid.cell(b))


def simulate(
    fight: str | PathLike[str],
    fights: int | None = None,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    bots: Bots | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    rules: Mapping[str, Any] | None = None,
    ruleset: str | None = None,
    forbid: Mapping[str, str | Iterable[str]] | None = None,
    worth: str = "",
    balance: Mapping[str, Iterable[Any]] | None = None,
    adapt: bool = False,
    within: float | None = None,
) -> Json:
    """Play many fights between bots, and return the document of `tactic sim --json`.

    If a worker dies, the finished fights are returned with a warning. A bot's failure and Ctrl+C
    are raised, and the exception has the document of the finished fights as `findings`.
    """
    from tactic.lab import asking, findings, running
    from tactic.lab.playing import failures
    from tactic.lab.varying import crossing, variants

    def listed(given: Mapping[str, Iterable[Any]] | None) -> list[asking.Values]:
        return [
            crossing.read_vary(f"{key}={values}")
            if isinstance(values, str | int | float)
            else (key, list(values))
            for key, values in (given or {}).items()
        ]

    if len(balance or ()) > 1:
        raise BadInput("balance: Give one key, with its values in order.")
    bans = [
        f"{side}={words if isinstance(words, str) else '+'.join(words) or 'none'}"
        for side, words in (forbid or {}).items()
    ]
    asked = asking.Asked(
        fights,
        seed,
        bots,
        listed(vary),
        bans,
        next(iter(listed(balance)), None),
        worth,
        adapt,
        within,
    )
    path = folders.find("encounter", fspath(fight))
    source = variants.Source(path, changes_in(rules or {}, "rules"), ruleset)
    planned = asking.study_for(source, asked)
    try:
        for _ in running.run(planned, jobs):
            pass
    except failures.StudyFailed as error:
        warn(
            f"The study stopped after {planned.done} fights. {error}", RuntimeWarning, stacklevel=2
        )
    except (BadInput, KeyboardInterrupt) as error:
        vars(error)["findings"] = findings.findings(planned)
        raise
    return findings.findings(planned)
