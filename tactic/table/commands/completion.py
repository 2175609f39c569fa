"""Finishing a half-typed command, from what the seat may see."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from tactic.core.engine.prompts import Prompt
from tactic.core.engine.rulings import Ruling
from tactic.core.engine.state import State
from tactic.core.engine.view import View
from tactic.core.words import split_name
from tactic.table.commands.language import SHEET, TABLE_VERBS


def completions(
    view: View, line: str, rulings: Mapping[str, Ruling] | None = None, most: int | None = None
) -> list[str]:
    """List whole lines that `line` is the start of: all of them, or the first `most`."""
    mine = [name for name, f in view.known.fighters.items() if view.seat.commands(f)]
    who, rest = split_name(mine, line, r"\s*:")
    start = f"{who}: " if who else ""
    typed = rest.strip() + (" " if line.endswith(" ") and bool(rest) else "")
    verb, space, _ = typed.partition(" ")
    prompts = [prompt for prompt in view.prompts if who in ("", prompt.who)]
    rulings = rulings or {}
    if space and not who and verb.casefold() in rulings:
        endings = _ruling_lines(view.known, rulings[verb.casefold()], typed, ())
    elif space and verb.casefold() == SHEET:
        endings = [f"{SHEET} {name}" for name in view.known.fighters]
    elif space:
        found = (e for prompt in prompts[:1] for e in _endings(view, prompt, typed.casefold()))
        endings = list(islice(_starting_with(typed, found), most))
    else:
        endings = [
            option.verb + (" " if option.takes or option.choice else "")
            for prompt in prompts
            for option in prompt.enabled()
        ]
        if not who:
            endings += () if view.seat.spectator else TABLE_VERBS
            endings += [verb + (" " if ruling.fields else "") for verb, ruling in rulings.items()]
            endings += [f"{SHEET} ", *(f"{name}: " for name in mine)]
    return [start + ending for ending in islice(_starting_with(typed, endings), most)]


def _starting_with(typed: str, endings: Iterable[str]) -> Iterator[str]:
    seen = set()
    for ending in endings:
        if ending not in seen and ending.casefold().startswith(typed.casefold()):
            seen.add(ending)
            yield ending


def _endings(view: View, prompt: Prompt, typed: str) -> Iterator[str]:
    state, (verb, _, rest) = view.known, typed.partition(" ")
    letters, name = rest.partition(" ")[0].upper(), state.board.grid.name

    def fits(cell: int) -> bool:
        return name(cell).startswith(letters)

    for option in prompt.enabled(verb) if verb else ():
        if option.takes in ("", "text"):
            yield prompt.answer(option).words
            continue
        for cell in view.aim(prompt, option).each_target(fits if option.takes == "cell" else None):
            occupant = state.occupant(cell) if option.takes == "fighter" else None
            yield prompt.answer(option, occupant.name if occupant else name(cell)).words


def _ruling_lines(state: State, ruling: Ruling, typed: str, values: tuple[str, ...]) -> list[str]:
    """List the lines that fill in a ruling's first field that is not yet typed in full."""
    if len(values) == len(ruling.fields):
        return []
    field, so_far = ruling.fields[len(values)], f"{ruling.verb} {ruling.line(values)}".strip()
    offers = field.offers(state, values)
    if field.kind == "cell":
        offers = typed[len(f"{so_far} {field.joint}".strip()) :].split()[:1]
    elif field.kind == "area":
        begun = typed[len(so_far) :].split()[:1]
        is_a_name = any(
            offer.casefold().startswith(w.casefold()) for offer in offers for w in begun
        )
        offers = offers if is_a_name or not begun else begun
    lines = {offer: f"{ruling.verb} {ruling.line((*values, offer))} " for offer in offers}
    for offer in sorted(lines, key=len, reverse=True):
        if typed.casefold().startswith(lines[offer].casefold()):
            return _ruling_lines(state, ruling, typed, (*values, offer))
    return list(lines.values())
