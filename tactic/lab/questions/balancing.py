"""Finding the value of one key that makes a fight most nearly even.

The search halves the gap between two values that fall on either side of even, and then gives
more fights to both. If luck had put one on the wrong side, those fights move the gap on.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from tactic.lab import statistics
from tactic.lab.playing.trials import Trial
from tactic.lab.playing.workers import Steps, Workers
from tactic.lab.varying.variants import Variant

# Work is counted in fights of the encounter as written. Unless more fights are asked for, the
# search has so much, and so has the trying of its last one or two values on new dice.
SEARCH_WORK, _FINAL_WORK = 550, 450
_FIRST_VALUES, _FIRST_FIGHTS, _YARDSTICK_FIGHTS = 5, 12, 24
_LEAST_FINAL, _MOST_FINAL = 50, 400
# In standard errors: a lead that is beyond luck, even though many values are compared.
_SURE = 3
# Values this far from even need no more fights, and nor does a plain answer that has had so many.
_HOPELESS, _SETTLED = 0.3, 80
# A command takes longer in a crowd: about twice as long with this many fighters as with none.
_CROWD = 9


def standing(trial: Trial, *more: Trial) -> tuple[float, float]:
    """Return how far the first side is above its fair share, and that figure's standard error.

    A draw is shared among all the sides.
    """
    winners = [winner for each in (trial, *more) for winner in each.results.column(0)]
    sides = len(trial.state.contenders)
    score = winners.count(0) + winners.count(-1) / sides
    # Two more wins and losses keep a few lopsided fights from seeming certain.
    cautious = (score + 2) / (len(winners) + 4)
    error = math.sqrt(cautious * (1 - cautious) / (len(winners) + 4))
    return score / len(winners) - 1 / sides, error


def _work_of(trial: Trial) -> int:
    return trial.results.choices.commands.total() * (trial.fighters + _CROWD)


@dataclass
class Balance:
    """`variants` has one for each value in order, and `trials` has their fights on other dice.

    `written` is the fight as it is written, by which work is measured. `finals` has the fights
    that are reported, of the values that the search has left in the running.
    """

    key: str
    variants: Sequence[Variant]
    trials: list[Trial]
    written: Trial
    work: int = SEARCH_WORK
    finals: dict[int, Trial] = field(default_factory=dict)

    @property
    def tried(self) -> list[int]:
        return [place for place, trial in enumerate(self.trials) if len(trial.results)]

    @property
    def finalists(self) -> list[int]:
        """List the places of the one or two values that may be nearest to even."""
        pair = self._gap() or sorted(sorted(self.tried, key=self._doubt)[:2])
        if len(pair) > 1 and self._is_plain(pair):
            return [min(pair, key=self._doubt)]
        return [*pair]

    @property
    def best(self) -> int | None:
        """Return the place of the finalist that is nearest to even, by all its fights."""
        return min(self.finals, key=lambda n: abs(self._standing(n)[0]), default=None)

    @property
    def crosses(self) -> bool:
        """Say whether the values that were tried fall on both sides of even."""
        return self._gap() is not None

    @property
    def is_monotone(self) -> bool:
        """Say whether the wins go one way only, as far as luck allows anybody to tell."""
        points = [standing(self.trials[place]) for place in self.tried]
        steps = [(b - a) / math.hypot(e, f) for (a, e), (b, f) in combinations(points, 2)]
        return not (steps and max(steps) > _SURE and min(steps) < -_SURE)

    @property
    def could_be_even(self) -> list[int]:
        """List the places of the values that were tried, and could not be told from even."""
        points = {place: self._standing(place) for place in self.tried}
        return [
            place for place, (lead, error) in points.items() if abs(lead) <= statistics.Z * error
        ]

    def final_fights(self) -> int:
        """Return how many new fights the work allows for each finalist."""
        fights = int(_FINAL_WORK / sum(self._cost(self.trials[n]) for n in self.finalists))
        return min(max(fights, _LEAST_FINAL), _MOST_FINAL)

    def _standing(self, place: int) -> tuple[float, float]:
        return standing(self.trials[place], *([self.finals[place]] if place in self.finals else []))

    def _is_plain(self, pair: Sequence[int]) -> bool:
        """Say whether one of two values is surely the nearer to even."""
        (a, e), (b, f) = (standing(self.trials[place]) for place in pair)
        return abs(abs(a) - abs(b)) > _SURE * math.hypot(e, f)

    def _doubt(self, place: int) -> float:
        """Rate how far a value may be from even. Few fights count against it."""
        lead, error = standing(self.trials[place])
        return abs(lead) + error / 2

    def _hope(self, place: int) -> float:
        """Return how near to even a value could be, if luck has been against it."""
        lead, error = standing(self.trials[place])
        return abs(lead) - statistics.Z * error

    def _gap(self) -> tuple[int, int] | None:
        """Return the likeliest two values, with none tried between, on either side of even."""
        leads = {place: standing(self.trials[place])[0] for place in self.tried}
        gaps = [(a, b) for a, b in pairwise(leads) if leads[a] * leads[b] <= 0]
        return min(gaps, key=lambda gap: min(map(self._doubt, gap)), default=None)

    def _cost(self, trial: Trial) -> float:
        """Return the work of one of a trial's fights."""
        each, usual = (_work_of(t) / len(t.results) for t in (trial, self.written))
        return max(each, 1) / max(usual, 1)

    def _spent(self) -> float:
        played = (self.trials[place] for place in self.tried)
        return len(self.written.results) + sum(len(t.results) * self._cost(t) for t in played)

    def _next(self) -> list[int]:
        """List the values to play next, which are none if the answer is plain."""
        tried, gap = self.tried, self._gap()
        if gap is None:
            # The even value, if there is one, is at or beside one that may yet be the nearest.
            hopeful = sorted(tried, key=self._hope)[:2]
            beside = [
                (a + b) // 2 for a, b in pairwise(tried) if hopeful[0] in (a, b) and b - a > 1
            ]
            # A long way from even, it matters little which is the nearest.
            return beside or (hopeful if self._hope(hopeful[0]) < _HOPELESS else [])
        if gap[1] - gap[0] > 1:
            return [sum(gap) // 2]
        if not self._is_plain(gap):
            return [*gap]
        # It may yet prove to be on the other side of even, and then it has another rival.
        nearer = min(gap, key=self._doubt)
        return [nearer] * (len(self.trials[nearer].results) < _SETTLED)

    def search(self, workers: Workers, prepare: Callable[[list[int]], Steps]) -> Steps:
        """Play until the answer is plain or the work is spent.

        `prepare` is told of each value before its first fight, and may change its trial.
        """
        last = len(self.trials) - 1
        places = sorted({round(last * n / (_FIRST_VALUES - 1)) for n in range(_FIRST_VALUES)})
        self.written.wanted = _YARDSTICK_FIGHTS
        yield from workers.play([self.written])
        while places:
            yield from prepare([place for place in places if place not in self.tried])
            if not (more := self._more_fights(places)):
                break
            for place, fights in more.items():
                self.trials[place].wanted += fights
            yield from workers.play([self.trials[place] for place in more])
            places = self._next()

    def _more_fights(self, places: list[int]) -> dict[int, int]:
        """Share out the next round. A value that is new gets its first fights in any case."""
        if new := [place for place in places if place not in self.tried]:
            return dict.fromkeys(new, _FIRST_FIGHTS)
        trials = {place: self.trials[place] for place in places}
        aim = math.ceil(1.5 * min(len(trial.results) for trial in trials.values()))
        more = {place: max(aim - len(trial.results), 0) for place, trial in trials.items()}
        work = sum(more[place] * self._cost(trial) for place, trial in trials.items())
        share = min((self.work - self._spent()) / work, 1)
        return {place: int(share * n) for place, n in more.items() if share * n >= 1}
