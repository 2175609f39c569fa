"""What a command could cost the fighter who gives it, judged from its own preview and odds."""

from contextlib import suppress

from tactic.core.engine import engine
from tactic.core.engine.options import Command, Peril, Preview
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import State
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.core.record import replace
from tactic.core.words import percent
from tactic.seat.prospects import Forecaster

_GIVING_UP = ("yield", "flee", "collapse")
# Almost any blow has some chance of being the last, and a warning at each would go unread.
_WORTH_SAYING = 0.05


def in_figures(peril: Peril) -> str:
    return f"{percent(peril.chance)} to {peril.what}"


def warning(view: View, prompt: Prompt, command: Command) -> str:
    """Return a sentence on what is at stake in a suggested command, or "" if nothing much is."""
    state, who = view.known, prompt.who
    last = _is_the_last_of_their_side(state, who)
    if command.verb in _GIVING_UP:
        return "It loses the fight." if last else f"It puts {who} out of the fight."
    option = next((o for o in prompt.enabled(command.verb) if o.choice == command.choice), None)
    if option and option.takes in ("cell", "fighter"):
        with suppress(Refused):
            cell = engine.aimed_cell(state, command, option)
            preview = prompt.aim(option).preview(cell)
            # A blow that catches a friend has odds in its text, and those may be guesses.
            guessed = preview.risky and preview.forecast
            if guessed and (prospect := Forecaster(view, prompt).of_aim(option, cell)):
                preview = replace(preview, text=prospect.text)
            return warning_of(state, who, preview)
    # The odds of a defence are on the screen already, so only the fight's end is worth more words.
    elif option and last and prompt.topic == "defend":
        prospect = Forecaster(view, prompt).of_answer(option)
        odds = prospect.rows[prospect.lead] if prospect else None
        if odds and max(each.drop for each in odds.forecasts) >= _WORTH_SAYING:
            return f"It could lose the fight: {odds.drop} to go down."
    return ""


def warning_of(state: State, who: str, preview: Preview) -> str:
    if peril := preview.peril:
        if peril.final and _is_the_last_of_their_side(state, who):
            return f"It could lose the fight: {in_figures(peril)}."
        stake = f"could put {who} out of the fight" if peril.final else "is a risk"
        return f"It {stake}: {in_figures(peril)}."
    return f"It is a risk. {preview.text}" if preview.risky else ""


def _is_the_last_of_their_side(state: State, name: str) -> bool:
    side = state.fighters[name].side
    return all(other.name == name for other in state.standing() if other.side == side)
