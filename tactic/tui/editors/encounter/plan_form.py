"""The form for a goal or an event."""

from rich.console import RenderableType

from tactic.core.engine.view import STORYTELLER, view
from tactic.editing.encounter.plan_forms import PlanForm
from tactic.storage.encounters.scene_files import event_rulings
from tactic.table.commands.completion import completions
from tactic.tui.forms.typed_form import TypedFormScreen
from tactic.tui.style.look import Look
from tactic.tui.style.styling import inked
from tactic.tui.widgets.lines import Span


class PlanFormScreen(TypedFormScreen):
    def __init__(self, look: Look, form: PlanForm, detail: str) -> None:
        super().__init__(look, form.first, form.sort.capitalize(), detail, "Keep it")
        self.form, self._rulings = form, event_rulings(form.state)
        self._view = view(form.state, STORYTELLER)

    def hint(self, label: str) -> str:
        return self.form.hint(label)

    def offers(self, label: str, text: str) -> list[str]:
        if not self.form.is_ruling(label):
            return self.form.offers(label, text)
        lines = completions(self._view, text, self._rulings)
        return [line for line in lines if line.partition(" ")[0] in self._rulings]

    def judge(self, texts: dict[str, str], width: int) -> RenderableType:
        return inked([Span(self.form.check(texts), "good")])

    def store(self, texts: dict[str, str]) -> str:
        self.form.store(texts)
        return self.form.sort
