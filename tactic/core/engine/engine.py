"""The engine: `prompts` says what is asked, and `apply` takes an answer. Both are pure.

A command is checked against the options of the step on top of the stack and performed. Steps
then run until one of them waits for somebody, or the fight is over.
"""

from collections.abc import Callable, Sequence
from typing import Any

from tactic.core.board.grid import OffTheMap
from tactic.core.engine import bans, fog, script
from tactic.core.engine.ending import end_fight, end_if_decided
from tactic.core.engine.events import Event
from tactic.core.engine.options import Aim, Command, Forecast, Option, Preview
from tactic.core.engine.peace import make_peace
from tactic.core.engine.prompts import Prompt, by_verb, prompt_id
from tactic.core.engine.real_dice import Rolling
from tactic.core.engine.ruleset import ruleset_of, rulings_for
from tactic.core.engine.rulings import log_ruling
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Answer, DiceWanted, Transaction
from tactic.core.engine.witnesses import witnessed
from tactic.core.errors import BadInput, Refused, suggest, unknown
from tactic.core.record import replace
from tactic.core.words import as_key

Outcome = tuple[State, list[Event]]


def begin(state: State) -> Outcome:
    """Run a newly set-up fight as far as its first prompt."""
    state = fog.remembering(state, state)
    tx = Transaction(state, asks_for_dice=False)
    tx.push(ruleset_of(state).first_step())
    if not (state.fighters or state.offstage):
        end_fight(tx, None, "No fighters are here, so there is no fight. It takes two sides.")
    elif state.fighters and (state.scene.peace or len(state.contenders) < 2):
        make_peace(tx)
    return _settle(state, tx)


def intervene(state: State, change: Callable[[Transaction], None]) -> Outcome:
    """Change a fight from outside the rules, and run on to the next prompt."""
    tx = Transaction(state, asks_for_dice=False)
    change(tx)
    return _settle(state, tx)


def waiting(state: State) -> Sequence[str]:
    return state.stack[-1].waiting(state) if state.stack and not state.result else ()


def prompts(state: State) -> list[Prompt]:
    """List every open question. Sealed choices give several at once."""
    return [prompt_for(state, name) for name in waiting(state)]


def prompt_for(state: State, name: str) -> Prompt:
    return Prompt(state, name)


def aim(state: State, name: str, option: Option) -> Aim:
    """Return the `Aim` that says where an option that takes a cell or a fighter can go."""
    fighter = state.fighters[name]
    return _action(state, fighter, option.verb).aim(state, fighter, state.stack[-1], option.choice)


def forecast(state: State, name: str, option: Option) -> Forecast | None:
    """Return the odds of an option that has no target, if it has any."""
    fighter = state.fighters[name]
    return _action(state, fighter, option.verb).forecast(state, fighter, state.stack[-1])


def preview(state: State, name: str, option: Option) -> Preview | None:
    """Show the cells that an option with no target would cover, if it covers any."""
    fighter = state.fighters[name]
    action = _action(state, fighter, option.verb)
    return action.preview(state, fighter, state.stack[-1], option.choice)


def apply(state: State, command: Command, answers: Sequence[Answer] = ()) -> Outcome:
    """Carry out a command, and return the new state and its events. `state` is never changed.

    Raises Refused, or BadInput for a name that does not exist.
    `answers` stand in for some of the rolls that the command leads to.
    """
    tx = Transaction(state, answers)
    try:
        _perform(tx, command)
        if type(top := tx.stack[-1]) is Rolling and top.answered:
            return _run_again(state, top, answers)
        return _settle(state, tx)
    except DiceWanted as wanted:
        again = replace(command, prompt="")
        roll = wanted.who, wanted.number, wanted.dice, wanted.text
        step = Rolling(*roll, again, tuple(tx.settled), told=len(tx.events))
        paused = replace(state, stack=(*state.stack, step), asked=state.asked + 1)
        return paused, witnessed(state, paused, tx.events)


def apply_offered(state: State, command: Command) -> Outcome:
    """Carry out a command that is known to be one of the present options, with a brief log.

    This spares a simulation from listing every option twice, for the bot and then for the engine.
    """
    tx, step = Transaction(state, (), False, True), state.stack[-1]
    by_verb(step.actions(state))[command.verb].perform(
        tx, state.fighters[command.who], step, command
    )
    return _settle(state, tx)


def imagine(state: State, command: Command) -> State:
    """Return the state just after a command that rolls no dice, before play goes on from it.

    It needs only the state that a view holds. Raises Refused.
    """
    tx = Transaction(state, asks_for_dice=False)
    _act(tx, state.fighters[command.who], command)
    return tx.finish(state.asked)


def check(state: State, command: Command) -> None:
    """Raise Refused if the command's option or target is not allowed.

    It needs only the state that a view holds.
    """
    fighter = state.fighters[command.who]
    action = _action(state, fighter, command.verb)
    option = _option(state, fighter, action, command)
    if option.takes in ("cell", "fighter"):
        cell = aimed_cell(state, command, option)
        action.aim(state, fighter, state.stack[-1], option.choice).preview(cell)


def aimed_cell(state: State, command: Command, option: Option) -> int:
    """Return the cell that a command points an option at. Raises Refused."""
    either = ruleset_of(state).verbs[option.verb].also_takes_cells
    takes = "cell or fighter" if either else option.takes
    return target_cell(state, state.fighters[command.who], command.target, takes)


def target_cell(state: State, fighter: Fighter, target: str, takes: str = "cell") -> int:
    """Return the cell that a command's target names.

    A target that is a fighter must be one whom this fighter knows of.
    """
    if takes == "fighter" or (takes == "cell or fighter" and target in state.fighters):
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
        return intervene(before, lambda tx: log_ruling(tx, text, secret=True))
    return after, events[step.told :]


def _perform(tx: Transaction, command: Command) -> None:
    state = tx.state
    if not command.who:
        rulings = rulings_for(state)
        if command.verb not in rulings:
            raise unknown("Storyteller's command", command.verb, rulings)
        rulings[command.verb].perform(tx, *rulings[command.verb].read(state, command.choice))
        return
    if command.verb not in ruleset_of(state).verbs and command.who in state.fighters:
        own = rulings_for(state).get(command.verb)
        if own and own.deed:
            # It is read with nobody else there, so that no guess at a name can be tested by it.
            alone = replace(state, fighters={command.who: tx[command.who]}, offstage=())
            own.deed(tx, *own.done_by(command.who, own.read(alone, command.choice)))
            return
    if state.result:
        raise Refused(f"The fight is over. {state.result.text}")
    if command.who not in state.fighters:
        raise unknown("fighter", command.who, state.fighters)
    if command.prompt and command.prompt != prompt_id(state, command.who):
        raise Refused("That question has already been answered.")
    fighter = state.fighters[command.who]
    if command.waived:
        _perform_waived(tx, fighter, command)
    else:
        _act(tx, fighter, command)


def _perform_waived(tx: Transaction, fighter: Fighter, command: Command) -> None:
    """Perform a command with the rules waived.

    A fighter who acts out of turn is lent a turn for this one command.
    """
    log_ruling(tx, f"the rules are waived for {replace(command, waived=False)}.", fighter)
    tx.state = state = replace(tx.state, waiving=True)
    step, lent = state.stack[-1], None
    offered = step.actions(state) if fighter.name in step.waiting(state) else ()
    if not any(action.verb == command.verb for action in offered):
        lent = ruleset_of(state).spare_turn(state, fighter)
        tx.lend(lent)
    _act(tx, fighter, command)
    if lent:
        tx.swap()
    tx.state = replace(tx.state, waiving=False)


def _act(tx: Transaction, fighter: Fighter, command: Command) -> None:
    action = _action(tx.state, fighter, command.verb)
    option = _option(tx.state, fighter, action, command)
    if option.choice != command.choice:
        command = replace(command, choice=option.choice)
    action.perform(tx, fighter, tx.state.stack[-1], command)


def _action(state: State, fighter: Fighter, verb: str) -> Action[Any]:
    step = state.stack[-1]
    asked = fighter.name in step.waiting(state)
    action = by_verb(step.actions(state)).get(verb) if asked else None
    if asked and action:
        return action
    if verb not in ruleset_of(state).verbs:
        raise unknown("command", verb, ruleset_of(state).verbs)
    if step.INTERRUPTIBLE:
        action = by_verb(ruleset_of(state).interrupts).get(verb)
    if fighter.out and not (asked and action):
        raise Refused(f"{fighter.name} is out of the fight ({fighter.out}).")
    if action:
        return action
    if state.scene.peace:
        raise Refused(f'There is no "{verb}" in peace. The Storyteller\'s "fight" starts rounds.')
    if asked:
        raise Refused(f'{fighter.name} cannot "{verb}" now. {ruleset_of(state).verbs[verb].help}')
    seen = [o.name for o in state.others_seen_by(fighter) if o.name in step.waiting(state)]
    waiting_for = f" Waiting for {', '.join(seen)}." if seen else ""
    raise Refused(f"It is not {fighter.name}'s turn.{waiting_for}")


def _option(state: State, fighter: Fighter, action: Action[Any], command: Command) -> Option:
    """Return the option that a command means, even if it leaves out all or part of its choice."""
    if state.bans:
        options = bans.options_for(state, fighter, action)
    else:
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
    # A choice that is named in full is not taken for one that only adds a number to it.
    named = [each for each in named if as_key(each.choice) == as_key(command.choice)] or named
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


def _settle(before: State, tx: Transaction) -> Outcome:
    # Who is asked next may depend on what they see, so fog that was just switched counts first.
    if (foggy := tx.rules.flag("fog.on")) != bool(tx.state.fog):
        tx.state = fog.remembering(before, tx.state)
    game = ruleset_of(before)
    while not tx.state.result:
        if tx.queued:
            tx.push(*tx.queued)
            tx.queued.clear()
        step = tx.stack[-1] = tx.stack[-1].refreshed(tx.state)
        if step.BETWEEN_ACTIONS:
            game.between_actions(tx)
            if tx.queued or tx.stack[-1] is not step:
                continue
            scene = tx.state.scene
            if (scene.goals or scene.happenings or scene.arrivals) and script.advance(tx, step):
                continue
            if end_if_decided(tx):
                continue
        if step.waiting(tx.state):
            break
        tx.stack.pop().run(tx)
    # Sealed prompts keep their ids while the others answer.
    sealed = before.stack and tx.stack[-1] is before.stack[-1]
    after = tx.finish(tx.state.asked if sealed else before.asked + 1)
    if foggy:
        after = fog.remembering(before, after, tx.events)
    return after, witnessed(before, after, tx.events)
