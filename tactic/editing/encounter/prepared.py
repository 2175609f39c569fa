"""What an encounter has prepared, as far as it makes sense: its zones, goals and events."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from tactic.core.engine.scene import Scene
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import BadInput
from tactic.core.record import replace
from tactic.core.words import clean
from tactic.editing.files.keyed import tables_under, value_of
from tactic.editing.files.rewriting import Place
from tactic.storage.encounters import scene_files
from tactic.storage.encounters.encounters import EncounterFile
from tactic.storage.problems import Problems


@dataclass(frozen=True)
class Plan:
    """A goal or an event, as `sort` says. `before` is the state that it is read against."""

    sort: str
    number: int
    place: Place
    keys: dict[str, Any]
    before: State
    summary: str
    zone: str = ""
    problem: str = ""

    @property
    def title(self) -> str:
        return f"{self.sort} {self.number}"


@dataclass
class Prepared:
    """`state` has everybody who is ever on the map, and the goals and events that are sound.

    `problems` are those of the zones and the sides.
    """

    state: State
    plans: list[Plan] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def faults(self) -> list[str]:
        broken = (f"{plan.title}: {plan.problem}" for plan in self.plans if plan.problem)
        return [*self.problems, *broken]


def read_plan(state: State, sort: str, keys: Mapping[str, Any]) -> tuple[State, str, str]:
    """Return the state with one more goal or event, with its summary and zone. Raises BadInput."""
    if sort == "goal":
        goal, scene = scene_files.goal_from(keys, state), state.scene
        state = replace(state, scene=replace(scene, goals=(*scene.goals, goal)))
        return state, f"{goal.side}: {goal.text}", goal.place
    state = scene_files.with_event(state, keys)
    event = state.scene.happenings[-1]
    if event.place:
        when = f"{' or '.join(event.by)} enters {event.place}"
    elif event.out:
        when = f"{', '.join(event.out)} out"
    else:
        when = f"{state.cycle_word.capitalize()} {event.cycle}" if event.cycle else "At the start"
    arriving = [f"add {', '.join(event.brings)}"] * bool(event.brings)
    what = "; ".join(filter(None, (event.say, *arriving, *event.rulings)))
    return state, f"{when}: {what}", event.place


def prepared_in(
    table: dict[str, Any], file: EncounterFile, stage: State, everybody: Mapping[str, Fighter]
) -> Prepared:
    """Read a scene's plans in the order that play does, and keep each one's problem beside it."""
    problems, state = Problems(), replace(stage, fighters=everybody)
    players = tuple(_sides(state, "players", file.players, problems))
    neutral = tuple(_sides(state, "neutral", file.neutral, problems))
    problems += [
        f"neutral: {side} is a side of the players too. Make it one or the other."
        for side in neutral
        if side in players
    ]
    places = scene_files.places_in(file.zones, state.board, problems)
    scene = Scene(file.peace, players, neutral, places)
    prepared = Prepared(replace(state, scene=scene), problems=list(problems))
    for sort in ("event", "goal"):
        tables = scene_files.tables_in(tables_under(table, sort), sort, problems := Problems())
        prepared.problems += problems
        for number, (place, keys) in enumerate(tables, 1):
            before, problem = prepared.state, ""
            try:
                prepared.state, summary, zone = read_plan(before, sort, keys)
            except BadInput as error:
                words = value_of(keys, "text") or value_of(keys, "say") or f"{sort} {number}"
                summary, zone, problem = clean(str(words)), "", " ".join(error.problems)
            prepared.plans.append(Plan(sort, number, place, keys, before, summary, zone, problem))
    return prepared


def _sides(state: State, key: str, names: list[str], problems: Problems) -> Iterator[str]:
    for name in names:
        with problems.under(key):
            yield scene_files.named_among("side", name, state.sides)
