"""The tactician in a scene with goals or bystanders.

It decides where a fighter should be. The fighting is left to the ruleset's own judgement, which is
told whom to go for, and is kept from moves that would desert the fighter's duty.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

from tactic.bots.duties import Duty, duty_of
from tactic.bots.safety import Dangers, safe_way
from tactic.core.engine.options import Command, Option
from tactic.core.engine.prompts import Prompt
from tactic.core.engine.scene import Goal
from tactic.core.engine.view import View
from tactic.core.record import replace
from tactic.rules.common.battle_plans import BattlePlan
from tactic.rules.common.scouting import search
from tactic.rules.common.tactics import Luck, tactics_for
from tactic.rules.common.targeting import reaching
from tactic.rules.common.travel import Way, advance, to_cells
from tactic.rules.common.walking import Walk
from tactic.rules.common.ways import danger, yards_or_steps

_MOVES = ("move", "run", "leap", "drop", "rake", "spin")
_WAYS_OUT = ("flee", "yield", "sidestep")
_IDLE = ("end", "evade")
# How far an escort strays from their ward, in yards, to strike and to wait.
_LEASH, _AT_HEEL = 6, 2
# What a step through fire or past a waiting blade counts for, as a share of a blow.
_A_RISKY_STEP = 0.125
# Cells that differ by less than this much of a blow are told apart by the room that they leave.
_AS_SAFE = 0.45
# Whoever is this exposed can be struck or shot.
_UNDER_ATTACK = 0.5


class _Narrowed(Prompt):
    """The same question, without some of its verbs."""

    barred: Sequence[str] = ()

    def options_of(self, verb: str) -> Sequence[Option]:
        return () if verb in self.barred else super().options_of(verb)


def choose(view: View, prompt: Prompt, luck: Luck, plan: BattlePlan) -> Command | None:
    return _Player(view, prompt, luck, plan).answer()


class _Player:
    def __init__(self, view: View, prompt: Prompt, luck: Luck, plan: BattlePlan) -> None:
        self.view, self.prompt, self.luck, self.plan = view, prompt, luck, plan
        self.state, self.me = view.known, view.known.fighters[prompt.who]
        self.tactics = tactics_for(self.state)
        self.is_neutral = self.me.side in self.state.scene.neutral
        self.in_turn = self.tactics.is_own_turn(self.state, prompt)

    @cached_property
    def duty(self) -> Duty:
        return duty_of(self.state, self.me)

    @cached_property
    def dangers(self) -> Dangers:
        return Dangers(self.state, self.me)

    def answer(self) -> Command | None:
        state, prompt = self.state, self.prompt
        if self.is_neutral and prompt.topic == "trigger":
            return prompt.never
        if not (self.in_turn or self.tactics.is_setting_out(state)):
            return self._judged(self.duty.quarry, ())
        if self.me.carrier:
            return None
        return {
            "reach": self._reach,
            "hold": self._hold,
            "leave": self._leave,
            "fetch": self._fetch,
            "escort": self._escort,
            "shelter": self._shelter,
            "fight": self._fight,
        }[self.duty.task]()

    def _judged(self, quarry: tuple[str, ...], barred: Sequence[str]) -> Command | None:
        """Ask the ruleset's judgement, as if the only goal were to drop the quarry."""
        state, view = self.state, self.view
        marked = {state.fighters[name].side for name in quarry}
        scene = replace(
            state.scene,
            goals=(Goal(self.me.side, "", "drop", quarry),) if quarry else (),
            neutral=tuple(side for side in state.scene.neutral if side not in marked),
        )
        known = replace(state, scene=scene)
        prompt = _Narrowed(known, self.me.name)
        prompt.barred = barred
        view = View(view.seat, known, view.waiting, view.sides, view.sighted)
        return self.tactics.choose(view, prompt, self.luck, self.plan)

    def _fight(self, may_go: Callable[[int], bool] | None = None) -> Command | None:
        """Fight, going only where `may_go` allows. A bystander only looks to themselves."""
        if self.is_neutral:
            return self.tactics.get_going(self.state, self.prompt) if self.in_turn else None
        barred = () if self.duty.task == "fight" else _WAYS_OUT
        command = None
        # Whoever cannot get at their quarry strikes at those who are in the way.
        for quarry in dict.fromkeys((self.duty.quarry, ())):
            command = self._judged(quarry, barred)
            moves = command and command.verb in _MOVES
            if (
                command
                and moves
                and may_go
                and not may_go(self.state.board.grid.cell(command.target))
            ):
                command = self._judged(quarry, (*barred, *_MOVES, "open"))
            if not self.in_turn or (command and command.verb not in _IDLE):
                break
        return command

    def _stand(self) -> Command | None:
        return self._fight(lambda cell: False)

    def _travel(self, way: Way | None) -> Command | None:
        """Make all speed along a way. Return None if nothing would gain any ground."""
        if way is None or not 0 < way.left < math.inf:
            return None
        if not self.in_turn:
            return self.tactics.set_out(self.state, self.prompt, way.left)
        return (
            self.tactics.get_going(self.state, self.prompt)
            or self._arrive(way)
            or advance(self.view, self.prompt, way)
        )

    def _arrive(self, way: Way) -> Command | None:
        """Walk, if that gets there, since it leaves the attack or a defence in hand."""
        walked = self.prompt.enabled("move") and advance(self.view, self.prompt, way, running=False)
        is_there = walked and not way.steps[self.state.board.grid.cell(walked.target)]
        return walked if walked and is_there else None

    def _safe_way(self, cells: tuple[int, ...]) -> Way:
        return safe_way(self.state, self.me, cells, self.dangers)

    def _make_for(self, way: Way) -> Command | None:
        """Go along a way. With none, look for one in the fog, or else fight as usual."""
        if way.left < math.inf:
            return self._travel(way) or self._stand()
        if self.view.sighted is None:
            return self._fight()
        goal = None if self.duty.task == "leave" else next(iter(self.duty.cells), None)
        return self._travel(search(self.view, self.me, leaping=True, towards=goal)) or self._fight()

    def _reach(self) -> Command | None:
        cells = self.duty.cells
        if self.me.at in cells:
            return self._fight(cells.__contains__)
        return self._make_for(self._safe_way(cells))

    def _hold(self) -> Command | None:
        state, cells = self.state, self.duty.cells
        if self.me.at in cells:
            return self._fight(cells.__contains__)
        taken = {other.at for other in state.others_seen_by(self.me)}
        if not (free := tuple(cell for cell in cells if cell not in taken)):
            return self._fight()
        free = tuple(filter(state.board.walkable, free)) or free
        way = to_cells(state, self.me, free, leaping=True)
        # The best way in is one that ends beside an intruder.
        command = self._judged(self.duty.quarry, _WAYS_OUT) if self.duty.quarry else None
        if command and command.verb in _MOVES:
            return (
                command if state.board.grid.cell(command.target) in cells else self._make_for(way)
            )
        return command if command and command.verb not in _IDLE else self._make_for(way)

    def _leave(self) -> Command | None:
        if self.me.at in self.duty.cells:
            if not self.in_turn:
                return self.tactics.set_out(self.state, self.prompt, 0)
            return self.prompt.first("flee") or self._stand()
        if (way := self._safe_way(self.duty.cells)).left < math.inf:
            return self._travel(way) or self._stand()
        return self._shelter() if self.dangers.foes else self._make_for(way)

    def _fetch(self) -> Command | None:
        load = self.duty.ward
        assert load
        beside = reaching(self.state.board, load.at, 1)
        if self.me.at not in beside:
            return self._make_for(self._safe_way(beside))
        if not self.in_turn:
            return self.tactics.set_out(self.state, self.prompt, math.inf)
        for option in self.prompt.enabled("carry"):
            if load.at in self.prompt.aim(option).targets():
                return self.prompt.answer(option, load.name)
        return self._stand()

    def _escort(self) -> Command | None:
        """Keep by the ward, and strike at whoever comes for them."""
        board, ward = self.state.board, self.duty.ward
        assert ward
        if self.dangers.exposure(ward.at) >= _UNDER_ATTACK or self.dangers.blows(self.me.at):
            return self._fight()
        if yards_or_steps(board, self.me.at, ward.at) > _AT_HEEL:
            way = to_cells(self.state, self.me, (ward.at,), leaping=True)
            if self.in_turn and (command := self._travel(way)):
                return command
        return self._fight(lambda cell: yards_or_steps(board, cell, ward.at) <= _LEASH)

    def _shelter(self) -> Command | None:
        """Keep out of harm's way, and fight only from where that leaves them."""
        dangers, here = self.dangers, self.me.at
        if not dangers.foes:
            return self._stand()
        if not self.in_turn:
            cornered = dangers.room(here) <= 1 and not self.is_neutral
            is_safe = not dangers.exposure(here)
            if cornered or is_safe:
                return self._stand()
            return self.tactics.set_out(self.state, self.prompt, 0)
        if command := self.tactics.get_going(self.state, self.prompt):
            return command
        walked, run = self._refuge("move"), self._refuge("run")
        # One who is stalked, and has no shot to take, may as well make the most of their start.
        is_idle = not (dangers.blows(here) or self.tactics.menace(self.state, self.me).shoots)
        if run and (
            (is_idle and dangers.exposure(here))
            or dangers.exposure(run[1]) < dangers.exposure(walked[1] if walked else here)
        ):
            return self._go(*run)
        blow = self._stand()
        if not walked or (blow and blow.verb not in (*_IDLE, "full", "delay")):
            return blow
        return self._go(*walked)

    def _refuge(self, verb: str) -> tuple[Option, int] | None:
        """Return the safest cell that this verb leads to, if it is safer than staying put."""
        dangers = self.dangers
        for option in self.prompt.enabled(verb):
            walk = self.prompt.aim(option)
            assert isinstance(walk, Walk)

            perils = {self.me.at: dangers.exposure(self.me.at)} | {
                cell: dangers.exposure(cell) + _A_RISKY_STEP * danger(walk, cell)
                for cell in walk.targets()
            }
            least = min(perils.values())
            safest = (cell for cell, peril in perils.items() if peril <= least + _AS_SAFE)
            if (best := max(safest, key=dangers.leeway)) != self.me.at:
                return option, best
        return None

    def _go(self, option: Option, cell: int) -> Command:
        return self.prompt.answer(option, self.state.board.grid.name(cell))
