"""Finishing a half-typed command, from what the seat may see."""

from tactic.core.prompts import Prompt
from tactic.core.storyteller import STORYTELLER_VERBS
from tactic.core.view import STORYTELLER, View
from tactic.table.language import TABLE_VERBS, split_name


def completions(view: View, line: str) -> list[str]:
    """Whole lines that `line` is the start of."""
    mine = [name for name, f in view.known.fighters.items() if view.seat.owns(f.side)]
    who, rest = split_name(mine, line, r"\s*:")
    start = f"{who}: " if who else ""
    typed = rest.strip() + " " * (line.endswith(" ") and bool(rest))
    verb, space, _ = typed.partition(" ")
    prompts = [prompt for prompt in view.prompts if who in ("", prompt.who)]
    if space:
        endings = [e for prompt in prompts[:1] for e in _endings(view, prompt, verb.casefold())]
    else:
        endings = [
            option.verb + " " * bool(option.takes or option.choice)
            for prompt in prompts
            for option in prompt.enabled()
        ]
        if not who:
            endings += TABLE_VERBS
            if view.seat == STORYTELLER:
                endings += [v + " " * bool(s.usage) for v, s in STORYTELLER_VERBS.items()]
            endings += [f"{name}: " for name in mine]
    fitting = (e for e in dict.fromkeys(endings) if e.casefold().startswith(typed.casefold()))
    return [start + ending for ending in fitting]


def _endings(view: View, prompt: Prompt, verb: str) -> list[str]:
    state, found = view.known, []
    for option in prompt.enabled(verb) if verb else ():
        if option.takes in ("", "text"):
            found.append(prompt.answer(option).words)
            continue
        for cell in view.aim(prompt, option).targets():
            occupant = state.occupant(cell) if option.takes == "fighter" else None
            target = occupant.name if occupant else state.board.grid.name(cell)
            found.append(prompt.answer(option, target).words)
    return found
