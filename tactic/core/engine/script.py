"""Running what a scene has prepared: its arrivals, its events and its goals."""

from collections.abc import Iterable
from typing import Any

from tactic.core.board.places import nearest_room
from tactic.core.engine.ending import end_fight
from tactic.core.engine.events import Event
from tactic.core.engine.ruleset import ruleset_of, rulings_for
from tactic.core.engine.rulings import log_ruling
from tactic.core.engine.scene import FLED, UMBRA, Goal, Happening
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Step
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import BadInput, Refused
from tactic.core.record import replace

# The ruling that only a table can carry out, since it reads a file.
SCENE = "scene"


def change_scene(tx: Transaction, **changes: Any) -> None:
    tx.state = replace(tx.state, scene=replace(tx.state.scene, **changes))


def advance(tx: Transaction, step: Step) -> bool:
    """Do the next thing that is due between actions, and say whether there was one."""
    scene, cycle = tx.state.scene, tx.state.schedule.cycle
    if step.OPENS_CYCLE and scene.goals and scene.counted < cycle:
        change_scene(tx, counted=cycle, goals=tuple(_counted(tx, goal) for goal in scene.goals))
        return True
    for happening in scene.happenings:
        if _is_due(tx, happening):
            change_scene(tx, happenings=tuple(h for h in scene.happenings if h is not happening))
            _happen(tx, happening)
            return True
    for goal in scene.goals if ruleset_of(tx.state).can_end(tx.state) else ():
        if is_met(tx.state, goal):
            # If the Storyteller lets play go on, it is not met again at once.
            change_scene(tx, goals=tuple(each for each in scene.goals if each is not goal))
            end_fight(
                tx, goal.side, f"Victory: {goal.side}. {_sentence(goal.text)}", goal=goal.text
            )
            return True
    due = [name for name, when in scene.arrivals.items() if when <= cycle + 1]
    if step.OPENS_CYCLE and due:
        change_scene(tx, arrivals={n: c for n, c in scene.arrivals.items() if n not in due})
        _bring_on(tx, due, joining=False)
        return True
    return False


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _counted(tx: Transaction, goal: Goal) -> Goal:
    if goal.kind != "hold":
        return goal
    state, cells = tx.state, tx.state.scene.places[goal.place]
    there = {f.side for f in state.standing() if f.at in cells and not f.gone}
    held = goal.held + 1 if there.difference(state.scene.neutral) == {goal.side} else 0
    return replace(goal, held=held)


def is_met(state: State, goal: Goal) -> bool:
    if any(name not in state.fighters for name in goal.who):
        return False
    named = [state.fighters[name] for name in goal.who]
    own = [fighter for fighter in state.standing() if fighter.side == goal.side]
    if goal.kind == "drop":
        return all(fighter.out not in ("", FLED, UMBRA) for fighter in named)
    if goal.kind == "survive":
        is_up = not any(fighter.out for fighter in named) if named else bool(own)
        return is_up and state.scene.counted >= goal.cycles
    if goal.kind == "hold":
        return goal.held >= goal.cycles
    cells = state.scene.places[goal.place]
    return bool(named or own) and all(_is_in(state, each, cells) for each in named or own)


def _is_in(state: State, fighter: Fighter, cells: tuple[int, ...]) -> bool:
    """Say whether a fighter is alive in these cells, on their own feet or carried."""
    bearer = state.fighters.get(fighter.carrier, fighter)
    return fighter.out != "dead" and not bearer.gone and bearer.at in cells


def _is_due(tx: Transaction, happening: Happening) -> bool:
    state = tx.state
    if happening.cycle is not None:
        return state.schedule.cycle >= happening.cycle
    if happening.out:
        return all(name in state.fighters and tx[name].out for name in happening.out)
    cells = state.scene.places[happening.place]
    entering = (f for f in state.standing() if f.side in happening.by and not f.gone)
    for fighter in (each for each in entering if each.name not in happening.inside):
        walks = (e for e in tx.events if e.type == "move" and e.data["who"] == fighter.name)
        crossed = (state.board.grid.cell(name) for walk in walks for name in walk.data["path"])
        if fighter.at in cells or any(cell in cells for cell in crossed):
            return True
    return False


def _happen(tx: Transaction, happening: Happening) -> None:
    if happening.say:
        tx.events.append(Event("narration", happening.say))
    _bring_on(tx, happening.brings, joining=bool(tx.state.schedule.rounds))
    told = len(tx.events)
    for line in happening.rulings:
        verb, _, rest = line.partition(" ")
        if verb == SCENE:
            change_scene(tx, moving_to=rest)
            continue
        try:
            ruling = rulings_for(tx.state)[verb]
            ruling.perform(tx, *ruling.read(tx.state, rest))
        except (Refused, BadInput) as refusal:
            log_ruling(tx, f'an event\'s "{line}" is left out. {refusal}', secret=True)
    if happening.say:
        # The narration tells the table what these rulings do, and tells it better.
        tx.events[told:] = [
            replace(each, minor=True) if each.type == "ruling" and each.audience != () else each
            for each in tx.events[told:]
        ]


def _bring_on(tx: Transaction, names: Iterable[str], *, joining: bool) -> None:
    for fighter in [each for each in tx.state.offstage if each.name in names]:
        state = tx.state
        tx.state = replace(state, offstage=tuple(f for f in state.offstage if f is not fighter))
        taken = {other.at for other in state.fighters.values() if not other.gone}
        cell = nearest_room(state.board, [fighter.at], taken)
        if cell is None or fighter.name in state.fighters:
            why = "There is no room." if cell is None else "Somebody else has that name."
            log_ruling(tx, f"{fighter.name} cannot arrive. {why}", secret=True)
            continue
        # A side that has been given to bots stays with them.
        is_bot = {each.bot for each in state.fighters.values() if each.side == fighter.side}
        fighter = tx.put(replace(fighter, at=cell, bot=fighter.bot or is_bot == {True}))
        where = state.board.grid.name(cell)
        tx.tell("arrival", fighter, f"{fighter.name} arrives at {where}.", at=where)
        if joining:
            ruleset_of(state).join(tx, fighter)
