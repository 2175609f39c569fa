"""The lab screen: bots play the old rules and the new, and any of their fights can be watched."""

import asyncio
import re
import threading
from contextlib import suppress
from time import monotonic

from textual.app import ComposeResult

from tactic.bots.players import BOTS
from tactic.core.errors import BadInput
from tactic.lab.crossing import crossed, read_vary
from tactic.lab.failures import StudyFailed
from tactic.lab.findings import findings
from tactic.lab.reports import charts
from tactic.lab.reports.page import as_html
from tactic.lab.running import run
from tactic.lab.sandbox import Sandbox
from tactic.lab.sentences import Json, label
from tactic.lab.study import Study, plan
from tactic.lab.variants import DISTANCE
from tactic.storage.writing import write_output
from tactic.tui.fight import status
from tactic.tui.fight.replay import ReplayScreen
from tactic.tui.style.look import Look
from tactic.tui.widgets.asking import AskingScreen
from tactic.tui.widgets.lines import Line, Lines, Span, button_bar, wrap

_FIGHTS, _FIGHTS_IN_A_SWEEP = 1000, 100
_NOTHING_DIFFERS = "Nothing differs yet. Change a rule in the sandbox, or v varies anything."
_SIDE_AND_BOT = re.compile(r"([^=,]+?)\s*=\s*([^\s=,]+)[\s,]*")
_BUTTONS = (
    ("f", "First flip", "f"),
    ("w", "Watch", "w"),
    ("v", "Vary", "v"),
    ("n", "Fights", "n"),
    ("b", "Bots", "b"),
    ("e", "Web page", "e"),
    ("Esc", "Back", "escape"),
)


class StudyScreen(AskingScreen):
    DEFAULT_CSS = """
    StudyScreen #page { height: 1fr; }
    StudyScreen #status { height: 2; }
    StudyScreen #bar { height: 1; }
    """

    def __init__(self, look: Look, sandbox: Sandbox, advice: str = _NOTHING_DIFFERS) -> None:
        """Set up the screen that simulates the sandbox's fight.

        Raises BadInput if there is nothing to simulate. `advice` is shown if there is only one
        variant.
        """
        super().__init__(look)
        self.advice = advice
        self.sandbox, self.vary, self.fights = sandbox, "", 0
        self.bots: dict[str, str] = {}
        self.study = self._planned(self.vary, self.fights, self.bots)
        self.found: Json | None = None
        self.page = Lines(look, "page")
        self._stop, self._began = threading.Event(), 0.0

    def compose(self) -> ComposeResult:
        yield from (self.page, self.status, self.bar, self.typing)

    def on_mount(self) -> None:
        self._start(self.study)

    def on_unmount(self) -> None:
        self._stop.set()

    def _planned(self, vary: str, fights: int, bots: dict[str, str]) -> Study:
        box = self.sandbox
        usual = {key: box.old.rules.values.get(key) for key in box.changed}
        usual = {key: value for key, value in usual.items() if value is not None}
        sweep = crossed([read_vary(part) for part in re.split(r"\s+(?=\S+=)", vary) if part])
        settings = [{**rules, **more} for rules in (usual, box.changed) for more in sweep]
        fights = fights or (_FIGHTS_IN_A_SWEEP if len(sweep) > 4 else _FIGHTS)
        return plan(box.source, settings, fights, box.study_seed, bots)

    def _start(self, study: Study) -> None:
        self._stop.set()
        self.study, self.found, self._stop, self._began = (
            study,
            None,
            threading.Event(),
            monotonic(),
        )
        self.run_worker(self._play(study, self._stop))

    async def _play(self, study: Study, stop: threading.Event) -> None:
        def work() -> Json:
            # The findings say what went wrong.
            with suppress(BadInput, StudyFailed):
                for _ in run(study, stop=stop):
                    pass
            return findings(study)

        playing = asyncio.create_task(asyncio.to_thread(work))
        while not playing.done():
            self.redraw()
            await asyncio.wait([playing], timeout=0.25)
        if study is self.study:
            self.found = playing.result()
            self.page.slide(-self.page.top)
            self.redraw()

    def _progress(self) -> list[Line]:
        done, wanted, room = (
            self.study.progress.done,
            max(self.study.progress.expected, 1),
            max(self.size.width - 4, 1),
        )
        left = (monotonic() - self._began) * (wanted - done) / done if done else None
        text = f"{done} of {wanted} fights" + ("" if left is None else f", {left:.0f} seconds left")
        filled = room * done // wanted
        bar = [Span("  " + "#" * filled, "good"), Span("." * (room - filled), "off")]
        return [(), [Span(f"  {text}", "strong")], (), bar]

    def _report(self, found: Json) -> list[Line]:
        width, board = self.size.width - 2, self.study.variants[0].state.board
        lines: list[Line] = []
        for line in charts.report(found, board, width, ascii=self.look.ascii, verdict_first=True):
            if len(line) == 1 and line[0][0].endswith("."):
                lines += ([Span(f" {part}", line[0][1])] for part in wrap(line[0][0], width))
            else:
                lines.append([Span(" "), *(Span(text, role) for text, role in line)])
        return lines

    def redraw(self) -> None:
        self.page.show(self._report(self.found) if self.found else self._progress())
        advice = "The arrows scroll. f shows the first fight that the change turned."
        if len(self.study.variants) < 2:
            advice = self.advice
        advice = advice if self.found else "Esc stops, and reports what is finished."
        self.status.show(
            status.status_lines(
                self.message, Span(self.question or advice, "strong"), self.size.width
            )
        )
        self.bar.show([button_bar(_BUTTONS)])

    def act(self, key: str) -> None:
        page = self.page.size.height - 1
        moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page}
        moves |= {"home": -len(self.page.lines), "end": len(self.page.lines)}
        if key in moves:
            self.page.slide(moves[key])
        elif key in ("escape", "back", "q"):
            if self.found and self.is_current:
                self.dismiss()
            self._stop.set()
        elif key == "v":
            question = "Also vary what? Such as distance=2..20 or fighter.NAME.strength=2,4"
            self.ask(question, self.vary, lambda text: self._replan(vary=text), self._varying)
        elif key == "n":
            self.ask("How many fights of each variant?", "", self._take_fights)
        elif key == "b":
            now = ", ".join(f"{side}={name}" for side, name in self.study.names.items())
            self.ask(f"Who plays? Choose from: {', '.join(BOTS)}.", now, self._take_bots)
        elif key == "w":
            most = len(self.study.variants)
            self.ask(
                f"Which fight? Put a variant from 1 to {most} first, as in 1:17.",
                "",
                self._take_fight,
            )
        elif key == "f":
            self._watch_the_flip()
        elif key == "e":
            if not self.found:
                raise BadInput("The fights are still going.")
            self.ask("Write the web page as which file?", "study.html", self._export)

    def _varying(self, text: str) -> list[str]:
        fighters = (f"fighter.{name}." for name in self.sandbox.new.fighters)
        keys = (f"{DISTANCE}=", *fighters, *(f"{key}=" for key in self.sandbox.find()))
        return [key for key in keys if key.casefold().startswith(text.casefold())]

    def _replan(
        self, vary: str | None = None, fights: int = 0, bots: dict[str, str] | None = None
    ) -> None:
        vary, bots = self.vary if vary is None else vary, self.bots if bots is None else bots
        wanted = vary, fights or self.fights, bots
        self._start(self._planned(*wanted))
        self.vary, self.fights, self.bots = wanted

    def _take_fights(self, text: str) -> None:
        if not re.fullmatch("[1-9][0-9]{0,8}", text):
            raise BadInput(f'"{text}" should be a whole number, from 1.')
        self._replan(fights=int(text))

    def _take_bots(self, text: str) -> None:
        if _SIDE_AND_BOT.sub("", text):
            raise BadInput(f'Write it as SIDE=NAME, such as "{self.study.sides[0]}=charger".')
        bots = dict(_SIDE_AND_BOT.findall(text))
        if unknown := [name for name in bots.values() if name.casefold() not in BOTS]:
            raise BadInput(f'There is no bot "{unknown[0]}" here. "tactic sim" takes your own.')
        self._replan(bots=bots)

    def _take_fight(self, text: str) -> None:
        variant, fight = self.study.pick(text)
        self._watch(variant, fight or self.study.first_flip(variant))

    def _watch_the_flip(self) -> None:
        flips = ((n, self.study.first_flip(n)) for n in range(len(self.study.variants)))
        self._watch(*next((pair for pair in flips if pair[1]), (0, None)))

    def _watch(self, variant: int, fight: int | None) -> None:
        if fight is None:
            raise BadInput("No fight has ended otherwise than in its baseline.")
        self.message = Span(
            f"That was fight {fight}: {label(self.study.variants[variant].settings)}."
        )
        self.app.push_screen(ReplayScreen(self.look, self.study.history(variant, fight)))

    def _export(self, name: str) -> None:
        path = self.file_named(name, ".html", ".htm")
        write_output(path, as_html(self.found or {}, self.study.variants[0].state.board))
        self.message = Span(f"Written: {path.resolve()}", "good")
