"""What a bot decides only with Traits: its hands, its retests, mobs, and two weapons."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.record import replace
from tactic.rules.common import health
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.tactics import Luck
from tactic.rules.everyman.bot import turns
from tactic.rules.everyman.bot.appraisal import choice_of, close_blows, sized_up
from tactic.rules.everyman.bot.errands import EverymanTactics
from tactic.rules.everyman.bot.judgement import DROPPING_A_FOE
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.bot.weights import Weights
from tactic.rules.everyman.turn import Turn
from tactic.rules.everyman.weapons import Weapon, off_hand
from tactic.rules.met import attacks, blows, mob, pack, traits
from tactic.rules.met.bot.throws import ByTraits, throw_chance
from tactic.rules.met.challenges.challenge import RANDOM, RANDOM_FOR_NOW, Cancel, Retest, Throw

# In levels: a Trait that the target loses, with the Abilities that they spend trying to keep it.
_A_TRAIT = 0.5
# The Traits that make it safe to risk more on a Full Attack.
_PLENTY = 8
_IDLE = ("end", "move", "run", "leap")


def _spent(state: State, me: Fighter) -> bool:
    """Say whether nobody on the side has a Trait to bid, and so none can attack or resist."""
    allies = (f for f in state.standing() if f.side == me.side)
    return not any(traits.current(state.rules, f, traits.PHYSICAL) for f in allies)


def _flourish(now: Outlook, foe: Fighter, weapon: Weapon, stays: bool) -> Command | None:
    state, prompt, me = now.state, now.prompt, now.me
    if me.has("held") and _is_worth_escaping(state, me, foe) and (escape := prompt.first("escape")):
        return escape
    if (
        len(state.fighters) > 2
        and weapon.close
        and (call := _with_the_pack(state, prompt, me, foe, weapon))
    ):
        return call
    both = stays and weapon.key in (me.held, off_hand(me))
    if both and traits.current(state.rules, me, traits.PHYSICAL) >= _PLENTY:
        return prompt.first("full")
    return None


def _is_worth_escaping(state: State, me: Fighter, foe: Fighter) -> bool:
    """Say whether a hold would hasten the fighter's end by more than their own blow is worth."""
    pairs = (foe, me), (foe, me.losing("held")), (me, foe)
    held, free, own = (max((v for v, _ in close_blows(state, *p)), default=0) for p in pairs)
    return (held - free) * (health.left(me) + DROPPING_A_FOE) > held * own


def _mob_pays(state: State, me: Fighter, foe: Fighter, weapon: Weapon, lenders: int) -> bool:
    """Weigh a mob's better ties against separate blows, each of which can cost the target a bid."""
    rules, size = state.rules, lenders + 1
    mark = replace(sized_up(rules, foe), name=foe.name)
    terms, bid = blows.terms_of(state, me, mark, weapon), traits.plight(rules, mark)[0] * _A_TRAIT
    apart = throw_chance(state, terms, me, mark) * size * (blows.figures(rules, weapon)[1] + bid)
    together = throw_chance(state, terms, me, mark, lenders * rules.number("mob.lends"))
    return together * (size * rules.number("mob.levels") + bid) > apart


def _with_the_pack(
    state: State, prompt: Prompt, me: Fighter, foe: Fighter, weapon: Weapon
) -> Command | None:
    """Choose to call a mob, if it would do more than separate blows.

    Or else choose a plain blow, where a maneuver would disrupt a mob.
    """
    if not (plain := pack.means_against(state, me, foe)):
        return None
    lenders = len(mob.helpers(state, me, foe)[: state.rules.number("mob.most") - 1])
    pays = 0 < lenders < health.left(foe) and _mob_pays(state, me, foe, plain, lenders)
    call = pays and not pack.disrupted(state, me, foe)
    if call and (command := prompt.first("mob", choice_of(plain), foe.name)):
        return command
    if pack.is_maneuver(state, weapon) and pack.has_done(state, me.side, pack.MOBBED, foe.name):
        easy = not (pack.untrained(state, me) or pack.must_outwit(state, me.side, foe.name))
        return None if easy else prompt.first("attack", choice_of(plain), foe.name)
    return None


class TraitTactics(ByTraits, EverymanTactics):
    # A dot that blood raises is also one more Trait to bid, which the odds of a blow do not show.
    weights = Weights(blood=0.011)

    def choose(self, view: View, prompt: Prompt, luck: Luck, plan: BattlePlan) -> Command | None:
        step = view.known.stack[-1]
        if type(step) is Throw:
            # No other way of throwing is safe against somebody who looks for a pattern.
            only_advising = view.seat.fighters is not None
            return prompt.first("throw", RANDOM if only_advising else RANDOM_FOR_NOW)
        if type(step) is Retest or type(step) is Cancel:
            return prompt.always
        if type(step) is Turn and step.move_spent == attacks.TWO_WEAPONS and not step.attack_spent:
            for option in prompt.enabled("attack"):
                for target in filter(None, map(view.known.occupant, prompt.aim(option).targets())):
                    return prompt.answer(option, target.name)
            return None
        if turns.is_over(view.known, prompt):
            return prompt.first("end")
        command = turns.choose(Outlook(view, prompt, plan, self.weights), _flourish)
        idle = type(step) is Turn and not step.attack_spent and command and command.verb in _IDLE
        if idle and _spent(view.known, view.known.fighters[prompt.who]):
            return prompt.first("flee") or prompt.first("yield")
        return command


TACTICS = TraitTactics()
