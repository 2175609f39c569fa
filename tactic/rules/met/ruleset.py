"""Mind's Eye Theatre: Traits and thrown hands in place of dice, on the same board and rounds."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from tactic.core.engine.options import Forecast
from tactic.core.engine.ruleset import ChartRow, Entry, Panel, Pips
from tactic.core.engine.state import Fighter, Sheet, State, Status
from tactic.core.engine.steps import Action, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused, suggest
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.storyteller.commands import COMMON_RULINGS
from tactic.core.words import count, titled
from tactic.effects.parts import Conversion, Effect, Modifier, Switch
from tactic.rules.common import delayed, strolling
from tactic.rules.common.harm import Harm
from tactic.rules.common.pools import total
from tactic.rules.common.sheets import ABILITIES
from tactic.rules.everyman import body, in_force, rounds, ruleset, triggers
from tactic.rules.everyman.definitions.names import NUMBERS
from tactic.rules.everyman.hooks import EverymanHooks, HarmOdds, PowerTest, Span, TestTerms, Trial
from tactic.rules.everyman.movement import moving
from tactic.rules.everyman.movement.leaping import Jump
from tactic.rules.everyman.powers.charts import power_row
from tactic.rules.everyman.powers.invoking import Invoked
from tactic.rules.everyman.ruleset import (
    HEAL,
    LEAP,
    MOVE,
    RUN,
    SAY,
    SHIFT,
    SUNDRIES,
    USE,
    EverymanRuleset,
)
from tactic.rules.everyman.shifting import Shift
from tactic.rules.everyman.tabletop import light, resting, sidestepping
from tactic.rules.everyman.turn import fresh_turn
from tactic.rules.met import attacks, blows, charts, holds, initiative, mob, sheets, traits, wounds
from tactic.rules.met.calls import CALLS
from tactic.rules.met.challenges import challenge, statics, terms
from tactic.rules.met.challenges.challenge import Throw


class _Sprint(moving.Sprint):
    help = "With the Sprinting power: burn a Dexterity Trait on one more step this turn."

    def price(self, state: State, fighter: Fighter) -> tuple[str, str]:
        burns = self.cost(state.rules, fighter)
        short = traits.left(state.rules, fighter, "dexterity") < burns
        return count(
            burns, "Trait"
        ), f"{fighter.name} has no Dexterity Trait for it." if short else ""

    def pay(self, tx: Transaction, fighter: Fighter) -> None:
        burnt = traits.lost(fighter, "dexterity") + self.cost(tx.rules, fighter)
        tx.put(traits.with_lost(fighter, "dexterity", burnt))


class _ShiftBeforeThrowing(Shift):
    """Its usual key throws scissors."""

    key = "S"


_NEVER_ROLLED = (
    *("initiative.dice", "regeneration.dice", "lethal_soak.difficulty"),
    *("shift.dice", "shift.difficulty"),
)
_ONLY_WITH_DICE = ("defence", "dodge", "block", "parry", "free_defence", "winning_ties")
_BID, _EVADE = challenge.Bid(), holds.Evade()
# In the order of the menu.
_TURN: tuple[Action[Any], ...] = (
    attacks.Attack(),
    MOVE,
    RUN,
    LEAP,
    SHIFT,
    mob.EndTurn(),
    mob.Mob(),
    attacks.Full(),
    holds.Escape(),
    _Sprint(),
    attacks.Rake(),
    _EVADE,
    *SUNDRIES,
)
_THROWING: tuple[Action[Any], ...] = (
    challenge.ThrowHand(),
    challenge.Relent(),
    _EVADE,
    _BID,
    challenge.Understate(),
    _ShiftBeforeThrowing(),
    USE,
)


class Met(EverymanRuleset):
    name = "met"
    about = "Live-action Trait challenges"
    primer = (
        "There are no dice. In a challenge both sides bid a Trait and throw rock, paper or "
        "scissors; a tie goes to whoever has more Traits, and the loser loses the bid. The loser "
        "may retest, with an Ability for one. A won attack does a level of damage. The highest "
        "count of Mental Traits acts first, and equal counts act at the same time. Each cycle, "
        "Rage or blood buys extra turns. A turn is a move or leap and an attack."
    )
    rule_files = (*ruleset.RULE_FILES, "rules/met")
    harm_unit = ("level", "levels")
    counts_successes: ClassVar[bool] = False
    steps = (
        *(initiative.Announce, *ruleset.STEPS),
        *(Throw, challenge.Retest, challenge.Cancel, mob.Muster),
        *(attacks.Strike, attacks.Teamwork, attacks.Blow, holds.Evading, holds.Escaping),
        *(statics.Leaping, statics.Testing, statics.Called),
    )
    turn_actions = _TURN
    peace_actions = strolling.peace_actions(_TURN)
    actions = (
        *(*initiative.ANNOUNCING, *_THROWING, *_TURN, *rounds.DECLARATIONS),
        *(*challenge.ANSWERS, *mob.MUSTERING, *triggers.ANSWERS, sidestepping.STAY),
    )
    interrupts = (SHIFT, _BID, HEAL, USE, SAY)
    rulings = (*COMMON_RULINGS, *CALLS, light.SET_LIGHT, resting.REST)
    tactics = "tactic.rules.met.bot.challenges:TACTICS"
    topics = ("throw", "retest", "cancel", "mob", "rage", "initiative", "trigger", "umbra")

    def asked_at(self, step: Step) -> Sequence[Action[Any]]:
        return _THROWING

    def enlist(self, rules: Rules, entry: Entry) -> Fighter:
        return sheets.enlist(rules, entry)

    def entry_of(self, rules: Rules, fighter: Fighter) -> Entry:
        return sheets.entry_of(rules, fighter)

    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        return sheets.outward_sheet(rules, fighter)

    def with_guesses(self, guess: State, real: State, side: str, luck: Random) -> State:
        # Once the order is known, so is what each fighter announced.
        fighters = dict(guess.fighters)
        for name in guess.schedule.counts:
            if note := real.fighters[name].note(initiative.ANNOUNCED):
                fighters[name] = fighters[name].noting(note)
        return replace(guess, fighters=fighters)

    def amended(self, rules: Rules, fighter: Fighter, entry: Entry, key: str) -> Fighter:
        new = super().amended(rules, fighter, entry, key)
        if key == "armor":
            return new.losing(wounds.DENTED)
        return (
            sheets.with_losses_of(new, self.enlist(rules, entry))
            if key.endswith(("_lost", "_spent"))
            else new
        )

    def problems(self, rules: Rules) -> Sequence[str]:
        found = [
            f'health.{key}: There is no "{level}" in health.{track}.{suggest(level, names)}'
            for track in ("names", "mortal_names")
            for key in ("risks_more", "loses_ties", "no_running")
            if (level := rules.word(f"health.{key}"))
            not in (names := rules.words(f"health.{track}"))
        ]
        return [*found, *super().problems(rules)]

    def chart_row(self, rules: Rules, table: str, key: str) -> ChartRow:
        return power_row(rules, key) if table == "powers" else charts.chart_row(rules, table, key)

    def refreshed(self, rules: Rules, fighter: Fighter) -> Fighter:
        """Give back the Traits and Abilities that were lost. Torn armour stays torn."""
        return super().refreshed(rules, sheets.with_losses_of(fighter, replace(fighter, notes=())))

    def first_step(self) -> Step:
        return initiative.Announce()

    def roll_initiative(self, tx: Transaction, fighter: Fighter) -> int:
        if not fighter.note(initiative.ANNOUNCED):
            fighter = tx.put(
                fighter.noting(
                    Status(initiative.ANNOUNCED, amount=initiative.most(tx.rules, fighter))
                )
            )
        return fighter.tally(initiative.ANNOUNCED)

    def start_turn(self, tx: Transaction, fighter: Fighter) -> Step:
        turn = fresh_turn(tx, fighter, "joined a mob")
        if fighter.tally(holds.FORFEITS) == terms.round_mark(tx.state):
            return replace(turn.paid("full", "Evasion"), cut_short=True)
        return turn

    def between_actions(self, tx: Transaction) -> None:
        if type(tx.stack[-1]) is rounds.NextTurn:
            _between_turns(tx)
        super().between_actions(tx)

    def can_end(self, state: State) -> bool:
        return not delayed.is_pending(state)

    def suffer(
        self, tx: Transaction, fighter: Fighter, harm: Harm, *, by: str = "", of_action: bool = True
    ) -> None:
        fighter = in_force.situated(tx.state, fighter, tx.state.fighters.get(by))
        if body.is_spared(tx.rules, fighter, harm.facts):
            tx.tell("note", fighter, f"{fighter.name} evades the harm.")
            return
        by = "" if by == fighter.name else by
        taken = wounds.as_taken(tx.rules, fighter, harm.facts, total(harm.dice), by)
        wounds.inflict(tx, fighter.name, taken, at_once=not of_action)

    def harm_odds(self, state: State, by: Fighter, target: Fighter, harm: Harm) -> HarmOdds:
        rules, target = state.rules, in_force.situated(state, target, by)
        taken = wounds.as_taken(rules, target, harm.facts, total(harm.dice))
        stopped = wounds.stopped_by_armor(rules, target, taken)
        levels = 0 if body.is_spared(rules, target, harm.facts) else taken.amount - stopped
        line = count(taken.amount, "level") + (f", {stopped} stopped by armor" if stopped else "")
        return HarmOdds((*[0.0] * levels, 1.0), taken.what, (line,))

    def free_attack(self, attacker: Fighter, target: Fighter, weapon: str) -> Step:
        return attacks.Strike(attacker.name, target.name, weapon, free=True)

    def honours(self, effect: Effect) -> bool:
        if isinstance(effect, Conversion):
            return not effect.past_soak
        if isinstance(effect, Modifier):
            with_dice = effect.target.endswith((".dice", ".difficulty", ".successes"))
            by_trait = with_dice and effect.target not in NUMBERS
            return not (by_trait or effect.target in _NEVER_ROLLED) and (
                effect.operation == "add" or not with_dice
            )
        return not (isinstance(effect, Switch) and effect.name in _ONLY_WITH_DICE)

    def leap_trial(self, state: State, fighter: Fighter, span: Span) -> Trial:
        agreed = statics.leap_terms(state, fighter, span)
        if state.fighters.get(fighter.name) is not fighter:
            state = replace(state, fighters={fighter.name: fighter})
        return Trial(*terms.chances(state, agreed), agreed)

    def try_leap(self, tx: Transaction, fighter: Fighter, cell: int, jump: Jump) -> None:
        assert jump.trial
        tx.push(Throw(jump.trial.terms), statics.Leaping(fighter.name, "", cell))

    def shift_terms(self, rules: Rules, fighter: Fighter, form: str) -> tuple[str, str]:
        return "", "one form nearer, with no test"

    def forms_crossed(self, tx: Transaction, fighter: Fighter, form: str) -> int:
        return 1

    def test_terms(self, state: State, test: PowerTest) -> TestTerms:
        agreed = statics.power_terms(state.rules, test)
        won = terms.chances(state, agreed)[0]
        summary = f"a Static {agreed.category.title()} Challenge at {test.difficulty}"
        return TestTerms((1 - won, won), summary, f"{test.fighter.name}: {summary}")

    def make_test(self, tx: Transaction, test: PowerTest, then: Any) -> None:
        throw, name = Throw(statics.power_terms(tx.rules, test)), test.fighter.name
        if type(then) is Invoked:
            tx.push(throw, statics.Testing(name, "", then))
        else:
            tx.push(throw, statics.Testing(name, "", None), then)

    def forecast(
        self, state: State, attacker: Fighter, target: Fighter, means: str, defence: str
    ) -> Forecast:
        if of_power := self.power_forecast(state, attacker, target, means):
            return of_power
        attacker, weapon = self.armed(state, attacker, means)
        if defence not in ("", "dodge", "relent"):
            raise Refused(f'The met rules have no "{defence}". A defender throws, or may "relent".')
        if why_not := attacks.cannot_bid(state, attacker):
            raise Refused(why_not)
        if weapon.effect != "rake":
            attacks.Strikes(state, attacker, weapon).check(target)
        return blows.forecast(state, attacker, target, weapon, relents=defence == "relent")

    def trait_lines(self, rules: Rules, fighter: Fighter) -> list[str]:
        physical = reversed(traits.KINDS[traits.PHYSICAL])
        left = (
            (titled(a), traits.levels(fighter, (a,))) for a in ABILITIES if fighter.sheet.traits[a]
        )
        abilities = ", ".join(f"{name} {levels}" for name, levels in left)
        line = " ".join(
            f"{kind[:3].title()} {traits.left(rules, fighter, kind)}" for kind in physical
        )
        return [line, *([abilities] if abilities else [])]

    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        panel, rules = super().panel(state, fighter, own), state.rules
        armor = f" ({wounds.armor_left(rules, fighter)} left)"
        worn = fighter.sheet.details.get("armor", "").replace("_", " ").capitalize()
        panel = replace(panel, lines=tuple(line + armor * (line == worn) for line in panel.lines))
        if not own:
            return panel
        whole = replace(fighter, notes=())
        counts = [
            Pips(titled(c), traits.current(rules, fighter, c), traits.current(rules, whole, c))
            for c in traits.KINDS
        ]
        return replace(panel, pips=(counts[0], *panel.pips, *counts[1:]))


def _between_turns(tx: Transaction) -> None:
    state, now = tx.state, tx.state.schedule
    if now.turn < 0:
        return
    following = _next_to_act(state)
    if not (following and now.counts.get(following) == now.counts.get(now.acting)):
        # The wounds may take the rest of the round's turns with them.
        if wounds.settle_up(tx):
            following = _next_to_act(state)
        if not following:
            holds.end_round(tx)


def _next_to_act(state: State) -> str:
    now = state.schedule
    for name in now.rounds[now.round].order[now.turn + 1 :]:
        if name in state.fighters and not state.fighters[name].out:
            return name
    return ""


# The annotation has mypy check that every hook is supplied.
RULESET: EverymanHooks = Met()
