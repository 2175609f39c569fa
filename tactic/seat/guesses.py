"""Unknown sheets: the fight as a seat knows it, with every one of them weak, and then strong."""

from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Fighter, Sheet, State
from tactic.core.engine.view import View
from tactic.core.record import Memo, replace
from tactic.storage.aids import Guess, guessed_ratings

_GUESSES: tuple[Guess, ...] = ("weak", "strong")
# The rules remember their sums by the sheet's identity, so each guess is made only once.
# The sheet that it was made from is kept with it, so that its id cannot pass to another.
_SHEETS: Memo[tuple[int, str, Guess], tuple[Sheet, Sheet]] = Memo(500)


def _guessed(state: State, fighter: Fighter, guess: Guess) -> Fighter:
    key = id(fighter.sheet), fighter.held, guess
    if (known := _SHEETS.get(key)) is None:
        ratings = guessed_ratings(guess, fighter.sheet.details.get("kind", ""))
        sheet = ruleset_of(state).guessed_sheet(fighter, ratings)
        known = _SHEETS.keep(key, (fighter.sheet, sheet))
    traits = known[1].traits
    # Nobody sees what an enemy has left to spend, so they are taken to have it all.
    pools = {pool: traits[pool] for pool in ("rage", "willpower", "chi") if traits.get(pool)}
    return replace(fighter, sheet=known[1], pools=pools)


def guessed_views(view: View) -> list[View]:
    """Return the view with unknown sheets weak, and then strong; or just itself, if it has none.

    They are made from the view alone, so odds that are worked out on them give no secret away.
    """
    state = view.known
    unknown = [f for f in state.fighters.values() if not view.seat.owns(f.side)]
    if not unknown:
        return [view]
    guessed = ({f.name: _guessed(state, f, guess) for f in unknown} for guess in _GUESSES)
    states = (replace(state, fighters={**state.fighters, **each}) for each in guessed)
    return [View(view.seat, each, view.waiting, view.sides, view.sighted) for each in states]
