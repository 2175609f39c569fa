"""The odds of one blow as a seat can know them: exact, or else a range."""

from collections.abc import Callable

from tactic.core.engine.options import Forecast
from tactic.core.record import record
from tactic.core.words import percent_range


@record
class Odds:
    """It has a forecast for each guess at the sheets, with the strong one last.

    It is a `guess` if the sheet of either fighter is unknown.
    """

    label: str
    forecasts: tuple[Forecast, ...]
    guess: bool = False

    @property
    def last(self) -> Forecast:
        return self.forecasts[-1]

    def _chance(self, of: Callable[[Forecast], float]) -> str:
        chances = [of(each) for each in self.forecasts]
        return percent_range(min(chances), max(chances), sure=not self.guess)

    @property
    def hit(self) -> str:
        return self._chance(lambda each: each.hit)

    @property
    def stun(self) -> str:
        """Return the chance of a stun, or nothing if no guess has any. `drop` does the same."""
        possible = any(each.stun for each in self.forecasts)
        return self._chance(lambda each: each.stun or 0) * possible

    @property
    def drop(self) -> str:
        return self._chance(lambda each: each.drop) * any(each.drop for each in self.forecasts)

    @property
    def wounds(self) -> str:
        """Return the levels of damage on average, with misses counted, or nothing if none."""
        means = sorted(each.mean for each in self.forecasts)
        ends = dict.fromkeys(f"{mean:.1f}" for mean in (means[0], means[-1]))
        return "-".join(ends) * bool(means[-1])

    def __str__(self) -> str:
        odds = self.last
        if odds.is_harmless_power:
            return f"takes hold {self.hit}"
        figures = {"hit": self.hit, odds.stun_name.lower(): self.stun, "drop": self.drop}
        figures["mean"] = self.wounds and f"{self.wounds} {odds.type}".strip()
        return ", ".join(f"{name} {figure}" for name, figure in figures.items() if figure)
