"""The Storyteller's `plan`, `go` and `halt`, which run many fighters with few commands."""

from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.rulings import Field, Ruling
from tactic.core.errors import BadInput, Refused
from tactic.core.record import replace
from tactic.storage.saves.history import Moment
from tactic.table.auto_answers import AutoAnswers
from tactic.table.plans import Plan, changes_for, plan_for
from tactic.table.runs import GO, HALT, PLAN, accepted, latest_run

NOTHING_TO_PLAN = "None of your fighters has anything to decide just now."
# The type of the events that show the plans. They are no part of the fight's history.
PLANS_SHOWN = "plans"

# They change no fight, so `carry_out` does their work, and not a working copy.
PLAN_RULINGS = {
    verb: Ruling(verb, verb.capitalize(), help, fields, lambda *_: None)
    for verb, help, fields in (
        (
            PLAN,
            "Show what your fighters would do in this round, or change what one will.",
            (
                Field("fighter", "fighter", optional=True),
                Field("choice", "change", lambda s, name: changes_for(s, name[0]), optional=True),
            ),
        ),
        (GO, "Carry out the plans, and the defences, until something notable happens.", ()),
        (HALT, "Stop carrying out the plans.", ()),
    )
}


def carry_out(answers: AutoAnswers, command: Command) -> tuple[list[Moment], list[Event]]:
    """Return the moments that one of these commands adds, and anything that it only shows."""
    past = answers.history.past
    # A new object tells the screens that there is something to look at.
    state = replace(past[-1].state)
    values = PLAN_RULINGS[command.verb].read(state, command.choice)
    if command.verb == HALT:
        if not (run := latest_run(past)) or run.halted:
            raise Refused("No plans are being carried out.")
        # Undo passes over it, since taking back only the halt would set the run going again.
        return [Moment(state, (Event(HALT, "You called a halt.", audience=()),), command, True)], []
    if any(values):
        return [Moment(state, (_changed(answers, *values),), command)], []
    plan = plan_for(answers)
    if not plan.intents:
        raise Refused(NOTHING_TO_PLAN)
    if command.verb == PLAN:
        return [], [Event(PLANS_SHOWN, line, audience=()) for line in _shown(plan)]
    if not plan.commands:
        raise Refused(f"{plan.intents[0].who} is yours to play first.")
    text = "; ".join(f"{intent.who}: {intent.words}" for intent in plan.intents)
    return [
        Moment(state, (accepted(f"Plans: {text}.", plan.fighters, plan.commands),), command)
    ], []


def _changed(answers: AutoAnswers, name: str, change: str) -> Event:
    state = answers.history.past[-1].state
    if answers.seated.get(name) or answers.is_bot(state.fighters[name]):
        raise Refused(f"{name} is played by {'a player' if answers.seated.get(name) else 'a bot'}.")
    if not change:
        raise BadInput(f"Say what {name} is to do: {', '.join(changes_for(state, name))}.")
    data = {"who": name, "change": change}
    return Event(PLAN, f"The plan for {name}: {change}.", data, ())


def _shown(plan: Plan) -> list[str]:
    lines = [f"Halted: {plan.halted}"] if plan.halted else []
    lines += (f"Plan for {intent.who}: {intent.words}." for intent in plan.intents)
    hint = '"go" carries these out. "plan NAME myself" leaves one to you.'
    return [*lines, hint] if plan.commands else lines
