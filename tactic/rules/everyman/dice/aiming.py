"""Making one attack count for more: aiming a shot, and calling a part of the body."""

from collections.abc import Iterable

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Option
from tactic.core.engine.state import Fighter, State, Status
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.rulebook import Rules, per_rules
from tactic.core.words import count, spoken
from tactic.rules.common.targeting import Targets
from tactic.rules.everyman import body
from tactic.rules.everyman.equipment.reach import furthest
from tactic.rules.everyman.turn import Turn, pay

_AIMING = "aiming"


def aim_so_far(fighter: Fighter, target: str) -> int:
    aiming = fighter.condition(_AIMING)
    return aiming.amount if aiming and aiming.source == target else 0


def _aim_after(rules: Rules, fighter: Fighter, target: str) -> int:
    dice = aim_so_far(fighter, target) + rules.number("attack.aiming")
    return min(dice, max(body.trait(rules, fighter, "perception"), 1))


class _Marks(Targets):
    def __init__(self, state: State, fighter: Fighter) -> None:
        super().__init__(state, fighter, furthest(state, fighter, False), close=False)

    def describe(self, target: Fighter) -> str:
        dice = _aim_after(self.state.rules, self.fighter, target.name)
        return f"Aim at {target.name}: +{count(dice, 'die', 'dice')} on the next shot at them."


class TakeAim(Action[Turn]):
    verb, takes, rare, advanced = "aim", "fighter", True, True
    help = (
        "Spend the attack half standing still: +1 die on the next shot at them, up to Perception."
    )

    def unavailable(self, fighter: Fighter) -> str:
        return f"{fighter.name} has nothing ready to shoot or throw."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        if furthest(state, fighter, False):
            moved = "Aiming takes a turn spent standing still." if step.walked else ""
            yield self.option(step.cannot_pay(state, fighter, "attack") or moved, "+1 die")

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Targets:
        return _Marks(state, fighter)

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        cell = target_cell(tx.state, fighter, command.target, "fighter")
        name = _Marks(tx.state, fighter).victim(cell).name
        dice = _aim_after(tx.rules, fighter, name)
        aiming = Status(_AIMING, amount=dice, source=name, ends_on="attacked entered")
        pay(tx, fighter.gaining(aiming), step, "attack", "aimed")
        text = f"{fighter.name} aims at {name}: +{count(dice, 'die', 'dice')}."
        tx.tell("aim", fighter, text, target=name, bonus=dice)


@per_rules
def called_shots(rules: Rules) -> dict[str, str]:
    """Map each part of the body that can be called to the condition that goes for it."""
    calls = ((rules.word(f"conditions.{row}.call", ""), row) for row in rules.rows("conditions"))
    return {part.casefold(): row for part, row in calls if part}


def calling(rules: Rules, fighter: Fighter, part: str) -> Fighter:
    """Return the fighter with their next attack in this turn called at a part, or at none."""
    shots = called_shots(rules)
    fighter = fighter.losing(*map(spoken, shots.values()))
    if part not in shots:
        return fighter
    return fighter.gaining(Status(spoken(shots[part]), ends_on="attacked turn_end"))


class Call(Action[Turn]):
    verb, label, usage, rare, advanced = "call", "Called shot", "PART|none", True, True
    help = "Make the next attack of this turn harder, and go for a limb, head, hand, eye or heart."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        rules, why_not = state.rules, step.cannot_pay(state, fighter, "attack")
        for part, row in called_shots(rules).items():
            if fighter.has(spoken(row)):
                yield self.option(choice="none", label=f"Not the {part}", free=True)
            else:
                note = rules.word(f"conditions.{row}.text", "").rstrip(".")
                yield self.option(why_not, note, choice=part, free=True)

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        is_called = choice in called_shots(state.rules)
        return f"{fighter.name} is going for the {choice} already." if is_called else ""

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        tx.put(calling(tx.rules, fighter, command.choice))
        does = "calls no shot" if command.choice == "none" else f"goes for the {command.choice}"
        tx.tell("call", fighter, f"{fighter.name} {does}.", part=command.choice)
