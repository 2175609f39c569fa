"""The encounter editor's panel: the setting, the fighters by side, and what can be done to one."""

from textual.containers import Vertical

from tactic.core.words import count
from tactic.editing.encounter.cast import Cast, Member
from tactic.editing.encounter.encounters import EncounterDocument
from tactic.editing.encounter.house import HouseRules
from tactic.tui.editors.map_canvas import button
from tactic.tui.style.look import Look
from tactic.tui.style.side_colours import side_role
from tactic.tui.widgets.choices import Choices, labelled
from tactic.tui.widgets.lines import Line, Span, heading
from tactic.tui.widgets.spans import Words


class Roster(Vertical):
    def __init__(self, look: Look) -> None:
        self.setting, self.danger, self.actions = Words(), Words(), Words()
        self.fighters = Choices(look, self._line)
        self.fighters.can_focus = False
        super().__init__(self.setting, self.fighters, self.danger, self.actions)
        self._cast: Cast | None = None

    def show(self, document: EncounterDocument, chosen: Member | None) -> None:
        cast, fighters, look = document.cast, self.fighters, self.fighters.look
        has_map, house_rules = document.has_map, len(HouseRules(document))
        self.setting.show(lambda width: _setting(cast, has_map, house_rules, look, width))
        self.actions.show(lambda width: _actions(chosen, look, width))
        if cast is not self._cast:
            self._cast = cast
            by_side = sorted(cast.members, key=lambda member: cast.sides.index(member.side))
            fighters.show(by_side, lambda member: _side(cast, member.side))
        if chosen:
            fighters.row = fighters.items.index(chosen)
        else:
            fighters.highlighted = None

    def _line(self, member: Member, width: int, picked: bool) -> Line:
        grid = self._cast.state.board.grid if self._cast else None
        facts = [
            f"cycle {member.arrives}" if member.arrives else "",
            "hidden" * member.hidden,
            "!" * bool(member.problem),
            grid.name(member.cell) if grid and member.cell is not None else "",
        ]
        note = Span(" ".join(filter(None, facts)), "bad" if member.problem else "dim")
        return labelled(member.name, [note], width, picked)


def _side(cast: Cast, side: str) -> Span:
    label = (side or "no side") + " (neutral)" * (side in cast.prepared.state.scene.neutral)
    drawn = cast.state.sides
    return Span(label, side_role(drawn, side) if side in drawn else "dim")


def _setting(cast: Cast, has_map: bool, house_rules: int, look: Look, width: int) -> list[Line]:
    state = cast.state
    map = (state.board.map.name or "its own") if has_map else "none yet"
    half = width // 2
    return [
        button("m", f"Map: {map}", "m", width),
        button("r", f"Ruleset: {state.ruleset.name}", "r", width),
        button("o", count(house_rules, "house rule") if house_rules else "House rules", "o", width),
        button("w", _scene(cast), "w", width),
        [*button("d", "Draw on map", "d", half), *button("n", "Name, seats", "n", half)],
        heading(count(len(cast.members), "fighter"), look, width),
    ]


def _scene(cast: Cast) -> str:
    sorts = [plan.sort for plan in cast.prepared.plans]
    counted = [count(sorts.count(sort), sort) for sort in ("goal", "event") if sort in sorts]
    return f"Scene: {', '.join(counted) or 'goals, events'}"


def _actions(chosen: Member | None, look: Look, width: int) -> list[Line]:
    add = button("a", "Add a fighter", "a", width)
    if chosen is None:
        return [add]
    third, hide = width // 3, "Show" if chosen.hidden else "Hide"
    labels = {"e": "Sheet", "t": "Side", "h": hide, "c": "Copy", "x": "Remove", "v": "Arrives"}
    spans = [span for key, label in labels.items() for span in button(key, label, key, third)]
    return [add, heading(chosen.name, look, width), spans[:6], spans[6:]]
