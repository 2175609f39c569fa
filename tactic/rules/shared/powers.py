"""Using a power, on oneself or on another."""

from collections.abc import Iterable
from typing import cast

from tactic.core import schedule
from tactic.core.engine import target_cell
from tactic.core.prompts import Command, Option
from tactic.core.rulebook import Rules, per_rules
from tactic.core.state import Effect, Fighter, State
from tactic.core.steps import Action, Play, Step
from tactic.core.words import as_key, count, spoken
from tactic.rules.shared import body, gifts, health
from tactic.rules.shared.games import Harm, board_game, round_game
from tactic.rules.shared.targeting import Targets
from tactic.rules.shared.turn import Price, Turn, pay

# A note: how often a power has been used in this cycle.
USED = "used"

_AT_ONCE = {"heals", "heals_aggravated", "damage", "damage_type", "condition"}
_TIME = {"move": "the move half", "attack": "the attack half", "full": "the whole turn"}
_NOT_MODIFIERS = (
    "action",
    "name",
    "pool",
    "cost",
    "cycles",
    "reach",
    "hostile",
    "roll",
    "difficulty",
)


def _price(rules: Rules, power: str) -> tuple[str, int]:
    return rules.word(f"powers.{power}.pool", "willpower"), rules.number(f"powers.{power}.cost", 0)


@per_rules
def effects_of(rules: Rules, power: str) -> dict[str, object]:
    row = f"powers.{power}."
    values = {k.removeprefix(row): v for k, v in rules.values.items() if k.startswith(row)}
    return {key: value for key, value in values.items() if key not in _NOT_MODIFIERS}


def _terms(state: State, fighter: Fighter, power: str) -> tuple[str, str]:
    tested = state.rules.words(f"powers.{power}.roll")
    return round_game(state).power_terms(state, fighter, power) if tested else ("", "no test")


class Use(Action[Step]):
    verb, key, label, usage = "use", "P", "Power", "POWER"
    help = "Use a Gift or other power on yourself. An Interrupt can be used at any moment."

    def powers(self, rules: Rules, fighter: Fighter) -> Iterable[str]:
        for power in gifts.usable(rules, fighter):
            if bool(rules.number(f"powers.{power}.reach", 0)) == bool(self.takes):
                yield power

    def options(self, state: State, fighter: Fighter, step: Step) -> Iterable[Option]:
        rules = state.rules
        for power in self.powers(rules, fighter):
            action, name = rules.word(f"powers.{power}.action"), gifts.name_of(rules, power)
            pool, cost = _price(rules, power)
            why_not = body.unable(fighter)
            if action != "interrupt":
                if not (isinstance(step, Turn) and step.who == fighter.name):
                    continue
                why_not = why_not or (step.spent(cast("Price", action)) if action in _TIME else "")
            if fighter.pools.get(pool, 0) < cost:
                why_not = f"{name} takes {cost} {pool.title()}."
            elif not self.takes and power in gifts.in_force(rules, fighter):
                why_not = f"{name} is already in force."
            else:
                why_not = why_not or _terms(state, fighter, power)[0]
            does = ", ".join(
                spoken(key) + ("" if value is True else f" {value}")
                for key, value in effects_of(rules, power).items()
                if value
            )
            note = f"{cost} {pool.title()}: {does}; takes {_TIME.get(action, 'no time')}"
            yield self.option(
                why_not, note, choice=spoken(power), label=name, free=action not in _TIME
            )

    def unknown_choice(self, state: State, fighter: Fighter, choice: str) -> str:
        known = as_key(choice) in self.powers(state.rules, fighter)
        return f"{fighter.name} can use {choice} only in their own turn." * known

    def perform(self, play: Play, fighter: Fighter, step: Step, command: Command) -> None:
        self.invoke(play, fighter, step, as_key(command.choice), fighter.name)

    def invoke(self, play: Play, fighter: Fighter, step: Step, power: str, on: str) -> None:
        rules, row = play.rules, f"powers.{power}."
        name, action = gifts.name_of(rules, power), rules.word(row + "action")
        fighter = fighter.counting(USED, 1, play.state.schedule.cycle, about=power)
        fighter = play.put(fighter.spending(*_price(rules, power)))
        if action in _TIME and isinstance(step, Turn):
            fighter = pay(play, fighter, step, cast("Price", action), name)
        if rules.flag(row + "hostile"):
            fighter = play.reveal(fighter)
        whom = f" on {on}" if on != fighter.name else ""
        play.tell("power", fighter, f"{fighter.name} uses {name}{whom}.", power=name, target=on)
        if rules.words(row + "roll"):
            round_game(play.state).try_power(play, fighter, power, on)
        else:
            take_hold(play, power, on, 1)


def take_hold(play: Play, power: str, on: str, successes: int) -> None:
    rules, row, name = play.rules, f"powers.{power}.", gifts.name_of(play.rules, power)
    if heals := rules.number(row + "heals", 0):
        worst = rules.flag(row + "heals_aggravated")
        health.heal(play, play[on], heals * successes, "is touched", aggravated=worst)
    cycles = rules.number(row + "cycles", 0)
    until = play.state.schedule.cycle + cycles - 1 if cycles else 0
    if effects_of(rules, power).keys() - _AT_ONCE:
        play.put(play[on].gaining(Effect(name.casefold(), until, about=f"powers.{power}")))
    if condition := rules.word(row + "condition", ""):
        play.tell(
            "condition",
            play.put(play[on].gaining(Effect(condition, until))),
            f"{on} is {condition}.",
        )
    if dice := rules.number(row + "damage", 0):
        harm = Harm(rules.word(row + "damage_type", "lethal"), "power", ((name, dice),))
        board_game(play.state).suffer(play, play[on], harm)
    if rules.flag(row + "acts_first"):
        _act_first(play, play[on])


def _act_first(play: Play, fighter: Fighter) -> None:
    """A turn that is in progress waits until this one is over."""
    now = play.state.schedule
    schedule.reseat(play, fighter.name, max(now.counts.values(), default=0) + 1)
    if isinstance(play.stack[-1], Turn) and now.round in now.still_to_act(fighter.name):
        schedule.cut_in(play, fighter.name)
        play.tell("turn", fighter, f"{fighter.name} cuts in.")
        play.push(round_game(play.state).start_turn(play, fighter))


class _Recipients(Targets):
    def __init__(self, state: State, fighter: Fighter, power: str) -> None:
        super().__init__(state, fighter, state.rules.number(f"powers.{power}.reach"), close=True)
        self.power = power

    def candidates(self) -> Iterable[Fighter]:
        if self.state.rules.flag(f"powers.{self.power}.hostile"):
            return super().candidates()
        return (o for o in self.state.others_seen_by(self.fighter) if o.side == self.fighter.side)

    def describe(self, target: Fighter) -> str:
        _, test = _terms(self.state, self.fighter, self.power)
        wounds = f" ({count(health.lost(target), 'wound')})"
        name = gifts.name_of(self.state.rules, self.power)
        return f"{name} on {target.name}{wounds}: {test}."


class Cast(Use):
    verb, key, label, takes, usage = "cast", "C", "Cast", "fighter", "[with POWER]"
    help = "Use a power on somebody else."

    def aim(self, state: State, fighter: Fighter, step: Step, choice: str) -> _Recipients:
        return _Recipients(state, fighter, as_key(choice))

    def perform(self, play: Play, fighter: Fighter, step: Step, command: Command) -> None:
        cell = target_cell(play.state, fighter, command.target, "fighter")
        target = self.aim(play.state, fighter, step, command.choice).victim(cell)
        self.invoke(play, fighter, step, as_key(command.choice), target.name)
