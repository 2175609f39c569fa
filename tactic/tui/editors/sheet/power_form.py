"""The form for a power of a sheet's own, which shows what the rules make of it at every key."""

from rich.console import Group, RenderableType
from rich.padding import Padding

from tactic.editing.sheet.power_drafts import PARTS, Row, row_from, texts_of
from tactic.editing.sheet.powers import Listed, SheetPowers
from tactic.tui.forms.typed_form import TypedFormScreen
from tactic.tui.sheet.layout import passage_layout
from tactic.tui.style.look import Look
from tactic.tui.style.styling import inked
from tactic.tui.widgets.lines import Span


def described(power: Listed, look: Look, width: int) -> RenderableType:
    """Lay out a power as a sheet does, and then what the rules make of it."""
    passage = passage_layout(power.passage, look, width)
    if power.does[1:] in ("", power.passage.text[1:-1]):
        return passage
    does = inked([Span("In the rules: ", "good"), Span(f"{power.does}.", "dim")])
    return Group(passage, Padding(does, (0, 0, 0, 2)))


class PowerFormScreen(TypedFormScreen):
    """It ends with the key of the power that it has stored, if it has."""

    def __init__(self, look: Look, powers: SheetPowers, start: Listed | None = None) -> None:
        """Set up the form for a new power, which may `start` from another, or for an own one."""
        texts = texts_of(powers.draft_of(start) if start else {"action": "attack"})
        first = {part.label: texts.get(part.label, "") for part in PARTS}
        super().__init__(look, first, "Power", "Of this sheet's own", "Put it on the sheet")
        self.powers, self.was = powers, start.key if start and start.own else ""

    def hint(self, label: str) -> str:
        return next(part.hint for part in PARTS if part.label == label)

    def judge(self, texts: dict[str, str], width: int) -> RenderableType:
        return described(self.powers.check(_row(texts), self.was), self.look, width)

    def store(self, texts: dict[str, str]) -> str:
        return self.powers.store(_row(texts), self.was)


def _row(texts: dict[str, str]) -> Row:
    return row_from({label: text for label, text in texts.items() if text})
