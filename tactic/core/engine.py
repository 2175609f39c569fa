"""The engine: `prompts` says what is asked, and `apply` takes an answer. Both are pure.

A command is checked against the options of the step on top of the stack and performed. Steps
then run until one of them waits for somebody, or the fight is over.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tactic.core.errors import BadInput, Refused, suggest, unknown
from tactic.core.events import Event
from tactic.core.grid import OffTheMap
from tactic.core.prompts import Aim, Command, Option, Prompt
from tactic.core.state import Fighter, State
from tactic.core.steps import Action, Play
from tactic.core.storyteller import STORYTELLER_VERBS, end_fight

Outcome = tuple[State, list[Event]]


def begin(state: State) -> Outcome:
    """Run a newly set-up fight as far as its first prompt."""
    play = Play(state)
    sides = state.sides
    if len(sides) < 2:
        who = f"Only one side ({sides[0]}) is" if sides else "No fighters are"
        end_fight(play, None, f"{who} here, so there is no fight. It takes two sides.")
    else:
        play.push(state.ruleset.first_step())
    return _settle(state, play)


def resume(state: State) -> Outcome:
    """Run on to the next prompt, after a state was changed from outside."""
    return _settle(state, Play(state))


def waiting(state: State) -> Sequence[str]:
    return state.stack[-1].waiting(state) if state.stack else ()


def prompts(state: State) -> list[Prompt]:
    """Every open question. Sealed choices give several at once."""
    return [prompt_for(state, name) for name in waiting(state)]


def prompt_for(state: State, name: str) -> Prompt:
    step, fighter = state.stack[-1], state.fighters[name]
    question = step.question(state, fighter)
    options = tuple(o for a in step.actions(state) for o in a.options(state, fighter, step))
    id = _prompt_id(state, name)
    default = Command(name, question.default_verb, question.default_choice, prompt=id)
    return Prompt(id, name, question.kind, question.text, options, default, question.tip)


def aim(state: State, name: str, option: Option) -> Aim:
    """Where an option that takes a cell or a fighter can go."""
    fighter = state.fighters[name]
    return _action(state, fighter, option.verb).aim(state, fighter, state.stack[-1], option.choice)


def apply(state: State, command: Command) -> Outcome:
    """Raises Refused, or BadInput for a name that does not exist. `state` is never changed."""
    play = Play(state)
    if not command.who:
        if command.verb not in STORYTELLER_VERBS:
            raise unknown("Storyteller's command", command.verb, STORYTELLER_VERBS)
        STORYTELLER_VERBS[command.verb].perform(play, command)
        return _settle(state, play)
    if state.result:
        raise Refused(f"The fight is over. {state.result.text}")
    if command.who not in state.fighters:
        raise unknown("fighter", command.who, state.fighters)
    if command.prompt and command.prompt != _prompt_id(state, command.who):
        raise Refused("That question has already been answered.")
    fighter = state.fighters[command.who]
    action = _action(state, fighter, command.verb)
    option = _option(state, fighter, action, command)
    action.perform(play, fighter, state.stack[-1], replace(command, choice=option.choice))
    return _settle(state, play)


def target_cell(state: State, fighter: Fighter, target: str, takes: str = "cell") -> int:
    """The cell that a command's target names, among the fighters that this one knows of."""
    if takes == "fighter":
        seen = {other.name: other.at for other in (fighter, *state.others_seen_by(fighter))}
        if target not in seen:
            raise Refused(f'There is no "{target}" on the board.{suggest(target, seen)}')
        return seen[target]
    try:
        return state.board.grid.cell(target)
    except OffTheMap as error:
        raise Refused(str(error)) from None


def _prompt_id(state: State, name: str) -> str:
    return f"{state.asked}/{name}"


def _action(state: State, fighter: Fighter, verb: str) -> Action[Any]:
    if verb not in state.ruleset.verbs:
        raise unknown("command", verb, state.ruleset.verbs)
    step = state.stack[-1]
    asked = fighter.name in step.waiting(state)
    offered = [*(step.actions(state) if asked else ()), *state.ruleset.interrupts]
    action = next((action for action in offered if action.verb == verb), None)
    if fighter.out and not (asked and action):
        raise Refused(f"{fighter.name} is out of the fight ({fighter.out}).")
    if action:
        return action
    if asked:
        raise Refused(f'{fighter.name} cannot "{verb}" now. {state.ruleset.verbs[verb].help}')
    seen = [o.name for o in state.others_seen_by(fighter) if o.name in step.waiting(state)]
    waiting_for = f" Waiting for {', '.join(seen)}." if seen else ""
    raise Refused(f"It is not {fighter.name}'s turn.{waiting_for}")


def _option(state: State, fighter: Fighter, action: Action[Any], command: Command) -> Option:
    """The option that a command means, which may have left out all or part of its choice."""
    step = state.stack[-1]
    options = list(action.options(state, fighter, step))
    if not options:
        raise Refused(action.unavailable(fighter))
    named = [o for o in options if o.matches(command.choice)]
    choices = [option.choice for option in options if option.choice]
    if not named:
        words = [choice.partition(" by ")[0] for choice in choices]
        hint = suggest(command.choice, words)
        raise Refused(
            action.unknown_choice(state, fighter, command.choice)
            or f'{fighter.name} has no "{command.choice}" for "{action.verb}".{hint}'
        )
    if len(named) > 1 and not (command.choice or action.takes):
        raise BadInput(f'"{action.verb}" needs one of: {", ".join(choices)}.')
    # With no choice given, the first option is the usual one, and no other will do.
    named = named if command.choice else named[:1]
    if enabled := [option for option in named if not option.why_not]:
        return enabled[0]
    raise Refused(named[0].why_not)


def _settle(before: State, play: Play) -> Outcome:
    while play.stack:
        step = play.stack[-1]
        if step.BETWEEN_ACTIONS and _decided(play):
            break
        if step.waiting(play.state):
            break
        play.stack.pop().run(play)
    # Sealed prompts keep their ids while the others answer.
    if not (play.stack and before.stack and play.stack[-1] is before.stack[-1]):
        play.state = replace(play.state, asked=before.asked + 1)
    return play.finish(), play.events


def _decided(play: Play) -> bool:
    sides = list(dict.fromkeys(fighter.side for fighter in play.state.standing()))
    if len(sides) == 1:
        end_fight(play, sides[0], f"Victory: {sides[0]}.")
    elif not sides:
        end_fight(play, None, "Nobody is left standing: a draw.")
    return len(sides) < 2
