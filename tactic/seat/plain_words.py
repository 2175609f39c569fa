"""Forms, kinds and the aim of a fight, in words that need no knowledge of the games."""

from tactic.core.engine.state import Fighter
from tactic.core.engine.view import View
from tactic.core.rulebook import Rules
from tactic.core.words import with_and

_MOST_NAMED = 3


def plain_form(rules: Rules, form: str) -> str:
    return rules.word(f"forms.{form}.plain", "")


def kind_of(fighter: Fighter) -> str:
    return fighter.sheet.details.get("kind", "")


def plainly(rules: Rules, fighter: Fighter) -> str:
    """Say what a fighter is, as in "Werewolf: giant wolf". It is "" if the rules have no words."""
    kind, forms = kind_of(fighter), rules.words(f"kinds.{kind_of(fighter)}.forms")
    # Everybody with one form is "human", which says nothing.
    in_usual_form = len(forms) < 2 and fighter.form in (forms or rules.rows("forms")[:1])
    form = "" if in_usual_form else plain_form(rules, fighter.form)
    words = ": ".join(filter(None, (rules.word(f"kinds.{kind}.plain", ""), form)))
    return words[:1].upper() + words[1:]


def usual_goal(view: View) -> str:
    """Say what a side must do in a fight that sets no goals. It names only enemies in sight."""
    state = view.known
    friendly = (view.seat.side, *state.scene.neutral)
    cast = state.fighters.values() if state.result else state.standing()
    own = [f.name for f in cast if view.seat.plays(f)]
    foes = [f.name for f in cast if f.side not in friendly]
    goal = f"Bring down {with_and(foes)}" if 0 < len(foes) <= _MOST_NAMED else "Beat every enemy"
    return f"{goal}. You are {with_and(own)}." if 0 < len(own) <= _MOST_NAMED else f"{goal}."
