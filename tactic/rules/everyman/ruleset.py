"""A ruleset with forms, steps, leaps and rounds, but for how its tests are made."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from tactic.core.engine import schedule
from tactic.core.engine.options import Forecast
from tactic.core.engine.ruleset import Entry, Means, Pace, Panel, Pips, Reach, Ruleset
from tactic.core.engine.state import Fighter, Sheet, State, Status
from tactic.core.engine.steps import Action, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.engine.whole_sheet import WholeSheet
from tactic.core.errors import BadInput, Refused, suggest, unknown
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, figure, spoken, titled
from tactic.effects.parts import Effect
from tactic.rules.common import actions, health
from tactic.rules.common.actions import Say
from tactic.rules.common.sheets import with_wounds_that_fit
from tactic.rules.common.targeting import out_of_reach, within_reach
from tactic.rules.everyman import (
    body,
    character,
    healing,
    health_track,
    in_force,
    rounds,
    sheet_format,
    triggers,
    zones,
)
from tactic.rules.everyman.definitions import checking, rows, usage
from tactic.rules.everyman.equipment import arms, feats, holding, maneuvers
from tactic.rules.everyman.equipment.reach import furthest
from tactic.rules.everyman.movement import breath, moving, speed
from tactic.rules.everyman.movement.falling import Drop
from tactic.rules.everyman.movement.leaping import Leap, Leaps, grounded
from tactic.rules.everyman.movement.leaving_reach import Walking
from tactic.rules.everyman.powers import ending, invoking, outcomes, previews, upkeep
from tactic.rules.everyman.powers.using import Cast, Use, is_idle
from tactic.rules.everyman.shifting import Shift
from tactic.rules.everyman.tabletop import blood, explosives, light, resting, sidestepping
from tactic.rules.everyman.tabletop.delaying import Delay
from tactic.rules.everyman.threats import means_of_attack, threatened
from tactic.rules.everyman.turn import Turn
from tactic.rules.everyman.weapons import (
    OBJECT,
    SWUNG_OBJECT,
    Weapon,
    means_of,
    off_hand,
    shots_left,
)

MOVE, RUN, LEAP, SHIFT = moving.Move(), moving.Run(), Leap(), Shift()
HEAL, USE, SAY = healing.BloodHeal(), Use(), Say()
# The end of the menu. Most appear only for a fighter who has a use for them.
SUNDRIES: tuple[Action[Any], ...] = (
    *(moving.GetUp("stand", "prone", "t"), moving.GetUp("climb", "hanging", "k")),
    *(HEAL, healing.Regen(), moving.AllFours(), moving.Upright()),
    *(moving.UseDoor(opening=True), moving.UseDoor(opening=False), arms.Reload()),
    *(USE, Cast(), ending.Dismiss(), ending.Shake()),
    *(maneuvers.Release(), arms.Draw(), arms.Stow()),
    *(feats.BREAK, feats.LIFT, feats.Carry(), feats.Lower(), breath.Dive(), breath.Surface()),
    *(blood.RaiseAttribute(), blood.Feed(), explosives.Lob(), Delay(), sidestepping.Sidestep()),
    *(Drop(), moving.Flee(), actions.Yield(), SAY),
)
RULE_FILES = (
    *("rules/board", "rules/sheets", "rules/movement", "rules/rounds", "rules/equipment"),
    *(
        "rules/characters",
        "rules/tabletop",
        "kinds/kinds",
        "conditions/conditions",
        "conditions/tabletop",
    ),
    *("powers/gifts", "powers/disciplines"),
)
# The steps of every such ruleset, and the actions that only they offer.
STEPS = (
    *(rounds.NewCycle, rounds.Declare, rounds.NextTurn, Turn, Walking),
    *(triggers.Triggered, triggers.CarryingOut, invoking.Invoked, invoking.Resisting),
    *(invoking.Saving, explosives.Landing, sidestepping.Crossing, sidestepping.Returning),
)
# The conditions that can end through something else that has happened.
_UNSETTLING = frozenset(("held", "diving", *light.CONDITIONS.values()))


def _unsettled(fighter: Fighter) -> bool:
    for condition in fighter.conditions:
        if condition.name in _UNSETTLING:
            return True
    return bool(fighter.carrier or (fighter.out and fighter.note(health_track.FALLING)))


class EverymanRuleset(Ruleset):
    """A subclass supplies the rest of `EverymanHooks`."""

    harm_unit: ClassVar[tuple[str, str]]
    turn_actions: ClassVar[tuple[Action[Any], ...]]
    counts_successes: ClassVar[bool] = True
    library_folders: ClassVar[tuple[str, ...]] = ("library",)

    def rules_for(self, rules: Rules, entry: Entry) -> Rules:
        return character.rules_for(rules, entry)

    def asked_at(self, step: Step) -> Sequence[Action[Any]]:
        return ()

    def compelled_attack(self, state: State, fighter: Fighter, turn: Any) -> tuple[str, str] | None:
        return None

    def end_cycle(self, tx: Transaction) -> None:
        return None

    def enlist(self, rules: Rules, entry: Entry) -> Fighter:
        return sheet_format.enlist(rules, entry)

    def entry_of(self, rules: Rules, fighter: Fighter) -> Entry:
        return sheet_format.entry_of(rules, fighter)

    def choices_for(self, rules: Rules, key: str) -> Sequence[str]:
        return sheet_format.choices_for(rules, key)

    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        return sheet_format.outward_sheet(rules, fighter)

    def unlit(self, state: State, cells: Iterable[int]) -> Mapping[int, str]:
        return light.unlit(state, cells)

    def outward_gear(self, rules: Rules, fighter: Fighter) -> tuple[str, ...]:
        return sheet_format.outward_gear(rules, fighter)

    def amended(self, rules: Rules, fighter: Fighter, entry: Entry, key: str) -> Fighter:
        if key == "weapons":
            entry = replace(entry, words={**entry.words, "off_hand": ""})
        if key == "health_track" and entry.lists[key]:
            entry = replace(entry, numbers={**entry.numbers, "health": len(entry.lists[key]) + 1})
        if key == "kind":
            entry = replace(entry, words={**entry.words, "form": "", "breed": ""})
        new = super().amended(rules, fighter, with_wounds_that_fit(entry, key), key)
        if key not in ("weapons", "off_hand"):
            return new
        armed = self.enlist(rules, entry)
        return replace(
            new, gear=armed.gear, notes=(*new.forgetting("off hand").notes, *armed.notes)
        )

    def is_lasting(self, rules: Rules, status: Status) -> bool:
        if status.power:
            return rules.flag(f"powers.{status.power}.outlasts_the_fight")
        if rows.condition_key(rules, status, "stays_when_out"):
            return True
        is_passing = any(
            rows.condition_key(rules, status, k) for k in ("passing", "given_by_rules")
        )
        return not is_passing and super().is_lasting(rules, status)

    def carried_on(self, rules: Rules, fighter: Fighter, cycle: int) -> Fighter:
        fresh = super().carried_on(rules, fighter, cycle)
        rested = (note for note in fighter.notes if note.name == resting.RESTED)
        return replace(fresh, notes=(*fresh.notes, *rested))

    def refreshed(self, rules: Rules, fighter: Fighter) -> Fighter:
        """Return a fighter who has had a rest, and can again do what is limited to once a fight."""
        return fighter.forgetting(triggers.USED["fight"]).forgetting(health_track.REMAINED)

    def first_step(self) -> Step:
        return rounds.NewCycle()

    def spare_turn(self, state: State, fighter: Fighter) -> Step:
        return Turn(fighter.name, fighter.form)

    def join(self, tx: Transaction, fighter: Fighter) -> None:
        schedule.reseat(tx, fighter.name, rounds.initiative(tx, fighter), joining=True)

    def between_actions(self, tx: Transaction) -> None:
        unsettled, shaded = False, tx.rules.values["light.level"] != "day"
        if tx.state.zones:
            zones.update(tx)
            shaded = True
        for fighter in tx.state.fighters.values():
            if fighter.conditions or fighter.out or fighter.carrier or fighter.watched:
                upkeep.keep_up(tx, fighter)
                unsettled = unsettled or _unsettled(fighter)
            shaded = shaded or (fighter.hidden and fighter.note(light.SHADOWED) is not None)
        if shaded or (unsettled and light.has_shaded_anybody(tx.state)):
            light.update(tx)
        if unsettled:
            self.tidy(tx)

    def conditions(self, rules: Rules) -> Sequence[str]:
        return rows.markable_conditions(rules)

    def forbidden(self, state: State, fighter: Fighter, action: Action[Any]) -> str:
        if not in_force.on(state.rules, fighter).forbids:
            return ""
        return in_force.forbidden(state.rules, fighter, (action.verb, *action.counts_as), state)

    def depends_on_secrets(self, rules: Rules) -> bool:
        return checking.depends_on_secrets(rules)

    def carry_out(self, tx: Transaction, step: triggers.CarryingOut) -> None:
        outcomes.carry_out(tx, step)

    def has_in_reach(self, state: State, fighter: Fighter, other: Fighter) -> bool:
        yards = furthest(state, fighter, True)
        if out_of_reach(state.board, fighter.at, other.at, yards, close=True):
            return False
        # With no state, a prohibition cannot ask in its turn who is in reach.
        return not (fighter.gone or in_force.forbidden(state.rules, fighter, ("everything",)))

    def tidy(self, tx: Transaction) -> None:
        feats.keep_loads(tx)
        holding.keep_holds(tx)
        for fighter in tx.state.standing():
            if fighter.has("diving") and not breath.in_deep_water(tx.state, fighter):
                tx.put(fighter.losing("diving"))

    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        rules, details = state.rules, fighter.sheet.details
        kind = in_force.kind_of(rules, fighter)
        is_plain = fighter.form == kind.forms[0]
        title = f"{titled(fighter.form)} {kind.name}" if kind.shifts or not is_plain else kind.name
        pips = tuple(
            Pips(
                titled(pool), left, body.trait(rules, fighter, pool), is_idle(rules, fighter, pool)
            )
            for pool, left in fighter.pools.items()
        )
        if pool := kind.health_pool:
            pips += (
                Pips(titled(pool), health.left(fighter), fighter.sheet.traits["health"], True),
            )
        lines = []
        turn = state.stack[-1] if state.stack else None
        if own and isinstance(turn, Turn) and turn.who == fighter.name:
            left = figure(
                speed.counted(state, speed.steps_left(state, fighter, turn, running=turn.running))
            )
            lines.append(f"Steps {left}, attack {'spent' if turn.attack_spent else 'ready'}")
        if load := body.burden(state, fighter):
            lines.append(f"Carrying {load}")
        hands = [means_of(state, fighter, key) for key in (fighter.held, off_hand(fighter)) if key]
        lines += (
            w.name.capitalize() + (f" ({shots_left(fighter, w)})" if own and w.clip else "")
            for w in hands
        )
        if "armor" in details:
            lines.append(spoken(details["armor"]).capitalize())
        if own:
            lines += self.trait_lines(rules, fighter)
        if stowed := [spoken(key) for key in fighter.gear if key not in [w.key for w in hands]]:
            lines.append(f"Also has {', '.join(stowed)}")
        known = [rows.name_of(rules, key) for key in fighter.sheet.knows]
        if known := known + [f"Specialty {titled(topic)}" for topic in fighter.sheet.specialties]:
            lines.append(f"Knows {', '.join(known)}")
        badge = "" if is_plain else fighter.form[0].upper()
        if any(rows.condition_key(rules, status, "trouble") for status in fighter.conditions):
            badge = "!"
        return Panel(title, health_track.track(rules, fighter), pips, tuple(lines), badge)

    def whole_sheet(self, state: State, fighter: Fighter, own: bool) -> WholeSheet:
        from tactic.rules.everyman.whole_sheet import whole_sheet

        return whole_sheet(state, fighter, super().whole_sheet(state, fighter, own))

    def reach(self, state: State, fighter: Fighter) -> Reach:
        turn = Turn(fighter.name, fighter.form)

        def able(action: Action[Turn]) -> bool:
            return not any(option.why_not for option in action.options(state, fighter, turn))

        move, run = (a.aim(state, fighter, turn, "").costs if able(a) else {} for a in (MOVE, RUN))
        jumps = Leaps(state, fighter).jumps if able(LEAP) else {}
        leap = {cell: jump.chance("lands") for cell, jump in jumps.items()}
        return Reach(speed.steps(state, fighter, turn), move, run, leap)

    def pace(self, state: State, fighter: Fighter) -> Pace:
        turn = Turn(fighter.name, fighter.form)
        steps = speed.steps(state, fighter, turn)
        stride = steps if RUN.why_not(state, fighter, turn) else speed.stride(state, fighter, turn)
        return Pace(steps, stride, furthest(state, fighter, True), Leaps(state, fighter).cells)

    def leap_chance(self, state: State, fighter: Fighter, cell: int) -> float:
        try:
            jump = Leaps(state, fighter).plan(cell)
        except Refused:
            return 0
        return 0 if jump.heavy or grounded(state, fighter) else jump.chance("lands")

    def threats(self, state: State, fighter: Fighter) -> Mapping[int, str]:
        """Return the cells that a fighter could attack next turn.

        It counts blows after a move or a leap, and shots from where the fighter stands.
        """
        if body.unable(state, fighter):
            return {}
        arm, shot = (furthest(state, fighter, close) for close in (True, False))
        reach = self.reach(state, fighter)
        blows = within_reach(state.board, {fighter.at, *reach.move, *reach.leap}, arm, close=True)
        shots = within_reach(state.board, [fighter.at], shot, close=False)
        return dict.fromkeys(shots, "far") | dict.fromkeys(blows, "reach")

    def threats_among(
        self, state: State, enemies: Sequence[Fighter], cells: Collection[int]
    ) -> Iterator[Mapping[int, str]]:
        return threatened(state, enemies, cells)

    def means_of_attack(self, state: State, fighter: Fighter) -> Sequence[Means]:
        return means_of_attack(state, fighter)

    def placed(self, state: State, name: str, cell: int) -> State:
        moved = super().placed(state, name, cell)
        if moved is state or not (state.zones or state.rules.word("light.level") != "day"):
            return moved
        fighter = light.in_the_light(moved, zones.in_the_zones(state.zones, moved.fighters[name]))
        return replace(moved, fighters={**moved.fighters, name: fighter})

    def meaning_of(self, rules: Rules, status: Status) -> str:
        from tactic.rules.everyman.whole_sheet import meaning_of

        return meaning_of(rules, status)

    def trait_lines(self, rules: Rules, fighter: Fighter) -> list[str]:
        physical = ("strength", "dexterity", "stamina")
        return [" ".join(f"{t[:3].title()} {body.trait(rules, fighter, t)}" for t in physical)]

    def power_forecast(
        self, state: State, user: Fighter, target: Fighter, means: str
    ) -> Forecast | None:
        """Give the odds of a power as if the user had it; None if `means` names no power."""
        if as_key(means) not in state.rules.rows("powers"):
            return None
        power = rows.power_named(state.rules, as_key(means))
        if power.takes == "fighter":
            previews.Recipients(state, user, power).check(target)
        elif power.takes:
            previews.Areas(state, user, power).check(target.at)
        cell = target.at if power.takes else user.at
        caught = previews.in_area(state, user, power, cell)[1] if power.area else [target]
        if not (power.takes or power.area) or target.name not in [each.name for each in caught]:
            raise Refused(f"{power.name} would not touch {target.name}.")
        return previews.forecast(state, user, power, target, caught, cell)

    def armed(self, state: State, attacker: Fighter, means: str) -> tuple[Fighter, Weapon]:
        """Return the attacker and the weapon that `means` names, for working out odds.

        Any weapon counts as in hand. Raises Refused if it cannot be used.
        """
        rules, key = state.rules, as_key(means) or arms.weapons_of(state, attacker)[0].key
        tricks = rules.rows("maneuvers")
        attacks = (
            m for m in tricks if rules.word(f"maneuvers.{m}.effect", "") not in ("evade", "tactics")
        )
        if key not in (known := (*rules.rows("weapons"), *attacks, OBJECT, SWUNG_OBJECT)):
            raise unknown("weapon", means, map(spoken, known))
        if key in rules.rows("weapons") and key != off_hand(attacker):
            attacker = replace(attacker, held=key)
        weapon = means_of(state, attacker, key)
        if why_not := arms.unusable(state, attacker, weapon):
            raise Refused(why_not)
        return attacker, weapon

    def problems(self, rules: Rules) -> Sequence[str]:
        found = checking.problems(rules) or list(self._unfit_summons(rules))
        weapons = ("held", *rules.rows("weapons"))
        return found + [
            f'maneuvers.{key}.with: There is no weapon "{base}".{suggest(base, weapons)}'
            for key in rules.rows("maneuvers")
            if as_key(base := rules.word(f"maneuvers.{key}.with", "held")) not in weapons
        ]

    def _unfit_summons(self, rules: Rules) -> Iterator[str]:
        for key, outcome in checking.outcomes_in(rules):
            if outcome.verb == "summon":
                try:
                    self.enlist(rules, sheet_format.summoned_entry(outcome, lambda name: 1))
                except BadInput as error:
                    yield f"{key}: summon: sheet: {error.problems[0]}"

    def unused_rows(self, state: State) -> Collection[str]:
        return usage.unused_rows(state)

    def honours(self, effect: Effect) -> bool:
        return True

    def unhonoured(self, rules: Rules) -> Sequence[str]:
        return checking.unhonoured(rules, self.honours, self.name)
