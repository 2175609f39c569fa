"""What a seat can expect of an attack or a defence: the forecast that people are shown."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from tactic.core.engine import engine
from tactic.core.engine.options import Forecast, Option, Preview
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.core.record import record
from tactic.core.words import percent_range
from tactic.seat.guesses import guessed_views
from tactic.seat.menu import PromptMenu
from tactic.seat.odds import Odds
from tactic.seat.threats import Threats

_FIGURE = re.compile(r"([<>]?\d+%?)")


@record
class Prospect:
    """Rows of odds to compare. The `workings` are those of the row that is the `lead`.

    An attack's rows are against the best defence, and against none. The blow that may come `back`
    is the target's. `text` is the preview's own line, with ranges for its guessed figures.
    """

    title: str
    rows: tuple[Odds, ...]
    lead: int = 0
    back: Odds | None = None
    text: str = ""
    unknown: str = ""

    @property
    def is_of_an_attack(self) -> bool:
        return bool(self.text)

    @property
    def workings(self) -> tuple[str, ...]:
        lines = self.rows[self.lead].last.workings
        if not self.unknown:
            return lines
        return (
            f"{self.unknown}'s sheet is unknown, so the odds range from a weak one to a strong "
            "one. These figures are for the strong one",
            *(line for line in lines if "sheet is unknown" not in line),
        )


def _spanned(texts: Sequence[str]) -> str:
    """Join a weak and a strong guess's texts, with a range wherever their figures differ."""
    weak, strong = (_FIGURE.split(text) for text in (texts[0], texts[-1]))
    if len(texts) == 1 or len(weak) != len(strong):
        return texts[-1]
    # The words are at the even places. The longer is the plural.
    joined = [max(pair, key=len) for pair in zip(weak, strong, strict=True)]
    for place in range(1, len(joined), 2):
        ends = sorted(int(figure.strip("<>%")) for figure in (weak[place], strong[place]))
        if joined[place].endswith("%") and (ends[0] != ends[1] or ends[0] in (0, 100)):
            joined[place] = percent_range(ends[0] / 100, ends[1] / 100, sure=False)
        elif ends[0] != ends[1]:
            joined[place] = f"{ends[0]}-{ends[1]}"
    return "".join(joined)


def _best(defences: Mapping[str, Forecast]) -> str:
    """Name the defence that lets the least through. It is "" if none does any good."""
    return min(defences, key=lambda name: (defences[name].mean, defences[name].hit, bool(name)))


class Forecaster:
    """Works out the prospects of one prompt's options, and remembers them."""

    def __init__(self, view: View, prompt: Prompt) -> None:
        self.view, self.prompt = view, prompt
        self._known: dict[tuple[Option, int], Prospect | None] = {}

    @cached_property
    def _guesses(self) -> list[View]:
        return guessed_views(self.view)

    @cached_property
    def _menus(self) -> list[PromptMenu]:
        who = self.prompt.who
        return [PromptMenu(view, engine.prompt_for(view.known, who)) for view in self._guesses]

    @cached_property
    def threats(self) -> Threats:
        return Threats(self._guesses, self.prompt.who)

    def _unknown(self, name: str) -> str:
        """Return the name of a fighter whose sheet is unknown and still matters, or else ""."""
        fighter = self.view.known.fighters.get(name)
        return name if fighter and not (self.view.seat.owns(fighter.side) or fighter.out) else ""

    def of_answer(self, option: Option) -> Prospect | None:
        """Return the odds of an answer with no target, such as a defence, beside the others'."""
        if (option, -1) not in self._known:
            options, rows = list(self._answers), tuple(self._answers.values())
            prospect = None
            if option in options:
                lead, unknown = options.index(option), self._unknown(self._attacker)
                prospect = Prospect(f"{self._attacker}'s attack", rows, lead, unknown=unknown)
            self._known[option, -1] = prospect
        return self._known[option, -1]

    @property
    def _attacker(self) -> str:
        names = self.view.known.stack[-1].fighters()
        return next((name for name in names if name != self.prompt.who), "")

    @cached_property
    def _answers(self) -> dict[Option, Odds]:
        found, guess = {}, bool(self._unknown(self._attacker))
        for option in (each for each in self.prompt.enabled() if not each.takes):
            if self.view.forecast(self.prompt, option):
                forecasts = (view.forecast(self.prompt, option) for view in self._guesses)
                found[option] = Odds(option.label, tuple(filter(None, forecasts)), guess)
        return found

    def of_aim(self, option: Option, cell: int) -> Prospect | None:
        """Return the odds of an option that is aimed at a cell, if it has any."""
        if (option, cell) not in self._known:
            self._known[option, cell] = self._weigh(option, cell)
        return self._known[option, cell]

    def _weigh(self, option: Option, cell: int) -> Prospect | None:
        previews: list[Preview] = []
        guesses: list[dict[str, Forecast]] = []
        target = ""
        for menu in self._menus:
            with suppress(Refused):
                previews.append(preview := menu.aim(option).preview(cell))
                if preview.forecast:
                    guesses.append({"": preview.forecast, **menu.aim(option).defences(cell)})
                    target = preview.forecast.on or menu.aim(option).struck(cell)
        if not guesses:
            return None
        unknown, defence = self._unknown(target), _best(guesses[-1])
        best = tuple(each[_best(each)] for each in guesses)
        rows = [Odds(f"If they {defence}" if defence else "As things stand", best, bool(unknown))]
        if defence:
            rows.append(Odds("If they do not", tuple(each[""] for each in guesses), bool(unknown)))
        # A rake or a spin ends in the cell that it is aimed at.
        moves = self.view.known.occupant(cell) is None and not best[-1].on
        back = self._back(target, cell if moves else self.view.known.fighters[self.prompt.who].at)
        text = _spanned([preview.text for preview in previews])
        return Prospect(f"On {target}", tuple(rows), 0, back, text, unknown)

    def _back(self, name: str, cell: int) -> Odds | None:
        state = self.view.known
        enemies = state.enemies_of(state.fighters[self.prompt.who])
        threat = self.threats.of(name, cell) if name in [each.name for each in enemies] else None
        return threat.odds if threat else None
