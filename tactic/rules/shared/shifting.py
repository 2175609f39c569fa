"""Changing form: at once for Rage, or by a Full Attack Action."""

from collections.abc import Iterable

from tactic.core.prompts import Command, Option
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.state import Fighter, State
from tactic.core.steps import Action, Play, Step
from tactic.core.words import titled
from tactic.rules.shared import body, pools
from tactic.rules.shared.movement import FOURS
from tactic.rules.shared.stance import per_stance
from tactic.rules.shared.turn import Turn, pay


def take_form(play: Play, fighter: Fighter, form: str, how: str) -> Fighter:
    fighter = play.put(replace(fighter, form=form).losing(FOURS))
    play.tell("shift", fighter, f"{fighter.name} shifts to {titled(form)}{how}.", form=form)
    return fighter


@per_stance
def shift_pool(rules: Rules, fighter: Fighter) -> pools.Pool:
    reason = f"from {titled(fighter.form)}"
    difficulty = [(reason, rules.number(f"forms.{fighter.form}.shift_difficulty"))]
    return body.trait_pool(rules, fighter, "shift", ("stamina", "primal_urge"), difficulty)


def _gains(rules: Rules, form: str) -> str:
    strength = rules.number(f"forms.{form}.strength")
    return f"{rules.number(f'forms.{form}.steps')} steps, Strength {strength:+d}"


@per_stance
def _shifts(
    rules: Rules, fighter: Fighter, action: "Shift", rich: bool, spent: str | None
) -> tuple[Option, ...]:
    """`spent` is None outside the fighter's own turn."""
    if not body.is_garou(fighter):
        return ()
    price, pool, options = rules.number("shift.rage"), shift_pool(rules, fighter), []
    raging = f"{fighter.name} is in a frenzy." * fighter.has("frenzied")
    no_rage = raging or f"{fighter.name} has no Rage." * (not rich)
    already = f"{fighter.name} is already in {titled(fighter.form)}."
    for form in rules.rows("forms"):
        why_not = (
            body.unable(fighter) if fighter.out else already * (form == fighter.form) or no_rage
        )
        note, choice = f"{price} Rage: {_gains(rules, form)}", f"{form} by rage"
        options.append(action.option(why_not, note, choice=choice, label=titled(form), free=True))
    for form in rules.rows("forms"):
        if spent is not None and form != fighter.form:
            sure = form == body.breed_form(rules, fighter)
            why_not = raging or spent or ("" if sure else pools.without_dice(fighter, pool))
            odds = "no roll" if sure else f"{pool.summary}, a success for each form crossed"
            note, label = f"the whole turn: {odds}", f"{titled(form)}, no Rage"
            options.append(action.option(why_not, note, choice=f"{form} by action", label=label))
    return tuple(options)


class Shift(Action[Step]):
    verb, key, usage = "shift", "s", "FORM [by action]"
    help = (
        "Change form: at any moment for Rage, or with a whole turn and a roll. "
        "Steps come from the form that the turn began in."
    )

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} is not Garou, and cannot shift."

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        rich = fighter.pools.get("rage", 0) >= state.rules.number("shift.rage")
        own = isinstance(step, Turn) and step.who == fighter.name
        spent = step.cannot_pay(fighter, "full") if own and isinstance(step, Turn) else None
        return _shifts(state.rules, fighter, self, rich, spent)

    def perform(self, play: Play, fighter: Fighter, step: Step, command: Command) -> None:
        form, _, means = command.choice.partition(" by ")
        if means == "rage" or not isinstance(step, Turn):
            price = play.rules.number("shift.rage")
            take_form(play, fighter.spending("rage", price), form, f" for {price} Rage")
            return
        fighter = pay(play, fighter, step, "full", "shifted")
        if form != body.breed_form(play.rules, fighter):
            forms = play.rules.rows("forms")
            here, goal = forms.index(fighter.form), forms.index(form)
            successes = pools.roll(play, fighter, shift_pool(play.rules, fighter)).successes
            fighter = play[fighter.name]
            form = forms[min(max(goal, here - successes), here + successes)]
        if form == fighter.form:
            play.tell("shift", fighter, f"{fighter.name} fails to shift.", form=form)
        else:
            take_form(play, fighter, form, "")


class Begin(Shift):
    """Shifting under a verb of its own, since a script's `shift` closes the declarations."""

    verb, label, usage = "begin", "Shift first", "FORM"
    help = "Change form now for Rage, so as to start the turn with that form's steps."
