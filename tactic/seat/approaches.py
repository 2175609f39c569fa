"""The ways to get at an enemy who is out of reach: a walk or a leap, a shift first, and the blow.

All of it is worked out on the fight as the seat knows it, with the rules' own previews.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from tactic.bots.orders import approach
from tactic.core.board.routes import route
from tactic.core.engine import engine
from tactic.core.engine.options import Command, Forecast, Option, Peril, Preview
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.errors import Refused
from tactic.core.record import replace
from tactic.core.words import count
from tactic.seat.deeds import in_a_row
from tactic.seat.plain_words import plain_form
from tactic.seat.prospects import Forecaster, Prospect
from tactic.seat.risks import warning_of

# So many weapons are offered at the end of a way, and so many forms to shift to first.
_WEAPONS, _FORMS = 2, 2
# Of the cells from which a blow would land, a leap is tried to so many of the nearest.
_LANDINGS = 40


@dataclass(frozen=True)
class Blow:
    """An attack on the fighter at `cell`, in a `view` in which the attacker has got there."""

    view: View
    who: str
    option: Option
    cell: int
    forecast: Forecast | None

    @property
    def harm(self) -> float:
        return self.forecast.mean if self.forecast else 0

    @cached_property
    def prospect(self) -> Prospect | None:
        prompt = engine.prompt_for(self.view.known, self.who)
        return Forecaster(self.view, prompt).of_aim(self.option, self.cell)


@dataclass(frozen=True)
class Approach:
    """`text` says in full what its commands would do, and `warning` what is at stake."""

    label: str
    commands: tuple[Command, ...]
    text: str
    path: tuple[int, ...]
    warning: str = ""
    peril: Peril | None = None
    blow: Blow | None = None


@dataclass(frozen=True)
class _Way:
    """A walk, a run or a leap that the fighter of `prompt` could make in `view`."""

    view: View
    prompt: Prompt
    option: Option
    cell: int
    preview: Preview

    @property
    def danger(self) -> float:
        peril = self.preview.peril
        return peril.chance * (1 + peril.final) if peril else float(self.preview.risky)

    def alone(self, label: str) -> Approach:
        preview, command = self.preview, self.prompt.answer(self.option, self.preview.target)
        warning = warning_of(self.view.known, self.prompt.who, preview)
        return Approach(label, (command,), preview.text, preview.path, warning, preview.peril)


def approaches(view: View, prompt: Prompt, target: Fighter) -> list[Approach]:
    """List the ways to go for an enemy in this turn, the most direct first."""
    way = _way_in(view, prompt, target)
    if way is None:
        return [*_in_other_forms(view, prompt, target, None), *_nearer(view, prompt, target)]
    found = [*list(_blows(way, target))[:_WEAPONS], way.alone(f"Only {way.option.label.lower()}")]
    return [*found, *_in_other_forms(view, prompt, target, way)] if way.danger else found


def as_one_choice(
    view: View, preparations: Sequence[Command], deeds: Sequence[Command]
) -> Approach:
    """Describe a suggestion of several commands: any that prepare, and then a deed or its blows."""
    state, labels, costs = view.known, [], []
    for command in preparations:
        option = _option_for(state, command)
        labels.append(option.label)
        costs.append(f"{option.label} ({option.note.partition(':')[0]}).")
        state = engine.imagine(state, command)
    ready = dataclasses.replace(view, known=state)
    rest = _full_attack(ready, deeds) if deeds[-1].verb == "strike" else _deed(ready, deeds[0])
    return dataclasses.replace(
        rest,
        label=", ".join([*labels, rest.label.lower() if labels else rest.label]),
        commands=(*preparations, *deeds),
        text=" ".join(["Suggested:", *costs, rest.text[:1].upper() + rest.text[1:]]),
    )


def _option_for(state: State, command: Command) -> Option:
    options = engine.prompt_for(state, command.who).enabled(command.verb)
    return next((each for each in options if each.choice == command.choice), options[0])


def _deed(view: View, command: Command) -> Approach:
    state, option = view.known, _option_for(view.known, command)
    if option.takes not in ("cell", "fighter"):
        return Approach(option.label, (command,), f"{option.label}.", ())
    prompt, cell = engine.prompt_for(state, command.who), engine.aimed_cell(state, command, option)
    preview = prompt.aim(option).preview(cell)
    alone = _Way(view, prompt, option, cell, preview).alone(option.label)
    blow = Blow(view, command.who, option, cell, preview.forecast) if preview.forecast else None
    # A preview's own odds may be guesses, which the prospect gives as such.
    text = blow.prospect.text if blow and blow.prospect else ""
    return dataclasses.replace(alone, text=text or alone.text, blow=blow)


def _full_attack(view: View, commands: Sequence[Command]) -> Approach:
    """Describe the commands of a Full Attack, which end by striking, with its last blow's odds."""
    state, blow = view.known, None
    for command in commands[:-1]:
        if command.target:
            blow = _deed(dataclasses.replace(view, known=state), command).blow
        state = engine.imagine(state, command)
    blows = [each for each in commands if each.target]
    dice = _option_for(state, commands[-1]).note
    text = f"{in_a_row(each.words for each in blows)}, with {dice}. The odds are for the last."
    return Approach(f"Strike {count(len(blows), 'blow')}", tuple(commands), text, (), blow=blow)


def _way_in(view: View, prompt: Prompt, target: Fighter) -> _Way | None:
    """Return the safest way to a cell from which the usual attack would reach, if there is one."""
    ways = []
    if (cell := approach(view, prompt, target.at)) is not None:
        walk = prompt.enabled("move")[0]
        ways.append(_Way(view, prompt, walk, cell, prompt.aim(walk).preview(cell)))
    if not ways or ways[0].danger:
        ways += _leaps_in(view, prompt, target)
    state, me = view.known, view.known.fighters[prompt.who]

    def cost(way: _Way) -> tuple[float, float, int]:
        leapt = way.option.verb == "leap"
        lands = ruleset_of(state).leap_chance(state, me, way.cell) if leapt else 1
        return way.danger, -lands, len(way.preview.path)

    return min(ways, key=cost, default=None)


def _leaps_in(view: View, prompt: Prompt, target: Fighter) -> Iterator[_Way]:
    attacks, leaps = prompt.enabled("attack"), prompt.enabled("leap")
    if not (attacks and leaps):
        return
    state, aim, yards = view.known, prompt.aim(leaps[0]), prompt.aim(attacks[0]).yards
    distance, here = state.board.grid.distance, state.fighters[prompt.who].at
    near = aim.each_target(lambda cell: distance(cell, target.at) <= yards)
    for cell in sorted(near, key=lambda cell: distance(cell, here))[:_LANDINGS]:
        if (
            target.at
            in engine.aim(_moved(state, prompt.who, cell), prompt.who, attacks[0]).targets()
        ):
            yield _Way(view, prompt, leaps[0], cell, aim.preview(cell))


def _moved(state: State, who: str, cell: int) -> State:
    return replace(state, fighters={**state.fighters, who: replace(state.fighters[who], at=cell)})


def _blows(way: _Way, target: Fighter) -> Iterator[Approach]:
    """Yield a way with each attack at its end: the usual one, and then the most harmful."""
    who, found = way.prompt.who, []
    there = dataclasses.replace(way.view, known=_moved(way.view.known, who, way.cell))
    for attack in way.prompt.enabled("attack"):
        with suppress(Refused):
            preview = engine.aim(there.known, who, attack).preview(target.at)
            found.append((Blow(there, who, attack, target.at, preview.forecast), preview.text))
    for blow, text in (*found[:1], *sorted(found[1:], key=lambda pair: -pair[0].harm)):
        start = way.alone(f"{way.option.label}, then {blow.option.label.lower()}")
        commands = (*start.commands, _later(way.prompt.answer(blow.option, target.name)))
        yield dataclasses.replace(start, commands=commands, text=f"{start.text} {text}", blow=blow)


def _later(command: Command) -> Command:
    """Return a command that may answer a later prompt than the one that it was made at."""
    return replace(command, prompt="")


def _in_other_forms(
    view: View, prompt: Prompt, target: Fighter, unshifted: _Way | None
) -> list[Approach]:
    """List the ways that a free shift would open, or make safer."""
    found = []
    for option in (each for each in prompt.enabled("shift") if each.free):
        shift = prompt.answer(option)
        state = engine.imagine(view.known, shift)
        way = _way_in(
            dataclasses.replace(view, known=state), engine.prompt_for(state, prompt.who), target
        )
        if way is None or (unshifted and way.danger >= unshifted.danger):
            continue
        plain = plain_form(state.rules, state.fighters[prompt.who].form)
        price = option.note.partition(":")[0]
        form = f"{option.label} ({plain})" if plain else option.label
        for rest in list(_blows(way, target))[:1]:
            label = f"{option.label}, {rest.label.lower().replace(' then', '')}"
            commands = (shift, *map(_later, rest.commands))
            text = f"Shift to {form} for {price}. {rest.text}"
            whole = dataclasses.replace(rest, label=label, commands=commands, text=text)
            found.append((way.danger, -rest.blow.harm if rest.blow else 0, whole))
    return [each for *_, each in sorted(found, key=lambda ranked: ranked[:2])[:_FORMS]]


def _nearer(view: View, prompt: Prompt, target: Fighter) -> Iterator[Approach]:
    """Yield the walk, the run and the leap that get nearest, each if it beats the one before."""
    state, here = view.known, view.known.fighters[prompt.who].at
    distance = state.board.grid.distance
    _, on_foot = route(state.board, here, target.at) or (0, list[int]())
    steps_left = {cell: len(on_foot) - steps for steps, cell in enumerate((here, *on_foot))}

    def how_far(cell: int, verb: str) -> int:
        """On foot, the way round counts. With no way round, or by a leap, it is a straight line."""
        if verb == "leap" or not on_foot:
            return distance(cell, target.at)
        return steps_left.get(cell, len(on_foot))

    best = here
    for option in (o for verb in ("move", "run", "leap") for o in prompt.enabled(verb)[:1]):
        aim, verb = prompt.aim(option), option.verb
        gains = [cell for cell in aim.targets() if how_far(cell, verb) < how_far(best, verb)]
        if gains:
            best = min(gains, key=lambda cell: (how_far(cell, verb), distance(cell, here)))
            yield _Way(view, prompt, option, best, aim.preview(best)).alone(
                f"{option.label} nearer"
            )
