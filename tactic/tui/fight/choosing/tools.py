"""The tools menu: the ruler for everyone, and the Storyteller's rulings, one field at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tactic.core.board.routes import route
from tactic.core.board.sight import behind_cover, in_sight
from tactic.core.engine.options import Command, Light
from tactic.core.engine.rulings import Field, Ruling
from tactic.core.engine.view import Seat
from tactic.core.words import count
from tactic.table.commands.ruling_menu import at_the_top, grouped, keyed
from tactic.tui.board.scene import Scene
from tactic.tui.fight.choosing.chooser import Chooser, Picked, ScreenAction, Typed, Verdict
from tactic.tui.fight.choosing.items import MENU_KEYS, Item
from tactic.tui.style.keys import Keymap

_FURTHEST_ROUTE = 60
_SKIP, _TYPE, _POINT = "Leave it out", "Type it...", "Point at a cell..."
# More rulings than this are put in groups.
_SHORT_LIST = 20


@dataclass(frozen=True, eq=False)
class Tool(Chooser):
    """It lies over the `home` that Esc goes back to."""

    home: Chooser | None = None

    @property
    def nested(self) -> bool:
        return True

    @cached_property
    def unlisted(self) -> list[Item]:
        """List the items whose keys work though the menu leaves them out."""
        return []

    def back(self) -> Chooser:
        return self.home or Chooser(self.view, keys=self.keys)

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.view, self.home.scene.active if self.home else "")


class TallList(Tool):
    """A list that takes the whole side panel."""

    listing = tall = True


@dataclass(frozen=True, eq=False)
class Ruler(Tool):
    start: int = 0

    @property
    def title(self) -> str:
        return "Ruler"

    def advice(self, verdict: Verdict, row: int) -> str:
        return "Move the cursor to measure. Enter measures from there. Esc puts the ruler away."

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.view, lights={self.start: Light("leap", "0")})

    def verdict(self, cell: int) -> Verdict:
        board, start = self.view.known.board, self.start
        yards, rise = board.grid.distance(start, cell), board.height(cell) - board.height(start)
        facts = [f"{count(yards, 'yard')} ({yards * 3} ft)"]
        facts += [f"{abs(rise)} {'up' if rise > 0 else 'down'}"] if rise else []
        if yards <= _FURTHEST_ROUTE:
            way = route(board, start, cell)
            facts.append(f"{count(way[0], 'step')} on foot" if way else "no route")
        facts.append("in sight" if in_sight(board, start, cell) else "out of sight")
        facts += ["behind cover"] if behind_cover(board, start, cell) else []
        text = f"{board.grid.name(start)} to {board.grid.name(cell)}: {', '.join(facts)}."
        return Verdict(text, tuple(board.grid.lines(start, cell)[0]), replace(self, start=cell))


@dataclass(frozen=True, eq=False)
class Hand(Tool):
    """`values` are the fields of `ruling` so far. `pointed` is the fighter under the cursor.

    `group` is the open group of rulings. While `pointing`, an area is given as a cell.
    """

    name: str = ""
    tools: Sequence[Item] = ()
    rulings: Mapping[str, Ruling] = field(default_factory=dict)
    ruling: Ruling | None = None
    values: tuple[str, ...] = ()
    pointed: str = ""
    group: str = ""
    pointing: bool = False

    @property
    def wanted(self) -> Field | None:
        return self.ruling.fields[len(self.values)] if self.ruling else None

    @property
    def title(self) -> str:
        return self.wanted.title.capitalize() if self.wanted else self.group or self.name

    @property
    def listing(self) -> bool:
        return not (self.pointing or (self.wanted and self.wanted.kind == "cell"))

    @property
    def tall(self) -> bool:
        return self.listing

    def advice(self, verdict: Verdict, row: int) -> str:
        if not (self.ruling and self.wanted):
            return "Choose with the arrows and Enter, by key, or by a click. Esc goes back."
        how = (
            "point at the cell and press Enter"
            if not self.listing
            else f"choose the {self.wanted.title}"
        )
        return f"{self._line(self.values)}: {how}. Esc goes back."

    @cached_property
    def items(self) -> list[Item]:
        if self.ruling and self.wanted:
            return self._offers(self.wanted, self.ruling.help) if self.listing else []
        if not self._is_grouped:
            rows = [(r.label, r.help, verb) for verb, r in self.rulings.items()]
            return [*self.tools, *self._numbered(rows)]
        if self.group:
            return self._lettered(grouped(self.rulings)[self.group])
        groups = []
        for title, verbs in grouped(self.rulings).items():
            help = f"{', '.join(self.rulings[verb].label for verb in verbs)}."
            key = "".join(self.keys.spare(title[0].lower()))
            groups.append(Item(key, f"{title}...", help=help, value=f">{title}"))
        top = self._lettered(at_the_top(self.view.known, self.rulings), groups)
        return [*self.tools, *top, *groups]

    @property
    def _is_grouped(self) -> bool:
        return len(self.rulings) > _SHORT_LIST

    @cached_property
    def unlisted(self) -> list[Item]:
        if self.ruling or not self._is_grouped:
            return []
        rulings = (self.rulings[verb] for verb in keyed(self.view.known, self.rulings))
        return self._numbered([(ruling.label, ruling.help, ruling.verb) for ruling in rulings])

    def _lettered(self, verbs: Sequence[str], beside: Sequence[Item] = ()) -> list[Item]:
        """List rulings by the keys that work anywhere in the menu, or else by a letter."""
        items, usual = list[Item](), {item.value: item for item in self.unlisted if item.key}
        for ruling in (self.rulings[verb] for verb in verbs):
            taken = [item.key for item in (*beside, *items)]
            key = next((each for each in self.keys.spare(ruling.verb) if each not in taken), "")
            own = Item(key, ruling.label, help=ruling.help, value=ruling.verb)
            items.append(usual.get(ruling.verb, own))
        return items

    def _offers(self, wanted: Field, help: str) -> list[Item]:
        offers = [_SKIP] if wanted.optional else [_POINT] if wanted.kind == "area" else []
        offers += wanted.offers(self.view.known, self.values)
        offers += [_TYPE] if wanted.kind in ("text", "number", "area") else []
        return self._numbered([(offer, help, offer) for offer in offers])

    def _numbered(self, rows: Sequence[tuple[str, str, str]]) -> list[Item]:
        """Give keys to rows of a label, its help and a value. Small numbers are their own keys."""
        counted = any(value.isdecimal() for _, _, value in rows)
        spare = "".join(self.keys.spare(MENU_KEYS))
        keys = [
            v * (len(v) == 1) if counted else spare[n : n + 1] for n, (*_, v) in enumerate(rows)
        ]
        rest = zip(keys, rows, strict=True)
        return [Item(key, label, help=help, value=value) for key, (label, help, value) in rest]

    @property
    def first_row(self) -> int:
        return next((row for row, item in enumerate(self.items) if item.value == self.pointed), 0)

    def pick(self, item: Item) -> Picked:
        if self.ruling is None:
            if item.value.startswith(":"):
                return ScreenAction(item.value[1:])
            if item.value.startswith(">"):
                return replace(self, group=item.value[1:])
            return self._onward(self.rulings[item.value], ())
        if item.value == _POINT:
            return replace(self, pointing=True)
        if item.value == _TYPE:
            joint = self.wanted.joint if self.wanted else ""
            return Typed(f"{self._line(self.values)} {joint}".strip() + " ")
        return self._onward(self.ruling, (*self.values, "" if item.value == _SKIP else item.value))

    def _onward(self, ruling: Ruling, values: tuple[str, ...]) -> Picked:
        if len(values) == len(ruling.fields):
            return Command("", ruling.verb, ruling.line(values))
        if not (wanted := ruling.fields[len(values)]).asked:
            return self._onward(ruling, (*values, ""))
        onward = replace(self, ruling=ruling, values=values, pointing=False)
        return (
            onward.pick(onward.items[0])
            if wanted.kind == "text" and len(onward.items) == 1
            else onward
        )

    def _line(self, values: tuple[str, ...]) -> str:
        return f"{self.ruling.verb} {self.ruling.line(values)}".strip() if self.ruling else ""

    def back(self) -> Chooser:
        if self.pointing:
            return replace(self, pointing=False)
        if self.values:
            earlier = replace(self, values=self.values[:-1])
            return earlier if earlier.wanted and earlier.wanted.asked else earlier.back()
        if self.ruling:
            return replace(self, ruling=None)
        return replace(self, group="") if self.group else super().back()

    def verdict(self, cell: int) -> Verdict:
        if self.listing or self.ruling is None:
            return Verdict()
        values = (*self.values, self.view.known.board.grid.name(cell))
        return Verdict(self._line(values), command=self._onward(self.ruling, values))


def tool(keys: Keymap, usual: str, label: str, help: str, action: str) -> Item:
    key = keys.instead_of(usual)
    lost = key == usual and not keys.spare([key])
    return Item("" if lost else key, label, help=help, value=f":{action}")


def tools_for(seat: Seat, keys: Keymap) -> list[Item]:
    tools = [tool(keys, *row) for row in _TOOLS]
    return tools[: 3 + seat.storyteller + (seat.storyteller and not seat.remote)]


_TOOLS = (
    ("M", "Ruler", "Measure distance, steps, sight and cover from the cursor.", "ruler"),
    ("T", "Threatened cells", "Show or hide the cells that enemies could attack.", "threats"),
    ("#", "Settings", "The theme, colours, zoom, animation and keys.", "settings"),
    ("!", "Waive the rules", "For the next action, nothing is disabled or out of range.", "waive"),
    (
        "%",
        "Wounds to sheets",
        "Choose whose wounds and pools go back to their sheets.",
        "writeback",
    ),
)
