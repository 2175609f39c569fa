"""What a leap costs a bot, in steps that it would rather walk."""

from functools import cached_property

from tactic.core.engine.bans import is_forbidden
from tactic.core.engine.options import Command
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.state import Fighter, State
from tactic.core.errors import Refused
from tactic.core.record import replace
from tactic.rules.common.fighter_cache import cache_of, usually_per_fighter
from tactic.rules.common.tactics import Tactics
from tactic.rules.common.travel import PRONE
from tactic.rules.common.walking import FEET
from tactic.rules.common.ways import Leaper, Ways, is_brink, ways_on
from tactic.rules.everyman.bot.appraisal import at_best, threat_of, usual_blow
from tactic.rules.everyman.bot.judgement import judge
from tactic.rules.everyman.hooks import Span, everyman_hooks
from tactic.rules.everyman.movement.leaping import Jump, Leaps, grounded, in_water
from tactic.rules.everyman.turn import WILLED

LEAP, HANGING = 3, 4
# A fall ends the turn, and so loses the attack that would have paid for a defence.
_A_TURN = 20
# A fall out of the fight. Where nobody shoots and nothing is raced for, steps cost far less.
LOST, _LOST_AT_LEISURE = 120, 600
LONGEST_CROSSING = 5
# The least risk that is worth a point of Willpower.
_WORTH_BRACING = 1.5
# In health levels.
_A_HEAVY_BLOW = 0.5


def _leap_risk(jump: Jump, lost: float) -> float:
    fall = lost if jump.short.into_gap else _A_TURN + PRONE + jump.short.feet
    landing = PRONE + jump.heavy.feet if jump.heavy else 0
    return jump.chance("falls") * fall + jump.chance("grasps") * HANGING + landing


def _price_of_a_fall(state: State, me: Fighter) -> int:
    is_pressed = state.scene.goals or any(threat_of(state, f).ranged for f in state.enemies_of(me))
    return LOST if is_pressed else _LOST_AT_LEISURE


def _has_willpower(state: State, me: Fighter) -> bool:
    return bool(me.pools.get("willpower")) and not is_forbidden(state, me.side, "willpower")


@usually_per_fighter
def _leaping_ability(state: State, fighter: Fighter) -> str:
    """Return a key that is equal for fighters who leap alike from a standing start."""
    leaps, game = Leaps(replace(state, fighters={}), fighter), everyman_hooks(state)
    spans = (
        Span(feet, rise, easy, double, running=False)
        for feet in range(FEET, FEET * LONGEST_CROSSING + 1, FEET)
        for rise in range(0, leaps.utmost.height + 1, FEET)
        for easy, double in ((True, False), (False, False), (False, True))
    )
    trials = (game.leap_trial(replace(state, waiving=True), fighter, span) for span in spans)
    odds = [(trial.won, trial.lost) for trial in trials]
    # As text, which remembers its hash.
    return repr((leaps.limit, leaps.utmost, leaps.cells, leaps.sure, odds))


class _StandingLeaper(Leaper):
    """Makes the leaps that get a fighter across something, from wherever they might stand."""

    def __init__(self, state: State, fighter: Fighter, lost: float) -> None:
        self.state, self.fighter = replace(state, fighters={}, fog={}), fighter
        self.lost = lost
        self.cells = min(Leaps(self.state, fighter).cells, LONGEST_CROSSING)

    def leap_price(self, start: int, end: int) -> float | None:
        if in_water(self.state.board, start):
            return None
        try:
            jump = Leaps(self.state, replace(self.fighter, at=start)).plan(end)
        except Refused:
            return None
        crosses = jump.edge or jump.short.feet
        return LEAP + len(jump.line) / 2 + _leap_risk(jump, self.lost) if crosses else None

    def drop_price(self, yards: int) -> float:
        return LEAP + PRONE + FEET * yards


class PresentLeaper(Leaper):
    """Makes the leaps that a fighter can make now, with Willpower where a fall would hurt."""

    def __init__(self, state: State, fighter: Fighter) -> None:
        self.state, self.fighter, self.leaps = state, fighter, Leaps(state, fighter)
        self.cells = self.leaps.cells

    @cached_property
    def _lost(self) -> float:
        return _price_of_a_fall(self.state, self.fighter)

    @cached_property
    def _braced(self) -> Leaps | None:
        state, me = self.state, self.fighter
        can = _has_willpower(state, me) and not me.note(WILLED)
        return Leaps(state, braced) if can and (braced := judge(state).braced(state, me)) else None

    @cached_property
    def _threats(self) -> list[tuple[int, int]]:
        """List the place and reach of each enemy who has a heavy blow to come in this cycle."""
        state, me = self.state, self.fighter
        coming = (foe for foe in state.enemies_of(me) if state.schedule.still_to_act(foe.name))
        heavy = (foe for foe in coming if usual_blow(state, foe, me) > _A_HEAVY_BLOW)
        return [(foe.at, threat_of(state, foe).threat) for foe in heavy]

    def _needs_a_guard_at(self, cell: int) -> bool:
        """Say whether the cycle's one point of Willpower is better kept for a defence.

        Somebody at the very edge has no ground left to gain on foot, and must leap or stand idle.
        """
        board = self.state.board
        is_exposed = any(board.grid.distance(cell, at) <= threat for at, threat in self._threats)
        return is_exposed and not is_brink(board, self.fighter.at)

    def _with_willpower(self, jump: Jump, cell: int) -> Jump | None:
        if not (jump.risky and self._braced) or self._needs_a_guard_at(cell):
            return None
        surer = self._braced.plan(cell)
        gain = self.risk(jump) - self.risk(surer)
        return surer if gain > _WORTH_BRACING else None

    def plan(self, cell: int) -> Jump:
        jump = self.leaps.plan(cell)
        return self._with_willpower(jump, cell) or jump

    def risk(self, jump: Jump) -> float:
        return _leap_risk(jump, self._lost if jump.risky else 0)

    def leap_price(self, start: int, end: int) -> float | None:
        try:
            return self.risk(self.plan(end))
        except Refused:
            return None

    def preparation(self, prompt: Prompt, end: int) -> Command | None:
        helps = self._with_willpower(self.leaps.plan(end), end)
        return prompt.first("willpower") if helps else None


@usually_per_fighter
def _braced_at_best(state: State, fighter: Fighter) -> Fighter:
    best = at_best(state.rules, fighter)
    return cache_of(state.rules, judge(state).braced(state, best) or best).stand_in


class LeapingTactics(Tactics):
    def leaping_ways(self, state: State, me: Fighter) -> Ways:
        if state.bans and is_forbidden(state, me.side, "leap"):
            return ways_on(state.board)
        can_brace, lost = _has_willpower(state, me), _price_of_a_fall(state, me)
        leaper = _braced_at_best(state, me) if can_brace else at_best(state.rules, me)
        key = _leaping_ability(state, leaper), lost
        return ways_on(state.board, key, lambda: _StandingLeaper(state, leaper, lost))

    def leaper(self, state: State, me: Fighter) -> Leaper | None:
        return None if grounded(state, me) else PresentLeaper(state, me)
