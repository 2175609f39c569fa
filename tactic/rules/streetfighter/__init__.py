"""Street Fighter: combat cards, played in secret and resolved fastest first."""

from tactic.core.errors import BadInput
from tactic.core.rulebook import Rules
from tactic.core.ruleset import Entry, Panel, Pips, Reach, Track
from tactic.core.state import Fighter, Sheet, State
from tactic.core.steps import Play, Step
from tactic.core.words import titled
from tactic.rules.shared import health, pools, sheets
from tactic.rules.shared.games import BoardGame, Harm
from tactic.rules.shared.surroundings import Say
from tactic.rules.shared.walking import Walk
from tactic.rules.streetfighter import cards, round, turn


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
            Sheet(traits),
            pools=sheets.pools_of(entry, traits, ("willpower", "chi")),
            wounds=wounds,
            out="knocked out" if sum(wounds.values()) == traits["health"] else "",
            hidden=entry.hidden,
        )

    def outward_sheet(self, rules: Rules, fighter: Fighter) -> Sheet:
        return Sheet(
            {**sheets.usual_traits(rules, "mortal"), "health": fighter.sheet.traits["health"]}
        )

    def panel(self, state: State, fighter: Fighter, own: bool) -> Panel:
        track = Track("Health", health.boxes(fighter), f"{health.left(fighter)} left")
        pips = tuple(Pips(titled(p), n, fighter.sheet.traits[p]) for p, n in fighter.pools.items())
        lines = []
        if card := cards.played(state.rules, fighter):
            lines += [f"Card: {card.name}", card.face]
        elif carried := cards.speed_carried(fighter):
            lines.append(f"Speed {carried:+d} this round")
        return Panel("Street fighter", track, pips, tuple(lines))

    def reach(self, state: State, fighter: Fighter) -> Reach:
        """`move` is for the usual strike, and `run` for the card that goes furthest."""
        steps = 0 if fighter.out else fighter.sheet.traits["athletics"]
        hand = (cards.card_for(state.rules, fighter, key) for key in state.rules.rows("cards"))
        furthest = 0 if fighter.out else max(card.move for card in hand)
        move, run = (Walk(state, fighter, n, whole=True).costs for n in (steps, furthest))
        return Reach(steps, move, run, {})
