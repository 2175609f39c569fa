"""The terms of a challenge: who is in it, what each has for ties and retests, and its odds."""

from tactic.core.engine.state import Fighter, State, bookkeeping
from tactic.core.record import record
from tactic.core.words import count, spoken, titled
from tactic.rules.common.harm import AttackFacts
from tactic.rules.common.pools import Part, explain, total
from tactic.rules.everyman import body, in_force
from tactic.rules.everyman.equipment import maneuvers
from tactic.rules.met import traits
from tactic.rules.met.challenges import hands
from tactic.rules.met.challenges.hands import Chances, Reserves
from tactic.rules.met.traits import PHYSICAL

ABILITY, OVERBID, MIGHT, TACTICS = "ability", "overbid", "might", "advanced_pack_tactics"
# Notes: fewer Traits declared for this challenge, and being the target of a mob in this round.
DECLARES, BESET = bookkeeping("declares"), bookkeeping("beset")


@record
class Corner:
    """One side of a challenge. With no `name` it is the table, and `bonus` is the difficulty.

    It bids from `bids` first, and risks `risk` more Traits than usual. `used` are its retests.
    `roll` is the one that it would make with dice, which says what effects apply.
    """

    name: str
    abilities: tuple[str, ...] = ()
    bonus: tuple[Part, ...] = ()
    bids: str = ""
    risk: int = 0
    used: tuple[str, ...] = ()
    roll: str = ""


@record
class Terms:
    """Nothing in them is secret. `about` says what is at stake, after the challenger's name."""

    about: str
    category: str
    ours: Corner
    theirs: Corner
    attack: AttackFacts | None = None

    @property
    def static(self) -> bool:
        return not self.theirs.name

    def corner(self, name: str) -> Corner:
        return self.ours if name == self.ours.name else self.theirs

    def facing(self, name: str) -> Corner:
        return self.theirs if name == self.ours.name else self.ours


def against_the_table(about: str, category: str, ours: Corner, difficulty: int) -> Terms:
    return Terms(about, category, ours, Corner("", bonus=(("difficulty", difficulty),)))


def round_mark(state: State) -> int:
    """Return the number that a note holds to show that it belongs to this round.

    Such a note lapses with the cycle.
    """
    return state.schedule.round + 1


def can_contest(state: State, fighter: Fighter, category: str) -> bool:
    return not body.unable(state, fighter) and traits.current(state.rules, fighter, category) > 0


# The rolls with dice that each side's one throw stands for.
_ROLLS = {"attack": ("attack", "damage"), "defence": ("defence", "soak", "armor"), "": ()}


def _from_effects(state: State, terms: Terms, corner: Corner) -> tuple[Part, ...]:
    """List the Traits that effects add on ties. They may be secret, so the terms lack them."""
    rules, fighter = state.rules, state.fighters[corner.name]
    other = state.fighters.get(terms.facing(corner.name).name)
    rolls = ("action", "skill", *_ROLLS.get(corner.roll, (corner.roll,)))
    if terms.category == PHYSICAL:
        rolls += ("ties",)
    parts = traits.on_ties(rules, in_force.situated(state, fighter, other), rolls, terms.attack)
    if other and corner.roll == "attack":
        other = in_force.situated(state, other, fighter)
        parts += traits.on_ties(rules, other, ("attacked",), terms.attack)
    return parts


def most_declared(state: State, terms: Terms, corner: Corner) -> int:
    if not corner.name:
        return total(corner.bonus)
    rules, fighter = state.rules, state.fighters[corner.name]
    more = total(corner.bonus) + total(_from_effects(state, terms, corner))
    return max(traits.current(rules, fighter, terms.category) + more, 0)


def declared(state: State, terms: Terms, corner: Corner) -> int:
    most, fewer = (
        most_declared(state, terms, corner),
        corner.name and state.fighters[corner.name].note(DECLARES),
    )
    return min(fewer.amount, most) if fewer else most


def loses_ties(state: State, corner: Corner) -> bool:
    return bool(corner.name) and traits.plight(state.rules, state.fighters[corner.name])[1]


def tie(state: State, terms: Terms) -> str:
    ours, theirs = terms.ours, terms.theirs
    numbers = declared(state, terms, ours), declared(state, terms, theirs)
    return hands.tie_outcome(*numbers, loses_ties(state, ours), loses_ties(state, theirs))


def can_overbid(state: State, terms: Terms, corner: Corner) -> bool:
    if terms.static or OVERBID in corner.used:
        return False
    rules, fighter, other = state.rules, state.fighters[corner.name], terms.facing(corner.name)
    mine = traits.current(rules, fighter, terms.category)
    theirs = traits.current(rules, state.fighters[other.name], terms.category)
    if mine < rules.fraction("retest.overbid_times") * theirs:
        return False
    return mine >= traits.plight(rules, fighter)[0] + corner.risk + rules.number(
        "retest.overbid_risk"
    )


def free_retests(state: State, terms: Terms, corner: Corner) -> list[str]:
    """List the unused retests that cost nothing, and that leave room for more retests."""
    fighter = state.fighters[corner.name]
    found = list(traits.edges(state.rules, fighter, terms.category).retests)
    if is_beset(state, fighter) and not maneuvers.missing(state.rules, fighter, TACTICS):
        found.append(TACTICS)
    return [source for source in found if source not in corner.used] if found else found


def is_beset(state: State, fighter: Fighter) -> bool:
    return TACTICS in fighter.sheet.knows and fighter.tally(BESET) == round_mark(state)


def reserves(state: State, terms: Terms, corner: Corner) -> Reserves:
    if not corner.name:
        return Reserves()
    fighter = state.fighters[corner.name]
    bomb, might, _ = traits.edges(state.rules, fighter, terms.category)
    free = len(free_retests(state, terms, corner)) + can_overbid(state, terms, corner)
    # One retest and one cancel are all that a challenge can use.
    levels = min(traits.levels(fighter, corner.abilities), 2)
    return Reserves(bomb, levels, ABILITY not in corner.used, free, might)


def chances(state: State, terms: Terms, *, retested: bool = True) -> Chances:
    """Return the challenger's chances. Unless it is `retested`, the other side only throws."""
    if not terms.static and not can_contest(
        state, state.fighters[terms.theirs.name], terms.category
    ):
        return 1, 0, 0
    theirs = reserves(state, terms, terms.theirs)
    sides = reserves(state, terms, terms.ours), theirs if retested else Reserves(theirs.bomb)
    return hands.chances(
        *sides, tie(state, terms), terms.static, state.rules.flag("retest.cancels")
    )


def workings(state: State, terms: Terms) -> list[str]:
    lines = [_corner_line(state, terms, corner) for corner in (terms.ours, terms.theirs)]
    if not terms.static and not can_contest(
        state, state.fighters[terms.theirs.name], terms.category
    ):
        return [f"{terms.theirs.name} cannot contest it"]
    verdict = {hands.WON: f"go to {terms.ours.name}", hands.DRAWN: "are drawn"}.get(
        tie(state, terms)
    )
    lines.append(f"Ties {verdict or f'go to {terms.theirs.name or THE_TABLE}'}")
    return [*lines, "With random hands, and every retest used"]


THE_TABLE = "the table"


def _corner_line(state: State, terms: Terms, corner: Corner) -> str:
    if not corner.name:
        return f"Difficulty {total(corner.bonus)}"
    fighter, has = state.fighters[corner.name], reserves(state, terms, corner)
    parts = [
        (titled(terms.category), traits.current(state.rules, fighter, terms.category)),
        *corner.bonus,
        *_from_effects(state, terms, corner),
    ]
    edges = [titled(traits.next_level(fighter, corner.abilities))] if has.ability else []
    edges += [spoken(source) for source in free_retests(state, terms, corner)]
    edges += ([OVERBID] if can_overbid(state, terms, corner) else []) + (
        ["Might"] if has.might else []
    )
    retests = f", retests with {', '.join(edges)}" if (edges := list(filter(None, edges))) else ""
    extras = (", has the Bomb" if has.bomb else "") + (
        ", loses ties" if loses_ties(state, corner) else ""
    )
    number = count(declared(state, terms, corner), "Trait")
    return f"{corner.name}: {number} ({explain(parts)}){retests}{extras}"


def usual_abilities(state: State, category: str) -> tuple[str, ...]:
    """Return the Abilities that retest a defence, or a challenge that names no Ability."""
    rules = state.rules
    return (
        rules.words("retest.defence")
        if category == PHYSICAL
        else (rules.word(f"retest.{category}"),)
    )
