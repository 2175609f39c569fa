"""What one seat may see. Everything is listed here piece by piece; the rest is withheld."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from tactic.core import engine
from tactic.core.dice import Dice
from tactic.core.events import Event
from tactic.core.prompts import Aim, Forecast, Option, Prompt
from tactic.core.ruleset import Panel
from tactic.core.state import Fighter, Round, Schedule, State


@dataclass(frozen=True)
class Seat:
    """A place at the table. With no side, it is the Storyteller's."""

    side: str | None = None

    def owns(self, side: str) -> bool:
        return self.side is None or self.side == side


STORYTELLER = Seat()


@dataclass(frozen=True)
class View:
    """`known` is the fight as this seat believes it to be.

    Prompts, previews and bots run the real rules on it, so they cannot give a secret away.
    """

    seat: Seat
    known: State
    waiting: tuple[str, ...]

    @cached_property
    def prompts(self) -> list[Prompt]:
        mine = (n for n in self.waiting if self.seat.owns(self.known.fighters[n].side))
        return [engine.prompt_for(self.known, name) for name in mine]

    def aim(self, prompt: Prompt, option: Option) -> Aim:
        return engine.aim(self.known, prompt.who, option)

    def forecast(self, prompt: Prompt, option: Option) -> Forecast | None:
        return engine.forecast(self.known, prompt.who, option)

    def waiving(self) -> "View":
        """The Storyteller's view with nothing disabled and nothing out of range."""
        return replace(self, known=replace(self.known, waiving=True))

    @cached_property
    def _panels(self) -> dict[str, Panel]:
        return {}

    def panel(self, name: str) -> Panel:
        if name not in self._panels:
            fighter, game = self.known.fighters[name], self.known.ruleset
            self._panels[name] = game.panel(self.known, fighter, self.seat.owns(fighter.side))
        return self._panels[name]


def view(state: State, seat: Seat) -> View:
    waiting = engine.waiting(state)
    if seat == STORYTELLER:
        return View(seat, state, tuple(waiting))
    asked = any(seat.owns(state.fighters[name].side) for name in waiting)
    # Somebody who is hidden in the middle of an attack stays in sight until it is over.
    involved = state.stack[-1].fighters() if asked else ()
    fighters = {
        name: fighter if seat.owns(fighter.side) else _outward(state, fighter)
        for name, fighter in state.fighters.items()
        if seat.owns(fighter.side) or not fighter.hidden or name in involved
    }
    known = State(
        title=state.title,
        ruleset=state.ruleset,
        rules=state.rules,
        board=state.board,
        fighters=fighters,
        dice=Dice(0),
        schedule=_schedule_of(state.schedule, fighters.keys()),
        stack=state.stack[-1:] if asked else (),
        asked=state.asked,
        result=state.result,
        endless=state.endless,
    )
    return View(seat, known, tuple(name for name in waiting if name in fighters))


def seen_events(events: Iterable[Event], seat: Seat) -> list[Event]:
    return [
        event if seat.owns(event.owner) or not event.workings else replace(event, workings=())
        for event in events
        if event.audience is None or seat.side is None or seat.side in event.audience
    ]


def _outward(state: State, fighter: Fighter) -> Fighter:
    return Fighter(
        name=fighter.name,
        side=fighter.side,
        at=fighter.at,
        sheet=state.ruleset.outward_sheet(state.rules, fighter),
        form=fighter.form,
        held=fighter.held,
        gear=state.ruleset.outward_gear(state.rules, fighter),
        wounds=fighter.wounds,
        conditions=fighter.conditions,
        out=fighter.out,
        gone=fighter.gone,
        hidden=fighter.hidden,
        carrier=fighter.carrier,
    )


def _schedule_of(schedule: Schedule, seen: Iterable[str]) -> Schedule:
    """Without the hidden fighters, or the last rounds if only they act in them."""
    names = set(seen)
    rounds = [Round(r.name, tuple(n for n in r.order if n in names)) for r in schedule.rounds]
    while rounds and not rounds[-1].order:
        rounds.pop()
    if schedule.round >= len(rounds):
        last = max(len(rounds) - 1, 0)
        return Schedule(
            schedule.cycle, tuple(rounds), last, len(rounds[-1].order) - 1 if rounds else -1
        )
    begun = schedule.rounds[schedule.round].order[: schedule.turn + 1]
    turn = sum(name in names for name in begun) - 1
    return Schedule(schedule.cycle, tuple(rounds), schedule.round, turn)
