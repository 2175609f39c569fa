"""What a command would cost or risk, before it is given."""

from tactic.core.engine import engine
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.core.words import percent
from tactic.seat.prospects import Forecaster, Prospect
from tactic.seat.threats import Threats, worst_first

# A level of damage that is less likely than this is not worth hearing.
_SLIGHT = 0.02
_MOST_THREATS = 4


def weigh(view: View, prompt: Prompt, command: Command, *, in_full: bool) -> list[str]:
    """Describe a command's odds or effect without carrying it out.

    Raises Refused, as the command itself would.
    """
    state, forecaster = view.known, Forecaster(view, prompt)
    engine.check(state, command)
    options = prompt.enabled(command.verb)
    exact = (option for option in options if option.choice == command.choice)
    fitting = (option for option in options if option.matches(command.choice))
    if (option := next(exact, None) or next(fitting, None)) is None:
        raise Refused(f'"{command.verb}" has no odds now.')
    more: list[str] = []
    if option.takes in ("cell", "fighter"):
        cell = engine.aimed_cell(state, command, option)
        text = view.aim(prompt, option).preview(cell).text
        prospect = forecaster.of_aim(option, cell)
        if in_full and ruleset_of(state).verbs[option.verb].travels and not state.scene.peace:
            more = threats_at(forecaster.threats, state, cell)
    elif area := view.preview(prompt, option):
        ranged = forecaster.of_aim(option, state.fighters[prompt.who].at)
        text, prospect = ranged.text if ranged else area.text, None
    else:
        prospect = forecaster.of_answer(option)
        text = option.note or ruleset_of(state).verbs[option.verb].help
    if prospect is None:
        return [f"{text.rstrip('.')}.", *more]
    return [f"{in_brief(prospect)}.", *(_in_full(prospect) if in_full else ())]


def in_brief(prospect: Prospect) -> str:
    """Sum up the leading odds in one line, leaving out what cannot happen."""
    odds = prospect.rows[prospect.lead]
    text = str(odds)
    # An attack's line says which defence it is against.
    if prospect.is_of_an_attack and len(prospect.rows) > 1:
        text = text.replace(odds.hit, f"{odds.hit} {odds.label.lower()}", 1)
    return text[:1].upper() + text[1:]


def _in_full(prospect: Prospect) -> list[str]:
    lead, lines = prospect.rows[prospect.lead], list[str]()
    if prospect.is_of_an_attack:
        lines += (f"{odds.label}: {odds}" for odds in prospect.rows if odds is not lead)
    if back := prospect.back:
        lines.append(f"Their {back.label} back: {back}")
    likely = ((n, chance) for n, chance in enumerate(lead.last.damage) if chance >= _SLIGHT)
    levels = ", ".join(f"{n} at {percent(chance, sure=not lead.guess)}" for n, chance in likely)
    return [f"{line}." for line in (*lines, *prospect.workings, f"Damage: {levels}")]


def threats_at(threats: Threats, state: State, cell: int) -> list[str]:
    """List who could hit a fighter in a cell, the worst first."""
    found, name = worst_first(threats.at(cell)), state.board.grid.name(cell)
    lines = [f"Risk at {name}: {t.enemy.name}'s {t.odds.label}, {t.odds}." for t in found]
    if len(lines) > _MOST_THREATS:
        lines[_MOST_THREATS:] = [f"And {len(lines) - _MOST_THREATS} more."]
    return lines or [f"No threat seen at {name}."]
