"""Street Fighter: combat cards, played in secret and resolved fastest first."""

from collections.abc import Mapping, Sequence

from tactic.core.errors import BadInput, Refused
from tactic.core.prompts import Forecast
from tactic.core.rulebook import Rules
from tactic.core.ruleset import ChartRow, Entry, Pace, Panel, Pips, Reach, Track
from tactic.core.state import Effect, Fighter, Sheet, State
from tactic.core.steps import Play, Step
from tactic.core.words import titled
from tactic.rules.shared import health, pools, sheets
from tactic.rules.shared.calls import CALLS
from tactic.rules.shared.games import BoardGame, Harm
from tactic.rules.shared.surroundings import Say
from tactic.rules.shared.targeting import within_reach
from tactic.rules.shared.walking import Walk
from tactic.rules.streetfighter import cards, round, turn

_USUAL_CARD = "strong"


class StreetFighter(BoardGame):
    name = "streetfighter"
    about = "Street Fighter combat cards: the nine basic ones"
    primer = (
        "Each round everyone picks a card in secret. The highest Speed acts first: walk up to the "
        "card's Move, then strike a neighbour. The target's Stamina takes dice off the card's "
        "Damage, and so does their Block if it is already up, except against a Grab. Each die of "
        "7 or more costs them 1 Health; a 10 counts twice, and a 1 cancels."
    )
    rule_files = ("board", "sheets", "streetfighter")
    steps = (round.NewRound, round.Pick, round.NextCard, turn.CardTurn)
    actions = (*round.PICK_ACTIONS, *turn.TURN_ACTIONS)
    interrupts = (Say(),)
    rulings = CALLS
    conditions = ("blocking",)
    topics = ("card",)

    def chart_row(self, rules: Rules, table: str, key: str) -> ChartRow:
        return ChartRow(rules.row(table, key), rules.row(table, key))

    def first_step(self) -> Step:
        return round.NewRound()

    def suffer(self, play: Play, fighter: Fighter, harm: Harm, *, of_action: bool = True) -> None:
        pool = cards.damage_pool(play.rules, harm.dice, fighter, blocked=False)
        levels = pools.roll(play, fighter, pool, of_action=of_action).successes
        turn.hurt(play, fighter, levels, harm.type)

    def enlist(self, rules: Rules, entry: Entry) -> Fighter:
        traits = sheets.traits_of(rules, entry, sheets.kind_of(rules, entry))
        if traits["health"] > rules.number("health.most"):
            raise BadInput(f"health: The most is {rules.number('health.most')}.")
        for key, table in (("weapons", "weapons"), ("powers", "powers"), ("maneuvers", "cards")):
            sheets.choose_all(key, entry.lists.get(key, ()), rules.rows(table))
        sheets.choose_all("conditions", entry.lists.get("conditions", ()), ())
        if armor := entry.words.get("armor"):
            sheets.choose("armor", armor, rules.rows("armor"))
        wounds = sheets.wounds_of(entry, traits["health"])
        return Fighter(
            entry.name,
            entry.side,
            entry.at,
            Sheet(traits, {key: word for key, word in entry.words.items() if key == "file"}),
            pools=sheets.pools_of(entry, traits, ("willpower", "chi")),
            wounds=wounds,
            out="knocked out" if sum(wounds.values()) == traits["health"] else "",
            hidden=entry.hidden,
        )

    def entry_of(self, rules: Rules, fighter: Fighter) -> Entry:
        return sheets.entry_for(fighter, ("willpower", "chi"), {}, {})

    def choices_for(self, rules: Rules, key: str) -> Sequence[str]:
        return ()

    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        traits = {**sheets.usual_traits(rules, "mortal"), "health": fighter.sheet.traits["health"]}
        return Sheet(traits, {sheets.GUESSED: "yes"})

    def join(self, play: Play, fighter: Fighter) -> None:
        """They pick a card with everyone else, in the next round."""

    def spare_turn(self, state: State, fighter: Fighter) -> Step:
        card = cards.played(state.rules, fighter)
        return turn.CardTurn(fighter.name, card.key if card and card.damage else _USUAL_CARD)

    def called_pool(
        self,
        state: State,
        fighter: Fighter,
        traits: tuple[str, ...],
        extra: list[pools.Part],
        difficulty: int,
    ) -> pools.Pool:
        parts = (*((titled(name), fighter.sheet.traits[name]) for name in traits), *extra)
        pool = pools.Pool("check", pools.dice_of(parts), difficulty, parts, botch="more ones")
        return pools.adjusted(fighter, pool)

    def forecast(
        self, state: State, attacker: Fighter, target: Fighter, means: str, defence: str
    ) -> Forecast:
        key = sheets.choose("--with", means or _USUAL_CARD, state.rules.rows("cards"), "card")
        card = cards.card_for(state.rules, attacker, key)
        if not card.damage:
            raise Refused(f"{card.name} is no attack.")
        if defence not in ("", "block"):
            raise Refused(f'The {self.name} rules have no "{defence}". There is "block".')
        strikes = turn.Strikes(state, attacker, card)
        strikes.check(target)
        return strikes.forecast(target.gaining(Effect("blocking")) if defence else target)

    def threats(self, state: State, fighter: Fighter) -> Mapping[int, str]:
        starts = {fighter.at, *self.reach(state, fighter).move}
        yards = state.rules.number("damage.reach")
        return dict.fromkeys(within_reach(state.board, starts, yards, close=True), "reach")

    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        track = Track("Health", health.boxes(fighter), f"{health.left(fighter)} left")
        pips = tuple(Pips(titled(p), n, fighter.sheet.traits[p]) for p, n in fighter.pools.items())
        lines = []
        if card := cards.played(state.rules, fighter):
            lines += [f"Card: {card.name}", card.face]
        elif carried := cards.speed_carried(fighter):
            lines.append(f"Speed {carried:+d} this round")
        return Panel("Street fighter", track, pips, tuple(lines))

    def pace(self, state: State, fighter: Fighter) -> Pace:
        """Steps are for the usual strike, and the stride for the card that goes furthest."""
        hand = (cards.card_for(state.rules, fighter, key) for key in state.rules.rows("cards"))
        steps, stride = fighter.sheet.traits["athletics"], max(card.move for card in hand)
        return (
            Pace(0, 0, 0)
            if fighter.out
            else Pace(steps, stride, state.rules.number("damage.reach"))
        )

    def reach(self, state: State, fighter: Fighter) -> Reach:
        pace = self.pace(state, fighter)
        move, run = (Walk(state, fighter, n, whole=True).costs for n in (pace.steps, pace.stride))
        return Reach(pace.steps, move, run, {})
