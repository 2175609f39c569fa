"""The encounter editor: fighters are put on a map, and one key plays or simulates the result."""

from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

from textual.widgets import OptionList

from tactic.core.board.board import Board
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import State
from tactic.core.engine.view import STORYTELLER, view
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.editing.encounter.cast import Member
from tactic.editing.encounter.encounters import EncounterDocument, InnerMap, map_in
from tactic.editing.encounter.house import HouseRules, Modules, fitted, rulesets
from tactic.editing.files.shelves import shelved
from tactic.editing.maps import MapDocument
from tactic.editing.sheet.figures import staged
from tactic.editing.sheet.sheets import SheetForm
from tactic.tui.board.board_view import Pointed
from tactic.tui.board.scene import Scene
from tactic.tui.editors.editor import SHARED_KEYS, Key
from tactic.tui.editors.encounter.danger import Gauge
from tactic.tui.editors.encounter.keys import ENCOUNTER_KEYS
from tactic.tui.editors.encounter.recruiting import Recruiter
from tactic.tui.editors.encounter.roster import Roster
from tactic.tui.editors.encounter.scene_tools import SceneTools
from tactic.tui.editors.map_canvas import BOARD_KEYS, BoardScreen, Easel, Stroked
from tactic.tui.editors.maps import MapScreen
from tactic.tui.editors.sheet.screen import SheetScreen
from tactic.tui.editors.sheet.stat_blocks import is_block
from tactic.tui.fight.parts.cell_notes import describe_cell
from tactic.tui.forms.choosing import FORM_ADVICE
from tactic.tui.forms.menus import Menu, Row
from tactic.tui.style.look import Look
from tactic.tui.widgets.lines import Span
from tactic.tui.widgets.messages import Chosen


class EncounterScreen(BoardScreen[EncounterDocument]):
    KEYS: ClassVar[tuple[Key, ...]] = (*ENCOUNTER_KEYS, *BOARD_KEYS, *SHARED_KEYS)

    def __init__(self, look: Look, document: EncounterDocument) -> None:
        super().__init__(look, document)
        # The keys of the fighter who is being placed, if one is.
        self.placing: dict[str, Any] | None = None
        self.chosen_name, self.carrying = "", False
        self._fitness, self.tools = ("", False), SceneTools(self)
        self.recruiter = Recruiter(self, partial(setattr, self, "placing"))
        self._staged: tuple[object, ...] = ()
        self._grid, self.scene = self.ground.grid, Scene(view(document.cast.state, STORYTELLER))
        self.board = Easel(look, self.scene, self._grabs)
        self.panel: Roster = Roster(look)
        self.gauge = Gauge(self, self.panel.danger, lambda: Path(self._scratch.name))
        self._centre()
        if not document.now:
            self.do_map()

    @property
    def ground(self) -> Board:
        return self.document.cast.state.board

    @property
    def chosen(self) -> Member | None:
        return next((m for m in self.document.cast.members if m.name == self.chosen_name), None)

    def _need_chosen(self) -> Member:
        self.carrying = False
        if self.chosen is None:
            raise BadInput("Choose a fighter first: move the cursor to them, click, or press Tab.")
        return self.chosen

    def _centre(self) -> None:
        grid = self._grid = self.ground.grid
        self.cursor = grid.clamp(grid.width // 2, grid.height // 2)

    def trouble(self) -> str:
        return next(iter(self.document.cast.faults), "")

    def _shown(self) -> State:
        """Return the state to draw, previewing any map that is highlighted in the list."""
        state, row = self.document.cast.state, self.menu and self.menu.current
        with suppress(BadInput, OSError):
            if row and isinstance(row.subject, Path):
                return staged(ruleset_of(state), Board(map_in(row.subject), state.rules))
        return state

    def redraw(self) -> None:
        if self._grid != self.ground.grid:
            self._centre()
        state, chosen = self._shown(), self.chosen
        own, tools = state is self.document.cast.state, self.tools
        if own:
            state = replace(state, scene=self.document.cast.prepared.state.scene)
        marked = self.chosen_name, state.scene, tools.wanted
        if self._staged != (wanted := (state.board.map, state.fighters, state.rules, marked)):
            lights = tools.lights() if own else {}
            self._staged = wanted
            self.scene = Scene(view(state, STORYTELLER), self.chosen_name, lights)
        self.show_board(self.scene, tools.outline(self.cursor), pointing=own)
        if not self.menu:
            self.panel.show(self.document, chosen)
        self.gauge.show()
        self.show_side()
        self.show_document()
        here = self.document.cast.at(self.cursor) or chosen
        if here and here.problem:
            news = Span(f"{here.name}: {here.problem}", "bad")
        elif self.trouble() and not self.placing:
            news = Span(self.trouble(), "bad")
        else:
            news = Span("" if self.menu else describe_cell(self.scene.view, self.cursor))
        self.show_status(news, self._advice(), self.buttons())

    def on_screen_suspend(self) -> None:
        self.gauge.pause()

    def on_screen_resume(self) -> None:
        self.redraw()

    def _advice(self) -> str:
        cast = self.document.cast
        if self.tools.drawing:
            return self.tools.advice
        if self.placing:
            who = f"{self.placing.get('name', 'a copy')} ({self.placing.get('side', 'same side')})"
            return f"Enter or a click places {who}, as often as you like. Esc stops."
        if self.carrying and self.chosen:
            return f"Enter or a click moves {self.chosen.name} there. Esc cancels."
        if not self.document.has_map:
            return "m chooses a map."
        if cast.faults and self._unfit:
            return "f leaves out whatever the ruleset lacks."
        if any(member.problem for member in cast.members):
            return "Tab goes to each fighter. Enter moves them, and e opens their sheet."
        if cast.prepared.faults and not cast.problems:
            return "w has the zones, goals and events."
        if cast.faults:
            return "r has the ruleset, o the house rules, and n the other keys."
        if not cast.sides:
            return "a adds a fighter."
        if len(cast.prepared.state.contenders) < 2:
            return "a adds a fighter for the other side. With one side, p plays it in peace."
        return "Ready: p plays it, and l simulates it. Enter or a drag moves a fighter."

    @property
    def _unfit(self) -> bool:
        if self._fitness[0] is not self.document.now:
            self._fitness = self.document.now, bool(fitted(self.document)[1])
        return self._fitness[1]

    def act(self, key: str) -> None:
        """Do what a key does, and say so if that breaks a goal or an event."""
        before = self.document.cast.prepared
        super().act(key)
        after = self.document.cast.prepared
        broken = [fault for fault in after.faults if fault not in before.faults]
        if broken and len(after.faults) > len(before.faults):
            titles = ", ".join(fault.partition(":")[0] for fault in broken)
            why = broken[0].partition(": ")[2]
            self.message = Span(f"That breaks {titles}. Ctrl+Z undoes it. {why}", "warn")
        if self.menu or self.placing or self.carrying:
            self.tools.drawing, self.tools.corner = "", None

    def act_freely(self, key: str) -> None:
        members = self.document.cast.members
        steps = {"tab": 1, "shift+tab": -1}
        if self.tools.drawing and key in ("enter", " "):
            self.tools.press_on(self.cursor)
        elif self.tools.drawing and key in ("escape", "back"):
            self.tools.step_back()
        elif key in ("enter", " "):
            self._press_on(self.cursor)
        elif key in ("escape", "back"):
            self.placing, self.carrying = None, False
        elif key in steps and members:
            place = members.index(self.chosen) + steps[key] if self.chosen else 0
            self._choose(members[place % len(members)])
        elif key == "member" and (clicked := self.panel.fighters.current):
            self._choose(clicked)
        else:
            super().act_freely("x" if key == "delete" else key)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if message.control is self.panel.fighters:
            self.press("member")

    def _choose(self, member: Member) -> None:
        """Select a fighter. One who has no place on the map is picked up at once."""
        self.placing, self.chosen_name, self.carrying = None, member.name, member.cell is None
        if member.cell is not None:
            self.point(member.cell)

    def point(self, cell: int) -> None:
        super().point(cell)
        if not self.carrying and (member := self.document.cast.at(cell)):
            self.chosen_name = member.name

    def _press_on(self, cell: int) -> None:
        document, member = self.document, self.document.cast.at(cell)
        if member:
            again = self.carrying and member == self.chosen
            self.placing, self.chosen_name, self.carrying = None, member.name, not again
        elif self.placing:
            document.add(self.placing, cell)
            self.point(cell)
        elif self.carrying and self.chosen:
            document.move(self.chosen, cell)
            self.carrying = False
        else:
            self.message = Span("Nobody is here. a adds a fighter.")

    def _grabs(self, cell: int) -> bool:
        held = self.tools.drawing or self.document.cast.at(cell)
        return bool(held) and not (self.menu or self.question)

    def on_stroked(self, message: Stroked) -> None:
        self.cursor, chosen = message.cell, self.chosen
        if self.tools.drawing:
            # A press that ends a box which the keys began has nothing left to do as it is let go.
            if message.phase == "down" or (message.phase == "up" and self.tools.corner is not None):
                self.press("enter")
        elif message.phase == "down":
            self.press("enter")
        elif message.phase == "drag":
            self.carrying = True
        elif chosen and chosen.cell != message.cell:
            self.press("enter")
        self.redraw()

    def on_pointed(self, message: Pointed) -> None:
        if message.clicked and not (self.menu or self.question):
            self.cursor = message.cell
            self.press("enter")

    def do_add(self) -> None:
        if not self.document.has_map:
            raise BadInput("Choose a map first, with m.")
        self.placing, self.carrying = None, False
        self.recruiter.open()

    def take_paste(self, text: str) -> bool:
        if wanted := is_block(text) and self.document.has_map:
            self.menus.clear()
            self.recruiter.blocks.pasted(text)
        return wanted

    def do_side(self) -> None:
        member, sides = self._need_chosen(), self.document.cast.sides
        other = (sides.index(member.side) + 1) % max(len(sides), 2)
        self.recruiter.choose_side(
            f"{member.name}'s side", partial(self.document.amend, member, "side"), other
        )

    def do_hide(self) -> None:
        member = self._need_chosen()
        self.document.amend(member, "hidden", not member.hidden)

    def do_arrives(self) -> None:
        member = self._need_chosen()
        who = member.name if len(member.spots) == 1 else f"{member.name}'s group"
        question = f"In which cycle does {who} arrive? Empty: from the start."
        self.ask(question, str(member.arrives or ""), partial(self.document.delay, member))

    def do_scene(self) -> None:
        self.placing, self.carrying = None, False
        self.tools.open()

    def do_copy(self) -> None:
        self.placing = self.document.pattern(self._need_chosen())

    def do_remove(self) -> None:
        member = self._need_chosen()
        self.document.remove(member)
        self.chosen_name, self.message = "", Span(f"{member.name} is removed. u undoes it.")

    def do_sheet(self) -> None:
        def back(_: object) -> None:
            names = (m.name for m in self.document.cast.members if (m.place, m.number) == place)
            self.chosen_name = next(names, "")
            self.redraw()

        member, cast = self._need_chosen(), self.document.cast
        place = member.place, member.number
        group = [other for other in cast.members if other.place == member.place]
        who = member.name if len(group) == 1 else f"All {len(group)}: {group[0].name} and the rest"
        form = SheetForm(self.document, member.place, ruleset_of(cast.state), cast.rules)
        self.placing = None
        self.app.push_screen(SheetScreen(self.look, form, who), back)

    def do_map(self) -> None:
        rows = [
            Row(
                each.name,
                partial(self._set_map, each.path),
                "",
                each.about,
                each.shelf,
                subject=each.path,
            )
            for each in shelved(("map",), self.document.folder)
        ]
        new = Row("Draw a new map", lambda: self._draw(MapDocument()), group="Another")
        self.menus.append(Menu("Which map?", lambda: [*rows, new]))

    def _set_map(self, path: Path, left: int = 0, top: int = 0) -> None:
        if moved := self.document.set_map(path, left, top):
            self.message = Span(
                f"Moved to ground that they can stand on: {', '.join(moved)}.", "warn"
            )

    def do_draw(self) -> None:
        path = self.document.map_path
        self._draw(MapDocument(path) if path else InnerMap(self.document), peopled=True)

    def _draw(self, map: MapDocument, *, peopled: bool = False) -> None:
        def drawn(_: object) -> None:
            try:
                if map.written and map.path:
                    self._set_map(map.path, map.saved.left, map.saved.top)
            except BadInput as error:
                self.message = Span(str(error), "bad")
            self.redraw()

        state = self.document.cast.state
        screen = MapScreen(
            self.look, map, state if peopled else staged(ruleset_of(state), state.board)
        )
        screen.cursor = self.cursor if peopled and map.map.grid == self._grid else 0
        self.app.push_screen(screen, drawn)

    def do_ruleset(self) -> None:
        put, now = partial(self.document.put, "ruleset"), self.document.cast.state.ruleset.name
        rows = [Row(name, partial(put, name), about=about) for name, about in rulesets().items()]
        self.menus.append(Menu("Which ruleset?", lambda: rows).pick(lambda row: row.label == now))

    def do_house_rules(self) -> None:
        rules = HouseRules(self.document)

        def setting(text: str) -> Row | None:
            key, equals, value = text.partition("=")
            about = "Any rule can be typed as KEY=VALUE, even one that is not listed."
            return Row(text, partial(rules.put, key, value), about=about) if equals else None

        rows = partial(self.form_rows, rules)
        self.menus.append(
            Menu("House rules", rows, FORM_ADVICE, stays=True, typed=setting, width=52)
        )

    def do_modules(self) -> None:
        rows = partial(self.form_rows, Modules(self.document))
        self.menus.append(Menu("Modules", rows, FORM_ADVICE, stays=True, width=40))

    def do_fit(self) -> None:
        text, dropped = fitted(self.document)
        self.document.rewrite(text)
        self.message = Span(f"Left out: {', '.join(dropped) or 'nothing'}.", "warn")

    def do_details(self) -> None:
        rows = partial(self.form_rows, self.document)
        self.menus.append(Menu("Name and seats", rows, FORM_ADVICE, stays=True, width=40))

    @cached_property
    def _scratch(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="tactic-")

    def _trial(self) -> Path:
        self.placing, self.carrying = None, False
        self.document.look_again()
        return self.document.trial_copy(Path(self._scratch.name))

    def on_unmount(self) -> None:
        if "_scratch" in vars(self):
            self._scratch.cleanup()

    def do_play(self) -> None:
        from tactic.table.opening import Setup, open_to_play

        table = open_to_play(str(self._trial()), Setup(), None, usual_side=True)
        self.post_message(Chosen(self, table))

    def _fight_trial(self) -> Path:
        if not self.document.cast.faults and len(self.document.cast.prepared.state.contenders) < 2:
            raise BadInput("It takes two sides to fight. Add a fighter on another side.")
        return self._trial()

    def do_simulate(self) -> None:
        from tactic.tui.editors.encounter.studies import simulate

        simulate(self, self._fight_trial())

    def do_balance(self) -> None:
        from tactic.tui.editors.encounter.studies import offer_balance

        offer_balance(self, self._fight_trial())
