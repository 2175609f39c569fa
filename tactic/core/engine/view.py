"""What one seat may see. Everything is listed here piece by piece; the rest is withheld."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from tactic.core.dice import Dice
from tactic.core.engine import engine, fog
from tactic.core.engine.events import Event
from tactic.core.engine.options import Aim, Forecast, Option, Preview
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import Panel, ruleset_of
from tactic.core.engine.state import (
    EVIDENT,
    GUISE,
    Fighter,
    Memory,
    Round,
    Schedule,
    State,
    Status,
    Zone,
)
from tactic.core.engine.steps import Step
from tactic.core.record import keep, record, replace


@record
class Seat:
    """A place at the table. With no side it is the Storyteller's, and with "" a spectator's.

    It knows all that its side does, and answers for its `fighters`: None is all that it could.
    A spectator sees through fog what all the sides that it `follows` do.
    A `remote` seat reaches no files.
    """

    side: str | None = None
    fighters: frozenset[str] | None = None
    follows: tuple[str, ...] = ()
    remote: bool = False

    @property
    def storyteller(self) -> bool:
        return self.side is None

    @property
    def spectator(self) -> bool:
        return self.side == ""

    @property
    def eyes(self) -> tuple[str, ...]:
        return (self.side,) if self.side else self.follows or ("",)

    def owns(self, side: str) -> bool:
        return self.side is None or self.side == side

    def plays(self, fighter: Fighter) -> bool:
        return self.owns(fighter.side) and (self.fighters is None or fighter.name in self.fighters)

    def commands(self, fighter: Fighter) -> bool:
        """Say whether this seat may give commands for a fighter.

        The Storyteller may act even for those whom somebody else plays.
        """
        return self.storyteller or self.plays(fighter)

    def sees(self, state: State, fighter: Fighter) -> bool:
        if self.owns(fighter.side):
            return True
        return not (fighter.hidden or any(state.conceals(fighter, side) for side in self.eyes))


STORYTELLER = Seat()
# What a view has in place of the name of a fighter whom the seat cannot see.
SOMEBODY = "somebody unseen"
_NO_DICE = Dice(0)
_NO_FOG: dict[str, Memory] = {}


@dataclass
class View:
    """`known` is the fight as this seat believes it to be.

    Prompts, previews and bots run the real rules on it, so they cannot give a secret away.
    `sides` are in the same order for everybody, with unknown ones blank.
    `sighted` is None without fog of war.
    """

    seat: Seat
    known: State
    waiting: tuple[str, ...]
    sides: list[str]
    sighted: frozenset[int] | None = None

    @cached_property
    def prompts(self) -> list[Prompt]:
        mine = (n for n in self.waiting if self.seat.plays(self.known.fighters[n]))
        return [engine.prompt_for(self.known, name) for name in mine]

    def aim(self, prompt: Prompt, option: Option) -> Aim:
        return prompt.aim(option)

    def forecast(self, prompt: Prompt, option: Option) -> Forecast | None:
        return engine.forecast(self.known, prompt.who, option)

    def preview(self, prompt: Prompt, option: Option) -> Preview | None:
        return engine.preview(self.known, prompt.who, option)

    def waiving(self, *, on: bool = True) -> "View":
        """Return the Storyteller's view with nothing disabled and nothing out of range."""
        return View(self.seat, replace(self.known, waiving=on), self.waiting, self.sides)

    @cached_property
    def _panels(self) -> dict[str, Panel]:
        return {}

    def panel(self, name: str) -> Panel:
        if name not in self._panels:
            fighter, game = self.known.fighters[name], ruleset_of(self.known)
            self._panels[name] = game.panel(self.known, fighter, self.seat.owns(fighter.side))
        return self._panels[name]


def view(state: State, seat: Seat, waiting: Sequence[str] = ()) -> View:
    waiting, side, rules = tuple(waiting or engine.waiting(state)), seat.side, state.rules
    if side is None:
        return View(seat, state, waiting, state.sides)
    stack: tuple[Step, ...] = ()
    for name in waiting:
        if state.fighters[name].side == side:
            stack = state.stack[-1:]
    fighters, sides = {}, []
    for name, fighter in state.fighters.items():
        if fighter.side not in sides:
            sides.append(fighter.side)
        if fighter.side == side:
            fighters[name] = fighter
        elif (
            not (fighter.hidden or state.fog)
            or seat.sees(state, fighter)
            # An attacker is in sight for as long as their target has to answer them.
            or (stack and name in stack[-1].fighters())
        ):
            seen = fighter.outward
            fighters[name] = seen[1] if seen and seen[0] is rules else outward(state, fighter)
    if waiting and state.stack[-1].SEALED:
        # To be asked at all would give a disguise away.
        waiting = tuple([name for name in waiting if not _is_disguised(state.fighters[name], side)])
    now = state.schedule
    schedule = Schedule(now.cycle, now.rounds, now.round, now.turn)
    if len(fighters) < len(state.fighters):
        schedule, seen = _schedule_of(now, fighters), {f.side for f in fighters.values()}
        waiting = tuple(name for name in waiting if name in fighters)
        sides = [each if each in seen else "" for each in sides]
        _forget_names(fighters, state.fighters.keys() - fighters.keys())
    board = fog.remembered_board(state, seat.eyes, fighters.values()) if state.fog else state.board
    scene = state.scene
    if scene.goals:
        scene = scene.as_known(side, fighters)
    else:
        scene = scene.known or keep(scene, "known", scene.as_known(side, ()))
    known = State(
        state.title,
        state.ruleset,
        rules,
        board,
        fighters,
        _NO_DICE,
        schedule,
        stack,
        state.asked,
        state.result,
        state.endless,
        False,
        _NO_FOG,
        (),
        scene,
        (),
        state.bans,
    )
    sighted = frozenset.intersection(*map(state.sighted, seat.eyes)) if state.fog else None
    if state.zones:
        known = replace(known, zones=tuple(_seen_zones(state, side, fighters, sighted)))
    return View(seat, known, waiting, sides, sighted)


def _is_disguised(fighter: Fighter, side: str) -> bool:
    return fighter.side != side and GUISE in fighter.sheet.details


def _seen_zones(
    state: State, side: str, fighters: Collection[str], sighted: Set[int] | None
) -> Iterator[Zone]:
    """Yield the zones as a side sees them.

    Another side's aura is seen only with its owner. Of their zones, only the cells in sight are
    seen.
    """
    for zone in state.zones:
        cells = tuple(cell for cell in zone.cells if sighted is None or cell in sighted)
        if zone.side == side:
            yield zone
        elif zone.owner in fighters and cells:
            yield replace(zone, cells=cells)
        elif zone.aura is None and cells:
            yield replace(zone, cells=cells, owner=SOMEBODY, side="")


def seen_events(events: Iterable[Event], seat: Seat) -> list[Event]:
    if seat.storyteller:
        return list(events)
    return [
        event if seat.owns(event.owner) or not event.workings else replace(event, workings=())
        for event in events
        if (event.audience is None or seat.side in event.audience)
        and (event.witnesses is None or all(side in event.witnesses for side in seat.eyes))
    ]


def outward(state: State, fighter: Fighter) -> Fighter:
    """Return a fighter as their enemies see them."""
    sheet, rules = fighter.sheet, state.rules
    seen = sheet.outward
    # A sheet can outlive a fight. Holding its rules would keep all that was worked out from them.
    if not (seen and seen[0] is rules.values and seen[1].knows == fighter.shown):
        plain = ruleset_of(state).outward_sheet(rules, fighter)
        seen = keep(sheet, "outward", (rules.values, replace(plain, knows=fighter.shown)))
    as_seen = Fighter(
        name=fighter.name,
        side=fighter.side,
        at=fighter.at,
        sheet=seen[1],
        form=fighter.form,
        held=fighter.held,
        gear=ruleset_of(state).outward_gear(state.rules, fighter),
        wounds=fighter.wounds,
        conditions=fighter.conditions and tuple(c for c in fighter.conditions if not c.secret),
        notes=fighter.notes and _evident_notes(state, fighter),
        out=fighter.out,
        gone=fighter.gone,
        hidden=fighter.hidden,
        carrier=fighter.carrier,
        facing=fighter.facing,
    )
    return keep(fighter, "outward", (rules, as_seen))[1]


def _evident_notes(state: State, fighter: Fighter) -> tuple[Status, ...]:
    """Return the notes that enemies know of. Under fog they may not have seen how those came."""
    if state.rules.flag("fog.on"):
        return ()
    return tuple(
        [
            note
            for note in fighter.notes
            if note.name in EVIDENT or (note.name, note.about) in EVIDENT
        ]
    )


def _forget_names(fighters: dict[str, Fighter], unseen: Set[str]) -> None:
    """Take the unseen out of the others' records, where one may be a holder or a carrier."""

    def hidden(name: str) -> str:
        return SOMEBODY if name in unseen else name

    def nameless(statuses: tuple[Status, ...]) -> tuple[Status, ...]:
        return tuple(replace(s, about=hidden(s.about), source=hidden(s.source)) for s in statuses)

    for name, fighter in fighters.items():
        statuses = fighter.conditions + fighter.notes + fighter.watched
        named = (statuses and any(s.about in unseen or s.source in unseen for s in statuses)) or (
            fighter.delayed and any(harm.by in unseen for harm in fighter.delayed)
        )
        if named or fighter.carrier in unseen:
            fighters[name] = replace(
                fighter,
                carrier=hidden(fighter.carrier),
                watched=nameless(fighter.watched),
                delayed=tuple(replace(harm, by=hidden(harm.by)) for harm in fighter.delayed),
                conditions=nameless(fighter.conditions),
                notes=nameless(fighter.notes),
            )


def _schedule_of(schedule: Schedule, seen: Iterable[str]) -> Schedule:
    """Leave out the hidden fighters, and the last rounds if only they act in them."""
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
