"""The two lines under the log: what is under the cursor, and what to do next."""

from rich.cells import cell_len

from tactic.core.view import View
from tactic.tui.chooser import Chooser, Verdict
from tactic.tui.lines import Line, Span, shorten, wrap
from tactic.tui.panels import describe_cell


def news(chooser: Chooser, verdict: Verdict, row: int, cursor: int) -> Span:
    if row >= 0 and (chooser.listing or not chooser.option):
        item = chooser.items[row]
        if item.why_not:
            return Span(item.why_not, "warn")
        detailed = item.note and len(item.options) == 1 and chooser.listing
        return Span(f"{item.label}: {item.note}." if detailed else item.help)
    if verdict.text:
        return Span(verdict.text, "good" if verdict.command and not verdict.risky else "warn")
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
        return f"{ending(chooser.view)} Press {leave} to leave, or {undo} to undo."
    return chooser.advice(verdict, row)


def status_lines(first: Span, second: Span, width: int) -> list[Line]:
    """A long first line runs on, and the second gets what room is left."""
    parts = wrap(first.text, width - 2)
    run_on = shorten(" ".join(parts[1:]), width - 2) + " " * (len(parts) > 1)
    room, sentences = width - 1 - cell_len(run_on), second.text.split(". ")
    while len(sentences) > 1 and cell_len(". ".join(sentences)) > room:
        sentences.pop()
    text = ". ".join(sentences)
    rest = Span(shorten(text, room) if not run_on or cell_len(text) <= room else "", second.role)
    return [[Span(f" {parts[0]}", first.role)], [Span(f" {run_on}", first.role), rest]]
