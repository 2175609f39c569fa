"""A finished fight in brief, from what one seat saw of it: who won, by whose blows, and when."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tactic.core.engine.events import Event
from tactic.core.engine.view import View
from tactic.core.words import count, spoken

# Whoever is the subject of one of these is behind the harm that follows.
_DEEDS = ("attack", "power", "lob", "trigger")
# After one of these, harm is nobody's doing.
_BREAKS = ("turn", "round", "order", "fall", "fire", "ruling")
_OUTS_NAMED = 4


@dataclass(frozen=True)
class Change:
    """Wounds to a fighter, or healing if the `levels` are negative. It may have put them `out`."""

    who: str
    levels: int
    cycle: int
    by: str = ""
    means: str = ""
    out: str = ""


@dataclass(frozen=True)
class Tally:
    """`dealt` has the wounds that a fighter gave to each other, the most first."""

    name: str
    side: str
    dealt: tuple[tuple[str, int], ...]
    taken: int
    fate: str


@dataclass(frozen=True)
class Recap:
    why: str
    tallies: tuple[Tally, ...]
    turning_point: str


def recap(first: View, last: View, events: Iterable[Event]) -> Recap:
    """Sum up a fight from a seat's views of its start and its end, and the events between."""
    changes = list(_changes(events, first.known.schedule.cycle))
    wounds = [change for change in changes if change.levels > 0]
    tallies = []
    for name, fighter in last.known.fighters.items():
        dealt = Counter[str]()
        for wound in (each for each in wounds if each.by == name):
            dealt[wound.who] += wound.levels
        taken, track = sum(w.levels for w in wounds if w.who == name), last.panel(name).track
        fate = fighter.out or f"{track.left} of {len(track.boxes)} left"
        tallies.append(Tally(name, fighter.side, tuple(dealt.most_common()), taken, fate))
    result = last.known.result
    tallies.sort(key=lambda tally: not (result and tally.side == result.winner))
    return Recap(_why(last), tuple(tallies), _turning_point(first, last, changes))


def _changes(events: Iterable[Event], cycle: int) -> Iterator[Change]:
    deed = nobody = ("", "")
    # The blows that have landed on a fighter who feels them only after a tied action.
    owed = defaultdict[str, deque[tuple[str, str]]](deque)
    for event in events:
        data, who = event.data, event.data.get("who", "")
        if event.type == "order":
            cycle = data["cycle"]
            owed.clear()
        if event.type in _DEEDS:
            deed = who, spoken(data.get("weapon") or data.get("power") or data.get("rule", ""))
        elif event.type in _BREAKS:
            deed = nobody
        elif event.type == "hit":
            owed[who].append(deed)
        elif event.type == "heal":
            yield Change(who, -data.get("levels", 0), cycle)
        elif event.type == "out":
            yield Change(who, 0, cycle, out=data["out"])
        elif event.type == "damage" and data["levels"]:
            by, means = owed[who].popleft() if owed[who] else deed
            yield Change(who, data["levels"], cycle, by * (by != who), means, data.get("out") or "")


def _why(view: View) -> str:
    state = view.known
    if state.result is None:
        return ""
    winners = (state.result.winner, *state.scene.neutral)
    beaten = [f for f in state.fighters.values() if f.out and f.side not in winners]
    fates = "; ".join(f"{fighter.name}: {fighter.out}" for fighter in beaten)
    outs = fates if len(beaten) <= _OUTS_NAMED else f"{len(beaten)} are out"
    ended = f"It ended in {state.cycle_word} {state.schedule.cycle}"
    return f"{state.result.text} {ended}{f' ({outs})' if outs else ''}."


def _turning_point(first: View, last: View, changes: Sequence[Change]) -> str:
    """Tell of what put the winners ahead for good, or else of the hardest blow."""
    cycle = last.known.cycle_word
    if turn := _took_the_lead(first, last, changes):
        return f"It turned in {cycle} {turn.cycle}: {_told(turn)}"
    blow = max((c for c in changes if c.levels > 0), key=lambda c: c.levels, default=None)
    return f"The hardest blow was in {cycle} {blow.cycle}: {_told(blow)}" if blow else ""


def _took_the_lead(first: View, last: View, changes: Sequence[Change]) -> Change | None:
    """Return the change after which the winners always had the larger share of their health."""
    state = last.known
    winner = state.result.winner if state.result else None
    cast = {n: f.side for n, f in state.fighters.items() if f.side not in state.scene.neutral}
    full = {name: len(last.panel(name).track.boxes) for name in cast}
    left = full | {n: first.panel(n).track.left for n in cast if n in first.known.fighters}

    def share(winners: bool) -> float:
        names = [name for name, side in cast.items() if (side == winner) == winners]
        return sum(left[name] for name in names) / max(sum(full[name] for name in names), 1)

    turn, ahead = None, share(True) > share(False)
    for change in (each for each in changes if winner and each.who in cast):
        remains = min(max(left[change.who] - change.levels, 0), full[change.who])
        left[change.who] = 0 if change.out else remains
        was_ahead, ahead = ahead, share(True) > share(False)
        turn = None if not ahead else turn if was_ahead else change
    return turn


def _told(change: Change) -> str:
    if change.levels < 0:
        return f"{change.who} healed {count(-change.levels, 'wound')}."
    if not change.levels:
        return f"{change.who} dropped out ({change.out})."
    wounds, out = count(change.levels, "wound"), f" ({change.out})" * bool(change.out)
    if not change.by:
        return f"{change.who} took {wounds}{out}."
    return f"{change.by}'s {change.means or 'blow'} dealt {wounds} to {change.who}{out}."
