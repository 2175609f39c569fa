"""The Storyteller's plans at the screen: their page comes back whenever play needs it."""

import math
from dataclasses import replace
from functools import partial
from time import monotonic

from tactic.core.engine.view import View
from tactic.table.commands.plan_commands import NOTHING_TO_PLAN
from tactic.table.plans import Plan
from tactic.tui.fight.activity import Activity
from tactic.tui.fight.choosing.plan_page import PlanPage
from tactic.tui.fight.choosing.tools import Tool
from tactic.tui.widgets.lines import Span

# Seconds. An Enter so soon after one that hurried play was pressed before the page was seen.
_STILL_HURRYING = 0.5


class Plans:
    """They are `wanted` from when they are asked for until Esc puts them away."""

    def __init__(self, activity: Activity) -> None:
        self.activity, self.session = activity, activity.session
        self.wanted = False
        self._planned: View | None = None
        self._hurried = -math.inf

    @property
    def are_shown(self) -> bool:
        return isinstance(self.activity.chooser, PlanPage)

    @property
    def are_watched(self) -> bool:
        """Say whether plans are being carried out, and nothing is asked of the Storyteller."""
        chooser = self.activity.chooser
        busy = chooser.prompt or chooser.nested or chooser.view.known.result
        return self.wanted and not busy and self.session.is_running

    def catch_up(self, *, own: bool) -> None:
        activity, state = self.activity, self.activity.chooser.view.known
        self.wanted &= not (state.result or state.scene.peace)
        may_show = self.are_shown or (activity.home.prompt and not activity.chooser.nested)
        if self.wanted and (own or activity.view is not self._planned) and may_show:
            self.make(asked=False)

    def make(self, *, asked: bool) -> None:
        self._planned = view = self.activity.view
        self.activity.surface.think(self.session.plan(), partial(self._show, view, asked))

    def _show(self, view: View | None, asked: bool, plan: Plan) -> None:
        activity = self.activity
        self.wanted |= asked and bool(plan.intents or plan.fighters)
        if view is None or view is not self.session.view():
            return
        planned = {command.who for command in plan.commands}
        due = any(prompt.who in planned for prompt in self.session.prompts())
        if plan.halted and activity.message.role not in ("key", "bad"):
            activity.message = Span(f"Halted. {plan.halted}", "warn")
        if not (due or (asked and plan.intents)):
            activity.message = Span(NOTHING_TO_PLAN) if asked else activity.message
            if self.are_shown:
                activity.choose(activity.home)
        elif isinstance(old := activity.chooser, PlanPage):
            row = activity.row
            activity.choose(replace(old, view=view, plan=plan))
            activity.row = min(row, len(activity.chooser.items) - 1)
        elif asked or not isinstance(old, Tool):
            activity.choose(PlanPage(view, keys=activity.keys, home=activity.home, plan=plan))

    def hurry(self) -> bool:
        """Hurry the plans along if that is what a press of Enter means now, and say whether so."""
        if self.are_watched or (self.are_shown and monotonic() < self._hurried + _STILL_HURRYING):
            self._hurried = monotonic()
            self.session.hurry()
            return True
        return False

    def follow_row(self) -> None:
        """Put the cursor on the fighter whose plan is highlighted, which marks their way."""
        page = self.activity.chooser
        if isinstance(page, PlanPage) and (cell := page.cell_of(self.activity.row)) is not None:
            self.activity.point(cell)

    def back_out(self) -> bool:
        """Take note of a press of Esc, and say whether it halts plans that are under way."""
        page = self.activity.chooser
        closing = isinstance(page, PlanPage) and not page.changing
        halting = self.are_watched or (closing and self.session.is_running)
        self.wanted &= not closing
        return halting
