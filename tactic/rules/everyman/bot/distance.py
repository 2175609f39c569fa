"""How far off a bot keeps when it has no blow to strike: closing in, holding back, retreating."""

import math
from collections.abc import Callable

from tactic.core.board.sight import behind_cover, in_sight
from tactic.core.engine.options import Command
from tactic.core.engine.state import Fighter
from tactic.rules.common.travel import Way, advance
from tactic.rules.common.ways import danger, nearness
from tactic.rules.everyman.bot import chases
from tactic.rules.everyman.bot.appraisal import arsenal, threat_of, usual_blow
from tactic.rules.everyman.bot.footwork import walk_of
from tactic.rules.everyman.bot.judgement import judge
from tactic.rules.everyman.bot.outlook import Outlook
from tactic.rules.everyman.turn import Turn

# In yards: what cover is worth, and how much further than it seems a stranger may leap.
_COVER, _DOUBT = 2, 1
# A run leaves nothing to pay for a defence, so it must end with no more blows than these.
_BLOWS_BORNE = 1


def _best_cell(
    now: Outlook, verb: str, rating: Callable[[int], float], allowed: Callable[[int], bool]
) -> Command | None:
    """Choose the safe walk to the allowed cell that rates highest, if it is better than staying."""
    if not (walk := walk_of(now.prompt, verb)):
        return None
    least = rating(now.me.at)
    for cell in sorted(walk[1].costs, key=rating, reverse=True):
        if rating(cell) <= least:
            break
        if allowed(cell) and not danger(walk[1], cell):
            return now.prompt.answer(walk[0], now.state.board.grid.name(cell))
    return None


def run_away(now: Outlook) -> Command | None:
    """Return the run or the move that ends furthest from the nearest enemy."""
    distance = nearness(now.state.board)

    def safety(cell: int) -> int:
        return min(distance(cell, enemy.at) for enemy in now.enemies)

    verb = "run" if now.prompt.enabled("run") else "move"
    return _best_cell(now, verb, safety, lambda cell: True)


def can_slip_away(now: Outlook) -> bool:
    """Say whether the move half would take the bot out of reach of the nearest foe's blows."""
    foe = now.enemies[0]
    theirs, yards = threat_of(now.state, foe), now.yards_to(foe)
    gets_clear = yards <= theirs.threat < _furthest_back(now, foe)
    return gets_clear and not theirs.ranged and _is_wary_of(now, foe) and now.next_up(foe) != "me"


def _furthest_back(now: Outlook, foe: Fighter) -> int:
    """Return how far from the foe a move may end: within reach, if the next turn is in doubt."""
    mine = arsenal(now.state, now.me)
    yards = now.yards_to(foe) + mine.steps
    stays_near = now.next_up(foe) == "either" and now.approach != "keep away"
    return min(yards, mine.steps + mine.reach) if stays_near else yards


def _is_wary_of(now: Outlook, foe: Fighter) -> bool:
    if now.approach != "judge":
        return now.approach != "rush"
    state, me = now.state, now.me
    return usual_blow(state, foe, me) > now.weights.wariness * usual_blow(state, me, foe)


def after_striking(now: Outlook) -> Command | None:
    """Choose what to do with a move that is left over."""
    foe = now.enemies[0]
    if arsenal(now.state, now.me).ranged:
        return _keep_shooting_room(now, foe)
    theirs = threat_of(now.state, foe)
    return None if theirs.ranged or now.next_up(foe) == "me" else _step_back(now, foe)


def _keep_shooting_room(now: Outlook, foe: Fighter) -> Command | None:
    """Go out of a slower enemy's reach, or behind cover, to where the next shot can be made."""
    board, distance = now.state.board, now.state.board.grid.distance
    theirs, furthest = threat_of(now.state, foe), arsenal(now.state, now.me).range
    safe = 2 * theirs.threat
    if distance(now.me.at, foe.at) > safe and not theirs.ranged:
        return None

    def safety(cell: int) -> float:
        covered = theirs.ranged and behind_cover(board, foe.at, cell)
        return min(distance(cell, foe.at), safe) + _COVER * bool(covered)

    def has_a_shot(cell: int) -> bool:
        return distance(cell, foe.at) <= furthest and in_sight(board, cell, foe.at)

    return _best_cell(now, "move", safety, has_a_shot)


def _step_back(now: Outlook, foe: Fighter) -> Command | None:
    """Go where the foe cannot strike, or must leap to, or at least cannot make a Full Attack."""
    state, me = now.state, now.me
    theirs, distance = threat_of(state, foe), state.board.grid.distance
    yards, furthest = distance(me.at, foe.at), _furthest_back(now, foe)
    edges = [theirs.threat, theirs.steps + theirs.reach]
    if yards <= theirs.reach and judge(state).fears_a_full_attack(state, me, foe):
        edges.append(theirs.reach)
    edges = [edge for edge in edges if yards <= edge < furthest]
    if not (edges and _is_wary_of(now, foe)):
        return None

    def safety(cell: int) -> float:
        off = distance(cell, foe.at)
        return sum(off > edge for edge in edges) * (1 - off / 1000) if off <= furthest else 0

    return _best_cell(now, "move", safety, lambda cell: in_sight(state.board, cell, foe.at))


def close_in(now: Outlook, turn: Turn, way: Way) -> Command | None:
    """Choose a move towards the enemy that does not hand them the first blow, if there is time."""
    state, view, prompt, foe = now.state, now.view, now.prompt, way.foe
    if foe is None:
        return advance(view, prompt, way)
    mine, theirs = arsenal(state, now.me), threat_of(state, foe)
    if now.is_under_fire():
        # There is no time to wait, but a delay costs none.
        is_duel = not (mine.ranged or theirs.ranged) and _is_wary_of(now, foe)
        return (_delay_for(now, foe) if is_duel else None) or advance(view, prompt, way)
    if now.approach in ("wait", "keep away") and not _is_engaged(now, foe):
        is_near = now.approach == "keep away" and now.yards_to(foe) <= 2 * theirs.threat
        return (run_away(now) if is_near else None) or _stay(now)
    if mine.ranged:
        return advance(view, prompt, way)
    if _can_outlast(now, foe) and (away := run_away(now)):
        return away
    # Among several, whoever goes in first is set upon by all who come after.
    if now.has_friends() and _is_wary_of(now, foe) and (delay := _delay_for(now, foe)):
        return delay
    # Walking keeps the attack half for a defence, so it is better wherever it gets near enough.
    runs = not turn.attack_spent and way.left - mine.steps > mine.steps + mine.reach
    command = advance(view, prompt, way, running=runs)
    if (yards := _yards_after(now, command, foe)) > max(theirs.threat + _DOUBT, mine.threat):
        # Whoever runs first lets the other walk up, with an attack kept to pay for a defence.
        is_rash = runs and yards <= theirs.threat + theirs.steps and _is_wary_of(now, foe)
        return (_delay_for(now, foe) if is_rash else None) or command
    if now.next_up(foe) == "me" or not _is_wary_of(now, foe) or _is_engaged(now, foe):
        return command
    return _warily(now, way, foe, command)


def _can_outlast(now: Outlook, foe: Fighter) -> bool:
    """Say whether a run would make the foe waste the turns that only they have bought."""
    state, schedule = now.state, now.state.schedule
    turns = schedule.still_to_act(foe.name)
    if not any(turns) or schedule.still_to_act(now.me.name):
        return False
    if now.has_friends() or not _is_wary_of(now, foe):
        return False
    short, stride = now.yards_to(foe) - threat_of(state, foe).threat, chases.stride(state, foe)
    staying, fleeing = (
        max(len(turns) - chases.runs_over(short + more, stride), 0)
        for more in (0, chases.head_start(state, now.me, foe))
    )
    return fleeing < staying and fleeing <= _BLOWS_BORNE


def _yards_after(now: Outlook, command: Command | None, foe: Fighter) -> float:
    """Return how far from the foe a command would leave the bot; infinite if it is no move."""
    if not (command and command.verb in ("move", "run", "leap")):
        return math.inf
    board = now.state.board
    return nearness(board)(board.grid.cell(command.target), foe.at)


def _stay(now: Outlook) -> Command | None:
    return now.prompt.first("evade") or now.prompt.first("end")


def _warily(now: Outlook, way: Way, foe: Fighter, boldest: Command | None) -> Command | None:
    """Choose between a move that ends in a foe's reach, and letting them come."""
    state, prompt = now.state, now.prompt
    if delay := _delay_for(now, foe):
        return delay
    mine, theirs = arsenal(state, now.me), threat_of(state, foe)
    distance, strikes = nearness(state.board), mine.steps + mine.reach

    def nearer(cell: int) -> float:
        return -way.steps[cell]

    def is_poised(cell: int) -> bool:
        return distance(cell, foe.at) > theirs.threat and way.steps[cell] <= strikes

    for verb in ("move", "run") if theirs.threat < strikes else ():
        if poised := _best_cell(now, verb, nearer, is_poised):
            return poised
    if now.next_up(foe) == "either":
        return boldest
    walk = advance(now.view, prompt, way, running=False)
    # With a turn to come, a defence that is paid for makes up for taking the first blow.
    if state.schedule.still_to_act(now.me.name) and _yards_after(now, walk, foe) <= mine.threat:
        return walk
    feared = theirs.threat + _DOUBT
    if now.yards_to(foe) <= feared:
        return walk
    verb = "run" if boldest and boldest.verb == "run" else "move"
    return _best_cell(now, verb, nearer, lambda cell: distance(cell, foe.at) > feared) or _stay(now)


def let_them_come(now: Outlook) -> Command | None:
    """Delay, if walking up for one blow would leave the bot open to a Full Attack in return."""
    state, me, foe = now.state, now.me, now.enemies[0]
    if state.schedule.still_to_act(me.name) or not _acts_later_in_the_round(now, foe):
        return None
    if not _is_wary_of(now, foe) or threat_of(state, foe).ranged or _is_engaged(now, foe):
        return None
    is_feared = judge(state).fears_a_full_attack(state, me, foe)
    return _delay_for(now, foe) if is_feared else None


def _delay_for(now: Outlook, foe: Fighter) -> Command | None:
    return now.prompt.first("delay", "", foe.name) if _acts_later_in_the_round(now, foe) else None


def _acts_later_in_the_round(now: Outlook, foe: Fighter) -> bool:
    return now.state.schedule.round in now.state.schedule.still_to_act(foe.name)


def _is_engaged(now: Outlook, foe: Fighter) -> bool:
    """Say whether the foe could already strike one of the bot's allies."""
    distance, threat = nearness(now.state.board), threat_of(now.state, foe).threat
    return any(distance(each.at, foe.at) <= threat for each in now.state.friends_of(now.me))
