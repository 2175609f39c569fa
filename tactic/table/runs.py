"""A run: the plans that the Storyteller has accepted, for as long as they are being carried out.

All of it is read from the history, so undo, saves and drafts need know nothing of it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.real_dice import Rolling
from tactic.core.engine.state import State
from tactic.core.errors import BadInput, Refused
from tactic.core.record import record, replace
from tactic.storage.saves.history import Moment

PLAN, GO, HALT = "plan", "go", "halt"
_NOTABLE = ("reveal", "unmask", "sight", "narration", "arrival", HALT)
_FRENZIES = ("frenzied", "in fox frenzy")
# Enough good faces for all the rolls of one command.
_GOOD_LUCK = (9,) * 200


def stage_of(state: State) -> tuple[int, int, int, bool]:
    """Return what one set of plans lasts for: a round, or the declarations before it."""
    schedule = state.schedule
    return state.scene.number, schedule.cycle, schedule.round, schedule.turn >= 0


def rehearse(state: State, command: Command, *, lucky: bool) -> engine.Outcome:
    """Try a command with dice that have nothing to do with the table's. Raises Refused."""
    dice = Dice(-1, state.asked, _GOOD_LUCK if lucky else ())
    fighters = {
        name: replace(fighter, real_dice=False) if fighter.real_dice else fighter
        for name, fighter in state.fighters.items()
    }
    return engine.apply(replace(state, dice=dice, fighters=fighters), command)


def accepted(text: str, fighters: Collection[str], commands: Sequence[Command]) -> Event:
    """Return the event that starts a run. Only the Storyteller is told of it."""
    rows = [[each.who, each.verb, each.choice, each.target] for each in commands]
    return Event(GO, text, {"fighters": sorted(fighters), "commands": rows}, (), minor=True)


@record
class Run:
    """It began in the state `start`, and answers for `fighters`. Each has some commands `left`."""

    start: State
    fighters: Collection[str]
    left: Mapping[str, Sequence[Command]]
    halted: str

    def covers(self, state: State, name: str) -> bool:
        """Say whether the run may answer for a fighter now. Real dice are always for a person."""
        return name in self.fighters and not (self.halted or type(state.stack[-1]) is Rolling)

    def next_for(self, state: State, prompt: Prompt) -> Command | None:
        """Return a fighter's next planned command, if it answers this prompt and still holds."""
        left = self._left_for(state, prompt)
        return left[0] if left and not _objection(state, left) else None

    def why_halted(self, state: State) -> str:
        """Say why a person is being asked, or return "" if the plans have simply run out."""
        for prompt in () if self.halted else engine.prompts(state):
            left = self._left_for(state, prompt) if self.covers(state, prompt.who) else ()
            if objection := _objection(state, left):
                return f"{prompt.who}'s plan no longer holds. {objection}"
        return self.halted

    def _left_for(self, state: State, prompt: Prompt) -> Sequence[Command]:
        # Of the questions in the middle of an action, only those open at the start were shown.
        unseen = prompt.kind == "reaction" and state.asked != self.start.asked
        stale = stage_of(state) != stage_of(self.start)
        left = () if unseen or stale else self.left.get(prompt.who, ())
        # Plans that were made this moment need no looking ahead, so going ahead always gets on.
        return left[:1] if state is self.start else left


def latest_run(past: Sequence[Moment]) -> Run | None:
    """Return the last run that was started in this cycle, if there is one."""
    cycle = stage_of(past[-1].state)[:2]
    for place in range(len(past) - 1, 0, -1):
        moment = past[place]
        if stage_of(moment.state)[:2] != cycle:
            break
        if moment.events and moment.events[0].type == GO:
            return _run_of(past[place:])
    return None


def _run_of(moments: Sequence[Moment]) -> Run:
    data = moments[0].events[0].data
    left: dict[str, list[Command]] = {}
    for row in data["commands"]:
        left.setdefault(row[0], []).append(Command(*row))
    for command in (moment.command for moment in moments if moment.command):
        if left.get(command.who, [])[:1] == [command]:
            del left[command.who][0]
    notable = (text for pair in pairwise(moments) for text in _notable(pair[0].state, pair[1]))
    return Run(moments[0].state, data["fighters"], left, next(notable, ""))


def _notable(before: State, moment: Moment) -> Iterator[str]:
    """Yield what happened in a moment that the Storyteller will want to think about."""
    after = moment.state
    for name, now in after.fighters.items():
        was = before.fighters.get(name)
        if was is None or was is now:
            continue
        if now.out and not was.out:
            yield f"{name} is out ({now.out})."
        if any(now.has(frenzy) and not was.has(frenzy) for frenzy in _FRENZIES):
            yield f"{name} is in a frenzy."
    yield from (event.text for event in moment.events if event.type in _NOTABLE)
    if len(after.scene.happenings) < len(before.scene.happenings):
        yield "One of the scene's events has happened."


def _objection(state: State, commands: Sequence[Command]) -> str:
    """Say why a fighter cannot begin on these commands, or return "".

    It looks as far as their next blow, so that nobody walks up to an enemy who has gone.
    """
    for command in commands:
        aimed = command.target in state.fighters
        try:
            state, _ = rehearse(state, command, lucky=not aimed)
        except (Refused, BadInput) as refusal:
            return str(refusal)
        goes_on = any(p.who == command.who and p.kind != "reaction" for p in engine.prompts(state))
        if aimed or command.verb == "end" or not goes_on:
            break
    return ""
