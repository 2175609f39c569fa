"""Fighting with dice: close in, shift, spend Rage or blood, strike the best target, defend."""

from dataclasses import replace

from tactic.bots.travel import LOST, Travel, advance, burning, leap_risk
from tactic.core.prompts import Command, Option, Prompt
from tactic.core.sight import behind_cover
from tactic.core.state import Fighter, State
from tactic.core.view import View
from tactic.core.words import as_key
from tactic.rules.shared import body, health, movement
from tactic.rules.shared.blows import Blow, ranges
from tactic.rules.shared.exchange import Defend, defence_price
from tactic.rules.shared.leaping import Leaps
from tactic.rules.shared.odds import odds
from tactic.rules.shared.rounds import RAGE, Declare
from tactic.rules.shared.targeting import out_of_reach
from tactic.rules.shared.turn import Turn
from tactic.rules.shared.walking import Walk
from tactic.rules.shared.weapons import held_weapon, shots_left, weapon_named

# Worth, in health levels.
DROPPING_A_FOE = 3
AN_ATTACK = 1.5
A_STEP = 10 / LOST
# A stranger's sheet is unknown, so a bot assumes that they are at least this good.
RESPECT = 3
_RESPECTED = ("strength", "dexterity", "stamina", "brawl", "melee", "firearms")


def choose(view: View, prompt: Prompt) -> Command | None:
    """None takes the default."""
    state, step = view.known, view.known.stack[-1]
    me = state.fighters[prompt.who]
    if isinstance(step, Defend):
        return _defend(state, prompt, step)
    if not state.enemies_of(me):
        return None
    if isinstance(step, Declare):
        return _declare(state, prompt, me)
    return _act(view, prompt, me, step) if isinstance(step, Turn) else None


def _first(prompt: Prompt, verb: str, choice: str = "") -> Command | None:
    options = [option for option in prompt.enabled(verb) if option.matches(choice)]
    return prompt.answer(options[0]) if options else None


def _respected(fighter: Fighter) -> Fighter:
    traits = {**fighter.sheet.traits, **dict.fromkeys(_RESPECTED, RESPECT)}
    return replace(fighter, sheet=replace(fighter.sheet, traits=traits))


def _nearest(state: State, me: Fighter) -> int:
    return min(state.board.grid.distance(me.at, enemy.at) for enemy in state.enemies_of(me))


def _war_form(state: State, me: Fighter) -> str:
    """The form to take, or nothing if the present one will do."""
    rules = state.rules
    if not body.is_garou(me) or me.form in ("crinos", "hispo"):
        return ""
    far = _nearest(state, me) > 2 * rules.number("forms.crinos.steps_on_all_fours", 0)
    return "hispo" if far and not me.gear else "crinos"


def _declare(state: State, prompt: Prompt, me: Fighter) -> Command | None:
    rules = state.rules
    if (form := _war_form(state, me)) and (shift := _first(prompt, "begin", form)):
        return shift
    verb = prompt.default.verb
    most = len(prompt.enabled(verb)) - 1
    if verb == "rage":
        most = min(most, RAGE.comfortable(rules, me))
    weapon = held_weapon(rules, me)
    reach = ranges(state, me, weapon)[0] if weapon else 1
    stride = movement.steps(rules, me, Turn(me.name, me.form)) * rules.number("move.full_move")
    # Points spent only on walking are gone when the fighting starts.
    if _nearest(state, me) > reach + stride + 1:
        return None
    return _first(prompt, verb, str(most))


def _defend(state: State, prompt: Prompt, step: Defend) -> Command | None:
    blow = step.blow(state)
    blow = replace(blow, attacker=_respected(blow.attacker))
    defences = [o for o in prompt.enabled() if not o.free and o.verb != prompt.default.verb]
    if not defences:
        return None
    _, round = defence_price(state, blow.target)
    price = AN_ATTACK if round is not None and _in_the_thick(state, blow.target) else 0
    harms = {option: _worth(blow, option.verb) for option in defences}
    best = min(harms, key=harms.__getitem__)
    return prompt.answer(best) if _worth(blow) - harms[best] > price + 0.05 else None


def _in_the_thick(state: State, me: Fighter) -> bool:
    """Whether an attack half is likely to be of use this cycle."""
    weapon = held_weapon(state.rules, me)
    steps = movement.steps(state.rules, me, Turn(me.name, me.form))
    return bool(weapon and not weapon.close) or _nearest(state, me) <= 2 * steps


def _worth(blow: Blow, defence: str = "") -> float:
    chances = odds(blow, blow.defence(defence) if defence else None)
    left = health.left(blow.target)
    harm = sum(min(levels, left) * chance for levels, chance in enumerate(chances.damage))
    return harm + DROPPING_A_FOE * chances.at_least(left)


def _act(view: View, prompt: Prompt, me: Fighter, turn: Turn) -> Command | None:
    state = view.known
    for verb in ("climb", "stand"):
        if command := _first(prompt, verb):
            return command
    if (form := _war_form(state, me)) and (shift := _first(prompt, "shift", form)):
        return shift
    if command := _strike(view, prompt, me):
        return command
    weapon = held_weapon(state.rules, me)
    if (
        weapon
        and weapon.clip
        and not shots_left(me, weapon)
        and (reload := _first(prompt, "reload"))
    ):
        return reload
    if not me.held and body.has_hands(state.rules, me) and (draw := _first(prompt, "draw")):
        return draw
    if turn.attack_spent and not turn.running and _could_strike(state, me):
        return _take_cover(view, prompt, me) if weapon and not weapon.close else None
    if command := _first(prompt, "fours"):
        return command
    if health.penalty(state.rules, me) > 1 and (regen := _first(prompt, "regen")):
        return regen
    return advance(view, prompt, Travel(state, me, Leaps(state, me)))


def _could_strike(state: State, me: Fighter) -> bool:
    weapon = held_weapon(state.rules, me) if body.has_hands(state.rules, me) else None
    yards, close = (ranges(state, me, weapon)[1], weapon.close) if weapon else (1, True)
    return any(
        not out_of_reach(state.board, me.at, enemy.at, yards, close=close)
        for enemy in state.enemies_of(me)
    )


def _strike(view: View, prompt: Prompt, me: Fighter) -> Command | None:
    """An attack, or the move or leap that sets up the best one."""
    state, attacks = view.known, prompt.enabled("attack")
    if not attacks:
        return None
    best: tuple[float, Command | None] = 0.02, None
    if found := _best_attack(state, me, attacks):
        return prompt.answer(*found[1:])
    for option in (*prompt.enabled("move"), *prompt.enabled("leap")):
        aim = view.aim(prompt, option)
        for cell in aim.targets():
            if not (found := _best_attack(state, replace(me, at=cell), attacks)):
                continue
            worth = found[0]
            if isinstance(aim, Walk):
                worth -= A_STEP * (burning(state.board, aim.path(cell)) + aim.costs[cell] / 10)
            elif isinstance(aim, Leaps):
                jump = aim.jumps[cell]
                risk = leap_risk(jump) + burning(state.board, [cell]) + 1
                worth = worth * jump.chance("lands") - 4 * A_STEP * risk
            if worth > best[0]:
                best = worth, prompt.answer(option, state.board.grid.name(cell))
    return best[1]


def _best_attack(
    state: State, me: Fighter, attacks: list[Option]
) -> tuple[float, Option, str] | None:
    found = []
    for option in attacks:
        weapon = weapon_named(state.rules, as_key(option.choice), me.form)
        yards = ranges(state, me, weapon)[1]
        for enemy in state.enemies_of(me):
            if not out_of_reach(state.board, me.at, enemy.at, yards, close=weapon.close):
                worth = _worth(Blow(state, me, _respected(enemy), weapon))
                found.append((worth, option, enemy.name))
    return max(found, key=lambda choice: choice[0], default=None)


def _take_cover(view: View, prompt: Prompt, me: Fighter) -> Command | None:
    """After a shot: back off, or get behind something, while keeping a target in sight."""
    state, board = view.known, view.known.board

    def safety(cell: int) -> float:
        there = replace(me, at=cell)
        covered = any(behind_cover(board, enemy.at, cell) for enemy in state.enemies_of(me))
        return min(_nearest(state, there), 8) + 2 * covered - 99 * (not _could_strike(state, there))

    for option in prompt.enabled("move"):
        aim = view.aim(prompt, option)
        cells = [c for c in aim.targets() if not burning(board, aim.preview(c).path)]
        if (cell := max([me.at, *cells], key=safety)) != me.at:
            return prompt.answer(option, board.grid.name(cell))
    return None
