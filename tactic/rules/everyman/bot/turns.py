"""A bot's turn, in order of urgency: recover, use powers, strike, and otherwise move."""

import math
from collections.abc import Callable

from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.engine.view import View
from tactic.core.words import as_key, spoken
from tactic.rules.common import health
from tactic.rules.common.scouting import search
from tactic.rules.common.travel import Way, advance, towards
from tactic.rules.everyman import body, health_track, in_force
from tactic.rules.everyman.bot import distance, footwork, forms, power_use, repertoire, spending
from tactic.rules.everyman.bot.appraisal import arsenal, best_attack, choice_of, threat_of
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.movement import breath, speed
from tactic.rules.everyman.rounds import Declare
from tactic.rules.everyman.tabletop.sidestepping import Returning
from tactic.rules.everyman.triggers import Triggered
from tactic.rules.everyman.turn import Turn
from tactic.rules.everyman.weapons import Weapon, held_weapon, means_of, shots_left

# How much better another cell has to be, where a rule such as flanking rewards it.
_REPOSITIONING = 1.05
# In points of Rage: the turn that a shift takes, when there is no Rage to pay for it.
_A_TURN_IN_RAGE = 3

# A ruleset's own way to better a plain attack on a foe, with a weapon. The last argument says
# whether the move half is still there to be given up.
Flourish = Callable[[Outlook, Fighter, Weapon, bool], Command | None]


def choose(now: Outlook, flourish: Flourish) -> Command | None:
    """Return the bot's answer to a prompt, or None to take the default."""
    state, prompt, me, step = now.state, now.prompt, now.me, now.state.stack[-1]
    if type(step) is Triggered:
        return prompt.first("trigger") if power_use.is_worth_taking(now, step.cause) else None
    if type(step) is Returning:
        return repertoire.come_back(prompt, me)
    if not now.enemies:
        if me.conditions and (command := power_use.to_see_by(state, prompt, me)):
            return command
        way = search(now.view, me, leaping=True) if type(step) is Turn and not step.walked else None
        up = prompt.first("climb") or prompt.first("stand")
        return up or advance(now.view, prompt, way) if way else None
    if type(step) is Declare:
        return spending.declare(now)
    if type(step) is Turn:
        return _act(now, step, flourish) or _end(state, prompt, me)
    return None


def is_over(state: State, prompt: Prompt) -> bool:
    """Say whether the prompt is for a turn that has nothing left in it."""
    step = state.stack[-1]
    is_spent = type(step) is Turn and step.attack_spent and step.move_spent
    return bool(is_spent) and not state.fighters[prompt.who].conditions


def _end(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    """End the turn. Only a fighter in a frenzy has to ask whether they may."""
    if in_force.can(state.rules, me, "berserk"):
        return prompt.first("end")
    return Command(prompt.who, "end", prompt=prompt.id)


def _act(now: Outlook, turn: Turn, flourish: Flourish) -> Command | None:
    state, prompt, me, foe = now.state, now.prompt, now.me, now.enemies[0]
    if (me.conditions or me.wounds) and (command := _recover(now, turn)):
        return command
    if (me.conditions or me.out or me.carrier) and body.unable(state, me):
        return None
    if me.conditions and in_force.can(state.rules, me, "fleeing"):
        return _leave_for_good(state, prompt, me) or distance.run_away(now)
    if command := power_use.in_a_turn(now):
        return command
    if not turn.attack_spent and (command := _attack(now, turn, flourish)):
        return command
    if me.conditions and (command := prompt.first("escape")):
        return command
    if me.gear and (command := _rearm(now)):
        return command
    if turn.walked or turn.move_spent:
        return _duck(state, prompt, me, foe)
    beside = state.board.grid.distance(me.at, foe.at) == 1 and not me.held
    if turn.attack_spent and (beside or best_target(now, now.enemies)):
        return distance.after_striking(now)
    if me.wounds and (command := _nurse(state, prompt, me)):
        return command
    way = towards(state, me, now.enemies, leaping=True)
    is_cut_off = way.left == math.inf
    if command := _force_a_way(now.view, prompt, me, foe) if is_cut_off else _go_on_all_fours(now):
        return command
    return (
        distance.close_in(now, turn, way)
        or _unblock(now.view, prompt, me, way)
        or prompt.first("evade")
    )


def _attack(now: Outlook, turn: Turn, flourish: Flourish) -> Command | None:
    """Choose an attack, or what should come just before one."""
    state, me = now.state, now.me
    if body.can_shift(state.rules, me) and (command := _shift(now)):
        return command
    if command := repertoire.before_striking(now):
        return command
    # With the enemy at hand, a weapon is drawn with the move, and an empty one is not reloaded.
    command = _rearm(now) if me.gear else None
    is_beside = command and now.yards_to(now.enemies[0]) <= 1
    if command and not (is_beside and command.verb == "reload"):
        return command
    return _strike(now, turn, flourish)


def _leave_for_good(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    """Leave the map from its edge, if the fear will not pass."""
    grants = in_force.switches(state.rules, me, "grant", "fleeing")
    fears = {source.definition.name for source, _ in grants}
    lasts = any(status.name in fears and not status.until for status in me.conditions)
    return prompt.first("flee") if lasts else None


def _recover(now: Outlook, turn: Turn) -> Command | None:
    state, prompt, me, foe = now.state, now.prompt, now.me, now.enemies[0]
    for condition in me.conditions:
        cure = _CURES.get(condition.name)
        if cure and (command := prompt.first(*cure)):
            return command
    if me.conditions and (command := power_use.to_be_rid_of(now)):
        return command
    if me.has("diving") and breath.left(state.rules, me) <= 1:
        return prompt.first("surface")
    if me.pools.get("blood", 0) > 2 and (heal := prompt.first("heal")):
        return heal
    crippled = health_track.penalty(state.rules, me) > 2 and not turn.attack_spent
    near = crippled and state.board.grid.distance(me.at, foe.at) <= 1
    return prompt.first("ignore", "pain") if near else None


_CURES = {
    "stunned": ("ignore", "stun"),
    "hanging": ("climb",),
    "prone": ("stand",),
    "blinded": ("sense",),
}


def _shift(now: Outlook) -> Command | None:
    """Choose a shift into a form for fighting: for Rage once the fight is near, or by an action.

    Forms for speed are taken as cycles start, and not here.
    """
    state, prompt, me, foe = now.state, now.prompt, now.me, now.enemies[0]
    if me.pools.get("rage", 0) < state.rules.number("shift.rage"):
        form = forms.to_fight_in(now, foe, _A_TURN_IN_RAGE)
        return prompt.first("shift", f"{form} by action") if form else None
    if not (form := forms.to_fight_in(now, foe)):
        return None
    if now.yards_to(foe) <= max(threat_of(state, foe).threat, arsenal(state, me).threat):
        return prompt.first("shift", f"{form} by rage")
    return prompt.first("shift", f"{form} by action") if spending.has_time_to_shift(now) else None


def best_target(now: Outlook, enemies: list[Fighter]) -> tuple[float, Weapon, Fighter] | None:
    best = None
    for foe in enemies:
        if found := best_attack(now.state, now.me, foe):
            value = found[0] * now.focus(foe)
            best = (value, found[1], foe) if best is None or value > best[0] else best
    return best


def _strike(now: Outlook, turn: Turn, flourish: Flourish) -> Command | None:
    """Choose an attack, or the move or leap that sets up a better one."""
    state, prompt, me = now.state, now.prompt, now.me
    here = best_target(now, now.enemies)
    fresh = not (turn.walked or turn.move_spent)
    if not here and fresh and "leaping_rake" in me.sheet.knows:
        for option in prompt.enabled("rake"):
            for cell in prompt.aim(option).targets():
                return prompt.answer(option, state.board.grid.name(cell))
    by_place = footwork.place_matters(state, me)
    looks = fresh and here and here[1].close and (by_place or len(now.enemies) > 1)
    if not turn.move_spent and (looks or not here):
        margin = _REPOSITIONING if by_place else 1 + now.weights.wandering
        if command := footwork.step_in(now, here[0] * margin if here else 0.02):
            return (None if here else distance.let_them_come(now)) or command
    if not here:
        return _sprint(state, prompt, me, turn, now.enemies[0])
    _, weapon, foe = here
    return flourish(now, foe, weapon, fresh) or prompt.first("attack", choice_of(weapon), foe.name)


def _sprint(state: State, prompt: Prompt, me: Fighter, turn: Turn, foe: Fighter) -> Command | None:
    """Choose to sprint if that makes the difference between reaching the foe and falling short."""
    if turn.walked or not in_force.can(state.rules, me, "sprint"):
        return None
    mine, more = arsenal(state, me), speed.sprint_steps(state.rules, me)
    short = towards(state, me, [foe]).left - mine.steps - mine.reach
    return prompt.first("sprint") if 0 < short <= more else None


def _rearm(now: Outlook) -> Command | None:
    """Draw the weapon that suits the present form, or reload the one in hand."""
    state, me = now.state, now.me
    wanted = forms.shapes(state, me, now.enemies[0])[me.form].weapon
    if wanted and wanted != me.held:
        return now.prompt.first("draw", spoken(wanted))
    weapon = held_weapon(state.rules, me)
    is_empty = weapon and weapon.clip and not shots_left(me, weapon)
    return now.prompt.first("reload") if is_empty else None


def _go_on_all_fours(now: Outlook) -> Command | None:
    """Drop to all fours, putting away first a weapon that the body does better without."""
    state, me = now.state, now.me
    if not speed.steps_on_all_fours(state.rules, me):
        return None
    if not me.held:
        return now.prompt.first("fours")
    is_needed = forms.shapes(state, me, now.enemies[0])[me.form].weapon
    return None if is_needed else now.prompt.first("stow")


def _duck(state: State, prompt: Prompt, me: Fighter, foe: Fighter) -> Command | None:
    if not (breath.in_deep_water(state, me) and threat_of(state, foe).ranged):
        return None
    return prompt.first("dive") if breath.left(state.rules, me) > 2 else None


def _nurse(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    if health_track.penalty(state.rules, me) > 1 and (regen := prompt.first("regen")):
        return regen
    mends = any(in_force.can(state.rules, me, way) for way in ("regen", "blood_healing"))
    if health.left(me) <= 1 and not mends:
        return prompt.first("flee") or prompt.first("yield")
    return None


def _force_a_way(view: View, prompt: Prompt, me: Fighter, foe: Fighter) -> Command | None:
    """With no way to the enemy, throw what is in hand, pick something up, or break through."""
    state, grid = view.known, view.known.board.grid
    yards = grid.distance(me.at, foe.at)
    if not me.held and (draw := prompt.first("draw")):
        return draw
    for option in prompt.enabled("attack"):
        throws_it = means_of(state, me, as_key(option.choice)).last_resort
        if throws_it and foe.at in view.aim(prompt, option).targets():
            return prompt.answer(option, foe.name)
    for option in (*prompt.enabled("lift"), *prompt.enabled("break")):
        for cell in view.aim(prompt, option).targets():
            throws = state.board.terrain(cell).throws
            spare = body.feat_strength(state.rules, me) - throws + 1
            throwable = throws > 0 and yards <= spare * state.rules.number("attack.thrown_range")
            in_the_way = not state.board.walkable(cell) and grid.distance(cell, foe.at) < yards
            if throwable if option.verb == "lift" else in_the_way:
                return prompt.answer(option, grid.name(cell))
    return None


def _unblock(view: View, prompt: Prompt, me: Fighter, way: Way) -> Command | None:
    """Choose a command that clears a body out of the only cell that leads on.

    The body is picked up, and then put down behind.
    """
    state, name = view.known, view.known.board.grid.name
    for option in prompt.enabled("lower"):
        cells = [c for c in view.aim(prompt, option).targets() if way.steps[c] >= way.left]
        if cells and not me.has("lifting"):
            return prompt.answer(option, name(cells[0]))
    for option in prompt.enabled("carry"):
        for other in filter(None, map(state.occupant, view.aim(prompt, option).targets())):
            if other.out and way.steps[other.at] < way.left < math.inf:
                return prompt.answer(option, other.name)
    return None
