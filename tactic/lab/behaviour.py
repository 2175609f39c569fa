"""What the fighters did: their choices, and how each figure was spread over the fights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tactic.core.engine.state import State
from tactic.lab.playing.bot_fight import BY_SIDE, Choices
from tactic.lab.playing.offers import DEFENCES, option_name
from tactic.lab.playing.trials import Results
from tactic.lab.sentences import CONTACT, Json

_LISTED = {"shift": "forms", "power": "powers"}


def choices(state: State, counted: Choices) -> Json:
    """Return each fighter's totals over all the fights, with the most frequent first."""
    kinds = ("verbs", "forms", "defences", "powers")
    cast = [each.name for each in (*state.fighters.values(), *state.offstage)]
    names = dict.fromkeys((*cast, *sorted(who for who, _, _ in counted.commands if who)))
    totals = {name: {kind: Counter[str]() for kind in kinds} for name in names}
    details = {name: defaultdict[str, Counter[str]](Counter) for name in names}
    for (who, verb, choice), times in counted.commands.items():
        if who and choice:
            details[who][verb][choice] += times
        if not (who and (name := option_name(state, verb, choice))):
            continue
        totals[who]["verbs"][verb] += times
        family, _, chosen = name.partition(" ")
        if chosen and family in _LISTED:
            totals[who][_LISTED[family]][chosen] += times
        elif verb in DEFENCES:
            totals[who]["defences"][verb] += times
    return {
        name: {
            **{kind: _ranked(counts) for kind, counts in totals[name].items()},
            "details": {verb: _ranked(counts) for verb, counts in sorted(details[name].items())},
            "yards_walked": counted.walked[name],
            "yards_leapt": counted.leapt[name],
        }
        for name in names
    }


def _ranked(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))


def distributions(results: Results, measures: Iterable[str], sides: Sequence[str]) -> Json:
    """Count the fights that had each value of each measure, in all and for each side."""

    def spread(measure: str, side: int | None = None) -> dict[str, int]:
        fights = Counter(results.series(measure, side))
        return {
            str(value): fights[value] for value in sorted(fights) if value or measure != CONTACT
        }

    return {
        **{measure: spread(measure) for measure in measures},
        "sides": {s: {each: spread(each, n) for each in BY_SIDE} for n, s in enumerate(sides)},
    }
