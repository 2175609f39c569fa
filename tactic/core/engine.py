"""The engine: `prompts` says what is asked, and `apply` takes an answer. Both are pure.

A command is checked against the options of the step on top of the stack and performed. Steps
then run until one of them waits for somebody, or the fight is over.
"""

from collections.abc import Callable, Sequence
from typing import Any

from tactic.core import fog
from tactic.core.errors import BadInput, Refused, suggest, unknown
from tactic.core.events import Event
from tactic.core.grid import OffTheMap
from tactic.core.hand import end_fight, rulings_for
from tactic.core.prompts import Aim, Command, Forecast, Option, Prompt, by_verb, prompt_id
from tactic.core.real_dice import Rolling
from tactic.core.record import replace
from tactic.core.rulings import log_ruling
from tactic.core.state import Fighter, State
from tactic.core.steps import Action, Answer, DiceWanted, Play
from tactic.core.witnesses import witnessed

Outcome = tuple[State, list[Event]]


def begin(state: State) -> Outcome:
    """Run a newly set-up fight as far as its first prompt."""
    state = fog.remembering(state, state)
    play = Play(state)
    play.push(state.ruleset.first_step())
    if len(sides := state.sides) < 2:
        who = f"Only one side ({sides[0]}) is" if sides else "No fighters are"
        end_fight(play, None, f"{who} here, so there is no fight. It takes two sides.")
    return _settle(state, play)


def intervene(state: State, change: Callable[[Play], None]) -> Outcome:
    """Change a fight from outside the rules, and run on to the next prompt."""
    play = Play(state)
    change(play)
    return _settle(state, play)


def waiting(state: State) -> Sequence[str]:
    return state.stack[-1].waiting(state) if state.stack and not state.result else ()


def prompts(state: State) -> list[Prompt]:
    """Every open question. Sealed choices give several at once."""
    return [prompt_for(state, name) for name in waiting(state)]


def prompt_for(state: State, name: str) -> Prompt:
    return Prompt(state, name)


def aim(state: State, name: str, option: Option) -> Aim:
    """Where an option that takes a cell or a fighter can go."""
    fighter = state.fighters[name]
    return _action(state, fighter, option.verb).aim(state, fighter, state.stack[-1], option.choice)


def forecast(state: State, name: str, option: Option) -> Forecast | None:
    """The odds of an option that has no target."""
    fighter = state.fighters[name]
    return _action(state, fighter, option.verb).forecast(state, fighter, state.stack[-1])


def apply(state: State, command: Command, answers: Sequence[Answer] = ()) -> Outcome:
    """Raises Refused, or BadInput for a name that does not exist. `state` is never changed.

    `answers` stand in for some of the rolls that the command leads to.
    """
    play = Play(state, answers)
    try:
        _perform(play, command)
        if type(top := play.stack[-1]) is Rolling and top.answered:
            return _run_again(state, top, answers)
        return _settle(state, play)
    except DiceWanted as wanted:
        again = replace(command, prompt="")
        roll = wanted.who, wanted.number, wanted.dice, wanted.text
        step = Rolling(*roll, again, tuple(play.settled), told=len(play.events))
        paused = replace(state, stack=(*state.stack, step), asked=state.asked + 1)
        return paused, witnessed(state, paused, play.events)


def check(state: State, command: Command) -> None:
    """Raises Refused if the command's option or target will not do. It needs only a view."""
    fighter = state.fighters[command.who]
    action = _action(state, fighter, command.verb)
    option = _option(state, fighter, action, command)
    if action.takes in ("cell", "fighter"):
        cell = target_cell(state, fighter, command.target, action.takes)
        action.aim(state, fighter, state.stack[-1], option.choice).preview(cell)


def target_cell(state: State, fighter: Fighter, target: str, takes: str = "cell") -> int:
    """The cell that a command's target names, among the fighters that this one knows of."""
    if takes == "fighter":
        other = state.fighters.get(target)
        if other and not (other.gone or state.conceals(other, fighter.side)):
            return other.at
        seen = {other.name: other.at for other in (fighter, *state.others_seen_by(fighter))}
        if target not in seen:
            raise Refused(f'There is no "{target}" on the board.{suggest(target, seen)}')
        return seen[target]
    try:
        return state.board.grid.cell(target)
    except OffTheMap as error:
        raise Refused(str(error)) from None


def _run_again(state: State, step: Rolling, answers: Sequence[Answer]) -> Outcome:
    before = replace(state, stack=state.stack[:-1], asked=state.asked + 1)
    try:
        after, events = apply(before, step.command, (*step.answers, *answers))
    except (Refused, BadInput) as refusal:
        text = f"after what was changed, {step.command} is dropped. {refusal}"
        return intervene(before, lambda play: log_ruling(play, text, secret=True))
    return after, events[step.told :]


def _perform(play: Play, command: Command) -> None:
    state = play.state
    if not command.who:
        rulings = rulings_for(state)
        if command.verb not in rulings:
            raise unknown("Storyteller's command", command.verb, rulings)
        rulings[command.verb].perform(play, *rulings[command.verb].read(state, command.choice))
        return
    if state.result:
        raise Refused(f"The fight is over. {state.result.text}")
    if command.who not in state.fighters:
        raise unknown("fighter", command.who, state.fighters)
    if command.prompt and command.prompt != prompt_id(state, command.who):
        raise Refused("That question has already been answered.")
    fighter = state.fighters[command.who]
    if command.waived:
        _perform_waived(play, fighter, command)
    else:
        _act(play, fighter, command)


def _perform_waived(play: Play, fighter: Fighter, command: Command) -> None:
    """Out of turn, the fighter is lent a turn for this one command."""
    log_ruling(play, f"the rules are waived for {replace(command, waived=False)}.", fighter)
    play.state = state = replace(play.state, waiving=True)
    step, lent = state.stack[-1], None
    offered = step.actions(state) if fighter.name in step.waiting(state) else ()
    if not any(action.verb == command.verb for action in offered):
        lent = state.ruleset.spare_turn(state, fighter)
        play.lend(lent)
    _act(play, fighter, command)
    if lent:
        play.swap()
    play.state = replace(play.state, waiving=False)


def _act(play: Play, fighter: Fighter, command: Command) -> None:
    action = _action(play.state, fighter, command.verb)
    option = _option(play.state, fighter, action, command)
    if option.choice != command.choice:
        command = replace(command, choice=option.choice)
    action.perform(play, fighter, play.state.stack[-1], command)


def _action(state: State, fighter: Fighter, verb: str) -> Action[Any]:
    if verb not in state.ruleset.verbs:
        raise unknown("command", verb, state.ruleset.verbs)
    step = state.stack[-1]
    asked = fighter.name in step.waiting(state)
    action = by_verb(step.actions(state)).get(verb) if asked else None
    if action is None and step.INTERRUPTIBLE:
        action = by_verb(state.ruleset.interrupts).get(verb)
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
    options = action.offered(state, fighter, state.stack[-1])
    for option in options:
        if (
            option.choice == command.choice
            and not option.why_not
            and (option.choice or len(options) == 1)
        ):
            return option
    if not options:
        raise Refused(action.unavailable(fighter))
    named = [option for option in options if option.matches(command.choice)]
    choices = [option.choice for option in options if option.choice]
    if not named:
        hint = suggest(command.choice, (choice.partition(" by ")[0] for choice in choices))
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
    # Who is asked next may depend on what they see, so fog that was just switched counts first.
    if (foggy := play.rules.flag("fog.on")) != bool(play.state.fog):
        play.state = fog.remembering(before, play.state)
    while not play.state.result:
        step = play.stack[-1] = play.stack[-1].refreshed(play.state)
        if step.BETWEEN_ACTIONS:
            play.state.ruleset.between_actions(play)
            if play.stack[-1] is not step or _decided(play):
                continue
        if step.waiting(play.state):
            break
        play.stack.pop().run(play)
    # Sealed prompts keep their ids while the others answer.
    sealed = before.stack and play.stack[-1] is before.stack[-1]
    after = play.finish(play.state.asked if sealed else before.asked + 1)
    if foggy:
        after = fog.remembering(before, after, play.events)
    return after, witnessed(before, after, play.events)


def _decided(play: Play) -> bool:
    side = None
    for fighter in play.state.fighters.values():
        if not fighter.out:
            if side and fighter.side != side:
                return False
            side = fighter.side
    if not play.state.ruleset.can_end(play.state):
        return False
    if side is None:
        end_fight(play, None, "Nobody is left standing: a draw.")
    elif not play.state.endless:
        end_fight(play, side, f"Victory: {side}.")
    return play.state.result is not None
