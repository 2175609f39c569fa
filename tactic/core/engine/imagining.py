"""A fight as one side could imagine it: only what that side knows, made whole enough to play."""

from random import Random

from tactic.core.dice import Dice
from tactic.core.engine import engine
from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import GUESSED, Fighter, Memory, State
from tactic.core.engine.steps import Step
from tactic.core.engine.view import Seat, view
from tactic.core.record import replace


def imagined(state: State, side: str, seed: int) -> State:
    """Return a side's view as a fight that can go on, with new dice.

    Enemies have ordinary sheets and full pools. Whoever is unseen or yet to arrive is not there,
    and what enemies have chosen in secret is chosen again or guessed.
    """
    known = view(state, Seat(side)).known
    fighters = {
        name: each if each.side == side else _made_real(known, each)
        for name, each in known.fighters.items()
    }
    counts = {name: count for name, count in state.schedule.counts.items() if name in fighters}
    # The known board has only what this side remembers, so there is nothing more for any to see.
    memory = Memory(state.fog[side].runs) if side in state.fog else None
    guess = replace(
        known,
        fighters=fighters,
        dice=Dice(seed),
        schedule=replace(known.schedule, counts=counts),
        stack=tuple(step for step in state.stack if _is_known(step, known, side)),
        fog=dict.fromkeys(known.sides, memory) if memory else {},
        scene=replace(known.scene, counted=state.scene.counted),
    )
    guess = ruleset_of(state).with_guesses(guess, state, side, Random(seed))
    return engine.intervene(guess, lambda _: None)[0]


def _made_real(state: State, fighter: Fighter) -> Fighter:
    """Return an enemy with full pools, and a sheet that the rules no longer make allowances for."""
    details = {key: text for key, text in fighter.sheet.details.items() if key != GUESSED}
    fighter = replace(fighter, sheet=replace(fighter.sheet, details=details))
    numbers = ruleset_of(state).entry_of(state.rules, fighter).numbers
    pools = (key.removesuffix("_now") for key in numbers if key.endswith("_now"))
    return replace(fighter, pools={pool: numbers[pool] for pool in pools if numbers.get(pool)})


def _is_known(step: Step, known: State, side: str) -> bool:
    if any(name not in known.fighters for name in step.fighters()):
        return False
    return not (keeper := step.secret_of()) or known.fighters[keeper].side == side
