"""The table: the only thing that changes a fight, and it writes down each change."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile

from tactic.bots import Bot, tactician
from tactic.bots.players import plans_can_fail
from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.options import Command, Series
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.rulings import Ruling
from tactic.core.engine.state import State
from tactic.core.engine.view import STORYTELLER, Seat, View, seen_events, view
from tactic.core.errors import BadInput, Refused
from tactic.core.storyteller.orders import groups
from tactic.storage.saves import saves
from tactic.storage.saves.history import History, Moment, Said
from tactic.storage.saves.journal import Journal
from tactic.table.auto_answers import AutoAnswers
from tactic.table.commands import plan_commands
from tactic.table.commands.deeds import own_deed
from tactic.table.commands.language import SHEET, TABLE_VERBS, parse
from tactic.table.commands.rulings import all_rulings, table_rulings
from tactic.table.looking_back import last_attack, sealed_from
from tactic.table.scenes import CHANGE_SCENE, moved_on

_ONLY_THE_STORYTELLER = "Only the Storyteller may make a ruling."


class Table:
    def __init__(self, history: History, notices: Iterable[str] = ()) -> None:
        self.history = history
        self.notices = list(notices)
        self.journal: Journal | None = None
        self.bots: dict[str, Bot] = {}
        # At a shared table: each fighter who has a player's seat, and whether that player is here.
        self.seated: dict[str, bool] = {}
        self._refused = ""
        self._saved_seats = ""
        self._bots_play_newcomers = False
        # The lines that are to follow `history.stored`, once saving starts.
        self._unwritten: list[str] = []

    @property
    def state(self) -> State:
        return self.history.past[-1].state

    @property
    def trouble(self) -> str:
        """Say why the save does not hold the whole fight, also after `close`. Empty if it does."""
        return self.journal.trouble if self.journal else ""

    @property
    def auto_answers(self) -> AutoAnswers:
        if not self._bots_play_newcomers:
            return AutoAnswers(self.history, self.bots, self.seated)
        others = (side for side in self.state.sides if side != self.history.play_as)
        return AutoAnswers(self.history, dict.fromkeys(others, tactician.choose) | self.bots)

    def view(self, seat: Seat = STORYTELLER) -> View:
        sees_all_costs = seat.fighters is None or seat.storyteller
        shown = self.state if sees_all_costs else sealed_from(self.history.past, seat)
        return view(shown, seat, engine.waiting(self.state))

    def events(self, seat: Seat = STORYTELLER) -> list[Event]:
        return seen_events((e for moment in self.history.past for e in moment.events), seat)

    def start_saving(self) -> None:
        """Write the fight so far, and from now on each change."""
        if self.journal and not self.journal.lines and self.history.stored:
            self.journal.go_on_from(self.history.stored)
            for line in self._unwritten:
                self._write(partial(str, line))
        elif self.journal and not self.journal.lines:
            self.journal.write(saves.all_lines(self.history))
            self._saved_seats = saves.seat_line(self.history)
        self._write_seats()

    def _write_seats(self) -> None:
        if (seats := saves.seat_line(self.history)) != self._saved_seats:
            self._saved_seats = seats
            self._write(lambda: seats)

    def _numbered_seats(self) -> str:
        written, stored = self.journal.lines if self.journal else 0, self.history.stored
        lines = written or (stored.lines if stored else 0) + len(self._unwritten)
        return saves.seat_line(self.history, lines + 1)

    def _write(self, line: Callable[[], str]) -> None:
        if self.journal and self.journal.lines:
            self.journal.write([saves.sealed(self.journal.lines + 1, line())])
        elif self.history.stored:
            self._unwritten.append(line())

    def chat(self, speaker: str, words: str, unknown_to: Iterable[str] = ()) -> Said:
        """Keep a line of chat with the story."""
        said = Said(len(self.history.past), speaker, words, tuple(unknown_to))
        self._write(partial(saves.said_line, said))
        self.history.talk.append(said)
        return said

    def close(self) -> None:
        """Close the save, if there is one.

        A save that tactic named itself is not kept if nobody made a move or was invited.
        """
        if self.journal:
            moments = (*self.history.past[1:], *self.history.undone)
            unplayed = all(moment.automatic for moment in moments)
            self.journal.close(unplayed=unplayed and not self.history.table)

    def sit(self, side: str | None) -> None:
        """Take a side and give the others to bots; with no side, be the Storyteller."""
        self.bots = {s: tactician.choose for s in self.state.sides if side not in (None, s)}
        self.history.play_as, self._bots_play_newcomers = side, side is not None
        self._write_seats()

    def submit(
        self, command: Command, *, automatic: bool = False, remote: bool = False
    ) -> list[Event]:
        rulings = {} if command.who else table_rulings(self.history.past, remote=remote)
        if (ruling := rulings.get(command.verb)) is None:
            return self.record([_moment(self.state, command, automatic)])
        if ruling.verb in plan_commands.PLAN_RULINGS:
            moments, shown = plan_commands.carry_out(self.auto_answers, command)
            return self.record(moments) + shown
        if ruling is CHANGE_SCENE:
            return self.record([moved_on(self.history, command.choice, remote=remote)])
        values = ruling.read(self.state, command.choice)
        after, events = engine.intervene(self.state, lambda play: ruling.perform(play, *values))
        return self.record([Moment(after, tuple(events), command)])

    def take_default(self, name: str, *, automatic: bool) -> list[Event]:
        return self.submit(engine.prompt_for(self.state, name).default, automatic=automatic)

    def rulings(self, seat: Seat) -> dict[str, Ruling]:
        rulings = all_rulings(self.state, self.history.past, remote=seat.remote)
        plays = seat.fighters != frozenset()
        # Somebody who plays a side alone has no Storyteller to move the story on.
        alone = self._bots_play_newcomers and not seat.remote
        scene = self.state.scene
        story = ("fight",) * scene.peace + ("scene",) * bool(scene.next) if alone else ()
        if seat.storyteller:
            return rulings
        own = [name for name, fighter in self.state.fighters.items() if seat.plays(fighter)]
        offered = {v: r for v, r in rulings.items() if (r.for_players and plays) or v in story}
        return offered | {v: r.as_offered_to(own) for v, r in rulings.items() if r.deed and own}

    def submit_for(self, seat: Seat, command: Command) -> list[Event]:
        """Carry out a command from a seat, if the seat may give it, and return its events.

        A player may command only their own fighters, whose orders, rolls and pools are theirs too.
        """
        if command.who:
            return self.record([_moment_for(seat, self.state, command, automatic=False)])
        if not seat.storyteller:
            if (ruling := self.rulings(seat).get(command.verb)) is None:
                raise Refused(_ONLY_THE_STORYTELLER)
            if ruling.deed:
                return self.submit(own_deed(self.view(seat), command))
            if not ruling.for_players:
                return self.submit(command)
            values = ruling.read(self.view(seat).known, command.choice)
            if not all(seat.plays(self.state.fighters[n]) for n in groups(self.state)[values[0]]):
                raise Refused(f"Not all of {values[0]} are yours to command.")
            command = replace(command, choice=ruling.line(values))
        return self.submit(command, remote=seat.remote)

    def submit_series(self, seat: Seat, series: Series) -> list[Event]:
        """Carry out as much of a series as can follow at once. Only its first command is refused.

        Each is an ordinary command in the history. Undo passes over the later ones.
        """
        first, *rest = series.commands
        chosen = next(m for m in reversed(self.history.past) if not m.automatic).command
        joined = series.joined and chosen is not None and chosen.who == first.who
        scene = self.state.scene.number
        events = self.record([_moment_for(seat, self.state, first, joined)])
        with suppress(Refused):
            # A step into a zone may move everybody on to another scene.
            for command in takewhile(lambda _: self.state.scene.number == scene, rest):
                events += self.record([_moment_for(seat, self.state, command, automatic=True)])
        return events

    def last_attack(self, name: str) -> Command:
        return last_attack(self.history.past, name)

    def record(self, moments: list[Moment]) -> list[Event]:
        for moment in moments:
            if moment.command and moment.command.who:
                self._refused = ""
            self._write(partial(saves.moment_line, self.state, moment))
            if saves.starts_a_scene(self.state, moment):
                self._write(self._numbered_seats)
            self.history.add(moment)
        events = [event for moment in moments for event in moment.events]
        return events + self._follow_an_event() if self.state.scene.moving_to else events

    def _follow_an_event(self) -> list[Event]:
        """Move on to the scene that an event has asked for, or tell the Storyteller why not."""
        state, name = self.state, self.state.scene.moving_to
        try:
            moment = moved_on(self.history, name, remote=True, automatic=True)
            if moment.state.scene.moving_to:
                raise BadInput("It would move on again before anybody had seen it.")
        except BadInput as error:
            note = Event("note", f'An event\'s "scene {name}" is left out. {error}', audience=())
            stays = replace(state, scene=replace(state.scene, moving_to=""))
            moment = Moment(stays, (note,), automatic=True)
        return self.record([moment])

    def enter(self, line: str, seat: Seat = STORYTELLER, *, script: bool = False) -> list[Event]:
        """Carry out a line of the command language, whole or not at all.

        Side questions that the line does not answer take their defaults first. Outside a script,
        what may be done at any moment leaves them open.
        """
        command = parse(self.view(seat).known, line)
        if command.verb == SHEET:
            return [_sheet_shown(self.view(seat), command.target)]
        if (command.waived or command.verb == "waive") and not seat.storyteller:
            raise Refused(_ONLY_THE_STORYTELLER)
        if command.verb == "waive":
            if not self._refused:
                raise Refused("No line has just been refused.")
            command = parse(self.view(seat).known, f"waive {self._refused}")
        if command.verb == "again":
            asked = [command.who] if command.who else [p.who for p in self.view(seat).prompts]
            if not asked:
                raise Refused("None of your fighters is acting.")
            _need_command(seat, self.state, asked[0])
            command = self.last_attack(asked[0])
        try:
            events = self._carry_out(command, seat, script)
        except Refused:
            if seat.storyteller:
                self._refused = str(replace(command, waived=False))
            raise
        return events + self._follow_instructions() if script else events

    def _follow_instructions(self) -> list[Event]:
        events = []
        while name := self.auto_answers.instructed(self.state):
            events += self.stand_in(name)
        return events

    def _carry_out(self, command: Command, seat: Seat, script: bool) -> list[Event]:
        if command.verb in TABLE_VERBS:
            if seat.remote and not seat.storyteller:
                raise Refused(_ONLY_THE_STORYTELLER)
            self.undo() if command.verb == "undo" else self.redo()
            return []
        state = self.state
        ruling = not command.who and command.verb not in ruleset_of(state).verbs
        if ruling:
            return self.submit_for(seat, command)
        if command.who:
            _need_command(seat, state, command.who)
        at_once = any(action.verb == command.verb for action in ruleset_of(state).interrupts)
        wanted = command.choice * at_once
        moments: list[Moment] = []
        while True:
            mine = [
                engine.prompt_for(state, name)
                for name in engine.waiting(state)
                if name == command.who or seat.plays(state.fighters[name])
            ]
            answered = [
                p for p in mine if command.who in ("", p.who) and p.offers(command.verb, wanted)
            ]
            passed = [prompt for prompt in mine if prompt.kind != "turn"]
            if answered or not passed or (at_once and not script):
                break
            if at_once and _interrupts_own_reaction(state, command, passed):
                break
            # Undo goes back to the first of these, so that the questions are open again.
            moments.append(_moment(state, passed[0].default, automatic=bool(moments)))
            state = moments[-1].state
        if command.verb == "end" and state.result and script:
            return self.record(moments)
        if not command.who:
            if not mine:
                raise Refused(state.result.text if state.result else "It is not your turn.")
            command = replace(command, who=(answered or mine)[0].who)
        return self.record([*moments, _moment_for(seat, state, command, automatic=bool(moments))])

    def finish_action(self) -> list[Event]:
        """Give the open questions of the action in progress their defaults."""
        events = []
        while open := [p for p in engine.prompts(self.state) if p.kind == "reaction"]:
            events += self.submit(open[0].default, automatic=True) + self._follow_instructions()
        return events

    def answer_all(self, seat: Seat, *, suggested: bool) -> list[Event]:
        """Answer a seat's open side questions, as one thing to undo."""
        events: list[Event] = []
        asked, first = self.state.asked, True
        while self.state.asked == asked and (prompts := self.view(seat).prompts):
            if prompts[0].kind == "turn":
                break
            command = (
                self.auto_answers.suggestion(self.state, prompts[0].who)
                if suggested
                else prompts[0].default
            )
            events += self.submit(command, automatic=not first)
            first = False
        return events

    def undo_to(self, place: int) -> None:
        """Take back the moment at this place in the history, and all that came after it."""
        self._step(place - len(self.history.past))

    def undo(self) -> None:
        past = self.history.past
        chosen = [place for place, moment in enumerate(past) if place and not moment.automatic]
        if not chosen:
            raise Refused("There is nothing to undo.")
        self.undo_to(chosen[-1])

    def redo(self) -> None:
        ahead = self.history.undone[::-1]
        if not ahead:
            raise Refused("There is nothing to redo.")
        following = (place for place, moment in enumerate(ahead) if place and not moment.automatic)
        self._step(next(following, len(ahead)))

    def _step(self, moments: int) -> None:
        self.history.step(moments)
        self._write(partial(saves.step_line, moments))

    def play_out(self, bots: Mapping[str, Bot] | None = None) -> list[Event]:
        """Let bots take every side and finish the fight. One that has yet to start is started."""
        self.bots = dict.fromkeys(self.state.sides, tactician.choose) | self.bots | dict(bots or {})
        state, events = self.state, []
        if state.scene.peace and not state.schedule.cycle and len(state.contenders) > 1:
            events += self.submit(Command("", "fight"), automatic=True)
        while name := self.auto_answers.unattended(self.state):
            events += self.stand_in(name)
        return events

    def stand_in(self, name: str) -> list[Event]:
        """Answer for a fighter who needs no person."""
        try:
            return self.submit(self.auto_answers.answer(self.state, name), automatic=True)
        except Refused:
            if not plans_can_fail(self.state):
                raise
            return self.take_default(name, automatic=True)


def _sheet_shown(view: View, name: str) -> Event:
    """Return a sheet as an event, which is for the asker alone and no part of the history."""
    from tactic.seat.sheets import sheet_lines, sheet_of

    sheet = sheet_of(view, name)
    return Event(SHEET, "\n".join(sheet_lines(sheet)), {"who": sheet.name})


def _interrupts_own_reaction(state: State, command: Command, open: list[Prompt]) -> bool:
    """Say whether a fighter who is being attacked can do this first, and still defend."""
    if not any(prompt.who == command.who and prompt.kind == "reaction" for prompt in open):
        return False
    try:
        engine.check(state, command)
    except Refused:
        return False
    return True


def _need_command(seat: Seat, state: State, name: str) -> None:
    if name not in state.fighters or not seat.commands(state.fighters[name]):
        raise Refused(f"{name} is not yours to command.")


def _moment_for(seat: Seat, state: State, command: Command, automatic: bool) -> Moment:
    """Check that a seat may give a command, and work out the moment that it leads to.

    Under fog, a refusal comes from what the seat knows, or else tells it nothing.
    """
    _need_command(seat, state, command.who)
    if command.waived and not seat.storyteller:
        raise Refused(_ONLY_THE_STORYTELLER)
    action = ruleset_of(state).verbs.get(command.verb)
    aimed = action and action.takes in ("cell", "fighter") and command.who in engine.waiting(state)
    if seat.storyteller or not (state.fog and aimed):
        return _moment(state, command, automatic)
    engine.check(view(state, seat).known, command)
    try:
        return _moment(state, command, automatic)
    except Refused:
        raise Refused("Things there are not as they were last seen.") from None


def _moment(state: State, command: Command, automatic: bool) -> Moment:
    after, events = engine.apply(state, command)
    return Moment(after, tuple(events), replace(command, prompt=""), automatic)
