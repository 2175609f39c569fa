"""Walking through a cycle's rounds and turns, the same in every ruleset."""

from dataclasses import replace

from tactic.core.events import Event
from tactic.core.state import Fighter, Round, Schedule
from tactic.core.steps import Play


def open_cycle(play: Play) -> int:
    """End the effects whose time is up, and start the next cycle with no rounds yet."""
    ended = play.state.schedule.cycle
    for fighter in list(play.state.fighters.values()):
        after = play.put(fighter.after_cycle(ended))
        for lapsed in fighter.conditions:
            if not (after.has(lapsed.name) or after.out):
                play.tell("condition", after, f"{after.name} is no longer {lapsed.name}.")
    play.state = replace(play.state, schedule=Schedule(ended + 1))
    return ended + 1


def set_rounds(play: Play, rounds: list[Round]) -> None:
    play.state = replace(play.state, schedule=Schedule(play.state.schedule.cycle, tuple(rounds)))


def next_turn(play: Play) -> Fighter | None:
    """Start the next turn and say whose it is; None when the cycle has no more."""
    schedule = play.state.schedule
    for number in range(schedule.round, len(schedule.rounds)):
        done = schedule.turn if number == schedule.round else -1
        order = schedule.rounds[number].order
        for turn in range(done + 1, len(order)):
            fighter = play.state.fighters.get(order[turn])
            if fighter is None or fighter.out:
                continue
            play.state = replace(play.state, schedule=replace(schedule, round=number, turn=turn))
            if done < 0:
                _announce_round(play)
            play.tell("turn", fighter, f"{fighter.name}'s turn.", minor=True)
            return fighter
    return None


def _announce_round(play: Play) -> None:
    schedule = play.state.schedule
    round = schedule.rounds[schedule.round]
    actors = [f for f in play.state.standing() if f.name in round.order]
    # A round that only hidden fighters act in would give them away.
    sides = tuple(dict.fromkeys(f.side for f in actors)) if all(f.hidden for f in actors) else None
    data = {"cycle": schedule.cycle, "round": schedule.round, "name": round.name}
    play.events.append(Event("round", f"Cycle {schedule.cycle}: {round.name}", data, sides))


def announce_order(play: Play, type: str, heading: str, counts: dict[str, int]) -> None:
    """Log the counts in one line, and each hidden fighter's in a line that their side sees."""
    seen = {name: value for name, value in counts.items() if not play[name].hidden}
    listed = ", ".join(f"{name} ({value})" for name, value in seen.items())
    play.events.append(Event(type, f"{heading}: {listed}.", {"counts": seen}))
    for name, value in counts.items():
        if name not in seen:
            play.tell(type, play[name], f"{heading}: {name} ({value}).", counts={name: value})
