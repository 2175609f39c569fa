"""The two lines under the log: what is under the cursor, and what to do next."""

import re
from dataclasses import replace

from rich.cells import cell_len

from tactic.core.engine.view import View
from tactic.tui.fight.choosing.chooser import Chooser, Verdict
from tactic.tui.fight.parts.cell_notes import describe_cell, what_is_notable
from tactic.tui.widgets.lines import Line, Span, shorten, wrap

_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


def news(chooser: Chooser, verdict: Verdict, row: int, cursor: int) -> Span:
    """Say what Enter would do, and what is at stake, or else what is under the cursor."""
    told, suggestion = _pointed_at(chooser, verdict, row, cursor), chooser.suggestion
    if warning := chooser.warning(verdict, row):
        # A warning may quote the preview, which is then not said twice.
        rest = told.text.removeprefix(verdict.text) if verdict.text in warning else told.text
        return Span(f"{warning} {rest.strip()}".strip(), "bad")
    if not (suggestion and chooser.is_on_suggestion(verdict, row)):
        return told
    if purpose := suggestion.purpose:
        deed = "make a Full Attack" if purpose.verb == "full" else purpose.words
        return replace(told, text=f"Suggested, in order to {deed}. {told.text}")
    # A side question always starts on the suggestion, so it would be said at every one.
    return told if chooser.side_question else replace(told, text=f"Suggested. {told.text}")


def _pointed_at(chooser: Chooser, verdict: Verdict, row: int, cursor: int) -> Span:
    if row >= 0 and (chooser.listing or not chooser.option):
        item = chooser.items[row]
        if item.why_not:
            return Span(item.why_not, "warn")
        detailed = item.note and len(item.options) == 1 and chooser.listing
        return Span(f"{item.label}: {item.note.replace(': ', ', ')}." if detailed else item.help)
    if verdict.text:
        text = f"{verdict.text} {what_is_notable(chooser.view, cursor)}".rstrip()
        return Span(text, "good" if verdict.command and not verdict.risky else "warn")
    state, prompt = chooser.view.known, chooser.prompt
    if prompt and not chooser.option and state.fighters[prompt.who].at == cursor:
        foes = [f.name for cell, f in chooser.scene.tokens.items() if cell in chooser.scene.lights]
        if tip := prompt.tip or (
            foes and f"Open to attack: {', '.join(foes)}. Tab points at them."
        ):
            return Span(tip)
    return Span(describe_cell(chooser.view, cursor))


def ending(view: View) -> str:
    result = view.known.result
    if result is None or not (view.seat.side and result.winner):
        return result.text if result else ""
    return "You win!" if result.winner == view.seat.side else f"You lose to {result.winner}."


def advice(chooser: Chooser, verdict: Verdict, row: int) -> str:
    if chooser.view.known.result and not chooser.nested:
        leave, undo = chooser.keys["leave"], chooser.keys["undo"]
        or_undo = "" if chooser.view.seat.spectator else f", or {undo} to undo"
        onward = "".join(f"{item.key} for the next scene, " for item in chooser.ways_on if item.key)
        return f"{ending(chooser.view)} Press {onward}{leave} to leave{or_undo}."
    return chooser.advice(verdict, row)


def hint_and_question(hint: Span, question: str, advice: Span, width: int) -> list[Line]:
    """Lay out a hint above advice that starts with the question. The hint is what gets cut."""
    room, sentences = width - 2, _SENTENCE_END.split(hint.text)
    if cell_len(question) > room:
        return status_lines(replace(advice, text=question), Span(""), width)
    for kept in range(len(sentences), 0, -1):
        text = " ".join(sentences[:kept])
        if cell_len(" ".join([*wrap(text, room)[1:], question])) <= room:
            return status_lines(replace(hint, text=text), advice, width)
    return status_lines(replace(hint, text=shorten(sentences[0], room)), advice, width)


def _first_sentences(text: str, room: int) -> str:
    """Keep as many whole sentences as fit, or else cut the first short."""
    sentences = _SENTENCE_END.split(text)
    while len(sentences) > 1 and cell_len(" ".join(sentences)) > room:
        sentences.pop()
    return shorten(" ".join(sentences), room)


def status_lines(first: Span, second: Span, width: int, if_cut: str = "") -> list[Line]:
    """Lay out two status lines. A long first one runs on, and the second gets what room is left.

    If both lines cannot hold the first, `if_cut` ends them, to say where the rest is.
    """
    parts = wrap(first.text, width - 2)
    if if_cut and len(parts) > 2:
        cut = shorten(" ".join(parts[1:]), width - 3 - cell_len(if_cut))
        ending = [Span(f" {cut} ", first.role), Span(if_cut, "strong")]
        return [[Span(f" {parts[0]}", first.role)], ending]
    run_on = shorten(" ".join(parts[1:]), width - 2) + " " if len(parts) > 1 else ""
    text = _first_sentences(second.text, width - 1 - cell_len(run_on))
    # After a line that runs on, a sentence cut short would only confuse.
    rest = Span("" if run_on and not second.text.startswith(text) else text, second.role)
    return [[Span(f" {parts[0]}", first.role)], [Span(f" {run_on}", first.role), rest]]
