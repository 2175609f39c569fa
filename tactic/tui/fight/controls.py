"""What each key and click does to a seat's menus and to the fight."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from time import monotonic

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Series
from tactic.core.engine.rulings import Ruling
from tactic.core.engine.state import Fighter
from tactic.core.errors import BadInput, Refused
from tactic.table.commands.language import parse
from tactic.table.commands.plan_commands import PLAN_RULINGS
from tactic.table.live.seat_session import Shortcut
from tactic.table.live.suggestions import Suggestion
from tactic.table.runs import HALT
from tactic.tui.fight.activity import Activity, Then
from tactic.tui.fight.choosing.chooser import Chooser, Picked, ScreenAction, Typed
from tactic.tui.fight.choosing.dialogs import BEGIN, Approaching, Declaring, Suggesting
from tactic.tui.fight.choosing.items import MORE, Item
from tactic.tui.fight.choosing.tools import Hand, Ruler, Tool, tools_for
from tactic.tui.fight.parts import panels
from tactic.tui.fight.planning import Plans
from tactic.tui.widgets.lines import Span

_INSIST = "Enter again waives the rules."


class Controls(Activity):
    """Each `do_` method is an action of tui/style/keys.py, or of a button."""

    @cached_property
    def plans(self) -> Plans:
        return Plans(self)

    def catch_up(self, who: str = "", *, own: bool = False) -> None:
        super().catch_up(who, own=own)
        self.plans.catch_up(own=own)

    def press(self, key: str) -> bool:
        """Pick from the menu, or start a typed answer. False if the key does neither."""
        unlisted = self.chooser.unlisted if isinstance(self.chooser, Tool) else []
        items = {item.key: item for item in reversed([*self.chooser.items, *unlisted])}
        if key not in items and not self.keys.meaning(key) and not isinstance(self.chooser, Tool):
            # An action's key works from inside a submenu, and though the menu leaves it out.
            outer = self.chooser.back()
            items = {item.key: item for item in outer.actions}
            if key in items:
                self.choose(outer)
        if key in items:
            self._pick(items[key])
        elif key.isdecimal() and (typed := self.chooser.typed_answer):
            self.surface.start_typing(typed + key)
        else:
            return False
        return True

    def hover(self, cell: int, *, clicked: bool) -> None:
        # Where the terminal reports no motion, the first click previews and the second commits.
        previewed, self.cursor, self.message = self.cursor == cell, cell, Span("")
        self._looked = monotonic()
        if not (self.chooser.listing or self.chooser.option):
            self.row = -1
        if clicked and isinstance(dialog := self.chooser, Approaching):
            self.do_confirm() if dialog.is_aimed_at(cell) else self.do_back()
        elif clicked and not self.chooser.listing and (previewed or not self.chooser.title):
            listed = self.chooser.verdict(cell).far and self._list_approaches()
            if not listed:
                self.do_confirm()

    def _list_approaches(self) -> bool:
        """Open the ways to get at the enemy under the cursor, and say whether there are any."""
        chooser = self.chooser
        foe = chooser.view.known.occupant(self.cursor)
        dialog = Approaching(chooser.view, chooser.prompt, threats=self.threats, keys=self.keys)
        if (dialog := replace(dialog, target=foe.name if foe else "")).ways:
            self.choose(dialog)
        return bool(dialog.ways)

    def _leave_approaches(self) -> None:
        """Close that dialog, if it is open, since the cursor is being sent elsewhere."""
        if isinstance(self.chooser, Approaching):
            self.do_back()

    def _suggest(self, asked: Chooser, suggestion: Suggestion) -> None:
        """Set up what a bot would do, for one more Enter to confirm."""
        if self.chooser is not asked or asked.prompt is None:
            return
        if len(suggestion.commands) > 1:
            dialog = Suggesting(asked.view, asked.prompt, threats=self.threats, keys=self.keys)
            target = next((each.target for each in suggestion.commands if each.target), "")
            self.choose(replace(dialog, suggestion=suggestion, target=target))
            if target:
                state = asked.view.known
                me = state.fighters[asked.prompt.who]
                self.point(target_cell(state, me, target, "cell or fighter"))
            return
        chooser, prompt = replace(asked.back(), suggestion=suggestion), asked.prompt
        (command,) = suggestion.commands
        option, state = chooser.suggested_option, chooser.view.known
        several = sum(each.verb == command.verb for each in prompt.options) > 1
        if option and option.takes in ("cell", "fighter"):
            self.choose(replace(chooser, verb=option.verb if several else "", option=option))
            self.point(target_cell(state, state.fighters[prompt.who], command.target, option.takes))
        else:
            chooser = replace(chooser, verb=command.verb if several else "")
            self.choose(chooser.opened_on_suggestion())
            self.row = self.chooser.first_row

    def follow(self, picked: Picked) -> None:
        if isinstance(picked, Command | Series):
            self.attempt(picked, answers=isinstance(picked, Series) or bool(picked.who))
        elif isinstance(picked, Typed):
            self.surface.start_typing(picked.start)
        elif isinstance(picked, ScreenAction):
            self.choose(self.home)
            self.surface.do(picked.name, picked.argument)
        else:
            self.choose(picked)
            if picked.few_targets and not picked.verdict(self.cursor).command:
                self.point(picked.stops[0])

    @property
    def _waiving(self) -> str:
        return f"{self.keys['waive']} waives the rules."

    def pick(self, row: int) -> None:
        self._pick(self.chooser.items[row])

    def _pick(self, item: Item) -> None:
        try:
            self.follow(self.chooser.pick(item))
        except Refused as refusal:
            self._refuse(refusal, self._waiving)
        self.plans.follow_row()

    def _can_waive(self, line: str) -> bool:
        """Say whether the Storyteller could waive the rules for this line.

        Only what fighters do is bound by the rules: rulings and undo are not.
        """
        with suppress(BadInput, Refused):
            state = self.chooser.view.known
            return not parse(state, line).waived and parse(state, f"waive {line}").waived
        return False

    def _is_an_answer(self, line: str) -> bool:
        """Say whether a line may be meant for a question. One's own roll or spending never is."""
        ruling = self.session.rulings().get(line.strip().partition(" ")[0].casefold())
        return not (ruling and ruling.deed)

    def enter(self, line: str, then: Then) -> None:
        """Send a typed line. The Storyteller waives a refusal by sending the same line again."""
        if self.session.is_courtesy(line):
            self.attempt(line, then=then)
            return

        def sent(done: bool) -> None:
            self.offered = line if not done and self.message.text.endswith(_INSIST) else ""
            then(done)

        insists = self.offered == line
        way_out = _INSIST if not insists and self._can_waive(line) else ""
        request = f"waive {line}" if insists else line
        self.attempt(request, way_out, answers=self._is_an_answer(line), then=sent)

    def do_arrow(self, key: str) -> None:
        across, down = panels.DIRECTIONS[key]
        if self.chooser.listing and self.chooser.items and down:
            self.row = (self.row + down) % len(self.chooser.items)
            self.plans.follow_row()
            return
        if isinstance(self.chooser, Declaring) and self.chooser.is_dialog:
            row, on_turns = self.row, self.chooser.items[self.row].value != BEGIN
            self.choose(self.chooser.turned(across))
            if on_turns and any(not item.why_not for item in self.chooser.items[row : row + 1]):
                self.row = row
            return
        self._leave_approaches()
        grid = self.chooser.view.known.board.grid
        row, column = divmod(self.cursor, grid.width)
        self.point(grid.clamp(column + across, row + down))
        self._looked = monotonic()

    def do_confirm(self, key: str = "") -> None:
        if self.plans.hurry():
            return
        chooser, verdict = self.chooser, self.chooser.verdict(self.cursor)
        if self.row >= 0 and not chooser.option:
            self.pick(self.row)
        elif isinstance(verdict.command, Command) and verdict.stays:
            stay = partial(self._stay_at, self.cursor)
            self.attempt(verdict.command, answers=bool(verdict.command.who), then=stay)
        elif verdict.command:
            self.follow(verdict.command)
        elif verdict.far and self._list_approaches():
            return
        elif verdict.text:
            self._refuse(Refused(verdict.text), self._waiving)
        elif chooser.nested or chooser.view.known.result:
            return
        elif chooser.at_peace:
            self._switch_to(chooser.scene.tokens.get(self.cursor))
        elif chooser.prompt is None:
            self.session.hurry()
        elif self.cursor == chooser.view.known.fighters[chooser.prompt.who].at:
            thought = self.session.suggestion(chooser.prompt.who)
            self.surface.think(thought, partial(self._suggest, chooser))

    def _switch_to(self, fighter: Fighter | None) -> None:
        """In peace, make a fighter the one who moves, if this seat may move them."""
        if fighter and self.session.seat.commands(fighter):
            if not self.session.seat.plays(fighter):
                self.session.take_over(fighter.name)
            self.catch_up(fighter.name, own=True)

    def _stay_at(self, cell: int, done: bool) -> None:
        if self.chooser.prompt:
            self.point(cell)

    def do_next_stop(self, key: str) -> None:
        self._leave_approaches()
        chooser = self.chooser
        if chooser.option and chooser.option.takes == "cell":
            # This needs every cell that can be reached, and a long leap has tens of thousands.
            self.surface.think(lambda: chooser.stops, partial(self._go_round, key))
        else:
            self._go_round(key, chooser.stops)

    def _go_round(self, key: str, stops: list[int]) -> None:
        if stops:
            step = -1 if key.startswith("shift") else 1
            place = stops.index(self.cursor) + step if self.cursor in stops else 0
            self.point(stops[place % len(stops)])

    def do_next_prompt(self, key: str) -> None:
        """Go to the next fighter who has a prompt to answer.

        After the last of the Storyteller's own prompts come those that players are asked.
        """
        prompts, prompt = self.session.prompts(), self.home.prompt
        names = [each.who for each in prompts]
        place = names.index(prompt.who) + 1 if prompt and prompt.who in names else 0
        if place == len(names):
            self.session.take_over()
            names = [p.who for p in self.session.prompts() if p.who not in names] or names
            place = 0
        if names:
            self.catch_up(names[place], own=True)

    def do_more(self, key: str) -> None:
        outer = self.home.back()
        if more := [item for item in outer.items if item.value == MORE]:
            self.follow(outer.pick(more[0]))

    def do_defaults(self, key: str) -> None:
        self.attempt(Shortcut.DEFAULTS, answers=True)

    def do_suggestions(self, key: str) -> None:
        self.attempt(Shortcut.SUGGESTIONS, answers=True)

    def do_again(self, key: str) -> None:
        if prompt := self.chooser.prompt:
            try:
                self.attempt(self.session.table.last_attack(prompt.who), answers=True)
            except Refused as refusal:
                self._refuse(refusal, "")

    def do_always(self, key: str) -> None:
        """Make the highlighted answer a standing order."""
        prompt = self.chooser.prompt
        if prompt and prompt.topic and self.row >= 0 and not self.chooser.nested:
            declines = prompt.never in map(prompt.answer, self.chooser.items[self.row].options[:1])
            way = "never" if declines else "always" if prompt.always else "bot"
            self.follow(Command("", "orders", f"{prompt.who} {prompt.topic} {way}"))

    def do_undo(self, key: str) -> None:
        if self.session.is_slow(Shortcut.UNDO):
            self.surface.prepare(Shortcut.UNDO, self._undo)
        else:
            self._undo()

    def _undo(self) -> None:
        try:
            undone = self.session.undo()
        except Refused as refusal:
            self._refuse(refusal, "")
            return
        self.catch_up(undone.who if undone else "", own=True)
        self.message = Span(f"Undone: {undone}") if undone else self.message

    def do_redo(self, key: str) -> None:
        self.attempt(Shortcut.REDO)

    def do_plan(self, key: str = "") -> None:
        if self.session.seat.storyteller:
            self.catch_up()
            self.plans.make(asked=True)

    def do_tools(self, key: str) -> None:
        self.open_menu("Tools", tools_for(self.session.seat, self.keys), self.session.rulings())

    def open_menu(self, name: str, tools: Sequence[Item], rulings: Mapping[str, Ruling]) -> None:
        pointed = self.chooser.scene.tokens.get(self.cursor)
        menu = Hand(
            self.view or self.session.view(),
            home=self.home,
            name=name,
            tools=tools,
            # From a menu, these would accept plans that nobody had seen.
            rulings={verb: ruling for verb, ruling in rulings.items() if verb not in PLAN_RULINGS},
        )
        self.choose(replace(menu, keys=self.keys, pointed=pointed.name if pointed else ""))

    def do_ruler(self, key: str) -> None:
        self.choose(Ruler(self.chooser.view, keys=self.keys, home=self.home, start=self.cursor))

    def do_threats(self, key: str) -> None:
        self.threats = not self.threats
        self.choose(replace(self.home, threats=self.threats))
        shown = "Enemies threaten cells marked ! with blows, and : with shots."
        self.message = Span(f"{shown} {self.keys['threats']} hides it." if self.threats else "")

    def do_waive(self, key: str) -> None:
        home = self.home.back() if self.home.is_dialog else self.home
        if not self.session.seat.storyteller or home.prompt is None:
            return
        view = home.view.waiving(on=not home.prompt.waived)
        prompt = next(each for each in view.prompts if each.who == home.prompt.who)
        option = next((o for o in prompt.enabled() if o == home.option), None)
        self.choose(
            replace(home, view=view, prompt=prompt, option=option, verb=home.verb * bool(option))
        )
        self.message = Span(
            "The rules are waived for the next action." if prompt.waived else "", "warn"
        )

    def do_go_on(self, key: str) -> None:
        self.follow(Command("", "continue"))

    def do_back(self, key: str = "") -> None:
        halting = self.plans.back_out()
        if self.chooser.nested:
            self.choose(self.chooser.back())
        elif self.chooser.prompt and self.chooser.prompt.waived:
            self.do_waive("")
        else:
            self.do_home()
        if halting:
            self.follow(Command("", HALT))
