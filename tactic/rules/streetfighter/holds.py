"""Grabs that go on: sustained holds, struggling out of one, and where a thrown fighter lands."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tactic.core.engine import target_cell
from tactic.core.errors import Refused
from tactic.core.prompts import Aim, Command, Light, Option, Preview
from tactic.core.record import record
from tactic.core.sight import in_sight
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play, Question, Step
from tactic.core.words import count
from tactic.rules.shared.targeting import out_of_reach
from tactic.rules.shared.walking import Walk, refuse_to_stand, walk
from tactic.rules.streetfighter import combos, harm, rolls
from tactic.rules.streetfighter.cards import Card
from tactic.rules.streetfighter.marks import BLOCKING, DIZZY, DODGING, DOWN, HELD, HOLDING


def held_by(state: State, holder: Fighter) -> Fighter | None:
    for other in state.fighters.values():
        if other.conditions and (hold := other.condition(HELD)) and hold.about == holder.name:
            return other
    return None


def seize(play: Play, holder: str, name: str, card: Card) -> None:
    """The hold counts the rounds that it has lasted."""
    target = play[name]
    hold = target.condition(HELD)
    if target.out or (hold and hold.about == holder):
        return
    if earlier := held_by(play.state, play[holder]):
        release(play, earlier)
    play.put(play[holder].forgetting(HOLDING).noting(Effect(HOLDING, about=card.key)))
    target = play.put(target.losing(BLOCKING, DODGING).gaining(Effect(HELD, about=holder)))
    play.tell("condition", harm.lose_action(play, target, "held"), f"{name} is held by {holder}.")


def release(play: Play, held: Fighter) -> None:
    hold = held.condition(HELD)
    if hold and hold.about in play.state.fighters:
        play.put(play[hold.about].forgetting(HOLDING))
    play.put(play[held.name].losing(HELD))
    if not held.out:
        play.tell("condition", held, f"{held.name} is no longer held.")


def keep_holds(play: Play) -> None:
    """A hold ends when either is out, or the holder cannot go on or is out of reach."""
    state = play.state
    for held in [f for f in state.fighters.values() if f.conditions and f.has(HELD)]:
        hold = held.condition(HELD)
        if not (hold and hold.about):
            continue
        holder, reach = state.fighters.get(hold.about), play.rules.number("damage.reach")
        weak = holder is None or holder.out or any(map(holder.has, (DIZZY, DOWN, HELD)))
        if (
            weak
            or held.out
            or (holder and out_of_reach(state.board, holder.at, held.at, reach, close=True))
        ):
            release(play, held)


def struggle(play: Play) -> None:
    """As a round ends. Ties go to whoever is held."""
    for name in [f.name for f in play.state.standing() if f.conditions and f.has(HELD)]:
        hold = play[name].condition(HELD)
        if not (hold and hold.about in play.state.fighters):
            continue
        holder, rounds = play[hold.about], hold.amount + 1
        if rolls.contest(play, (name, holder.name), "hold", "strength", of_action=False) >= 0:
            play.put(play[name].losing(HELD))
            combos.broken(play, play.put(play[holder.name].forgetting(HOLDING)))
            play.tell("condition", play[name], f"{name} breaks free.")
            play.push(Slip(name))
        elif rounds >= holder.sheet.traits["grab"] and not _goes_on_to_a_grab(play, holder):
            release(play, play[name])
        else:
            play.put(play[name].gaining(Effect(HELD, hold.until, rounds, hold.about)))
            play.tell("condition", play[name], f"{name} is still held.")


def _goes_on_to_a_grab(play: Play, holder: Fighter) -> bool:
    due, holding = combos.next_card(holder), holder.note(HOLDING)
    grabs = due and play.rules.word(f"maneuvers.{due}.technique") == "grab"
    return bool(grabs and holding and due != holding.about)


@record
class Slip(Step):
    NAME = "slip away"
    BETWEEN_ACTIONS = True

    who: str

    def waiting(self, state: State) -> Sequence[str]:
        fighter = state.fighters[self.who]
        return () if fighter.out or fighter.has(DIZZY) else (self.who,)

    def question(self, state: State, fighter: Fighter) -> Question:
        return Question("choice", f"{self.who} is free, and may step away.", "stay")

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return SLIPPING


class _StepAway(Action[Slip]):
    verb, key, takes, quick, travels, label = "slip", "m", "cell", True, True, "Step away"
    help = "On escaping a hold: move one cell."

    def options(self, state: State, fighter: Fighter, step: Slip) -> Iterable[Option]:
        return (self.option(note=count(state.rules.number("hold.slip"), "step")),)

    def aim(self, state: State, fighter: Fighter, step: Slip, choice: str) -> Walk:
        return Walk(state, fighter, state.rules.number("hold.slip"), whole=True)

    def perform(self, play: Play, fighter: Fighter, step: Slip, command: Command) -> None:
        play.swap()
        walk(
            play,
            fighter,
            self.aim(play.state, fighter, step, ""),
            target_cell(play.state, fighter, command.target),
        )


class _Stay(Action[Step]):
    verb, key = "stay", "e"
    help = "Do not step away, or drop a thrown fighter where they are."

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        return (self.option(),)

    def perform(self, play: Play, fighter: Fighter, step: Step, command: Command) -> None:
        play.swap()


class Landings(Aim):
    """Free ground in the thrower's sight, no higher than a step up."""

    def __init__(self, state: State, fighter: Fighter, step: "Toss") -> None:
        self.state, self.fighter, self.step = state, fighter, step

    def targets(self) -> list[int]:
        """Furthest first, and of those the nearest to where the fighter stood."""
        board, here, victim = (
            self.state.board,
            self.fighter.at,
            self.state.fighters[self.step.target],
        )
        taken = {other.at for other in self.state.others_seen_by(self.fighter)}
        ceiling, distance = board.height(here) + board.step_height, board.grid.distance
        cells = [
            cell
            for cell in board.grid.within(here, min(self.step.cells, 30))
            if board.walkable(cell)
            and cell not in taken
            and board.height(cell) <= ceiling
            and in_sight(board, here, cell)
        ]
        return sorted(cells, key=lambda cell: (-distance(here, cell), distance(victim.at, cell)))

    def lights(self) -> Mapping[int, Light]:
        return dict.fromkeys(self.targets(), Light("leap"))

    def preview(self, cell: int) -> Preview:
        grid = self.state.board.grid
        refuse_to_stand(self.state, self.fighter, cell)
        if cell not in self.targets() and not self.state.waiving:
            raise Refused(
                f"The throw goes {count(self.step.cells, 'cell')}, onto ground in sight."
            )
        line = (*grid.lines(self.fighter.at, cell)[0], cell)
        return Preview(grid.name(cell), f"Throw {self.step.target} to {grid.name(cell)}.", line)


@record
class Toss(Step):
    NAME = "toss"

    attacker: str
    target: str
    cells: int

    def waiting(self, state: State) -> Sequence[str]:
        return (
            ()
            if state.fighters[self.attacker].out or state.fighters[self.target].gone
            else (self.attacker,)
        )

    def question(self, state: State, fighter: Fighter) -> Question:
        text, cells = f"Where does {self.target} land?", Landings(state, fighter, self).targets()
        if not cells:
            return Question("reaction", text, "stay")
        return Question("reaction", text, "toss", default_target=state.board.grid.name(cells[0]))

    def actions(self, state: State) -> Sequence[Action[Any]]:
        return TOSSING


class _Land(Action[Toss]):
    verb, key, takes, quick, label = "toss", "t", "cell", True, "Throw to"
    help = "After a throw: choose where they land."

    def options(self, state: State, fighter: Fighter, step: Toss) -> Iterable[Option]:
        return (self.option(note=count(step.cells, "cell")),)

    def aim(self, state: State, fighter: Fighter, step: Toss, choice: str) -> Landings:
        return Landings(state, fighter, step)

    def perform(self, play: Play, fighter: Fighter, step: Toss, command: Command) -> None:
        cell = target_cell(play.state, fighter, command.target)
        self.aim(play.state, fighter, step, "").preview(cell)
        play.swap()
        if lurker := play.state.occupant(cell):
            play.reveal(lurker)
        else:
            harm.shove(play, play[step.target], [cell], "is thrown")


_STAY = _Stay()
SLIPPING: tuple[Action[Any], ...] = (_StepAway(), _STAY)
TOSSING: tuple[Action[Any], ...] = (_Land(), _STAY)
