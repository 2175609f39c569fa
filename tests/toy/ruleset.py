"""A pillow fight: in turn, each fighter either walks or swings, and three hits put one out."""

from pathlib import Path

from tactic.core.engine import schedule
from tactic.core.engine.engine import target_cell
from tactic.core.engine.options import Forecast
from tactic.core.engine.ruleset import ChartRow, Pace, Panel, Reach, Ruleset, Track
from tactic.core.engine.state import Fighter, Round, Sheet
from tactic.core.engine.steps import Action, Question, Step
from tactic.core.record import record, replace
from tactic.core.storyteller.commands import COMMON_RULINGS
from tactic.rules.common import health, pools, sheets
from tactic.rules.common.tactics import Tactics
from tactic.rules.common.targeting import Targets, within_reach
from tactic.rules.common.travel import advance, towards
from tactic.rules.common.walking import Walk, walk


@record
class NextTurn(Step):
    NAME = "next turn"
    BETWEEN_ACTIONS = True

    def run(self, tx):
        if fighter := schedule.next_turn(tx):
            tx.push(Turn(fighter.name), self)
        else:
            schedule.open_cycle(tx)
            schedule.set_rounds(tx, [Round("Pillows", tuple(tx.state.fighters))])
            tx.push(self)


@record
class Turn(Step):
    NAME = "turn"

    who: str

    def waiting(self, state):
        return (self.who,)

    def question(self, state, fighter):
        return Question("turn", f"{self.who}'s turn.", "end")

    def actions(self, state):
        return Toy.actions


def swing(state, fighter):
    dice = fighter.sheet.traits["fluff"]
    return pools.Pool("swing", dice, state.rules.number("pillow.difficulty"), (("Fluff", dice),))


class Swings(Targets):
    def __init__(self, state, fighter):
        super().__init__(state, fighter, state.rules.number("weapons.pillow.reach"), close=True)

    def describe(self, target):
        return f"Swing at {target.name}."


class Attack(Action):
    verb, key, takes, help = "attack", "a", "fighter", "Swing a pillow."

    def options(self, state, fighter, step):
        return [self.option()]

    def aim(self, state, fighter, step, choice):
        return Swings(state, fighter)

    def perform(self, tx, fighter, step, command):
        cell = target_cell(tx.state, fighter, command.target, "fighter")
        target = Swings(tx.state, fighter).victim(cell)
        tx.tell("attack", fighter, f"{fighter.name} swings at {target.name}.", target=target.name)
        if pools.roll(tx, fighter, swing(tx.state, fighter)).successes:
            RULESET.suffer(tx, target, None)
        tx.swap()


class Move(Action):
    verb, key, takes, help = "move", "m", "cell", "Walk."

    def options(self, state, fighter, step):
        return [self.option()]

    def aim(self, state, fighter, step, choice):
        return Walk(state, fighter, state.rules.number("pillow.steps"), whole=True)

    def perform(self, tx, fighter, step, command):
        cell = target_cell(tx.state, fighter, command.target)
        walk(tx, fighter, self.aim(tx.state, fighter, step, ""), cell)
        tx.swap()


class End(Action):
    verb, key, help = "end", "e", "Do nothing."

    def options(self, state, fighter, step):
        return [self.option()]

    def perform(self, tx, fighter, step, command):
        tx.swap()


class ToyTactics(Tactics):
    def choose(self, view, prompt, luck, plan):
        state, me = view.known, view.known.fighters[prompt.who]
        for cell in Swings(state, me).targets():
            return prompt.first("attack", target=state.occupant(cell).name)
        enemies = state.enemies_of(me)
        return advance(view, prompt, towards(state, me, enemies)) if enemies else None


class Toy(Ruleset):
    name, about, primer = "toy", "A pillow fight", "Walk, or swing."
    tactics = f"{__name__}:TACTICS"
    rule_files = ("rules/board", "rules/sheets", str(Path(__file__).with_name("toy")))
    steps = (NextTurn, Turn)
    actions = (Attack(), Move(), End())
    rulings = COMMON_RULINGS
    harm_unit = ("level", "levels")

    def enlist(self, rules, entry):
        traits = {"health": rules.number("health.boxes"), "fluff": entry.numbers.get("fluff", 2)}
        return Fighter(entry.name, entry.side, entry.at, Sheet(traits), hidden=entry.hidden)

    def entry_of(self, rules, fighter):
        return sheets.entry_for(fighter, (), {}, {})

    def choices_for(self, rules, key):
        return ()

    def outward_sheet(self, rules, fighter):
        return Sheet({"health": fighter.sheet.traits["health"], "fluff": 2})

    def first_step(self):
        return NextTurn()

    def join(self, tx, fighter):
        schedule.reseat(tx, fighter.name, 0, joining=True)

    def spare_turn(self, state, fighter):
        return Turn(fighter.name)

    def suffer(self, tx, fighter, harm, *, by="", of_action=True):
        levels = min(tx.rules.number("pillow.damage"), health.left(fighter))
        hurt = replace(fighter, wounds={"bashing": health.lost(fighter) + levels})
        tx.put(replace(hurt, out="" if health.left(hurt) else "asleep"))
        tx.tell("damage", hurt, f"{hurt.name} is hit.", levels=levels)

    def forecast(self, state, attacker, target, means, defence):
        hit = pools.at_least(swing(state, attacker), 1)
        return Forecast(hit, (1 - hit, hit), "bashing", hit if health.left(target) == 1 else 0)

    def threats(self, state, fighter):
        return dict.fromkeys(within_reach(state.board, [fighter.at], 1, close=True), "reach")

    def panel(self, state, fighter, own):
        return Panel("Sleepyhead", Track("Health", health.boxes(fighter)))

    def pace(self, state, fighter):
        return Pace(0, state.rules.number("pillow.steps"), 1)

    def reach(self, state, fighter):
        walk = Move().aim(state, fighter, None, "")
        return Reach(state.rules.number("pillow.steps"), walk.costs, {}, {})

    def chart_row(self, rules, table, key):
        return ChartRow(rules.row(table, key), rules.row(table, key))


RULESET, TACTICS = Toy(), ToyTactics()
