"""The guided fight on the screen, and its recap. It offers four keys, or the mouse alone."""

from collections.abc import Sequence
from functools import partial
from time import monotonic

from textual import events
from textual.message import Message

from tactic.demo import choices
from tactic.demo.choices import LESSONS, Choice
from tactic.demo.guide import GO_ON, Beat, Guide, Question
from tactic.table.live.pacing import beat
from tactic.tui.board.board_view import Pointed
from tactic.tui.board.scene import Scene
from tactic.tui.demo.stage import Stage
from tactic.tui.fight.parts import panels
from tactic.tui.style.look import Look
from tactic.tui.widgets import timers
from tactic.tui.widgets.lines import Line, Pressed, Span, button_bar, heading, shorten, spread, wrap

_MOVES = {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1}
# Seconds for which the recap is safe from a key that was meant for the fight.
_RECAP = 0.7
# A newcomer needs longer to follow the dice.
_SLOWER = 1.5
_STRAY_KEY = "Up and Down choose from the list on the right, and Enter does it."
_STRAY_CLICK = "Nothing can be done there just now. Click a choice on the right."
_ABOUT = (
    "That was tactic, an unofficial tabletop for World of Darkness fights. It also has three more "
    "sets of rules, map editors, play with friends over ssh, and a lab for testing house rules."
)


AGAIN, REAL_FIGHT = "Play again", "Play a real fight"


class Ended(Message):
    """The visitor has picked one of the endings, or with none, has had enough."""

    def __init__(self, demo: "GuidedScreen", choice: str = "") -> None:
        super().__init__()
        self.demo, self.choice = demo, choice


class GuidedScreen(Stage):
    def __init__(self, look: Look, seed: int, pace: float, endings: Sequence[str]) -> None:
        """Set up a visit. The `endings` are what the recap offers."""
        self.guide, self.endings = Guide(seed), endings
        super().__init__(look, self.guide.view, pace * _SLOWER)
        # None while things are being shown, and once the fight is over.
        self.question: Question | None = None
        self.row = 0
        self._pointed: Choice | None = None
        self._showing: Beat | None = None
        self._asked_at = 0.0
        # What is said to a key or a click that would otherwise do nothing.
        self._hint = ""

    def on_mount(self) -> None:
        self._go_on()

    @property
    def choice(self) -> Choice | None:
        return self._pointed or (self.question.choices[self.row] if self.question else None)

    @property
    def finished(self) -> bool:
        return self.guide.over and not self._showing

    @property
    def _labels(self) -> Sequence[str]:
        if self.question:
            return [choice.label for choice in self.question.choices]
        return self.endings if self.finished else ()

    @property
    def _only_watching(self) -> bool:
        """Say whether the user is only watching or reading, so that any key or click may go on."""
        return bool(self._showing or (self.question and self.question.choices == [GO_ON]))

    def _go_on(self, shown: Beat | None = None, *, hurried: bool = False) -> None:
        """Play on until there is something to watch, or to ask."""
        self.question, self.row, self._pointed, self._hint = None, 0, None, ""
        while shown := shown or self.guide.step():
            if (seconds := beat(shown.events)) and not hurried:
                self.animate_beat(shown.before, shown.after, shown.events)
                self._showing = shown
                timers.after(self, self.stretched(seconds + 0.15), partial(self._after, shown))
                break
            shown = None
        else:
            self._showing, self._asked_at = None, monotonic()
            self.question = None if self.guide.over else self.guide.question()
        self.redraw()

    def _after(self, shown: Beat) -> None:
        if shown is self._showing:
            self._go_on()

    def _act(self) -> None:
        if self._showing:
            self.reel.skip()
            self._go_on(hurried=True)
        elif self.choice:
            self.reel.skip()
            self._go_on(self.guide.choose(self.choice))
        elif monotonic() > self._asked_at + self.stretched(_RECAP):
            self.post_message(Ended(self, self.endings[self.row]))

    def on_key(self, event: events.Key) -> None:
        count = len(self._labels)
        if event.key == "escape":
            self.post_message(Ended(self))
        elif event.key in _MOVES and count:
            self._highlight((self.row + _MOVES[event.key]) % count)
        elif event.key in ("enter", "space") or self._only_watching:
            self._act()
        elif self.question:
            self._hint = _STRAY_KEY
            self.redraw()

    def _highlight(self, row: int) -> None:
        self.row, self._pointed, self._hint = row, None, ""
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if self.caption.region.contains_point(event.screen_offset) and self._only_watching:
            self._act()

    def on_pressed(self, message: Pressed) -> None:
        action, _, number = message.action.partition(" ")
        if action == "choice" and int(number) < len(self._labels):
            self._highlight(int(number))
        if message.hover:
            return
        if action == "leave":
            self.post_message(Ended(self))
        elif action in ("choice", "act"):
            self._act()

    def on_pointed(self, message: Pointed) -> None:
        question = self.question
        if question and question.prompt:
            offered = [question.choices[self.row], *question.choices]
            self._pointed = choices.pointed_at(
                self.guide.view, question.prompt, offered, message.cell
            )
        if message.clicked and (self._pointed or self._only_watching):
            self._act()
        elif question:
            self._hint = _STRAY_CLICK if message.clicked else "" if self._pointed else self._hint
            self.redraw()

    def redraw(self) -> None:
        guide, choice, question = self.guide, self.choice, self.question
        title, recap = guide.recap() if self.finished else ("", [])
        if not self.reel.frame:
            lights, path = (choice.lights, choice.path) if choice else ({}, ())
            self.board.show(Scene(guide.view, guide.hero.name, lights), -1, path, title)
            self.side.show([*self._fighters(), (), *self._choices()])
        else:
            self.side.show(self.side.lines[:5])
        if title:
            self.say((guide.last_news, "dim"), (" ".join(recap), "strong"), (_ABOUT, "text"))
        elif not self.reel.frame:
            asked = (question.text, "strong") if question else ("", "")
            self.say(
                (guide.news, "dim"),
                asked,
                (choice.says if choice else "", "good"),
                (self._hint, "warn"),
                rolls=question.rolls if question else (),
            )
        elif not self.show_frame():
            self.say()
        self.top.show([self._lessons()])
        self.bar.show([button_bar(self._buttons(), 3)])

    def _buttons(self) -> list[tuple[str, str, str]]:
        leave = ("Esc", "Stop playing", "leave")
        if self._showing:
            return [("Any key", "Skip", "act")]
        several = [("Up", "", ""), ("Down", "Choose", "")] if len(self._labels) > 1 else []
        if self.question is None:
            return [*several, ("Enter", self.endings[self.row], "act"), leave]
        return [*several, ("Enter", "Do it" if several else "Go on", "act"), leave]

    def _lessons(self) -> Line:
        spans = [Span(" tactic ", "key")]
        for lesson in LESSONS:
            done = lesson in self.guide.learned
            spans.append(
                Span(
                    f"  {self.look.glyphs('●' if done else '○')} {lesson}",
                    "good" if done else "dim",
                )
            )
        return spans

    def _fighters(self) -> list[Line]:
        view, width = self.guide.view, self.side.size.width or 26
        lines: list[Line] = []
        for fighter, name in ((self.guide.hero, "Your health"), (self.guide.foe, "His health")):
            panel = view.panel(fighter.name)
            rage = [
                Span(f"Rage {pips.left} ", "warn") for pips in panel.pips if pips.label == "Rage"
            ]
            who = panels.name_span(view, fighter)
            left = panel.track.left
            lines.append(spread([Span(f" {name}", who.role)], rage, width))
            lines.append(
                [
                    Span(" " + self.look.glyphs("●") * left, "good"),
                    Span("x" * (len(panel.track.boxes) - left), "bad"),
                ]
            )
        return lines

    def _choices(self) -> list[Line]:
        width = self.side.size.width or 26
        labels = self._labels
        lines: list[Line] = [heading("You can", self.look, width)] if labels else []
        for row, label in enumerate(labels):
            picked = label == (self._pointed.label if self._pointed else labels[self.row])
            text = shorten(f" {'>' if picked else ' '} {label}", width).ljust(width)
            lines.append([Span(text, "key" if picked else "text", f"choice {row}", picked)])
            # The space under a choice is part of it, for a hand that aims loosely.
            lines.append([Span(" " * width, action=f"choice {row}")])
        advised = self.question and len(labels) > 1
        advice = wrap("The first is what we would do.", width - 2) if advised else ()
        return [*lines, *([Span(f" {text}", "dim")] for text in advice)]
