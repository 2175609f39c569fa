"""One fight between bots, on the engine that a table uses, and the count of what happened in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from operator import attrgetter

from tactic.bots import Bot
from tactic.bots.players import DRAW, ask, overruns, plans_can_fail, turn_of
from tactic.bots.tactician import Tactician
from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.events import Event
from tactic.core.engine.options import Command
from tactic.core.engine.scene import FLED, UMBRA
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput, Refused
from tactic.core.record import replace
from tactic.lab.playing.failures import StudyFailed, described
from tactic.storage.saves.history import History, Moment

# A fight's row starts with its winner's place among the contenders (-1 for a draw), its cycles, its
# turns to contact (0 if there was none), the place of the goal that was met (-1 for none), and the
# bystanders who were put out. Then it has these for each contender.
HEAD = ("winner", "cycles", "turns_to_contact", "goal", "bystanders_down")
BY_SIDE = (
    *("turns_to_contact", "damage", "rage_spent", "blood_spent", "leaps", "falls"),
    *("yards_walked", "yards_leapt", "fighters_down", "deaths"),
)
_CONTACT, _DAMAGE, _RAGE, _BLOOD, _LEAPS, _FALLS, _WALKED, _LEAPT, _DOWN, _DEAD = range(
    len(BY_SIDE)
)
_COUNTED = frozenset(("turn", "attack", "damage", "move", "leap", "fall", "end"))
# Commands for each fighter in one cycle, past which a bot is going round in circles.
_MOST_COMMANDS = 500
_FIGHT = Command("", "fight")
_CHOICE = attrgetter("who", "verb", "choice")


@dataclass
class Heat:
    """By cell name: steps taken there, falls, and fighters who were put out there."""

    walked: Counter[str] = field(default_factory=Counter)
    fell: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Heat") -> None:
        self.walked.update(other.walked)
        self.fell.update(other.fell)
        self.dropped.update(other.dropped)


@dataclass
class Choices:
    """`commands` are counted by fighter, verb and choice, and the yards by fighter."""

    commands: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    walked: Counter[str] = field(default_factory=Counter)
    leapt: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Choices") -> None:
        self.commands.update(other.commands)
        self.walked.update(other.walked)
        self.leapt.update(other.leapt)


def seed_of(study_seed: int, fight: int) -> int:
    """Return the seed of one fight of a study.

    It is hashed, so that studies with neighbouring seeds have no fights in common.
    """
    return int.from_bytes(blake2b(b"%d/%d" % (study_seed, fight), digest_size=6).digest())


@contextmanager
def seeded(study_seed: int, variant: int, fight: int) -> Iterator[int]:
    """Give the fight's seed, and name the fight in any error that comes of it."""
    seed = seed_of(study_seed, fight)
    try:
        yield seed
    except Exception as error:
        place = f"Fight {variant + 1}:{fight} of seed {study_seed} (its own seed is {seed})"
        if isinstance(error, BadInput):
            raise error.within(place) from error.__cause__
        raise StudyFailed(f"{place} failed: {described(error)}.") from error


def play(
    first: State, seed: int, bots: Mapping[str, Bot], *, brief: bool = False
) -> Iterator[tuple[State, list[Event], Command | None]]:
    """Play a fight between bots, and yield each new state with its events and command.

    `first` is an encounter that has not begun, or a fight that is under way.
    """
    first = replace(first, dice=Dice(seed))
    state, events = engine.intervene(first, lambda _: None) if first.stack else engine.begin(first)
    yield state, events, None
    moments, cycle, patience = 1, -1, 0
    answers: dict[str, int] = {}
    turn = turn_of(state)
    trusted = _trusted_sides(state, bots) if brief else ()
    last = state.rules.number("bots.draw_after")
    while not state.result:
        if state.scene.peace or state.scene.moving_to:
            # Bots have nothing to do in peace, so a scene that opens in it is fought at once.
            # An event that brings peace, or another scene, ends the fight with no winner.
            opens = moments == 1 and state.scene.peace and len(state.contenders) > 1
            state, events = engine.apply(state, command := _FIGHT if opens else DRAW)
            moments += 1
            yield state, events, command
            continue
        if state.schedule.cycle != cycle:
            cycle, patience = state.schedule.cycle, moments + _MOST_COMMANDS * len(state.fighters)
        waiting = tuple(engine.waiting(state))
        name = waiting[0]
        side = state.fighters[name].side
        if moments > patience:
            raise BadInput(f"The bot for {side} never ends the turn of {name}.")
        command = ask(bots[side], state, name, moments, waiting, answered=answers.get(name, 0))
        if cycle >= last and overruns(state, command):
            state, events = engine.apply(state, command := DRAW)
        elif side in trusted:
            state, events = engine.apply_offered(state, command)
        else:
            state, events, command = _tried(state, command)
        moments += 1
        if (now := turn_of(state)) != turn:
            answers, turn = {}, now
        answers[name] = answers.get(name, 0) + 1
        yield state, events, command


def _trusted_sides(state: State, bots: Mapping[str, Bot]) -> list[str]:
    """List the sides whose commands need no check, since their bot picks among true options."""
    if plans_can_fail(state) or any(fighter.real_dice for fighter in state.fighters.values()):
        return []
    return [side for side, bot in bots.items() if isinstance(bot, Tactician)]


def _tried(state: State, command: Command) -> tuple[State, list[Event], Command]:
    """Apply a command, or the default if what its side did not know has it refused."""
    try:
        return *engine.apply(state, command), command
    except Refused:
        if not plans_can_fail(state):
            raise
    default = engine.prompt_for(state, command.who).default
    return *engine.apply(state, default), default


def without_real_dice(state: State) -> State:
    """Return the state with real dice turned off, since nobody is there to roll them."""
    fighters = {name: replace(each, real_dice=False) for name, each in state.fighters.items()}
    offstage = tuple(replace(each, real_dice=False) for each in state.offstage)
    return replace(state, fighters=fighters, offstage=offstage)


def was_downed(before: Fighter, after: Fighter) -> bool:
    """Say whether a fighter has been put out of the fight, and has not just got away."""
    return after.out not in ("", FLED, UMBRA) and not before.out


def recorded(first: State, seed: int, bots: Mapping[str, Bot]) -> History:
    return History(
        [
            Moment(state, tuple(events), command and replace(command, prompt=""))
            for state, events, command in play(first, seed, bots)
        ]
    )


def counted(
    first: State, seed: int, bots: Mapping[str, Bot], heat: Heat, choices: Choices | None = None
) -> list[int]:
    """Play a fight and return its row. It is added to `heat` and `choices` once it has ended."""
    sides, state = first.contenders, first
    tallies: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(BY_SIDE))
    met = None
    turns, contact, walked, fell = {first.schedule.acting: 1}, 0, [], []
    commands, trips = [], []
    # The last state is wanted after the loop.
    for state, events, command in play(first, seed, bots, brief=True):  # noqa: B007
        commands.append(command)
        for event in events:
            if (kind := event.type) not in _COUNTED:
                continue
            if kind == "end":
                met = event.data.get("goal")
                continue
            data, tally = event.data, tallies[event.owner]
            if kind == "turn":
                turns[data["who"]] = turns.get(data["who"], 0) + 1
            elif kind == "attack":
                tally[_CONTACT] = tally[_CONTACT] or turns.get(data["who"], 1)
                contact = contact or tally[_CONTACT]
            elif kind == "damage":
                tally[_DAMAGE] += data["levels"]
            elif kind == "move":
                walked += data["path"]
                # In a game whose leaps cannot fail, the log has them as moves.
                trips.append((event, "path", command is not None and command.verb == "leap"))
            elif kind == "leap":
                tally[_LEAPS] += 1
                trips.append((event, "line", True))
                walked += [data["to"]] if data["outcome"] != "falls" else []
            elif kind == "fall":
                tally[_FALLS] += 1
                fell.append(data["at"])
    cast = {each.name: each for each in (*first.fighters.values(), *first.offstage)}
    heat.walked.update(walked)
    heat.fell.update(fell)
    choices = choices or Choices()
    choices.commands.update(map(_CHOICE, filter(None, commands)))
    for event, cells, by_leap in trips:
        yards = len(event.data[cells])
        tallies[event.owner][_LEAPT if by_leap else _WALKED] += yards
        (choices.leapt if by_leap else choices.walked)[event.data["who"]] += yards
    down = 0
    for name, fighter in state.fighters.items():
        was, tally = cast.get(name, fighter), tallies[fighter.side]
        tally[_RAGE] += was.pools.get("rage", 0) - fighter.pools.get("rage", 0)
        tally[_BLOOD] += was.pools.get("blood", 0) - fighter.pools.get("blood", 0)
        tally[_DOWN] += was_downed(was, fighter)
        tally[_DEAD] += fighter.out == "dead" != was.out
        if fighter.out and not (was.out or fighter.gone):
            heat.dropped[state.board.grid.name(fighter.at)] += 1
            down += fighter.side in first.scene.neutral
    winner = state.result.winner if state.result else None
    goals = enumerate(first.scene.goals)
    goal = next((n for n, each in goals if (each.side, each.text) == (winner, met)), -1)
    head = [
        sides.index(winner) if winner in sides else -1,
        state.schedule.cycle,
        contact,
        goal,
        down,
    ]
    return head + [number for side in sides for number in tallies[side]]
