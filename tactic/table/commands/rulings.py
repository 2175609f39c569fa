"""The Storyteller's rulings that need more than the state: files, or the fight's history."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.real_dice import read_successes
from tactic.core.engine.ruleset import rulings_for
from tactic.core.engine.rulings import PRIVATE, Field, Ruling, words
from tactic.core.engine.state import State
from tactic.core.engine.transaction import Answer, Transaction
from tactic.core.errors import Refused
from tactic.storage.encounters.adding import ADD, ADD_BY_NAME
from tactic.storage.saves.history import Moment, scene_start
from tactic.table.commands.plan_commands import PLAN_RULINGS
from tactic.table.commands.ruling_menu import keyed
from tactic.table.scenes import CHANGE_SCENE


def table_rulings(past: Sequence[Moment], *, remote: bool = False) -> dict[str, Ruling]:
    def purposes(state: State, earlier: Sequence[str]) -> list[str]:
        return list(
            dict.fromkeys(roll.data["for"] for _, roll in _rolls(_this_scene(past) if past else ()))
        )

    change = Ruling(
        "change",
        "Change a result",
        "Change the successes of the last roll of a kind. Play goes on again from that roll.",
        (
            Field("choice", "roll", purposes),
            Field("text", "successes", words(*map(str, range(13)), "botch"), "to"),
        ),
        partial(_change, past),
    )
    add = ADD_BY_NAME if remote else ADD
    return {"change": change, "add": add, "scene": CHANGE_SCENE, **PLAN_RULINGS}


def all_rulings(
    state: State, past: Sequence[Moment] = (), *, remote: bool = True
) -> dict[str, Ruling]:
    """Return every ruling by its verb, in the order of the menu.

    The user's own sheets are named only if the seat is not `remote`.
    """
    rulings = {**rulings_for(state), **table_rulings(past, remote=remote)}
    return {verb: rulings[verb] for verb in (*keyed(state, rulings), *rulings)}


def _this_scene(past: Sequence[Moment]) -> Sequence[Moment]:
    """Return the moments of the present scene. A `reruns` counts from the first of them."""
    return past[scene_start(past) :]


def _rolls(past: Sequence[Moment]) -> Iterator[tuple[int, Event]]:
    """Yield the rolls that still stand, latest first, each with its moment's index."""
    place = len(past) - 1
    while place > 0:
        events = past[place].events
        yield from ((place, event) for event in events[::-1] if event.type == "roll")
        place = next((e.data["reruns"] for e in events if "reruns" in e.data), place) - 1


def _change(past: Sequence[Moment], tx: Transaction, purpose: str, successes: str) -> None:
    """Run the command again from where it started. Its other rolls come out as before."""
    past = _this_scene(past)
    place, roll = next(pair for pair in _rolls(past) if pair[1].data["for"] == purpose)
    later = [moment for moment in past[place + 1 :] if not moment.automatic]
    ruled = {}
    for event in past[place].events:
        if event.type == "ruling" and "reruns" in event.data:
            place, ruled = event.data["reruns"], dict(event.data["ruled"])
    ruled[roll.data["number"]] = read_successes(successes)
    command = past[place].command
    if command is None or (not command.who and command.verb not in rulings_for(tx.state)):
        raise Refused(f"That {purpose} roll cannot be changed. Set what came of it instead.")
    answers = [Answer(number, successes=n, ruled=True) for number, n in ruled.items()]
    state, events = engine.apply(past[place - 1].state, command, answers)
    text = (
        f"Ruling: {roll.data['who']}'s {purpose} roll is now {successes}, and play goes on from it."
    )
    data = {"reruns": place, "ruled": [list(pair) for pair in ruled.items()]}
    data |= {PRIVATE: True} if PRIVATE in roll.data else {}
    tx.restart(replace(state, asked=tx.state.asked + 1))
    tx.events += [Event("ruling", text, data, roll.audience), *events]
    if later:
        text = f"Ruling: that takes back {'; '.join(str(each.command) for each in later)}."
        private = any(PRIVATE in event.data for each in later for event in each.events)
        tx.events.append(Event("ruling", text, {PRIVATE: True} if private else {}, ()))
