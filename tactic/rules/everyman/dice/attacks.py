"""Declaring an attack: one blow, or a Leaping Rake."""

from collections.abc import Iterable, Mapping
from typing import Any

from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Command, Forecast, Option
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action
from tactic.core.engine.transaction import Transaction
from tactic.core.words import as_key, count, spoken
from tactic.rules.common import pools
from tactic.rules.common.fighter_cache import usually_per_fighter
from tactic.rules.common.targeting import Targets, out_of_reach
from tactic.rules.everyman import in_force
from tactic.rules.everyman.dice.blows import Blow, attack_dice, blow_between
from tactic.rules.everyman.dice.exchange import Strike, against_defences
from tactic.rules.everyman.dice.odds import forecast
from tactic.rules.everyman.equipment import arms, maneuvers
from tactic.rules.everyman.equipment.rake import LeapingRake, Rakes
from tactic.rules.everyman.equipment.reach import ranges, refuse_if_barred
from tactic.rules.everyman.turn import Turn, pay
from tactic.rules.everyman.weapons import Weapon, explodes_as, means_of


def shares(dice: int, ways: int) -> list[int]:
    """Split dice into shares that are as even as can be, with the odd dice going to the first."""
    return [dice // ways + (place < dice % ways) for place in range(ways)]


class Strikes(Targets):
    def __init__(self, state: State, fighter: Fighter, weapon: Weapon) -> None:
        near, furthest = ranges(state, in_force.situated(state, fighter), weapon)
        super().__init__(state, fighter, furthest, close=weapon.close, near=near)
        self.weapon = weapon

    def check(self, target: Fighter) -> None:
        super().check(target)
        refuse_if_barred(self.state, self.fighter, self.weapon, target)

    def blows(self, target: Fighter) -> list[Blow]:
        """List the blows that an attack on the target makes.

        There is only one, except that a spray's dice are shared with all who are beside the target.
        """
        state, board = self.state, self.state.board
        blow = blow_between(state, self.fighter, target, self.weapon)
        if self.weapon.effect != "spray":
            return [blow]
        caught = [target] + [
            other
            for other in state.others_seen_by(self.fighter)
            if not other.out
            and 0
            < board.grid.distance(other.at, target.at)
            <= state.rules.number("attack.spray_width")
            and not out_of_reach(board, self.fighter.at, other.at, self.yards, close=False)
        ]
        split = zip(caught, shares(blow.attack().dice, len(caught)), strict=True)
        return [
            blow_between(state, self.fighter, o, self.weapon, dice) for o, dice in split if dice
        ] or [blow]

    def forecast(self, target: Fighter) -> Forecast:
        return forecast(self.blows(target)[0])

    def defences(self, cell: int) -> Mapping[str, Forecast]:
        return against_defences(self.blows(self.victim(cell))[0])

    def describe(self, target: Fighter) -> str:
        blow, *others = self.blows(target)
        dice = "no roll" if blow.unmissable else blow.attack().summary
        ally = " (an ally!)" if target.side == self.fighter.side else ""
        also = (
            f"; also catches {', '.join(other.target.name for other in others)}" if others else ""
        )
        does = f"; {maneuvers.EFFECTS[self.weapon.effect]}" if self.weapon.effect else ""
        return f"Attack {target.name}{ally} with {self.weapon.name}: {dice}{also or does}."


@usually_per_fighter
def weapon_options(
    state: State, fighter: Fighter, action: Action[Any], spent: str
) -> tuple[Option, ...]:
    options = []
    for weapon in arms.weapons_of(state, fighter):
        pool = attack_dice(state, fighter, weapon)
        span = f"{'reach' if weapon.close else 'range'} {ranges(state, fighter, weapon)[0]}"
        does = maneuvers.EFFECTS.get(weapon.effect, weapon.type)
        note = f"{count(pool.dice, 'die', 'dice')}, {span}, {does}"
        why_not = (
            spent or arms.unusable(state, fighter, weapon) or pools.without_dice(fighter, pool)
        )
        choice, label = spoken(weapon.key), weapon.name.capitalize()
        options.append(action.option(why_not, note, choice=choice, label=label))
    return tuple(options)


class Attack(Action[Turn]):
    verb, key, takes, usage, quick = "attack", "a", "fighter", "[with WEAPON]", True
    help = "Attack with a weapon or a maneuver, by default what is in hand. Takes the attack half."

    def options(self, state: State, fighter: Fighter, step: Turn) -> Iterable[Option]:
        return weapon_options(
            state,
            in_force.situated(state, fighter),
            self,
            step.cannot_pay(state, fighter, "attack"),
        )

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        if as_key(choice) not in state.rules.rows("maneuvers"):
            if explodes_as(state.rules, as_key(choice)):
                return f'Use "lob CELL with {choice}".'
            return f'Use "{choice} NAME".' if choice in ("disarm", "clinch") else ""
        weapon = means_of(state, fighter, as_key(choice))
        other = {"rake": 'Use "rake CELL".', "evade": 'Use "evade".'}.get(weapon.effect, "")
        return arms.unusable(state, fighter, weapon) or other

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Strikes:
        return Strikes(state, fighter, means_of(state, fighter, as_key(choice)))

    def perform(self, tx: Transaction, fighter: Fighter, step: Turn, command: Command) -> None:
        strikes = self.aim(tx.state, fighter, step, command.choice)
        target = strikes.victim(target_cell(tx.state, fighter, command.target, "fighter"))
        blows = strikes.blows(target)
        pay(tx, fighter, step, "attack", "attacked")
        tx.push(*[Strike(fighter.name, b.target.name, b.weapon.key, b.share) for b in blows])


class _Rakes(Rakes):
    def blow(self, cell: int) -> Blow:
        weapon = means_of(self.state, self.fighter, "leaping_rake")
        return blow_between(self.state, self.fighter, self.victim(cell), weapon)

    def weigh(self, cell: int) -> tuple[str, Forecast]:
        return self.blow(cell).attack().summary, forecast(self.blow(cell))

    def defences(self, cell: int) -> Mapping[str, Forecast]:
        return against_defences(self.blow(cell))


class Rake(LeapingRake):
    def hindrance(self, state: State, fighter: Fighter) -> str:
        weapon = means_of(state, fighter, "leaping_rake")
        return pools.without_dice(fighter, attack_dice(state, fighter, weapon))

    def aim(self, state: State, fighter: Fighter, step: Turn, choice: str) -> Rakes:
        return _Rakes(state, fighter)

    def strike(self, tx: Transaction, fighter: Fighter, target: Fighter) -> None:
        tx.push(Strike(fighter.name, target.name, "leaping_rake"))
