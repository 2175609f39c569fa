"""The lab screen: bots play the old rules and the new, and answer a designer's questions."""

import asyncio
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic

from textual.containers import Horizontal
from textual.widget import Widget

from tactic.bots.players import BOTS
from tactic.core.board.board import Board
from tactic.core.errors import BadInput
from tactic.lab.asking import Asked, study_for
from tactic.lab.findings import findings
from tactic.lab.playing.failures import StudyFailed
from tactic.lab.reports import charts
from tactic.lab.reports.page import as_html
from tactic.lab.reports.spreadsheets import fights_csv
from tactic.lab.running import run
from tactic.lab.sandbox import Sandbox
from tactic.lab.sentences import Json, label
from tactic.lab.study import Study
from tactic.lab.varying.variants import BOT, Variant, kind_of
from tactic.storage.writing import write_output
from tactic.tui.fight.replay import ReplayScreen
from tactic.tui.forms.choosing import ChoosingScreen
from tactic.tui.lab.questions import TITLES, Questions
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Line, Span, button_bar, wrap
from tactic.tui.widgets.page import Buttons
from tactic.tui.widgets.reading import Scroll
from tactic.tui.widgets.spans import Words

_FIGHTS, _FIGHTS_IN_A_SWEEP = 1000, 100
# A study of worth has many variants, and so fewer fights of each.
_SHARE_FOR_WORTH = 0.4
_NOTHING_DIFFERS = "Nothing differs yet. Change a rule in the sandbox, or ask a question: 1 to 4."
_BUTTONS = (
    ("f", "First flip"),
    ("w", "Watch"),
    ("v", "Vary"),
    ("n", "Fights"),
    ("b", "Bots"),
    ("e", "Web page"),
    ("Esc", "Back"),
)
_QUESTIONS = button_bar(((str(n), title, str(n)) for n, title in enumerate(TITLES, 1)), 1)


class StudyScreen(ChoosingScreen):
    DEFAULT_CSS = """
    StudyScreen #questions { height: 1; background: $paper-panel; }
    StudyScreen Horizontal#study { height: 1fr; }
    StudyScreen Scroll { width: 1fr; }
    """

    def __init__(
        self,
        look: Look,
        sandbox: Sandbox,
        advice: str = _NOTHING_DIFFERS,
        asked: Asked | None = None,
        use: Callable[[Variant], None] | None = None,
    ) -> None:
        """Set up the screen that simulates the sandbox's fight. Raises BadInput if it cannot be.

        `advice` is shown if nothing is compared. If `asked` seeks a balance, Enter can `use` it.
        """
        super().__init__(look)
        self.sandbox, self.advice, self._use_it = sandbox, advice, use
        self.asked = self._opened_with = asked or Asked(adapt=True)
        self.study = self._planned(self.asked)
        self.found: Json | None = None
        self.questions, self.report = Questions(self), Words()
        self._scroll = Scroll(self.report)
        self._stop, self._stage = threading.Event(), ("", 0.0)

    def body(self) -> Iterator[Widget]:
        yield Words(lambda width: [_QUESTIONS], id="questions")
        yield Horizontal(self._scroll, self.menu_view, id="study")

    def on_mount(self) -> None:
        self._start(self.study)

    def on_unmount(self) -> None:
        self._stop.set()

    def _planned(self, asked: Asked) -> Study:
        box = self.sandbox
        varied = (bot for key, bots in asked.vary if kind_of(key) == BOT for bot in bots)
        for name in (*(asked.bots or {}).values(), *varied):
            if str(name).casefold() not in BOTS:
                raise BadInput(f'There is no bot "{name}" here. "tactic sim" takes your own.')
        usual = _FIGHTS_IN_A_SWEEP if math.prod(len(v) for _, v in asked.vary) > 4 else _FIGHTS
        usual = math.ceil(usual * _SHARE_FOR_WORTH) if asked.worth else usual
        asked = replace(
            asked,
            fights=asked.fights or (None if asked.within or asked.balance else usual),
            seed=box.study_seed,
            # Plans for every value of a search would take many times as long.
            adapt=asked.adapt and not asked.balance,
        )
        if asked.balance or asked.worth or asked.forbid:
            return study_for(replace(box.source, changes=list(box.changes.values())), asked)
        old = {key: box.old.rules.values.get(key) for key in box.changed}
        old = {key: value for key, value in old.items() if value is not None}
        return study_for(box.source, asked, (old, box.changed))

    def answer_anew(self, asked: Asked) -> None:
        self._start(self._planned(asked))
        self.asked = asked

    def _start(self, study: Study) -> None:
        self._stop.set()
        self.study, self.found, self._stop, self._stage = study, None, threading.Event(), ("", 0.0)
        self.run_worker(partial(self._play, study, self._stop))  # type: ignore[arg-type]

    async def _play(self, study: Study, stop: threading.Event) -> None:
        def work() -> Json:
            # The findings say what went wrong.
            with suppress(BadInput, StudyFailed):
                for _ in run(study, stop=stop):
                    pass
            return findings(study)

        playing = asyncio.create_task(asyncio.to_thread(work))
        while not playing.done():
            if study is self.study:
                self.report.show(self._progress())
                self.redraw()
            await asyncio.wait([playing], timeout=0.25)
        if study is self.study:
            self.found = playing.result()
            self._show_report()
            self._scroll.scroll_home(animate=False)
            self.redraw()

    def _progress(self) -> Callable[[int], list[Line]]:
        now = self.study.progress
        stage, done, expected = now.stage, now.done, max(now.expected, now.done, 1)
        if stage != self._stage[0]:
            self._stage = stage, monotonic()
        text = f"  {stage}: {done} of about {expected} fights"
        if done:
            text += (
                f", {(monotonic() - self._stage[1]) * (expected - done) / done:.0f} seconds left"
            )

        def lay_out(width: int) -> list[Line]:
            room = max(width - 4, 1)
            filled = room * done // expected
            bar = [Span("  " + "#" * filled, "good"), Span("." * (room - filled), "off")]
            return [(), [Span(text, "strong")], (), bar]

        return lay_out

    def _lines(self, found: Json, board: Board, width: int) -> list[Line]:
        lines: list[Line] = []
        for line in charts.report(
            found, board, width - 2, ascii=self.look.ascii, verdict_first=True
        ):
            if len(line) == 1 and line[0][0].endswith("."):
                lines += ([Span(f" {part}", line[0][1])] for part in wrap(line[0][0], width - 2))
            else:
                lines.append([Span(" "), *(Span(text, role) for text, role in line)])
        return lines

    def _show_report(self) -> None:
        if self.found:
            self.report.show(partial(self._lines, self.found, self.study.variants[0].state.board))

    def restyle(self, look: Look) -> None:
        super().restyle(look)
        self._show_report()

    @property
    def _even(self) -> Variant | None:
        """Return the answer to the balance that the screen was opened for, if it can be used."""
        balance, mine = self.study.balance, self.asked.balance == self._opened_with.balance
        if not (self._use_it and self.found and balance and mine) or balance.best is None:
            return None
        return balance.variants[balance.best]

    def redraw(self) -> None:
        self.show_title("Lab", self.sandbox.new.title)
        buttons: Buttons = _BUTTONS
        if self.menu:
            self.menu_view.styles.width, advice = self.menu.width, ""
            buttons = (("Enter", "Choose"), ("Esc", "Back"))
        elif not self.found:
            advice = "Esc stops, and reports what is finished."
        elif self._even:
            advice = f"Enter sets {label(self._even.settings)}. Esc leaves it as it was."
            buttons = (("Enter", "Use it"), ("w", "Watch"), ("e", "Web page"), ("Esc", "Back"))
        elif any(variant.baseline is not None for variant in self.study.variants):
            advice = "The arrows scroll. f shows the first fight that the change turned."
        else:
            advice = "The arrows scroll." if self.study.balance else self.advice
        self.show_status(Span(""), advice, buttons)

    def act_freely(self, key: str) -> None:
        page, whole = max(self._scroll.size.height - 1, 1), self.report.size.height
        moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page}
        moves |= {"home": -whole, "end": whole}
        actions: dict[str, Callable[[], None]] = {
            **{str(n + 1): partial(self.questions.open, n) for n in range(len(TITLES))},
            **dict.fromkeys(("escape", "back", "q"), self._leave),
            "enter": self._use_the_balance,
            "v": self.questions.vary,
            "n": self.questions.fights,
            "b": self.questions.bots,
            "c": self._go_to_the_choices,
            "w": self._ask_which_fight,
            "f": self._watch_the_flip,
            "e": self._write_the_page,
            "r": self._write_the_rows,
        }
        if key in moves:
            self._scroll.scroll_relative(y=moves[key], animate=False, immediate=True)
        elif key in actions:
            actions[key]()

    def _leave(self) -> None:
        if self.found:
            self.action_close()
        self._stop.set()

    def _use_the_balance(self) -> None:
        if self._use_it and (even := self._even):
            self._use_it(even)
            self.action_close()

    def _finished(self) -> Json:
        if not self.found:
            raise BadInput("The fights are still going.")
        return self.found

    def _go_to_the_choices(self) -> None:
        def go() -> None:
            lines = self._lines(found, self.study.variants[0].state.board, self.report.size.width)
            starts = (n for n, line in enumerate(lines) if charts.HABITS in line[-1].text)
            self._scroll.scroll_to(y=next(starts, 0), animate=False)

        found = self._finished()
        # The report is laid out anew once the menu has made room for it.
        self.call_after_refresh(go)

    def _ask_which_fight(self) -> None:
        def take(text: str) -> None:
            variant, fight = self.study.pick(text)
            self._watch(variant, fight or self.study.first_flip(variant))

        if self.study.needs_preparing:
            raise BadInput("No fight can be watched until the search before them is over.")
        most = len(self.study.variants)
        self.ask(f"Which fight? Put a variant from 1 to {most} first, as in 1:17.", "", take)

    def _watch_the_flip(self) -> None:
        places = () if self.study.needs_preparing else range(len(self.study.variants))
        flips = ((n, self.study.first_flip(n)) for n in places)
        self._watch(*next((pair for pair in flips if pair[1]), (0, None)))

    def _watch(self, variant: int, fight: int | None) -> None:
        if fight is None:
            raise BadInput("No fight has ended otherwise than in its baseline.")
        settings = self.study.variants[variant].settings
        self.message = Span(f"That was fight {fight}: {label(settings)}.")
        self.app.push_screen(ReplayScreen(self.look, self.study.history(variant, fight)))

    def _write_the_page(self) -> None:
        page = partial(as_html, self._finished(), self.study.variants[0].state.board)
        write = partial(self._write, page, (".html", ".htm"))
        self.ask("Write the web page as which file?", "study.html", write)

    def _write_the_rows(self) -> None:
        self._finished()
        write = partial(self._write, partial(fights_csv, self.study), (".csv",))
        self.ask("Write a row for each fight in which file?", "fights.csv", write)

    def _write(self, text: Callable[[], str], suffixes: tuple[str, ...], name: str) -> None:
        write_output(path := self.file_named(name, *suffixes), text())
        self.message = Span(f"Written: {path.resolve()}", "good")
