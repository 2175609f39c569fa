"""The encounter editor's menus of whom to add, and on which side."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tactic.core.engine.ruleset import ruleset_of
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.sheet.sheets import Recruit, SheetDocument, SheetForm, recruits
from tactic.tui.editors.map_canvas import BoardScreen
from tactic.tui.editors.sheet.screen import SheetScreen
from tactic.tui.editors.sheet.stat_blocks import StatBlocks
from tactic.tui.forms.menus import Menu, Row

_USUAL_SIDES = ("players", "enemies")


class Recruiter:
    """`place` is given the keys of the fighter who is chosen."""

    def __init__(
        self,
        screen: BoardScreen[EncounterDocument],
        place: Callable[[dict[str, Any]], None],
    ) -> None:
        self.screen, self.document, self.place = screen, screen.document, place
        self.blocks = StatBlocks(screen, self._write_sheet)

    def open(self) -> None:
        nobody = partial(self._place, {"name": "Fighter"})
        cast, folder = self.document.cast, self.document.folder
        rows = [
            Row("Write a new sheet", self._write_sheet, "", "To use in any fight."),
            self.blocks.row,
            Row("Somebody ordinary", nobody, "", "With no sheet; e then changes them."),
            *map(self._recruit_row, recruits(ruleset_of(cast.state), cast.rules, folder)),
        ]
        self.screen.menus.append(Menu("Add whom?", lambda: rows).pick(lambda row: bool(row.group)))

    def _recruit_row(self, recruit: Recruit) -> Row:
        sheet = recruit.sheet
        place = partial(self._place_sheet, sheet.path, sheet.name)
        group = sheet.shelf if recruit.suits else "For other rulesets"
        about = f"{sheet.about} ({sheet.path.stem})".lstrip()
        return Row(sheet.name, place, recruit.sort, about, group)

    def _write_sheet(self, keys: dict[str, Any] | None = None) -> None:
        def written(_: object) -> None:
            if sheet.path:
                self._place_sheet(sheet.path, sheet.name or sheet.path.stem)
            self.screen.redraw()

        sheet, state = SheetDocument(), self.document.cast.state
        screen = SheetScreen(self.screen.look, SheetForm(sheet, (), ruleset_of(state)))
        if keys:
            screen.form.replace_with(keys)
        self.screen.app.push_screen(screen, written)

    def _place_sheet(self, path: Path, name: str) -> None:
        self._place({"name": name, "sheet": self.document.refer_to("sheet", path)})

    def _place(self, keys: dict[str, Any]) -> None:
        def take(side: str) -> None:
            self.place({**keys, "side": side})

        sides = self.document.cast.sides
        self.choose_side(f"{keys['name']}'s side", take, min(len(sides), 1))

    def choose_side(self, title: str, take: Callable[[str], None], row: int) -> None:
        sides = [side for side in self.document.cast.sides if side]
        spare = [side for side in _USUAL_SIDES if side not in map(str.casefold, sides)]
        offered = [*sides, *spare[-(2 - len(sides)) :] * (len(sides) < 2)]
        rows = [Row(side, partial(take, side)) for side in offered]
        advice = "Enter chooses. Or type the name of a new side."

        def new(side: str) -> Row:
            return Row(side, partial(take, side), "new")

        self.screen.menus.append(Menu(title, lambda: rows, advice, typed=new, row=row))
