"""The Python API. It speaks in command lines and plain data, which can stay as they are."""

from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any

from tactic.core.prompts import Option, Prompt
from tactic.core.report import report
from tactic.core.view import Seat, View
from tactic.files.encounters import side_named
from tactic.files.rulefiles import changes_in
from tactic.table.opening import Setup, open_fight
from tactic.table.table import Table


class Fight:
    """A fight in progress, made by `load`. A `side` of None is the Storyteller, who sees all."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def view(self, side: str | None = None) -> dict[str, Any]:
        """What that side knows, in the shape of `tactic run --json`."""
        seat = self._seat(side)
        return report(self._table.view(seat), self._table.events(seat))

    def prompts(self, side: str | None = None) -> list[dict[str, Any]]:
        """The open questions. Each option lists the command lines that choose it."""
        view = self._table.view(self._seat(side))
        return [
            {
                "who": prompt.who,
                "text": prompt.text,
                "default": str(prompt.default),
                "options": [_option(view, prompt, option) for option in prompt.options],
            }
            for prompt in view.prompts
        ]

    def apply(self, line: str) -> list[dict[str, Any]]:
        """Carry out one script line, and return its events. Refused and BadInput change nothing."""
        return [event.as_json() for event in self._table.enter(line, script=True)]

    def finish(self) -> str | None:
        """Let bots play to the end, and return the winning side; None is a draw."""
        self._table.play_out()
        result = self._table.state.result
        return result.winner if result else None

    def _seat(self, side: str | None) -> Seat:
        return Seat(None if side is None else side_named(self._table.state, side))


def _option(view: View, prompt: Prompt, option: Option) -> dict[str, Any]:
    targets = [] if option.why_not or option.takes else [""]
    if option.takes in ("cell", "fighter") and not option.why_not:
        aim = view.aim(prompt, option)
        targets = [aim.preview(cell).target for cell in aim.targets()]
    return {
        "verb": option.verb,
        "label": option.label,
        "why_not": option.why_not or None,
        "commands": [str(prompt.answer(option, target)) for target in targets],
    }


def load(
    fight: str | PathLike[str],
    *,
    seed: int | None = None,
    rules: Mapping[str, Any] | None = None,
    ruleset: str | None = None,
) -> Fight:
    """Open a bundled encounter by name, an encounter file or a save. Nothing is written."""
    return Fight(open_fight(fspath(fight), Setup(changes_in(rules or {}, "rules"), ruleset, seed)))
