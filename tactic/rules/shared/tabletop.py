"""A whole dice ruleset, but for the few points at which `w20` and `classic` differ."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from tactic.core import schedule
from tactic.core.errors import Refused, suggest, unknown
from tactic.core.prompts import Forecast
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.ruleset import Entry, Pace, Panel, Pips, Reach
from tactic.core.state import Fighter, Sheet, State
from tactic.core.steps import Action, Play, Step
from tactic.core.words import as_key, figure, spoken, titled
from tactic.rules.shared import (
    arms,
    attacks,
    body,
    breath,
    dice_sheets,
    exchange,
    feats,
    frenzy,
    gifts,
    healing,
    health,
    maneuvers,
    movement,
    pools,
    powers,
    resolve,
    rounds,
)
from tactic.rules.shared.blows import ranges
from tactic.rules.shared.calls import CALLS
from tactic.rules.shared.falling import Drop
from tactic.rules.shared.games import DiceGame, Harm
from tactic.rules.shared.leaping import Leap, Leaps, grounded
from tactic.rules.shared.odds import forecast
from tactic.rules.shared.shifting import Shift
from tactic.rules.shared.surroundings import Say
from tactic.rules.shared.targeting import within_reach
from tactic.rules.shared.turn import End, Turn
from tactic.rules.shared.weapons import OBJECT, means_of, off_hand, shots_left

_ATTACK, _MOVE, _RUN, _LEAP = attacks.Attack(), movement.Move(), movement.Run(), Leap()
_SHIFT, _IGNORE, _HEAL, _USE, _SAY = (
    Shift(),
    resolve.Ignore(),
    healing.BloodHeal(),
    powers.Use(),
    Say(),
)

# In the order of the menu. Most appear only for a fighter who has a use for them.
TURN_ACTIONS: tuple[Action[Any], ...] = (
    *(_ATTACK, _MOVE, _RUN, _LEAP, _SHIFT, End(), attacks.Full(), resolve.Willpower()),
    *(movement.GetUp("stand", "prone", "t"), movement.GetUp("climb", "hanging", "k")),
    *(maneuvers.Escape(), _IGNORE, frenzy.Calm(), maneuvers.Sense(), _HEAL, healing.Regen()),
    *(movement.AllFours(), movement.Upright(), movement.Sprint()),
    *(movement.UseDoor(opening=True), movement.UseDoor(opening=False), arms.Reload()),
    *(_USE, powers.Cast(), attacks.Rake(), maneuvers.Evade()),
    *(maneuvers.Release(), arms.Draw(), arms.Stow(), feats.BREAK, feats.LIFT, feats.Carry()),
    *(feats.Lower(), breath.Dive(), breath.Surface(), Drop(), movement.Flee(), resolve.Yield()),
    _SAY,
)
RULE_FILES = ("board", "sheets", "movement", "dice", "equipment", "powers")
ACTIONS = (
    *attacks.PLANNING[1:],
    *TURN_ACTIONS,
    *rounds.DECLARATIONS,
    *exchange.DEFENCES.values(),
    exchange.TAKE,
    *frenzy.LAST_STAND,
)


def _furthest(state: State, fighter: Fighter, *, close: bool) -> int:
    usable = (w for w in arms.weapons_of(state, fighter) if not arms.unusable(state, fighter, w))
    return max((ranges(state, fighter, w)[1] for w in usable if w.close == close), default=0)


def _unsettled(fighter: Fighter) -> bool:
    waits = fighter.carrier or fighter.note(health.FALLING)
    return bool(waits or fighter.has("held") or fighter.has("diving"))


class Tabletop(DiceGame):
    primer = (
        "Each cycle opens with everyone secretly buying extra turns: werewolves (Garou) with Rage, "
        "vampires with blood. All act once in the Everyman round; the bought turns follow. A turn "
        "is a move or leap and an attack, in either order. Garou fight best after a shift to "
        "Crinos or Hispo, and run best in Lupus. Rolls are ten-sided dice that succeed at the "
        "difficulty or over, and each 1 cancels a success. Defending costs one of your attacks, "
        "and then lasts the cycle."
    )
    steps = (
        *(rounds.NewCycle, rounds.Declare, rounds.NextTurn, Turn),
        *(attacks.FullAttack, exchange.Strike, exchange.Defend, frenzy.Falling),
    )
    turn_actions = TURN_ACTIONS
    actions: ClassVar[tuple[Action[Any], ...]] = ACTIONS
    interrupts = (_SHIFT, _IGNORE, _HEAL, _USE, _SAY)
    rulings = (*CALLS, frenzy.CALL_FOR_FRENZY)
    conditions = dice_sheets.CONDITIONS
    topics = ("defend", "rage", "stun", "remain")

    def enlist(self, rules: Rules, entry: Entry) -> Fighter:
        return dice_sheets.enlist(rules, entry)

    def entry_of(self, rules: Rules, fighter: Fighter) -> Entry:
        return dice_sheets.entry_of(rules, fighter)

    def choices_for(self, rules: Rules, key: str) -> Sequence[str]:
        return dice_sheets.choices_for(rules, key)

    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        return dice_sheets.outward_sheet(rules, fighter)

    def outward_gear(self, rules: Rules, fighter: Fighter) -> tuple[str, ...]:
        return dice_sheets.outward_gear(rules, fighter)

    def amended(self, rules: Rules, fighter: Fighter, entry: Entry, key: str) -> Fighter:
        if key == "weapons":
            entry = replace(entry, words={**entry.words, "off_hand": ""})
        if key == "kind":
            entry = replace(entry, words={**entry.words, "form": "", "breed": ""})
        new = super().amended(rules, fighter, entry, key)
        if key not in ("weapons", "off_hand"):
            return new
        armed = self.enlist(rules, entry)
        return replace(
            new, gear=armed.gear, notes=(*new.forgetting("off hand").notes, *armed.notes)
        )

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
        taken = map(as_key, (*self.conditions, *dice_sheets.PASSING))
        found += [
            f"powers.{key}: That is a condition. Give the power another name."
            for key in taken
            if key in (as_key(gifts.name_of(rules, power)) for power in rules.rows("powers"))
        ]
        weapons = ("held", *rules.rows("weapons"))
        return found + [
            f'maneuvers.{key}.with: There is no weapon "{base}".{suggest(base, weapons)}'
            for key in rules.rows("maneuvers")
            if as_key(base := rules.word(f"maneuvers.{key}.with", "held")) not in weapons
        ]

    def first_step(self) -> Step:
        return rounds.NewCycle()

    def spare_turn(self, state: State, fighter: Fighter) -> Step:
        return Turn(fighter.name, fighter.form)

    def join(self, play: Play, fighter: Fighter) -> None:
        schedule.reseat(play, fighter.name, rounds.initiative(play, fighter), joining=True)

    def between_actions(self, play: Play) -> None:
        for fighter in play.state.fighters.values():
            if (fighter.conditions or fighter.out or fighter.carrier) and _unsettled(fighter):
                self._tidy(play)
                return

    def _tidy(self, play: Play) -> None:
        feats.keep_loads(play)
        maneuvers.keep_holds(play)
        for fighter in play.state.standing():
            if fighter.has("diving") and not breath.in_deep_water(play.state, fighter):
                play.put(fighter.losing("diving"))
        frenzy.ask_the_falling(play)

    def suffer(self, play: Play, fighter: Fighter, harm: Harm, *, of_action: bool = True) -> None:
        exchange.inflict(play, fighter.name, fighter.name, harm, of_action=of_action)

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
            return body.trait_pool(state.rules, fighter, "check", traits, called, extra=extra)
        return pools.adjusted(fighter, pools.action_pool(state.rules, "check", extra, called))

    def compelled_attack(self, state: State, fighter: Fighter, turn: Any) -> tuple[str, str] | None:
        for option in _ATTACK.options(state, fighter, turn) if fighter.has("frenzied") else ():
            strikes = _ATTACK.aim(state, fighter, turn, option.choice)
            if not option.why_not and (cells := strikes.targets()):
                return option.choice, strikes.victim(cells[0]).name
        return None

    def forecast(
        self, state: State, attacker: Fighter, target: Fighter, means: str, defence: str
    ) -> Forecast:
        """Any weapon is taken to be in hand, and the defence to be paid for."""
        rules, key = state.rules, as_key(means) or arms.weapons_of(state, attacker)[0].key
        known = (*rules.rows("weapons"), *rules.rows("maneuvers"), OBJECT)
        if key not in known or key == "evasion":
            raise unknown("weapon", means, (spoken(k) for k in known if k != "evasion"))
        if key in rules.rows("weapons") and key != off_hand(attacker):
            attacker = replace(attacker, held=key)
        weapon = means_of(state, attacker, key)
        if why_not := arms.unusable(state, attacker, weapon):
            raise Refused(why_not)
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

    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        rules, details = state.rules, fighter.sheet.details
        kind = (
            f"{titled(fighter.form)} Garou" if body.is_garou(fighter) else titled(details["kind"])
        )
        pips = tuple(Pips(titled(p), n, fighter.sheet.traits[p]) for p, n in fighter.pools.items())
        lines = []
        turn = state.stack[-1] if state.stack else None
        if own and isinstance(turn, Turn) and turn.who == fighter.name:
            left = figure(movement.steps_left(rules, fighter, turn, running=turn.running))
            lines.append(f"Steps {left}, attack {'spent' if turn.attack_spent else 'ready'}")
        if load := feats.burden(state, fighter):
            lines.append(f"Carrying {load}")
        hands = [means_of(state, fighter, key) for key in (fighter.held, off_hand(fighter)) if key]
        lines += (
            w.name.capitalize() + f" ({shots_left(fighter, w)})" * bool(own and w.clip)
            for w in hands
        )
        if "armor" in details:
            lines.append(spoken(details["armor"]).capitalize())
        if own:
            physical = ("strength", "dexterity", "stamina")
            lines.append(
                " ".join(f"{t[:3].title()} {body.trait(rules, fighter, t)}" for t in physical)
            )
        if stowed := [spoken(key) for key in fighter.gear if key not in [w.key for w in hands]]:
            lines.append(f"Also has {', '.join(stowed)}")
        if fighter.sheet.knows:
            lines.append(
                f"Knows {', '.join(gifts.name_of(rules, key) for key in fighter.sheet.knows)}"
            )
        badge = fighter.form[0].upper() if fighter.form != "homid" else ""
        trouble = ("stunned", "prone", "hanging", "held", "immobilized", "blinded", "frenzied")
        badge = "!" if any(map(fighter.has, trouble)) else badge
        return Panel(kind, health.track(rules, fighter), pips, tuple(lines), badge)

    def reach(self, state: State, fighter: Fighter) -> Reach:
        turn = Turn(fighter.name, fighter.form)

        def able(action: Action[Turn]) -> bool:
            return not any(option.why_not for option in action.options(state, fighter, turn))

        move, run = (
            a.aim(state, fighter, turn, "").costs if able(a) else {} for a in (_MOVE, _RUN)
        )
        jumps = Leaps(state, fighter).jumps if able(_LEAP) else {}
        leap = {cell: jump.chance("lands") for cell, jump in jumps.items()}
        return Reach(movement.steps(state.rules, fighter, turn), move, run, leap)

    def pace(self, state: State, fighter: Fighter) -> Pace:
        rules, turn = state.rules, Turn(fighter.name, fighter.form)
        steps = movement.steps(rules, fighter, turn)
        stride = (
            steps if _RUN.why_not(state, fighter, turn) else steps * rules.number("move.full_move")
        )
        return Pace(
            steps, stride, _furthest(state, fighter, close=True), Leaps(state, fighter).cells
        )

    def leap_chance(self, state: State, fighter: Fighter, cell: int) -> float:
        try:
            jump = Leaps(state, fighter).plan(cell)
        except Refused:
            return 0
        return 0 if jump.heavy or grounded(state, fighter) else jump.chance("lands")

    def threats(self, state: State, fighter: Fighter) -> Mapping[int, str]:
        """Blows after a move or a leap, and shots from where the fighter stands."""
        if body.unable(fighter):
            return {}
        arm, shot = (_furthest(state, fighter, close=close) for close in (True, False))
        reach = self.reach(state, fighter)
        blows = within_reach(state.board, {fighter.at, *reach.move, *reach.leap}, arm, close=True)
        shots = within_reach(state.board, [fighter.at], shot, close=False)
        return dict.fromkeys(shots, "far") | dict.fromkeys(blows, "reach")
