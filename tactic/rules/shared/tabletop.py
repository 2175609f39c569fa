"""A whole dice ruleset, but for the few points at which `w20` and `classic` differ."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from tactic.core.errors import BadInput, suggest
from tactic.core.rulebook import Rules
from tactic.core.ruleset import Entry, Panel, Pips, Reach
from tactic.core.state import Effect, Fighter, Sheet, State
from tactic.core.steps import Action, Play, Step
from tactic.core.words import figure, spoken, titled
from tactic.rules.shared import arms, body, exchange, health, movement, rounds, sheets
from tactic.rules.shared.falling import Drop
from tactic.rules.shared.games import DiceGame, Harm
from tactic.rules.shared.healing import Regen
from tactic.rules.shared.leaping import Leap, Leaps
from tactic.rules.shared.shifting import Shift
from tactic.rules.shared.surroundings import Say
from tactic.rules.shared.turn import End, Turn
from tactic.rules.shared.weapons import body_weapons, held_weapon, shots_left

_MOVE, _RUN, _LEAP, _SHIFT, _SAY = movement.Move(), movement.Run(), Leap(), Shift(), Say()

TURN_ACTIONS: tuple[Action[Any], ...] = (
    exchange.Attack(),
    _MOVE,
    _RUN,
    _LEAP,
    _SHIFT,
    movement.GetUp("stand", "prone", "t"),
    movement.GetUp("climb", "hanging", "k"),
    movement.AllFours(),
    movement.Upright(),
    movement.Sprint(),
    movement.UseDoor(opening=True),
    movement.UseDoor(opening=False),
    Regen(),
    arms.Reload(),
    arms.Draw(),
    arms.Stow(),
    Drop(),
    movement.Flee(),
    _SAY,
    End(),
)
_STARTING = ("prone", "hamstrung", "on_all_fours")
RULE_FILES = ("board", "sheets", "movement", "dice", "equipment")
ACTIONS = (*TURN_ACTIONS, *rounds.DECLARATIONS, *exchange.DEFENCES.values(), exchange.TAKE)


class Tabletop(DiceGame):
    primer = (
        "Each cycle opens with everyone secretly buying extra turns: werewolves (Garou) with Rage, "
        "vampires with blood. All act once in the Everyman round; the bought turns follow. A turn "
        "is a move or leap and an attack, in either order. Garou fight best after a shift to "
        "Crinos or Hispo, and run best in Lupus. Rolls are ten-sided dice that succeed at the "
        "difficulty or over, and each 1 cancels a success. Defending costs one of your attacks, "
        "and then lasts the cycle."
    )
    steps = (rounds.NewCycle, rounds.Declare, rounds.NextTurn, Turn, exchange.Defend)
    turn_actions = TURN_ACTIONS
    actions: ClassVar[tuple[Action[Any], ...]] = ACTIONS
    interrupts = (_SHIFT, _SAY)

    def first_step(self) -> Step:
        return rounds.NewCycle()

    def suffer(self, play: Play, fighter: Fighter, harm: Harm, *, of_action: bool = True) -> None:
        exchange.inflict(play, fighter, fighter, harm, of_action=of_action)

    def enlist(self, rules: Rules, entry: Entry) -> Fighter:
        kind = sheets.kind_of(rules, entry)
        breed = sheets.choose("breed", entry.words.get("breed", "homid"), rules.rows("breeds"))
        details = {"kind": kind, "breed": breed}
        form = entry.words.get("form", rules.word(f"breeds.{breed}.form"))
        form = sheets.choose("form", form, rules.rows("forms"))
        if kind != "garou" and (breed, form) != ("homid", "homid"):
            key = "form" if breed == "homid" else "breed"
            raise BadInput(f'{key}: Only Garou have one. Add kind = "garou".')
        if armor := entry.words.get("armor"):
            details["armor"] = sheets.choose("armor", armor, rules.rows("armor"))
        traits = sheets.traits_of(rules, entry, kind)
        if "initiative" in entry.numbers:
            traits["initiative"] = entry.numbers["initiative"]
        gear = sheets.choose_all("weapons", entry.lists.get("weapons", ()), rules.rows("weapons"))
        gear = tuple(key for key in gear if key not in body_weapons(rules))
        knows = sheets.choose_all("powers", entry.lists.get("powers", ()), rules.rows("powers"))
        knows += sheets.choose_all("maneuvers", entry.lists.get("maneuvers", ()), ())
        conditions = sheets.choose_all("conditions", entry.lists.get("conditions", ()), _STARTING)
        fighter = Fighter(
            entry.name,
            entry.side,
            entry.at,
            Sheet(traits, details, knows),
            form=form,
            held=gear[0] if gear else "",
            gear=gear,
            pools=sheets.pools_of(entry, traits, ("rage", "blood", "willpower")),
            wounds=sheets.wounds_of(entry, traits["health"]),
            conditions=tuple(Effect(spoken(name)) for name in conditions),
            hidden=entry.hidden,
        )
        if fighter.has(movement.FOURS):
            fighter = replace(fighter, held="")
        return fighter if health.left(fighter) else replace(fighter, out="incapacitated")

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
        return found

    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        details = fighter.sheet.details
        traits = sheets.usual_traits(rules, details["kind"])
        traits["health"] = fighter.sheet.traits["health"]
        seen = {key: details[key] for key in ("kind", "armor") if key in details}
        return Sheet(traits, {**seen, "breed": "homid"})

    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        rules, details = state.rules, fighter.sheet.details
        garou = body.is_garou(fighter)
        kind = f"{titled(fighter.form)} Garou" if garou else titled(details["kind"])
        pips = tuple(Pips(titled(p), n, fighter.sheet.traits[p]) for p, n in fighter.pools.items())
        lines = []
        turn = state.stack[-1] if state.stack else None
        if own and isinstance(turn, Turn) and turn.who == fighter.name:
            left = figure(movement.steps_left(rules, fighter, turn, running=turn.running))
            lines.append(f"Steps {left}, attack {'spent' if turn.attack_spent else 'ready'}")
        if weapon := held_weapon(rules, fighter):
            shots = f" ({shots_left(fighter, weapon)})" if own and weapon.clip else ""
            lines.append(weapon.name.capitalize() + shots)
        if "armor" in details:
            lines.append(spoken(details["armor"]).capitalize())
        if own:
            physical = ("strength", "dexterity", "stamina")
            lines.append(
                " ".join(f"{t[:3].title()} {body.trait(rules, fighter, t)}" for t in physical)
            )
            lines += (f"Knows {titled(key)}" for key in fighter.sheet.knows)
        badge = fighter.form[0].upper() if fighter.form != "homid" else ""
        badge = "!" if any(map(fighter.has, ("stunned", "prone", "hanging"))) else badge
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
