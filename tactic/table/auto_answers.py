"""Answering for a fighter when no person need be asked: bots, plans, orders, and the obvious."""

from collections.abc import Mapping
from itertools import takewhile

from tactic.bots import Bot, tactician
from tactic.bots.orders import obey
from tactic.bots.players import DRAW, ask, overruns, turn_of
from tactic.core.engine import engine
from tactic.core.engine.options import Command
from tactic.core.engine.peace import Peace
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import Seat, view
from tactic.core.storyteller.orders import ORDERED
from tactic.storage.saves.history import History, scene_start
from tactic.table.runs import latest_run

_IDLE_CYCLES = 3


class AutoAnswers:
    """Changes nothing, so it can work away from the screen's thread. `bots` is by side.

    `seated` says, for each fighter who has a player's seat, whether that player is here.
    """

    def __init__(
        self, history: History, bots: Mapping[str, Bot], seated: Mapping[str, bool] | None = None
    ) -> None:
        self.history, self.bots, self.seated = history, bots, seated or {}

    def is_bot(self, fighter: Fighter) -> bool:
        return fighter.bot or fighter.side in self.bots

    def instructed(self, state: State) -> str:
        """Name a waiting fighter whom a bot plays or who has a plan or orders for it, if any."""
        for name in () if type(state.stack[-1]) is Peace else engine.waiting(state):
            if self.is_bot(state.fighters[name]) or self._told(state, name):
                return name
        return ""

    def unattended(self, state: State) -> str:
        """Name a waiting fighter whose prompt needs no person to answer it, or return ""."""
        if type(state.stack[-1]) is Peace:
            return ""
        passing = (
            name
            for name in engine.waiting(state)
            if self._obvious(state, engine.prompt_for(state, name))
        )
        return self.instructed(state) or next(passing, "")

    def needs_a_person(self, state: State, prompt: Prompt) -> bool:
        bot = self.is_bot(state.fighters[prompt.who])
        if type(state.stack[-1]) is Peace:
            return True
        return not (bot or self._told(state, prompt.who) or self._obvious(state, prompt))

    def answer(self, state: State, name: str) -> Command:
        if not self.is_bot(state.fighters[name]):
            prompt = engine.prompt_for(state, name)
            return self._told(state, name) or self._obvious(state, prompt) or prompt.default
        command = self.suggestion(state, name)
        return (
            DRAW
            if all(map(self.is_bot, state.standing())) and overruns(state, command)
            else command
        )

    def suggestion(self, state: State, name: str) -> Command:
        """Return what a bot would answer, knowing only what the fighter's side knows."""
        if type(state.stack[-1]) is Peace:
            return engine.prompt_for(state, name).default
        bot = self.bots.get(state.fighters[name].side, tactician.choose)
        advising = not self.is_bot(state.fighters[name])
        # Counted from the scene's start, a bot's luck is the same however much of a save was read.
        moments = len(self.history.past) - scene_start(self.history.past)
        answered = self._answers_this_turn(state, name)
        return ask(bot, state, name, moments, advising=advising, answered=answered)

    def _answers_this_turn(self, state: State, name: str) -> int:
        past, turn = reversed(self.history.past), turn_of(state)
        moments = takewhile(lambda moment: turn_of(moment.state) == turn, past)
        return sum(1 for moment in moments if moment.command and moment.command.who == name)

    def _told(self, state: State, name: str) -> Command | None:
        """Return the answer that the Storyteller's accepted plans give, or else the orders."""
        run = None if self.seated.get(name) else latest_run(self.history.past)
        if not (run and run.covers(state, name)):
            return self._ordered(state, name)
        prompt = engine.prompt_for(state, name)
        given = run.next_for(state, prompt) or self._ordered(state, name)
        if given or (given := self._obvious(state, prompt)):
            return given
        asks = state.fighters[name].orders.get(prompt.topic) == "ask"
        return self.suggestion(state, name) if prompt.kind == "reaction" and not asks else None

    def _ordered(self, state: State, name: str) -> Command | None:
        fighter = state.fighters[name]
        order = fighter.note(ORDERED)
        if not (fighter.orders or order):
            return None
        prompt = engine.prompt_for(state, name)
        way = fighter.orders.get(prompt.topic)
        if way in ("always", "never", "bot"):
            chosen = prompt.always if way == "always" else prompt.never
            return self.suggestion(state, name) if way == "bot" else chosen or prompt.default
        if order and prompt.kind == "turn":
            return obey(view(state, Seat(fighter.side)), prompt, order.about)
        return None

    def _obvious(self, state: State, prompt: Prompt) -> Command | None:
        """Return a prompt's only sensible answer, if it has one.

        Return None if whole cycles are going by with nobody asked.
        """
        if not any(map(self.is_bot, state.standing())):
            chosen = next(m for m in reversed(self.history.past) if not m.automatic)
            if state.schedule.cycle - chosen.state.schedule.cycle >= _IDLE_CYCLES:
                return None
        if prompt.routine:
            return prompt.default
        if state.fighters[prompt.who].orders.get(prompt.topic) == "ask":
            return None
        if prompt.costless:
            return prompt.always
        return prompt.default if self._was_just_taken(state, prompt) else None

    def _was_just_taken(self, state: State, prompt: Prompt) -> bool:
        """Say whether the fighter has just taken a blow like this, or a surer one, and is unhurt.

        A Full Attack would otherwise put the same question ten times over.
        """
        past, who = self.history.past, prompt.who
        if prompt.topic != "defend" or len(past) < 2 or past[-1].state is not state:
            return False
        before, given, default = past[-2].state, past[-1].command, prompt.default
        if not (given and (given.who, given.words) == (who, default.words)):
            return False
        was, now, earlier = before.fighters[who], state.fighters[who], Prompt(before, who)
        same = turn_of(before) == turn_of(state) and earlier.text == prompt.text
        if not same or (was.wounds, was.conditions) != (now.wounds, now.conditions):
            return False
        option = prompt.enabled(default.verb)[0]
        last, this = (engine.forecast(each, who, option) for each in (before, state))
        return bool(last and this and this.hit <= last.hit)
