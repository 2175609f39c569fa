"""Fighting with dice: close in, shift, spend Rage or blood, strike the best target, defend."""

from tactic.bots.scouting import search
from tactic.bots.travel import LOST, Travel, advance, burning, leap_risk
from tactic.core.prompts import Command, Option, Prompt
from tactic.core.record import replace
from tactic.core.sight import behind_cover
from tactic.core.state import Fighter, State
from tactic.core.view import View
from tactic.core.words import as_key
from tactic.rules.shared import body, gifts, health, movement
from tactic.rules.shared.attacks import FullAttack, Strikes, shares
from tactic.rules.shared.blows import Blow, ranges
from tactic.rules.shared.exchange import DEFENCES, Defend, defence_price
from tactic.rules.shared.frenzy import Falling
from tactic.rules.shared.leaping import Leaps
from tactic.rules.shared.odds import forecast
from tactic.rules.shared.pools import WILLPOWER
from tactic.rules.shared.powers import effects_of
from tactic.rules.shared.rounds import RAGE, Declare
from tactic.rules.shared.targeting import out_of_reach
from tactic.rules.shared.turn import Turn
from tactic.rules.shared.walking import Walk
from tactic.rules.shared.weapons import held_weapon, means_of, shots_left

# Worth, in health levels.
DROPPING_A_FOE = 3
AN_ATTACK = 1.5
A_WILLPOWER = 0.8
# Two small pools are easier to dodge than one big one, and cost the move.
SPLITTING = 1.4
A_STEP = 10 / LOST
# A stranger's sheet is unknown, so a bot assumes that they are at least this good.
RESPECT = 3
_EFFECTS = {
    "hold": ("held", 0.8),
    "lockjaw": ("held", 1.5),
    "knockdown": ("prone", 0.5),
    "hamstring": ("hamstrung", 1.0),
    "gnarl": ("gnarled", 1.0),
    "choke": ("choking", 1.0),
}
_RESPECTED = ("strength", "dexterity", "stamina", "brawl", "melee", "firearms")


def choose(view: View, prompt: Prompt) -> Command | None:
    """None takes the default."""
    state, step = view.known, view.known.stack[-1]
    me = state.fighters[prompt.who]
    if isinstance(step, Defend):
        return _defend(state, prompt, step)
    if isinstance(step, Falling):
        return _first(prompt, "remain")
    if not state.enemies_of(me):
        travel = search(view, me, Leaps(state, me)) if isinstance(step, Turn) else None
        up = _first(prompt, "climb") or _first(prompt, "stand")
        return up or advance(view, prompt, travel) if travel else None
    if isinstance(step, Declare):
        return _declare(state, prompt, me)
    if isinstance(step, FullAttack):
        found = _best_attack(state, me, prompt.enabled("attack")) if len(step.blows) < 2 else None
        return prompt.answer(*found[1:]) if found else None
    return _act(view, prompt, me, step) if isinstance(step, Turn) else None


def _first(prompt: Prompt, verb: str, choice: str = "") -> Command | None:
    options = [option for option in prompt.enabled(verb) if option.matches(choice)]
    return prompt.answer(options[0]) if options else None


def _respected(fighter: Fighter) -> Fighter:
    traits = {**fighter.sheet.traits, **dict.fromkeys(_RESPECTED, RESPECT)}
    return replace(fighter, sheet=replace(fighter.sheet, traits=traits))


def _nearest(state: State, me: Fighter) -> int:
    enemies = state.enemies_of(me)
    return min((state.board.grid.distance(me.at, enemy.at) for enemy in enemies), default=0)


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
    if _nearest(state, me) <= 1 and (first := _first(prompt, "use")):
        return first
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
    defences = [option for option in prompt.enabled() if option.verb in DEFENCES]
    if not defences:
        return _first(prompt, "ignore", "stun")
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
    chances = forecast(blow, blow.defence(defence) if defence else None)
    left = health.left(blow.target)
    harm = sum(min(levels, left) * chance for levels, chance in enumerate(chances.damage))
    return harm + DROPPING_A_FOE * chances.drop + chances.hit * _effect_worth(blow)


def _effect_worth(blow: Blow) -> float:
    condition, worth = _EFFECTS.get(
        "choke" if blow.gas and blow.wounds else blow.weapon.effect, ("", 0)
    )
    if blow.weapon.effect == "hold" and not body.is_vampire(blow.attacker):
        # A hold is for a vampire's bite, or for a friend to use.
        worth *= len(blow.state.enemies_of(blow.target)) > 1
    return 0 if blow.target.has(condition) else worth


def _act(view: View, prompt: Prompt, me: Fighter, turn: Turn) -> Command | None:
    state = view.known
    if command := _recover(state, prompt, me, turn) or _empower(view, prompt, me):
        return command
    if (form := _war_form(state, me)) and (shift := _first(prompt, "shift", form)):
        return shift
    if command := _strike(view, prompt, me) or _first(prompt, "escape"):
        return command
    if me.has("frenzied") and prompt.default.target:
        return None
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
    if health.left(me) <= 1 and not body.is_garou(me) and not body.is_vampire(me):
        return _first(prompt, "flee") or _first(prompt, "yield")
    travel = Travel(state, me, Leaps(state, me))
    if command := _throw_something(view, prompt, me, travel) or advance(view, prompt, travel):
        return command
    return _first(prompt, "evade")


def _recover(state: State, prompt: Prompt, me: Fighter, turn: Turn) -> Command | None:
    for verb, choice in (
        ("ignore", "stun"),
        ("climb", ""),
        ("stand", ""),
        ("surface", ""),
        ("sense", ""),
    ):
        if command := _first(prompt, verb, choice):
            return command
    if me.pools.get("blood", 0) > 2 and (heal := _first(prompt, "heal")):
        return heal
    crippled = health.penalty(state.rules, me) > 2 and not turn.attack_spent
    return _first(prompt, "ignore", "pain") if crippled and _could_strike(state, me) else None


def _empower(view: View, prompt: Prompt, me: Fighter) -> Command | None:
    """Powers are used when the move half is not needed: in reach already, or still far off."""
    state = view.known
    for option in prompt.enabled("cast"):
        row, aim = f"powers.{as_key(option.choice)}.", view.aim(prompt, option)
        for other in filter(None, map(state.occupant, aim.targets())):
            heals = state.rules.number(row + "heals", 0)
            fresh = as_key(option.choice) not in gifts.in_force(state.rules, other)
            if health.lost(other) > 2 if heals else fresh:
                return prompt.answer(option, other.name)
    for option in prompt.enabled("use"):
        effects = effects_of(state.rules, as_key(option.choice))
        if "heals" in effects:
            wanted = health.healable(me) > 2
        elif effects.keys() & {"steps", "steps_times"}:
            wanted = _nearest(state, me) > 3 * movement.steps(
                state.rules, me, Turn(me.name, me.form)
            )
        else:
            wanted = "acts_first" not in effects and _could_strike(state, me)
        if wanted:
            return prompt.answer(option)
    return None


def _throw_something(view: View, prompt: Prompt, me: Fighter, travel: Travel) -> Command | None:
    """With no way to the enemy on foot: pick up something to throw, or break through."""
    state, grid = view.known, view.known.board.grid
    if me.at in travel.steps:
        return None
    for option in (*prompt.enabled("lift"), *prompt.enabled("break")):
        for cell in view.aim(prompt, option).targets():
            throws = state.board.terrain(cell).throws
            spare = body.feat_strength(state.rules, me) - throws + 1
            yards = spare * state.rules.number("attack.thrown_range")
            throwable = throws > 0 and _nearest(state, me) <= yards
            in_the_way = not state.board.walkable(cell) and travel.remaining(
                cell
            ) < travel.remaining(me.at)
            if throwable if option.verb == "lift" else in_the_way:
                return prompt.answer(option, grid.name(cell))
    return None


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
        return _press(state, prompt, me, *found)
    for option in prompt.enabled("rake"):
        if cells := view.aim(prompt, option).targets():
            return prompt.answer(option, state.board.grid.name(cells[0]))
    furthest = max(ranges(state, me, means_of(state, me, as_key(o.choice)))[1] for o in attacks)
    for option in (*prompt.enabled("move"), *prompt.enabled("leap")):
        aim = view.aim(prompt, option)
        for cell in aim.targets():
            there = replace(me, at=cell)
            if _nearest(state, there) > furthest:
                continue
            if not (found := _best_attack(state, there, attacks)):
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


def _press(
    state: State, prompt: Prompt, me: Fighter, worth: float, option: Option, target: str
) -> Command:
    """The attack, unless Willpower or a Full Attack would make clearly more of it."""
    weapon = means_of(state, me, as_key(option.choice))
    blow = Blow(state, me, _respected(state.fighters[target]), weapon)
    if (full := _first(prompt, "full")) and not me.has("frenzied"):
        plan = FullAttack(me.name, ((target, weapon.key),))
        halves = shares(blow.attack().dice, 2)
        twice = sum(_worth(replace(blow, share=dice)) for dice in halves)
        if not plan.too_many(state, weapon) and not weapon.effect and twice > SPLITTING * worth:
            return full
    sure = replace(blow, attacker=me.counting(WILLPOWER, state.rules.number("willpower.successes")))
    if (willpower := _first(prompt, "willpower")) and _worth(sure) - worth > A_WILLPOWER:
        return willpower
    return prompt.answer(option, target)


def _best_attack(
    state: State, me: Fighter, attacks: list[Option]
) -> tuple[float, Option, str] | None:
    found = []
    for option in attacks:
        strikes = Strikes(state, me, means_of(state, me, as_key(option.choice)))
        for enemy in map(strikes.victim, strikes.targets()):
            blows = (replace(b, target=_respected(b.target)) for b in strikes.blows(enemy))
            worth = sum(_worth(b) * (-2 if b.target.side == me.side else 1) for b in blows)
            found.append((worth - AN_ATTACK * bool(strikes.weapon.empties), option, enemy.name))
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
