"""The command language, for the screen's command line and for scripts.

[NAME:] VERB [TARGET] [with] [CHOICE]
"""

import re
from dataclasses import replace

from tactic.core.board.grid import OffTheMap
from tactic.core.engine.options import Command
from tactic.core.engine.report import fighter_named
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.core.errors import BadInput, Refused, suggest, unknown
from tactic.core.storyteller.orders import fighters_then_groups
from tactic.core.words import clean, split_name
from tactic.rules import RULESETS
from tactic.table.commands.rulings import all_rulings

TABLE_VERBS = {
    "undo": "Take back the last command, and all that followed from it.",
    "redo": "Put back what was undone.",
    "again": "Repeat the last attack.",
    "waive": "Allow the line that was just refused, or the one that follows the word.",
}
# It changes nothing, so anybody may give it at any time.
SHEET, SHEET_HELP = "sheet", "Show a fighter's whole sheet, or what you know of it."
_LONGEST_LINE = 10_000
# The rulings whose words are kept as they were typed.
_VERBATIM = ("narrate", "note")


def without_comment(state: State, line: str) -> str:
    """Strip the comment from a line. A # inside a fighter's name starts no comment."""
    masked = line
    for name in state.fighters:
        if "#" in name:
            masked = re.sub(re.escape(name), lambda m: "x" * len(m[0]), masked, flags=re.IGNORECASE)
    return line[: len(masked.partition("#")[0])].strip()


def parse(state: State, line: str) -> Command:
    """Parse a line of the command language into a `Command`.

    Names are looked up in `state`. `who` is left empty if the line names nobody.
    """
    if len(line) > _LONGEST_LINE:
        raise BadInput(f"The line is over the limit of {_LONGEST_LINE} characters.")
    who, text = split_name(state.fighters, clean(line), r"\s*:")
    verb, _, rest = text.partition(" ")
    verb = verb.casefold()
    verbs = ruleset_of(state).verbs
    if verb == "waive" and rest and not rest.casefold().startswith(verb):
        command = parse(state, f"{who}: {rest}" if who else rest)
        return replace(command, waived=command.verb in verbs)
    if verb in TABLE_VERBS:
        if rest:
            raise BadInput(f'"{verb}" takes nothing after it.')
        return Command(who * (verb == "again"), verb)
    if verb not in _VERBATIM and (verb not in verbs or verbs[verb].takes != "text"):
        rest = _unquoted(state, rest)
    if verb == SHEET:
        return Command("", verb, target=fighter_named(state, rest).name if rest else who)
    if verb == "set":
        name, rest = split_name(fighters_then_groups(state), f"{who} {rest}".strip(), " ")
        who, named = name, rest.casefold().startswith("side") or not name
        rest = rest if named else re.sub("^armour", "armor", rest.lower())
    if verb in all_rulings(state):
        fields = all_rulings(state)[verb].fields
        is_for_them = any(field.joint == "for" and field.kind == "fighter" for field in fields)
        if who and not (is_for_them or (fields and "fighter" in fields[0].title)):
            raise BadInput(f'"{verb}" is the Storyteller\'s command: leave out "{who}:".')
        return Command("", verb, f"{who} {rest}".strip())
    if verb not in verbs:
        raise _not_a_verb(state, who, verb, text)
    takes = verbs[verb].takes
    if takes and not rest:
        raise BadInput(f'"{verb}" needs {"some words" if takes == "text" else f"a {takes}"}.')
    if takes == "text":
        return Command(who, verb, target=rest)
    if takes == "fighter":
        target, choice = _fighter_and_choice(state, rest, verbs[verb].also_takes_cells)
        return Command(who, verb, choice, target)
    if takes == "cell":
        target, choice = _cell_and_choice(state, rest)
        return Command(who, verb, choice, target)
    return Command(who, verb, re.sub("^(to|into) ", "", rest.casefold()).replace(" with ", " by "))


def _unquoted(state: State, text: str) -> str:
    """Remove the quotes around words, unless some fighter's name has a quote in it."""
    named = any('"' in name for name in state.fighters)
    return text if named else re.sub(r'(?<!\S)"([^"]+)"(?![^\s,])', r"\1", text)


def _not_a_verb(state: State, who: str, verb: str, text: str) -> Exception:
    if not who and ":" in text:
        return unknown("fighter", text.partition(":")[0].strip(), state.fighters)
    if not verb:
        return BadInput("There is no command on this line.")
    if any(verb in (*game.verbs, *(r.verb for r in game.rulings)) for game in RULESETS.values()):
        return Refused(f'The {state.ruleset.name} rules have no "{verb}".')
    verbs = [*ruleset_of(state).verbs, *all_rulings(state), *TABLE_VERBS, SHEET]
    return unknown("command", verb, verbs)


def _choice(rest: str) -> str:
    return re.sub("^(with|by)( the)?( |$)", "", rest.casefold())


def _fighter_and_choice(state: State, text: str, or_cell: bool) -> tuple[str, str]:
    name, rest = split_name(state.fighters, text, r"$| (?=with\b)")
    if name:
        return name, _choice(rest)
    typed, rest = (*re.split("(?i) with ", text, maxsplit=1), "")[:2]
    try:
        occupant = state.occupant(state.board.grid.cell(typed))
    except BadInput:
        if name := _by_first_name(state, typed):
            return name, _choice(rest)
        raise unknown("fighter", typed, state.fighters) from None
    if or_cell:
        # An area can be aimed at a cell where somebody is hidden, so the cell is not made a name.
        return _cell_and_choice(state, text)
    if occupant is None:
        # G1 may have been meant as short for Gunman 1.
        short = [n for n in state.fighters if (n[0] + n[-1]).casefold() == typed.casefold()]
        raise Refused(f"Nobody is at {typed.upper()}.{suggest(short[0], short) if short else ''}")
    return occupant.name, _choice(rest)


def _by_first_name(state: State, typed: str) -> str:
    """Return the one fighter whose name starts with this word. A numbered one needs the number."""
    names = [name for name in state.fighters if name.casefold().startswith(f"{typed.casefold()} ")]
    return names[0] if len(names) == 1 and not names[0][-1].isdecimal() else ""


def _cell_and_choice(state: State, text: str) -> tuple[str, str]:
    typed, *rest = re.split("(?i) with ", re.sub("(?i)^to ", "", text), maxsplit=1)
    try:
        cell = state.board.grid.cell(typed)
    except OffTheMap as error:
        raise Refused(str(error)) from None
    return state.board.grid.name(cell), _choice("".join(rest))
