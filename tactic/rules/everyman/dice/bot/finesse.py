"""When a bot calls a shot, aims, disarms or clinches."""

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import spoken
from tactic.effects.parts import Outcome
from tactic.rules.common import health
from tactic.rules.common.fighter_cache import per_fighter
from tactic.rules.everyman import triggers
from tactic.rules.everyman.bot.appraisal import at_best, face_to_face
from tactic.rules.everyman.bot.judgement import DROPPING_A_FOE
from tactic.rules.everyman.dice import aiming
from tactic.rules.everyman.dice.blow_worth import worth, worth_if_resisted
from tactic.rules.everyman.dice.blows import blow_between
from tactic.rules.everyman.dice.close_quarters import chance_to_disarm
from tactic.rules.everyman.dice.odds import outcomes
from tactic.rules.everyman.weapons import DISARM, Weapon, means_of

# How much better a called shot has to look than a plain one.
_CALLING = 1.1
# In health levels: an attack that is hardly worth making, and a foe's lost weapon.
_FEEBLE, _DISARMING = 0.15, 0.6


def instead_of(
    state: State, prompt: Prompt, me: Fighter, foe: Fighter, weapon: Weapon, plain: float
) -> Command | None:
    """Return what to do before a plain attack with this weapon, worth `plain`, or in its place."""
    rules = state.rules
    if me.conditions and _has_called(rules, me):
        return prompt.first("attack", spoken(weapon.key), foe.name)
    is_beside = weapon.close and state.board.grid.distance(me.at, foe.at) == 1
    if weapon.effect == "hold" and weapon.of_the_body and is_beside:
        return prompt.first("clinch", "", foe.name)
    parts = _promising_parts(state, me, foe, weapon)
    if parts:
        called = {p: _value(state, aiming.calling(rules, me, p), foe, weapon) for p in parts}
        best = max(called, key=called.__getitem__)
        if called[best] > _CALLING * max(_value(state, me, foe, weapon), _FEEBLE):
            return prompt.first("call", best)
    if is_beside and foe.held and plain < _DISARMING:
        blow = blow_between(state, me, foe, means_of(state, me, DISARM))
        if _DISARMING * chance_to_disarm(blow) > plain:
            return prompt.first("disarm", "", foe.name)
    if not weapon.close and plain < _FEEBLE and not aiming.aim_so_far(me, foe.name):
        return prompt.first("aim", "", foe.name)
    return None


@per_fighter
def _has_called(rules: Rules, me: Fighter) -> bool:
    return any(me.has(spoken(row)) for row in aiming.called_shots(rules).values())


def _promising_parts(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> list[str]:
    """List the called shots that are better than a plain blow, wounds and the place aside."""
    rules = state.rules
    me, foe = at_best(rules, me), at_best(rules, foe)
    known, key = me.cache.results, (_promising_parts, weapon, foe.cache.number)
    found: list[str] | None = known.get(key)
    if found is None:
        me, foe = replace(me, name="me"), replace(foe, name="foe")
        alone = replace(state, fighters={"me": me, "foe": foe}, zones=())
        least = _CALLING * _value(alone, me, foe, weapon)
        parts = aiming.called_shots(rules)
        values = {p: _value(alone, aiming.calling(rules, me, p), foe, weapon) for p in parts}
        found = known.keep(key, [part for part, value in values.items() if value > least])
    return found


def _value(state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> float:
    """Weigh an attack, with the chance that a trigger of the hit puts the foe out."""
    blow = blow_between(state, me, foe, weapon)
    if weapon.close:
        value = worth_if_resisted(blow_between(state, *face_to_face(state, me, foe), weapon))
    else:
        value = worth(blow)
    for levels, chance in enumerate(outcomes(blow)[1][: health.left(foe)]):
        causes = triggers.ready(state, "hit", me, foe.name, weapon.facts, levels) if levels else ()
        fired = (cause.fired(state.rules) for cause in causes)
        if any(_puts_out(each) for trigger in fired if trigger for each in trigger.outcomes):
            value += chance * (health.left(foe) - levels + DROPPING_A_FOE)
    return value


def _puts_out(outcome: Outcome) -> bool:
    return outcome.verb == "out" and outcome.to == "other"
