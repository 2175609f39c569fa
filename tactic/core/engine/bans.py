"""Choices that a study takes away from one side, to learn what they are worth.

A ban gives way where the rules leave nothing else, so that every prompt keeps a legal default.
"""

from collections.abc import Sequence
from typing import Any

from tactic.core.engine.options import Option
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action, Question
from tactic.core.record import replace


def is_forbidden(state: State, side: str, verb: str, choice: str = "") -> bool:
    """Say whether a side may never give this command. With no choice, it asks of the whole verb.

    A ban covers the verbs that count as its own: `shift hispo` covers `begin hispo by rage`.
    """
    for ban in state.bans:
        if ban.side == side and Option(verb, choice).matches(ban.choice):
            action = state.ruleset.verbs.get(verb)
            if ban.verb == verb or (action and ban.verb in action.counts_as):
                return True
    return False


def question_for(state: State, fighter: Fighter) -> Question:
    """Return what the top step asks, with answers that are not forbidden wherever there are any."""
    step = state.stack[-1]
    asks: Question = step.question(state, fighter)
    if asks.always and is_forbidden(state, fighter.side, *asks.always):
        asks = replace(asks, always=None)
    if asks.never and is_forbidden(state, fighter.side, *asks.never):
        asks = replace(asks, never=None)
    if not is_forbidden(state, fighter.side, asks.default_verb, asks.default_choice):
        return asks
    # Only another choice of the same verb is sure to move play on.
    action = next(each for each in step.actions(state) if each.verb == asks.default_verb)
    target = state.fighters.get(asks.default_target)
    for option in action.offered(state, fighter, step):
        if option.why_not or is_forbidden(state, fighter.side, option.verb, option.choice):
            continue
        if not option.takes or (
            target and target.at in action.aim(state, fighter, step, option.choice).targets()
        ):
            return replace(asks, default_choice=option.choice)
    return asks


def options_for(state: State, fighter: Fighter, action: Action[Any]) -> Sequence[Option]:
    """List an action's options at the top step, with the forbidden ones disabled."""
    options = action.offered(state, fighter, state.stack[-1])
    banned = [
        option
        for option in options
        if not option.why_not and is_forbidden(state, fighter.side, option.verb, option.choice)
    ]
    if state.waiving or not banned:
        return options
    if fighter.name in state.stack[-1].waiting(state):
        asks = question_for(state, fighter)
        if asks.default_verb == action.verb:
            usual = [each for each in options if each.choice == asks.default_choice] or options[:1]
            banned = [option for option in banned if option not in usual]
    why_not = f"This study forbids that to {fighter.side}."
    return [replace(each, why_not=why_not) if each in banned else each for each in options]
