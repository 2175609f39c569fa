"""Letting each side find its best plan under a variant, on dice apart from those reported."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from tactic.bots import Bot
from tactic.bots.players import BOTS, USUAL
from tactic.lab import statistics
from tactic.lab.playing.mixes import Mix
from tactic.lab.playing.trials import Trial, other_dice
from tactic.lab.playing.workers import Steps, Workers
from tactic.lab.questions.equilibrium import equilibrium
from tactic.rules.common.battle_plans import BATTLE_PLANS, USUAL_PLAN

PLANS: dict[str, Bot] = {
    plan.name: BOTS[USUAL if plan is USUAL_PLAN else f"{USUAL}-{plan.name}"]
    for plan in BATTLE_PLANS
}
# The heats of a race: the fights of each plan, in units, and how many challengers go on from it.
_HEATS = ((1, 2), (2, 1), (4, 1))
# A unit is this share of the fights that are reported, and is within these bounds.
_UNIT, _LEAST_UNIT, _MOST_UNIT = 1 / 20, 8, 250
# In standard errors: how far a challenger may trail and go on, and must lead to be adopted.
_TRAILING, _LEADING = -0.5, 1.5
# The sides answer each other's plans in turn, at most so many times. Plans that still change in
# the last pass are taken to go round in a circle.
_PASSES = 3

Plans = Mapping[str, str]


@dataclass(frozen=True)
class Dispute:
    """The first side gains by a change under the plans `gains_with`, and loses under the others."""

    gains_with: Plans
    gain: float
    loses_with: Plans
    loss: float


@dataclass(eq=False)
class Adaptation:
    """The search under one variant. `plans` are the best so far, for the sides that adapt.

    A side in `mixes` plays each of several plans in its share of the fights.
    """

    trial: Trial
    plans: dict[str, str]
    mixes: dict[str, dict[str, float]] = field(default_factory=dict)
    finished: bool = False
    circles: bool = False
    dispute: Dispute | None = None
    _tried: dict[tuple[tuple[str, str], ...], Trial] = field(default_factory=dict)
    # The others' plans as they were when each side last looked for its own.
    _answered: dict[str, Plans] = field(default_factory=dict)

    def under(self, plans: Plans, fights: int = 0) -> Trial:
        """Return the trial of these plans on the other dice, which is to have so many fights."""
        key = tuple(plans.items())
        if key not in self._tried:
            seed = other_dice(self.trial.seed, "plans")
            self._tried[key] = replace(self._playing(plans), seed=seed, wanted=0)
        self._tried[key].wanted = max(self._tried[key].wanted, fights)
        return self._tried[key]

    @property
    def tried(self) -> list[Plans]:
        return [dict(key) for key in self._tried]

    @property
    def adapted(self) -> Trial:
        """Return the trial to report, which is the same one if no plan has changed."""
        changed = any(plan != USUAL_PLAN.name for plan in self.plans.values())
        trial = self._playing(self.plans) if changed else self.trial
        mixes = {
            side: Mix(tuple(PLANS[plan] for plan in shares), tuple(shares.values()))
            for side, shares in self.mixes.items()
        }
        return replace(trial, bots={**trial.bots, **mixes}) if mixes else trial

    def _playing(self, plans: Plans) -> Trial:
        return replace(self.trial, bots={**self.trial.bots, **{s: PLANS[plans[s]] for s in plans}})

    def must_answer(self, side: str) -> bool:
        """Say whether a side has yet to answer the others' present plans, and note that it will."""
        others = {other: plan for other, plan in self.plans.items() if other != side}
        is_new = side in self.plans and self._answered.get(side) != others
        self._answered[side] = others
        return is_new


def adaptation_of(trial: Trial) -> Adaptation:
    """Start a search. Only plain `tactician` adapts: a side that was given a plan keeps it."""
    sides = (side for side in trial.state.contenders if trial.names[side] == USUAL)
    return Adaptation(trial, dict.fromkeys(sides, USUAL_PLAN.name))


def unit_for(fights: int) -> int:
    return min(max(int(fights * _UNIT), _LEAST_UNIT), _MOST_UNIT, fights)


def expected_fights(searches: Sequence[Adaptation], unit: int) -> int:
    return sum(len(search.plans) for search in searches) * (len(PLANS) + 6) * unit


def adapt(searches: Sequence[Adaptation], unit: int, workers: Workers) -> Steps:
    """Let each side in turn find its best answer to the others' plans."""
    sides, held = searches[0].trial.state.contenders, {each: [{**each.plans}] for each in searches}
    for _ in range(_PASSES):
        for place, side in enumerate(sides):
            racing = [search for search in searches if search.must_answer(side)]
            yield from _race(racing, side, place, unit, workers)
        for search in searches:
            held[search].append({**search.plans})
    for search in searches:
        search.circles = held[search][-1] != held[search][-2]
        if search.circles:
            yield from _mix(search, held[search], unit, workers)
        search.finished = True


def _mix(search: Adaptation, held: list[dict[str, str]], unit: int, workers: Workers) -> Steps:
    """Have each side mix the plans that it held, so that no reply takes advantage of it.

    Where every plan has an answer, any one pairing would report who guessed right.
    """
    sides = list(search.plans)
    places = [search.trial.state.contenders.index(side) for side in sides]
    choices = (dict.fromkeys(plans[side] for plans in held) for side in sides)
    trials = {
        pairing: search.under(dict(zip(sides, pairing, strict=True)), _HEATS[-1][0] * unit)
        for pairing in product(*choices)
    }
    yield from workers.play(list(trials.values()))
    wins = {
        pairing: [trial.results.column(0).count(place) / len(trial.results) for place in places]
        for pairing, trial in trials.items()
    }
    for side, shares in zip(sides, equilibrium(wins), strict=True):
        search.plans[side] = next(iter(shares))
        if len(shares) > 1:
            search.mixes[side] = shares


def _race(racing: list[Adaptation], side: str, place: int, unit: int, workers: Workers) -> Steps:
    """Race every plan against a side's present one, dropping the weakest after each heat."""
    fields = {each: [plan for plan in PLANS if plan != each.plans[side]] for each in racing}

    def trial(search: Adaptation, plan: str, fights: int = 0) -> Trial:
        return search.under({**search.plans, side: plan}, fights)

    def lead(search: Adaptation, plan: str) -> float:
        return _lead(trial(search, plan), search.under(search.plans), place)

    for units, going_on in _HEATS:
        yield from workers.play(
            [
                trial(search, plan, units * unit)
                for search, plans in fields.items()
                for plan in (search.plans[side], *plans)
                if plans
            ]
        )
        for search, plans in fields.items():
            present = search.under(search.plans).results
            leads = {
                p: lead(search, p) for p in plans if not trial(search, p).results.is_like(present)
            }
            hopeful = (plan for plan in leads if leads[plan] >= _TRAILING)
            plans[:] = sorted(hopeful, key=leads.__getitem__, reverse=True)[:going_on]
    for search, plans in fields.items():
        if plans and lead(search, plans[0]) >= _LEADING:
            search.plans[side] = plans[0]


def _lead(trial: Trial, other: Trial, side: int) -> float:
    """Return how many standard errors a side's wins in one trial are above those in another."""
    gained, lost, _ = trial.results.swings(other.results, side)
    return (gained - lost) / math.sqrt(max(gained + lost, 1))


def find_disputes(
    pairs: Sequence[tuple[Adaptation, Adaptation]], unit: int, workers: Workers
) -> Steps:
    """Look for a change that helps the first side under some plans, and hurts it under others.

    The races only hint at one, so the two likeliest sets of plans play more, and each is tested.
    """
    suspects = []
    for search, baseline in pairs:
        shared = [plans for plans in search.tried if plans in baseline.tried]
        leads = [_lead(search.under(plans), baseline.under(plans), 0) for plans in shared]
        if leads and max(leads) > 1 and min(leads) < -1:
            ends = [shared[leads.index(end(leads))] for end in (max, min)]
            suspects.append((search, baseline, ends))
    fights = 6 * unit
    yield from workers.play(
        [each.under(plans, fights) for *both, ends in suspects for each in both for plans in ends]
    )
    for search, baseline, ends in suspects:
        up, down = (
            statistics.share_difference(
                *search.under(plans).results.swings(baseline.under(plans).results, 0), 1
            )
            for plans in ends
        )
        if up.detectable and down.detectable and up.value > 0 > down.value:
            search.dispute = Dispute(ends[0], up.value, ends[1], -down.value)
