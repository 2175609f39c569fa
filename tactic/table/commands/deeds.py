"""What a player does for their own fighter in the form of a ruling: a roll, or spending points."""

from tactic.core.engine.options import Command
from tactic.core.engine.ruleset import rulings_for
from tactic.core.engine.view import View
from tactic.core.errors import BadInput, Refused


def own_deed(view: View, command: Command) -> Command:
    """Make a player's line into their fighter's command, reading it by only what they know."""
    state, ruling = view.known, rulings_for(view.known)[command.verb]
    own = [name for name, fighter in state.fighters.items() if view.seat.plays(fighter)]
    values = ruling.read(state, command.choice)
    name = values[ruling.whose] or (own[0] if len(own) == 1 else "")
    if not name:
        raise BadInput(f'Say whose it is, as in "{own[0]}: {command.words}".')
    if name not in own:
        one = name in state.fighters
        raise Refused(f"{name} is not yours to command." if one else "Name one of your fighters.")
    return Command(name, command.verb, ruling.line(ruling.done_by("", values)))
