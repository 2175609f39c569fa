"""What somebody who plays a side is told above the board: their goal, or a word that is new."""

from collections.abc import Iterable

from rich.cells import cell_len
from textual.geometry import Size

from tactic.core.engine.events import Event
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.view import View
from tactic.seat.glossary import Glossary, Term
from tactic.seat.plain_words import usual_goal
from tactic.tui.fight.chooser import Chooser
from tactic.tui.fight.story import goal_line
from tactic.tui.style.look import Look
from tactic.tui.style.side_colours import role_in
from tactic.tui.widgets.lines import Line, Span, shorten, width_of

# A new word is looked for in so many of the latest events.
_RECENT = 60
# In a window with fewer rows, the board has none to spare.
_ROOMY = 28


class Coach:
    """It explains at most one term with each question, and the first comes with the goal instead.

    The Storyteller, who knows the game, is told nothing. Nor is a spectator.
    """

    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary
        # The terms of this fight, and the one that came with the latest question.
        self.told: list[Term] = []
        self._term: Term | None = None
        self._events: list[Event] = []
        self._asked, self._scene, self._is_first = "", 0, True

    def follow(self, view: View, prompt: Prompt | None, news: Iterable[Event], look: Look) -> None:
        if not _coaches(view, look):
            return
        self._events = [*self._events, *news][-_RECENT:]
        state = view.known
        # A shift leaves the same question open.
        asked = f"{prompt.id} {state.fighters[prompt.who].form}" if prompt else self._asked
        if prompt is None or asked == self._asked:
            return
        self._is_first = state.scene.number != self._scene
        self._asked, self._scene = asked, state.scene.number
        self._term = None if self._is_first else self.glossary.one_for(state, prompt, self._events)
        self.told += [self._term] if self._term else []
        self._events = []

    def top_lines(self, chooser: Chooser, strip: Line, look: Look, size: Size) -> tuple[Line, Line]:
        """Lay out the top strip, and the line under it, which may be empty.

        Where that line cannot be had, what is new covers the strip while its question is open.
        """
        view, width = chooser.view, size.width
        goals = goal_line(view, look.keys, width)
        if not _coaches(view, look):
            return strip, goals
        term = _explained(self._term, width) if self._term and not view.known.result else ()
        if size.height >= _ROOMY and not goals:
            return strip, term or _goal(view, width)
        if chooser.prompt and self._is_first and not goals:
            return [strip[0], *_goal(view, width - width_of(strip[:1]))], goals
        return (chooser.prompt and term) or strip, goals


def _coaches(view: View, look: Look) -> bool:
    return look.explains and bool(view.seat.side) and not view.known.scene.peace


def _explained(term: Term, width: int) -> Line:
    text = term.meaning if cell_len(term.meaning) < width - 1 else term.gist
    return [Span(f" {shorten(text, width - 2)}", "water", "goals")]


def _goal(view: View, width: int) -> Line:
    lead = Span(" Goal: ", role_in(view, view.seat.side or ""), "goals")
    return [lead, Span(shorten(usual_goal(view), width - width_of([lead]) - 1), "strong", "goals")]
