"""Street Fighter: combat cards, played in secret and resolved fastest first."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from tactic.core.engine.options import Forecast
from tactic.core.engine.ruleset import (
    ChartRow,
    Entry,
    Means,
    Pace,
    Panel,
    Pips,
    Reach,
    Ruleset,
    Track,
)
from tactic.core.engine.state import Fighter, Sheet, State, Status
from tactic.core.engine.steps import Action, Step
from tactic.core.engine.transaction import Transaction
from tactic.core.engine.whole_sheet import WholeSheet
from tactic.core.errors import Refused, unknown
from tactic.core.record import replace
from tactic.core.rulebook import Rules
from tactic.core.storyteller.commands import COMMON_RULINGS
from tactic.core.words import as_key, spoken, titled
from tactic.rules.common import delayed, health, pools, strolling
from tactic.rules.common.actions import Say, Yield
from tactic.rules.common.harm import Harm
from tactic.rules.common.harm_ruling import harm_ruling
from tactic.rules.common.roll_rulings import CALLS
from tactic.rules.common.sheets import with_wounds_that_fit
from tactic.rules.common.targeting import within_reach
from tactic.rules.common.walking import Walk
from tactic.rules.streetfighter import charts
from tactic.rules.streetfighter.bout import (
    attacks,
    blow,
    commitment,
    darkness,
    guessing,
    guns,
    hit,
    holds,
    moves,
    order,
    picking,
    round,
    turn_actions,
)
from tactic.rules.streetfighter.bout.harm import settle_up, wound
from tactic.rules.streetfighter.bout.turn import CardTurn
from tactic.rules.streetfighter.career import rulings
from tactic.rules.streetfighter.deck import (
    arms,
    cards,
    combos,
    facing,
    maneuvers,
    marks,
    rolls,
    sheets,
)
from tactic.rules.streetfighter.deck.rank import rank_of

_USUAL_CARD = "strong"
_SAY = Say()
# In the order of the menu.
_TURN: tuple[Action[Any], ...] = (
    attacks.Attack(),
    attacks.Spin(),
    guns.TakeAim(),
    guns.Fire(),
    turn_actions.Heal(),
    moves.Move(),
    moves.Leap(),
    moves.Spring(),
    turn_actions.End(),
    turn_actions.WillDamage(),
    turn_actions.Abort(),
    turn_actions.Delay(),
    turn_actions.Redirect(),
    turn_actions.Hold(),
    turn_actions.DoNothing(),
    turn_actions.Shadow(),
    turn_actions.Reset(),
    guns.Reload(),
    guns.Draw(),
    guns.Stow(),
    moves.UseDoor(opening=True),
    moves.UseDoor(opening=False),
    moves.Flee(),
    Yield(),
    _SAY,
)
_BADGES = {
    marks.DIZZY: "!",
    marks.DOWN: "!",
    marks.HELD: "!",
    marks.BLOCKING: "B",
    marks.AERIAL: "^",
    marks.CROUCHING: "_",
}


class StreetFighter(Ruleset):
    name = "streetfighter"
    about = "Street Fighter combat cards"
    primer = (
        "Each round everyone picks a card in secret. It has a Speed (S), Damage (D) and Move "
        "(M). The highest Speed acts first: walk up to the card's Move, then strike. The target's "
        "Stamina takes dice off the Damage, and so does their Block if it is up, except against a "
        "Grab. Each die of 7 or more costs them 1 Health; a 10 counts twice, and a 1 cancels. "
        "Damage of Stamina + 2 leaves them dizzy for a round. Special cards cost Chi (C) or "
        "Willpower (W). The arrow on a token is its facing: a blow from behind is not blocked."
    )
    afterword = 'Between bouts: "record", "recover" and "train" are among the Storyteller\'s tools.'
    cycle_name = "Round"
    rule_files = tuple(
        f"rules/{name}" for name in ("board", "sheets", "streetfighter", "cards", "arms", "career")
    )
    steps = (
        round.NewRound,
        picking.Pick,
        order.Naming,
        round.NextCard,
        CardTurn,
        hit.Hit,
        hit.React,
        attacks.Sweep,
        attacks.Rebound,
        holds.Toss,
        holds.Slip,
    )
    actions = (
        *picking.PICKING,
        *order.NAMING,
        *hit.REACTIONS,
        *_TURN,
        *holds.SLIPPING,
        *holds.TOSSING,
    )
    interrupts = (_SAY,)
    peace_actions = strolling.peace_actions((*_TURN, _SAY), ("open", "close"), by_card=True)
    tactics = "tactic.rules.streetfighter.bot.card_turns:TACTICS"
    rulings = (*COMMON_RULINGS, *CALLS, harm_ruling(), darkness.LIGHT, *rulings.RULINGS)
    topics = ("card", "target", "defend")

    def conditions(self, rules: Rules) -> Sequence[str]:
        return (
            marks.DIZZY,
            marks.DOWN,
            marks.HELD,
            marks.BLOCKING,
            marks.CROUCHING,
            marks.AERIAL,
            marks.BLINDED,
            marks.GOUGED,
            "wounded knee",
            "dislocated",
            "crippled arm",
            "crippled leg",
        )

    def asked_at(self, step: Step) -> Sequence[Action[Any]]:
        return _TURN

    def first_step(self) -> Step:
        return round.NewRound()

    def between_actions(self, tx: Transaction) -> None:
        between_turns = type(tx.stack[-1]) is round.NextCard
        if between_turns:
            settle_up(tx)
        holds.keep_holds(tx)
        if not between_turns:
            facing.turn_to_face(tx)

    def can_end(self, state: State) -> bool:
        return not delayed.is_pending(state)

    def suffer(
        self, tx: Transaction, fighter: Fighter, harm: Harm, *, by: str = "", of_action: bool = True
    ) -> None:
        soak = ("soak", -pools.total(blow.soak_parts(tx.state, fighter)))
        least = tx.rules.number("damage.least_dice")
        pool = rolls.pool(
            tx.rules,
            fighter,
            "damage",
            (*harm.dice, soak),
            least=least,
            by_sight=False,
            hurt=False,
        )
        if levels := pools.roll(tx, fighter, pool, of_action=of_action).successes:
            wound(tx, tx[fighter.name], levels, harm.facts.type)

    def enlist(self, rules: Rules, entry: Entry) -> Fighter:
        return sheets.enlist(rules, entry)

    def entry_of(self, rules: Rules, fighter: Fighter) -> Entry:
        return sheets.entry_of(rules, fighter)

    def amended(self, rules: Rules, fighter: Fighter, entry: Entry, key: str) -> Fighter:
        return super().amended(rules, fighter, with_wounds_that_fit(entry, key), key)

    def choices_for(self, rules: Rules, key: str) -> Sequence[str]:
        return sheets.choices_for(rules, key)

    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        return sheets.outward_sheet(rules, fighter)

    def with_guesses(self, guess: State, real: State, side: str, luck: Random) -> State:
        return guessing.with_guesses(guess, real, side, luck)

    def chart_row(self, rules: Rules, table: str, key: str) -> ChartRow:
        return charts.chart_row(rules, table, key)

    def problems(self, rules: Rules) -> Sequence[str]:
        lengths = {len(rules.numbers(f"rank.{key}")) for key in ("fights", "wins", "losses")}
        uneven = ["rank.fights: Give as many as there are rank.wins and rank.losses."]
        return maneuvers.problems(rules) + uneven * (len(lengths) > 1)

    def join(self, tx: Transaction, fighter: Fighter) -> None:
        """Do nothing, since a new fighter picks a card with everyone else in the next round."""

    def spare_turn(self, state: State, fighter: Fighter) -> Step:
        card = cards.played(state.rules, fighter)
        return CardTurn(fighter.name, card.key if card and card.damage else _USUAL_CARD, fighter.at)

    def called_pool(
        self,
        state: State,
        fighter: Fighter,
        traits: tuple[str, ...],
        extra: list[pools.Part],
        difficulty: int,
    ) -> pools.Pool:
        parts = (*rolls.traits(fighter, *traits), *extra)
        pool = rolls.pool(
            state.rules, fighter, "check", parts, at=("called", difficulty), by_sight=False
        )
        return pools.adjusted(fighter, pool)

    def forecast(
        self, state: State, attacker: Fighter, target: Fighter, means: str, defence: str
    ) -> Forecast:
        """Return the odds of an attack, assuming that a weapon is in hand and a maneuver known."""
        rules, key = state.rules, as_key(means)
        if key in rules.rows("weapons"):
            attacker, key = replace(attacker, held=key), ""
        arm = arms.in_hand(rules, attacker)
        key = key or ("shoot" if arm and arm.gun else _USUAL_CARD)
        if key not in rules.rows("maneuvers"):
            raise unknown(
                "card or weapon",
                means,
                map(spoken, (*rules.rows("maneuvers"), *rules.rows("weapons"))),
            )
        card = cards.card_for(rules, attacker, key)
        if not card.damage or (card.maneuver.technique in ("weapon", "firearms") and card.why_not):
            raise Refused(card.why_not if card.damage else f"{card.name} is no attack.")
        if defence not in ("", "block", "parry", "dodge") or (
            defence == "dodge" and "projectile" not in card.effects
        ):
            raise Refused(
                f'There is no "{defence}" against {card.name}. A projectile can be dodged.'
            )
        strikes = attacks.Strikes(state, attacker, card)
        strikes.check(target)
        if defence == "dodge":
            ready = target.gaining(Status(marks.DODGING, about=blow.EVADED))
            return blow.forecast(strikes.blow(ready), commitment.dodge_pool(state, target))
        return strikes.forecast(
            target.gaining(Status(marks.BLOCKING, about=defence)) if defence else target
        )

    def threats(self, state: State, fighter: Fighter) -> Mapping[int, str]:
        found: dict[int, str] = {}
        hand = [
            card for card in cards.hand(state.rules, fighter) if card.damage and not card.why_not
        ]
        spans = {("projectile" not in card.effects, card.move, card.reach) for card in hand}
        for close, steps, yards in () if fighter.has(marks.DIZZY) else sorted(spans):
            starts = {fighter.at, *Walk(state, fighter, steps * close, whole=True).costs}
            found |= dict.fromkeys(
                within_reach(state.board, starts, yards, close=close), "reach" if close else "far"
            )
        return found

    def means_of_attack(self, state: State, fighter: Fighter) -> Sequence[Means]:
        hand = [
            card
            for card in (() if fighter.has(marks.DIZZY) else cards.hand(state.rules, fighter))
            if card.damage and not (card.why_not or cards.cannot_afford(fighter, card.maneuver))
        ]
        walks = {n: Walk(state, fighter, n, whole=True).costs for n in {c.move for c in hand}}
        return [
            Means(
                card.key, card.name, card.reach, "projectile" not in card.effects, walks[card.move]
            )
            for card in hand
        ]

    def guessed_sheet(self, fighter: Fighter, ratings: Mapping[str, int]) -> Sheet:
        """Rate the Technique of the weapon in hand as Melee is, since it has no key of its own."""
        skill = {arms.TECHNIQUE + fighter.held: ratings.get("melee", 0)} if fighter.held else {}
        return super().guessed_sheet(fighter, {**ratings, **skill})

    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        rules, details = state.rules, fighter.sheet.details
        track = Track("Health", health.boxes(fighter), str(health.left(fighter)))
        pips = tuple(Pips(titled(p), n, fighter.sheet.traits[p]) for p, n in fighter.pools.items())
        lines = [f"{card.name}: {card.face()}"] if (card := cards.played(rules, fighter)) else []
        laid = (n for n in fighter.notes if n.name in (marks.STANCE, marks.CALLED, marks.EXTRA))
        lines += [", ".join(titled(note.about) for note in laid if not fighter.has(note.about))]
        lines += [f"Next in the combo: {titled(due)}"] if (due := combos.next_card(fighter)) else []
        lines += [f"Reads: {read.about}"] if (read := fighter.note(marks.READ)) else []
        if arm := arms.in_hand(rules, fighter):
            lines.append(
                arm.name.capitalize()
                + (f" ({arms.bullets(fighter, arm)})" if own and arm.gun else "")
            )
        lines += [f"{titled(details['armor'])} armor"] if "armor" in details else []
        lines += [f"Aggravated: -{less} dice"] if (less := rolls.penalty(rules, fighter)) else []
        lines += rulings.standing(fighter) if own else []
        title = f"World Warrior {details['title']}" if "title" in details else "Street fighter"
        badge = next((sign for condition, sign in _BADGES.items() if fighter.has(condition)), "")
        return Panel(
            f"{title}, Rank {rank_of(fighter)}", track, pips, tuple(filter(None, lines)), badge
        )

    def whole_sheet(self, state: State, fighter: Fighter, own: bool) -> WholeSheet:
        from tactic.rules.streetfighter.whole_sheet import whole_sheet

        return whole_sheet(state, fighter, super().whole_sheet(state, fighter, own))

    def pace(self, state: State, fighter: Fighter) -> Pace:
        """Return how far a fighter can move and reach in one turn.

        Steps are for the usual strike, and the stride is for the card that goes furthest.
        """
        usual, hand = (
            cards.card_for(state.rules, fighter, _USUAL_CARD),
            cards.hand(state.rules, fighter),
        )
        arm = 1 if "projectile" in usual.effects else usual.reach
        return (
            Pace(0, 0, 0) if fighter.out else Pace(usual.move, max(card.move for card in hand), arm)
        )

    def reach(self, state: State, fighter: Fighter) -> Reach:
        pace = self.pace(state, fighter)
        move, run = (Walk(state, fighter, n, whole=True).costs for n in (pace.steps, pace.stride))
        return Reach(pace.steps, move, run, {})


RULESET = StreetFighter()
