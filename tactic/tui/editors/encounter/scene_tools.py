"""The encounter editor's menu of the scene, and the drawing of zones on its map."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from tactic.core.engine.options import Light
from tactic.core.errors import BadInput
from tactic.core.words import clean, count
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.encounter.plan_forms import KINDS, PlanForm, remove_plan
from tactic.editing.encounter.prepared import Plan
from tactic.editing.encounter.scene_setting import SceneSetting
from tactic.editing.encounter.zones import Zones
from tactic.storage.encounters.scene_checks import out_of_reach
from tactic.tui.editors.encounter.plan_form import PlanFormScreen
from tactic.tui.editors.map_canvas import BoardScreen
from tactic.tui.forms.menus import Menu, Row

_WIDTH = 40


class SceneTools:
    """`drawing` names the zone that is being drawn, and `corner` is where its next box began."""

    def __init__(self, screen: BoardScreen[EncounterDocument]) -> None:
        self.screen, self.document, self.zones = screen, screen.document, Zones(screen.document)
        self.drawing = ""
        self.corner: int | None = None
        # The search for a way is slow, so it is made once for each text, and only for the menu.
        self._unreachable = lru_cache(maxsize=1)(self._find_unreachable)

    def open(self) -> None:
        rows = partial(self._rows, SceneSetting(self.document))
        advice = "Enter changes it, and Del removes it. Type to find another."
        self.screen.menus.append(Menu("The scene", rows, advice, stays=True, width=_WIDTH))

    def _rows(self, setting: SceneSetting) -> list[Row]:
        rows = [*self.screen.form_rows(setting), *map(self._zone_row, self.zones.written)]
        about = 'A part of the map, for goals and events. A party comes in at one named "start".'
        rows.append(Row("Add a zone", self._name_zone, "", about, "Zones"))
        for sort, label, about in (
            ("goal", "Add a goal", "A way for a side to win. The first that is met ends it."),
            ("event", "Add an event", "Words and rulings that come by themselves, once."),
        ):
            rows += self._plan_rows(sort)
            rows.append(Row(label, partial(self._add, sort, label), "", about, f"{sort.title()}s"))
        return rows

    def _zone_row(self, name: str) -> Row:
        cells, start = self.zones.cells(name), f"zones: {clean(name)}:"
        problems = (each for each in self.document.cast.faults if each.startswith(start))
        return Row(
            clean(name),
            partial(self._zone_menu, name),
            count(len(cells), "cell") if cells else "!",
            next(problems, "Enter draws or renames it."),
            "Zones",
            clear=partial(self.zones.remove, name),
            subject=("zone", name),
        )

    def _plan_rows(self, sort: str) -> Iterator[Row]:
        for plan in (each for each in self.document.cast.prepared.plans if each.sort == sort):
            problem = plan.problem or self._unreachable(self.document.now).get(plan.title, "")
            yield Row(
                f"{plan.number} {plan.summary}",
                partial(self._fill_in, "", plan),
                "!" * bool(problem),
                problem or plan.summary,
                f"{sort.title()}s",
                marked=bool(problem),
                clear=partial(remove_plan, self.document, plan),
                subject=("zone", plan.zone),
            )

    def _find_unreachable(self, text: str) -> dict[str, str]:
        cast = self.document.cast
        problems = () if cast.faults else out_of_reach(cast.prepared.state)
        return {title: rest for title, _, rest in (each.partition(": ") for each in problems)}

    def _add(self, sort: str, title: str) -> None:
        kinds = [(kind, label) for kind, (own, label, _) in KINDS.items() if own == sort]
        rows = [Row(label, partial(self._fill_in, kind, None)) for kind, label in kinds]
        self.screen.menus.append(Menu(title, lambda: rows, width=_WIDTH))

    def _fill_in(self, kind: str, plan: Plan | None) -> None:
        def back(_: object) -> None:
            for menu in screen.menus:
                menu.search("")
            screen.refresh_menus()
            screen.redraw()

        screen, detail = self.screen, f"Number {plan.number}" if plan else KINDS[kind][1]
        if kind in ("reach", "hold", "enters") and not self.zones.written:
            raise BadInput('That takes a zone. Choose "Add a zone" first.')
        form = PlanForm(self.document, kind, plan)
        screen.app.push_screen(PlanFormScreen(screen.look, form, detail), back)

    def _name_zone(self) -> None:
        if not self.document.has_map:
            raise BadInput("Choose a map first, with m.")
        self._ask_name("", lambda name: self._draw(self.zones.free_name(name)))

    def _ask_name(self, start: str, take: Callable[[str], None]) -> None:
        def named(name: str) -> None:
            take(name)
            self.screen.refresh_menus()

        self.screen.ask("What is the zone called?", start, named)

    def _zone_menu(self, name: str) -> None:
        rename = partial(self._ask_name, clean(name), partial(self.zones.rename, name))
        choices = (
            ("Draw", partial(self._draw, name), "Add boxes of cells to it, or cut them out."),
            ("Rename", rename, "Goals and events follow it."),
            ("Remove", partial(self.zones.remove, name), ""),
        )
        rows = [Row(label, do, "", about, subject=("zone", name)) for label, do, about in choices]
        self.screen.menus.append(Menu(clean(name), lambda: rows, width=_WIDTH))

    def _draw(self, name: str) -> None:
        self.screen.menus.clear()
        self.drawing, self.corner = name, None
        if cells := self.zones.cells(name):
            self.screen.board.bring_into_view(cells[0])

    def press_on(self, cell: int) -> None:
        corner, self.corner = self.corner, cell if self.corner is None else None
        if corner is not None:
            self.zones.draw(self.drawing, corner, cell)

    def step_back(self) -> None:
        """Drop the box that was begun, or else stop drawing and go back to the menu."""
        if self.corner is None:
            self.drawing = ""
            self.open()
        self.corner = None

    @property
    def advice(self) -> str:
        name = clean(self.drawing)
        if self.corner is None:
            return f"Enter or a drag starts a box of {name}; from inside, it cuts. Esc when done."
        cuts = self.corner in self.zones.cells(self.drawing)
        return f"Enter at the far corner {'cuts it out of' if cuts else 'adds it to'} {name}."

    def outline(self, cursor: int) -> list[int]:
        return [] if self.corner is None else self.zones.box(self.corner, cursor)

    @property
    def wanted(self) -> str:
        """Name the zone that is being drawn, or that the menu's highlighted row is about."""
        menu = self.screen.menu
        subject = menu.current.subject if menu and menu.current else None
        return clean(subject[1] if isinstance(subject, tuple) else self.drawing).casefold()

    def lights(self) -> dict[int, Light]:
        """Light the wanted zone. The board draws them all, as it does in play."""
        taken = {member.cell for member in self.document.cast.members}
        return {cell: Light("gain") for cell in self.zones.cells(self.wanted) if cell not in taken}
