"""A whole dice ruleset, but for the few points at which `w20` and `classic` differ."""

from collections.abc import Sequence
from typing import Any, ClassVar

from tactic.core.engine.options import Forecast
from tactic.core.engine.ruleset import ChartRow
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.steps import Action, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.errors import Refused, suggest
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.storyteller.commands import COMMON_RULINGS
from tactic.core.words import titled
from tactic.effects.parts import Effect, Modifier, Switch
from tactic.rules.common import pools, strolling
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.common.harm import Harm
from tactic.rules.common.harm_ruling import harm_ruling
from tactic.rules.common.pools import Part
from tactic.rules.common.roll_rulings import CALLS
from tactic.rules.everyman import body, in_force, rounds, ruleset, triggers
from tactic.rules.everyman.dice import (
    aiming,
    attacks,
    charts,
    close_quarters,
    exchange,
    frenzy,
    full_attack,
    ignoring_pain,
    maneuver_rolls,
    odds,
    willpower,
)
from tactic.rules.everyman.dice.blows import KEPT_DICE
from tactic.rules.everyman.dice.odds import forecast
from tactic.rules.everyman.hooks import HarmOdds, PowerTest, Span, TestTerms, Trial
from tactic.rules.everyman.movement import moving
from tactic.rules.everyman.movement.leaping import Jump, land
from tactic.rules.everyman.powers.charts import power_row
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
from tactic.rules.everyman.tabletop import light, resting, sidestepping
from tactic.rules.everyman.turn import End, fresh_turn, must_attack
from tactic.rules.everyman.weapons import Weapon

_ATTACK, _IGNORE = attacks.Attack(), ignoring_pain.Ignore()

_ONLY_WITH_TRAITS = (
    "losing_ties",
    "might",
    "bomb",
    "physical_retest",
    "mental_retest",
    "social_retest",
)
# In the order of the menu.
TURN_ACTIONS: tuple[Action[Any], ...] = (
    *(_ATTACK, MOVE, RUN, LEAP, SHIFT, End(), full_attack.Full(), willpower.Willpower()),
    *(maneuver_rolls.Escape(), _IGNORE, frenzy.Calm(), maneuver_rolls.Sense(), moving.Sprint()),
    *(attacks.Rake(), maneuver_rolls.Evade(), aiming.TakeAim(), aiming.Call()),
    *(close_quarters.Disarm(), close_quarters.Clinch(), *SUNDRIES),
)
RULE_FILES = (*ruleset.RULE_FILES, "rules/dice", "rules/maneuvers", "conditions/dice")
ACTIONS = (
    *full_attack.PLANNING[1:],
    *TURN_ACTIONS,
    *rounds.DECLARATIONS,
    *exchange.DEFENCES.values(),
    exchange.TAKE,
    *frenzy.LAST_STAND,
    *triggers.ANSWERS,
    sidestepping.STAY,
)


@per_fighter
def _leap_trial(rules: Rules, fighter: Fighter, running: bool, double: bool, easy: bool) -> Trial:
    """Work out the roll for a leap, and its chances.

    The trial's terms are the pool, and the successes that land the leap. With one fewer, the
    fighter barely makes it.
    """
    traits = ("strength", "athletics") if running else ("strength",)
    reason, key = ("double leap", "double_difficulty") if double else ("leap", "difficulty")
    pool = body.trait_pool(rules, fighter, "leap", traits, [(reason, rules.number(f"leap.{key}"))])
    needs, chances = rules.number("leap.successes") - easy, pools.chances(pool.odds)
    lost = sum(chance for successes, chance in chances.items() if successes < needs - 1)
    return Trial(pools.at_least(pool, needs), chances.get(needs - 1, 0), lost, (pool, needs))


def _shift_pool(rules: Rules, fighter: Fighter) -> pools.Pool:
    reason = f"from {titled(fighter.form)}"
    difficulty = [(reason, in_force.form_of(rules, fighter).shift_difficulty)]
    return body.trait_pool(rules, fighter, "shift", ("stamina", "primal_urge"), difficulty)


def _power_pool(rules: Rules, test: PowerTest) -> pools.Pool:
    difficulty = [(test.name, test.difficulty)]
    return body.trait_pool(rules, test.fighter, test.purpose, test.traits, difficulty)


class DiceRuleset(EverymanRuleset):
    """A subclass supplies the rest of `DiceHooks`."""

    defences: ClassVar[tuple[str, ...]]
    harm_unit = ("die", "dice")
    tactics = "tactic.rules.everyman.dice.bot.tactics:TACTICS"
    primer = (
        "Each cycle opens with everyone secretly buying extra turns: werewolves (Garou) with Rage, "
        "vampires with blood. All act once in the Everyman round; the bought turns follow. A turn "
        "is a move or leap and an attack, in either order. Garou fight best after a shift to "
        "Crinos or Hispo, and run best in Lupus. Rolls are ten-sided dice that succeed at the "
        "difficulty or over, and each 1 cancels a success. Defending costs one of your attacks, "
        "and then lasts the cycle."
    )
    steps = (
        *ruleset.STEPS,
        *(full_attack.FullAttack, exchange.Strike, exchange.Defend, frenzy.Falling),
    )
    turn_actions = TURN_ACTIONS
    peace_actions = strolling.peace_actions(TURN_ACTIONS)
    actions: ClassVar[tuple[Action[Any], ...]] = ACTIONS
    interrupts = (SHIFT, _IGNORE, HEAL, USE, SAY)
    rulings = (
        *COMMON_RULINGS,
        *CALLS,
        harm_ruling(),
        frenzy.CALL_FOR_FRENZY,
        light.SET_LIGHT,
        resting.REST,
    )
    topics = ("defend", "rage", "stun", "remain", "trigger", "umbra")

    def problems(self, rules: Rules) -> Sequence[str]:
        names = rules.words("health.names")
        found = [
            f'health.{key}: There is no health level "{level}".{suggest(level, names)}'
            for key in ("no_running", "hobbling", "crawling")
            if (level := rules.word(f"health.{key}")) not in names
        ]
        if len(names) != len(rules.numbers("health.penalties")):
            found.append(f"health.penalties: Give one for each of the {len(names)} health.names.")
        if rules.number("dice.least_difficulty") > rules.number("dice.most_difficulty"):
            found.append("dice.least_difficulty: It cannot be above dice.most_difficulty.")
        return [*found, *super().problems(rules)]

    def shot_difficulty(self, state: State, weapon: Weapon, yards: int) -> Part:
        if yards <= weapon.range:
            return "within range", state.rules.number("shot.near")
        return "long range", state.rules.number("shot.far")

    def stunning_blow(self, state: State, target: Fighter) -> int | None:
        return None

    def tidy(self, tx: Transaction) -> None:
        super().tidy(tx)
        frenzy.ask_the_falling(tx)

    def chart_row(self, rules: Rules, table: str, key: str) -> ChartRow:
        return power_row(rules, key) if table == "powers" else charts.with_dice(rules, table, key)

    def suffer(
        self, tx: Transaction, fighter: Fighter, harm: Harm, *, by: str = "", of_action: bool = True
    ) -> None:
        exchange.inflict(tx, by or fighter.name, fighter.name, harm, of_action=of_action)

    def called_pool(
        self,
        state: State,
        fighter: Fighter,
        traits: tuple[str, ...],
        extra: list[pools.Part],
        difficulty: int,
    ) -> pools.Pool:
        called = [("called", difficulty)]
        if traits:
            fighter = in_force.situated(state, fighter)
            return body.trait_pool(state.rules, fighter, "check", traits, called, extra=extra)
        return pools.adjusted(fighter, pools.action_pool(state.rules, "check", extra, called))

    def compelled_attack(self, state: State, fighter: Fighter, turn: Any) -> tuple[str, str] | None:
        if not in_force.can(state.rules, fighter, "berserk"):
            return None
        for option in _ATTACK.offered(replace(state, waiving=False), fighter, turn):
            strikes = _ATTACK.aim(state, fighter, turn, option.choice)
            if not option.why_not and (cells := strikes.targets()):
                return option.choice, strikes.victim(cells[0]).name
        return None

    def forbidden(self, state: State, fighter: Fighter, action: Action[Any]) -> str:
        in_turn = action.travels and state.stack and state.stack[-1].is_turn_of(fighter.name)
        if in_turn and self.compelled_attack(state, fighter, state.stack[-1]):
            return must_attack(fighter)
        return super().forbidden(state, fighter, action)

    def forecast(
        self, state: State, attacker: Fighter, target: Fighter, means: str, defence: str
    ) -> Forecast:
        """Return the odds of an attack or a power, assuming that the defence is paid for."""
        if of_power := self.power_forecast(state, attacker, target, means):
            return of_power
        attacker, weapon = self.armed(state, attacker, means)
        if defence and defence not in self.defences:
            raise Refused(
                f'The {self.name} rules have no "{defence}".{suggest(defence, self.defences)}'
            )
        strikes = attacks.Strikes(state, attacker, weapon)
        if weapon.effect != "rake":
            strikes.check(target)
        blow = strikes.blows(target)[0]
        pools.need_dice(attacker, blow.attack())
        return forecast(blow, blow.defence(defence) if defence else None)

    def start_turn(self, tx: Transaction, fighter: Fighter) -> Step:
        if fighter.conditions or fighter.notes:
            tx.put(fighter.losing("evading").forgetting(KEPT_DICE))
        return fresh_turn(tx, fighter, "defended")

    def leap_trial(self, state: State, fighter: Fighter, span: Span) -> Trial:
        trial = _leap_trial(state.rules, fighter, span.running, span.double, span.easy)
        if not state.waiving:
            pools.need_dice(fighter, trial.terms[0])
        return trial

    def try_leap(self, tx: Transaction, fighter: Fighter, cell: int, jump: Jump) -> None:
        assert jump.trial
        pool, needs = jump.trial.terms
        roll = pools.roll(tx, fighter, pool)
        short = needs - (pools.BOTCH if roll.botches else roll.successes)
        land(
            tx,
            tx[fighter.name],
            cell,
            jump,
            "won" if short < 1 else "barely" if short == 1 else "lost",
        )

    def shift_terms(self, rules: Rules, fighter: Fighter, form: str) -> tuple[str, str]:
        if form == in_force.breed_form(rules, fighter):
            return "", "no roll"
        pool = _shift_pool(rules, fighter)
        return pools.without_dice(fighter, pool), f"{pool.summary}, a success for each form crossed"

    def forms_crossed(self, tx: Transaction, fighter: Fighter, form: str) -> int:
        if form == in_force.breed_form(tx.rules, fighter):
            return len(tx.rules.rows("forms"))
        return pools.roll(tx, fighter, _shift_pool(tx.rules, fighter)).successes

    def test_terms(self, state: State, test: PowerTest) -> TestTerms:
        pool = _power_pool(state.rules, test)
        why_not = pools.without_dice(test.fighter, pool)
        return TestTerms(pools.spread(pool), pool.summary, pool.line, why_not)

    def make_test(self, tx: Transaction, test: PowerTest, then: Any) -> None:
        pool = _power_pool(tx.rules, test)
        rolled = pools.roll(tx, test.fighter, pool).successes if pool.dice or pool.sure else 0
        tx.push(replace(then, rolled=rolled))

    def harm_odds(self, state: State, by: Fighter, target: Fighter, harm: Harm) -> HarmOdds:
        return odds.harm_odds(state, by, target, harm)

    def free_attack(self, attacker: Fighter, target: Fighter, weapon: str) -> Step:
        return exchange.Strike(attacker.name, target.name, weapon)

    def honours(self, effect: Effect) -> bool:
        if isinstance(effect, Switch):
            return effect.name not in _ONLY_WITH_TRAITS
        return not (isinstance(effect, Modifier) and effect.target == "ties")
