"""The fight screen's input: keys, clicks and typed lines, and the pages that they open."""

from contextlib import suppress
from functools import partial

from textual import events

from tactic.core.engine.options import Command
from tactic.core.errors import BadInput, Refused
from tactic.core.words import count
from tactic.storage import folders
from tactic.table.commands.language import SHEET, parse
from tactic.table.scenes import party_sides
from tactic.tui.board.board_view import Pointed
from tactic.tui.fight.choosing import story
from tactic.tui.fight.choosing.tools import Tool
from tactic.tui.fight.display import FightDisplay
from tactic.tui.fight.parts import panels
from tactic.tui.fight.parts.ending import SequelWanted
from tactic.tui.fight.parts.log import LogScreen
from tactic.tui.style.keys import ACTION_OF
from tactic.tui.style.styling import SettingsWanted
from tactic.tui.widgets.lines import (
    Pressed,
    Span,
    key_of,
)

_TYPED_KEYS = {
    "help": "help",
    "plan": "plan",
    "quit": "leave",
    "exit": "leave",
    "save": "save",
    "log": "log",
    "writeback": "writeback",
}
_REMEMBERED_LINES = 100


class FightScreen(FightDisplay):
    # The way of leaving that has been answered with a reason to stay, and works the next time.
    _warned = ""

    def _skip(self, *, confirming: bool = False) -> bool:
        """Skip the animation, and say whether it was showing somebody else's actions.

        If it was, a press of Enter means only to skip it.
        """
        frame, chooser = self.reel.frame, self.controls.chooser
        self.reel.skip()
        if self.controls.plans.are_shown and not self.is_typing:
            return bool(frame and confirming)
        if self.is_typing or isinstance(chooser, Tool) or chooser.at_peace:
            return False
        # A hurry is everybody's, so in company it takes more than a look around the map.
        if not chooser.prompt and (confirming or len(self.session.live.sessions) == 1):
            self.session.hurry()
        actor = frame and frame.scene.view.known.fighters.get(frame.scene.active)
        own = not actor or (
            self.session.seat.plays(actor) and not self.session.table.auto_answers.is_bot(actor)
        )
        return not own

    def on_key(self, event: events.Key) -> None:
        self.controls.start_advising()
        key = key_of(event)
        usual = self.look.keys.meaning(key)
        recap = self.ending.panel if self.ending.is_shown and not self.is_typing else None
        offered = recap.press(key, usual) if recap else None
        self.controls.message = Span("")
        if usual != "q" and offered != self._warned:
            self._warned = ""
        confirming = usual in ("enter", " ")
        if self._skip(confirming=confirming) and confirming:
            pass
        elif offered is not None:
            self.do(offered)
        elif self.is_typing and key == "enter":
            self._send(self.typing.value.strip())
        elif self.is_typing and key != "escape":
            self.typing.press(event)
        elif self.is_typing or (not self.controls.press(key) and usual):
            self.do(ACTION_OF[usual], usual)
        self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        if self.is_typing:
            self.typing.insert_text(event.text)
            self.redraw()

    def on_pressed(self, message: Pressed) -> None:
        controls, (action, _, number) = self.controls, message.action.partition(" ")
        controls.start_advising()
        if not message.hover:
            controls.message = Span("")
            self._skip()
        if action == "item" and int(number) < len(controls.chooser.items):
            if not message.hover:
                controls.pick(int(number))
            elif not controls.chooser.option:
                controls.row = int(number)
                controls.plans.follow_row()
        elif action == "meaning":
            controls.message = Span(number)
        elif message.hover:
            return
        elif action == "page":
            controls.row = min(int(number), len(controls.chooser.items) - 1)
        elif action == "look":
            controls.point(int(number))
        else:
            self.do(action)
        self.redraw()

    def on_pointed(self, message: Pointed) -> None:
        self.controls.start_advising()
        skipped = message.clicked and self._skip()
        self.controls.hover(message.cell, clicked=message.clicked and not skipped)
        self.redraw()

    def _send(self, line: str) -> None:
        self.typing.earlier = (self.typing.earlier + ([line] if line else []))[-_REMEMBERED_LINES:]
        if line.casefold() in _TYPED_KEYS:
            self.do_back()
            self.do(_TYPED_KEYS[line.casefold()], "q")
        elif (name := self._sheet_asked_for(line)) is not None:
            self.do_back()
            self._open_sheet(name)
        elif line:
            self.controls.enter(line, self._sent)
        else:
            self.do_back()

    def _sheet_asked_for(self, line: str) -> str | None:
        """Return whose sheet a line asks for, which may be "", or None for any other line."""
        with suppress(BadInput, Refused):
            if SHEET in line.casefold():
                command = parse(self.session.view().known, line)
                return command.target if command.verb == SHEET else None
        return None

    def _open_sheet(self, name: str) -> None:
        from tactic.seat.sheets import sheet_of
        from tactic.tui.sheet.screen import WholeSheetScreen

        prompt, view = self.controls.chooser.prompt, self.session.view()
        name = name or (prompt.who if prompt else "")
        try:
            # Whoever was under the cursor may have gone out of sight since the last repaint.
            name = sheet_of(view, name * (name in view.known.fighters)).name
        except Refused as refusal:
            self.warn(str(refusal))
        else:
            self.app.push_screen(WholeSheetScreen(self.look, self.session.view, name), self._roll)

    def _roll(self, picked: Command | None) -> None:
        """Make the roll that was picked on the sheet's page, if one was."""
        if picked:
            self.controls.follow(picked)
            self.redraw()

    def do_sheet(self, key: str) -> None:
        pointed = self.controls.chooser.scene.tokens.get(self.controls.cursor)
        self._open_sheet(pointed.name if pointed else "")

    def _sent(self, done: bool) -> None:
        if done:
            self.do_back()

    def do_back(self, key: str = "") -> None:
        if self.typing.display:
            self.typing.close()
            self.bar.display, self.controls.overtaken = True, 0
        elif self.controls.chooser.view.known.result and not self.controls.chooser.nested:
            self.ending.put_away = not self.ending.put_away
        else:
            self.controls.do_back()

    def do_type(self, key: str) -> None:
        self.start_typing("")

    def do_pan(self, key: str) -> None:
        self.board.pan(*panels.DIRECTIONS[key.removeprefix("shift+").removeprefix("page")])

    def do_zoom(self, key: str) -> None:
        zoom = self.board.zoom
        self.board.zoom_to({"+": zoom + 1, "=": zoom + 1, "-": zoom - 1}.get(key, (zoom - 1) % 3))

    def do_log(self, key: str) -> None:
        self.app.push_screen(
            LogScreen(
                self.look, self.session.events(), self.session.earlier_events, self.recent.forecast
            )
        )

    def do_help(self, key: str) -> None:
        from tactic.tui.fight.help import HelpScreen

        self.app.push_screen(HelpScreen(self.look, self.session))

    def do_goals(self, key: str) -> None:
        from tactic.tui.widgets.reading import NoticeScreen

        page = partial(story.scene_page, self.session.view(), self.coach.told)
        self.app.push_screen(NoticeScreen(self.look, "The scene", page))

    def do_settings(self, key: str) -> None:
        self.post_message(SettingsWanted(self, self.session.view().known.ruleset.name))

    def do_writeback(self, key: str) -> None:
        from tactic.storage.encounters.writeback import party_of
        from tactic.tui.fight.choosing.writing_back import Ticking

        if self.session.seat.storyteller and not self.session.seat.remote:
            view, sides = self.session.view(), party_sides(self.session.table.history)
            party = frozenset(party_of(view.known, sides))
            self.controls.choose(
                Ticking(view, keys=self.look.keys, home=self.controls.home, ticked=party)
            )

    def do_write_sheets(self, names: str) -> None:
        from tactic.storage.encounters.writeback import write_back

        folder = folders.home() / "sheets"
        try:
            done = write_back(self.session.table.state, folder, names.split("\n"))
        except BadInput as error:
            self.controls.message = Span(str(error), "bad")
        else:
            written = count(len(done), "sheet")
            self.controls.message = Span(f"{written} written. Those that are new are in {folder}")

    def do_save(self, key: str) -> None:
        table = self.session.table
        if table.journal and not table.trouble:
            where = "." if self.session.seat.remote else f", in {table.journal.path}"
            self.controls.message = Span(f"Every command is saved as you go{where}")

    def reason_to_stay(self) -> str:
        return (
            "This fight is not saved."
            if self.session.table.trouble and not self.session.seat.remote
            else ""
        )

    def do_leave(self, key: str = "") -> None:
        if self._may_go("leave", f"Press {self.look.keys['leave']} again to leave anyway."):
            self.dismiss()

    def _may_go(self, way: str, again: str) -> bool:
        """Say whether to leave now. With a reason to stay, the first try is only told of it."""
        if (reason := self.reason_to_stay()) and self._warned != way:
            self._warned, self.controls.message = way, Span(f"{reason} {again}", "bad")
            return False
        return self.is_current

    def _go_on_to(self, sequel: str) -> None:
        if self._may_go(sequel, "Choose it again to go on anyway."):
            self.post_message(SequelWanted(self, sequel))

    def do_rematch(self, key: str) -> None:
        self._go_on_to("rematch")

    def do_other_side(self, key: str) -> None:
        self._go_on_to("other_side")

    def do_next_fight(self, key: str) -> None:
        self._go_on_to("next_fight")

    def do_replay(self, key: str) -> None:
        from tactic.tui.fight.replay import ReplayScreen

        if self.is_current:
            self.app.push_screen(ReplayScreen(self.look, self.ending.history()))
