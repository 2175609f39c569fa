"""What somebody who plays a side is told beside the board: their goal, or a word that is new."""

from collections.abc import Iterable

from rich.cells import cell_len

from tactic.core.engine.events import Event
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.view import View
from tactic.seat.glossary import Glossary, Term
from tactic.seat.goals import goals_of
from tactic.seat.plain_words import usual_goal
from tactic.tui.fight.choosing.chooser import Chooser
from tactic.tui.fight.choosing.story import goal_line
from tactic.tui.style.look import Look
from tactic.tui.style.side_colours import role_in
from tactic.tui.widgets.lines import Line, Span, shorten, width_of, wrap

# A new word is looked for in so many of the latest events.
_RECENT = 60
_LONGEST_FOOTNOTE = 2


class Coach:
    """It explains at most one term with each question, and the first comes with the goal instead.

    The Storyteller, who knows the game, is told nothing. Nor is a spectator.
    """

    def __init__(self, glossary: Glossary) -> None:
        self.glossary = glossary
        # The terms of this fight, and the one that came with the latest question.
        self.told: list[Term] = []
        self._term: Term | None = None
        self._is_unseen = False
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
        if self._is_unseen and not self._is_first:
            return
        self._term = None if self._is_first else self.glossary.one_for(state, prompt, self._events)
        self._is_unseen = self._term is not None
        self.told += [self._term] if self._term else []
        self._events = []

    def wants_line(self, view: View, look: Look) -> bool:
        """Say whether it could use the line under the strip. A scene's own goals come first."""
        return _coaches(view, look) and not goals_of(view)

    def top_lines(
        self, chooser: Chooser, strip: Line, look: Look, width: int, *, has_line: bool
    ) -> tuple[Line, Line]:
        """Lay out the top strip, and the line under it, which may be empty.

        Without that line, the goal is in the strip while the first question is open.
        """
        view = chooser.view
        if has_line:
            self._is_unseen = False
            term = _explained(self._term, width) if self._term and not view.known.result else ()
            return strip, term or _goal(view, width)
        if chooser.prompt and self._is_first and self.wants_line(view, look):
            strip = [strip[0], *_goal(view, width - width_of(strip[:1]))]
        return strip, goal_line(view, look.keys, width)

    def footnote(self, chooser: Chooser, look: Look, width: int) -> list[Line]:
        """Lay out the term for the foot of the log, where it goes if it has no line of its own.

        Until it has been laid out, as while a forecast covers the log, no other takes its place.
        """
        if not (self._term and chooser.prompt and _coaches(chooser.view, look)):
            return []
        self._is_unseen = False
        whole, gist = (wrap(text, width - 2) for text in (self._term.meaning, self._term.gist))
        texts = whole if len(whole) <= len(gist) else gist
        if len(texts) > _LONGEST_FOOTNOTE:
            texts = [texts[0], shorten(" ".join(texts[1:]), width - 2)]
        return [[Span(f" {text}", "water", "goals")] for text in texts]


def _coaches(view: View, look: Look) -> bool:
    return look.explains and bool(view.seat.side) and not view.known.scene.peace


def _explained(term: Term, width: int) -> Line:
    text = term.meaning if cell_len(term.meaning) < width - 1 else term.gist
    return [Span(f" {shorten(text, width - 2)}", "water", "goals")]


def _goal(view: View, width: int) -> Line:
    lead = Span(" Goal: ", role_in(view, view.seat.side or ""), "goals")
    return [lead, Span(shorten(usual_goal(view), width - width_of([lead]) - 1), "strong", "goals")]
