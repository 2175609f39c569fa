"""Simple ways to play streetfighter, written to exploit `tactician`.

As in `strategies.py`, a habit answers some prompts and leaves the rest to `tactician`. A habit for
a card that the fighter lacks never departs from the bot, and so is left out of the count.
"""

from tactic.bots import charger
from tactic.core.words import spoken
from tactic.rules.common import health
from tactic.rules.common.travel import advance, towards
from tactic.rules.streetfighter.bout.hit import React
from tactic.rules.streetfighter.bout.order import Naming
from tactic.rules.streetfighter.bout.picking import Pick
from tactic.rules.streetfighter.bout.turn import CardTurn
from tactic.rules.streetfighter.deck import cards, combos, marks
from tests.benchmarks.league.strategies import Habits, _away

# Habits of waiting give up after so many rounds, since a draw exploits nothing.
PATIENCE = 20


def _is_picking(now):
    return type(now.step) is Pick and not (
        now.me.note(marks.HOLDING) or now.me.note(marks.HELD_OVER)
    )


def _is_fresh_turn(now):
    return type(now.step) is CardTurn and not now.step.cannot_reconsider(now.me)


def _landing(now):
    """List the attacks that can be paid for, and would land if the enemy stayed put."""
    return [
        card
        for card in cards.hand(now.state.rules, now.me)
        if card.damage and card.move + card.reach >= now.yards
        if now.prompt.first("card", spoken(card.key))
    ]


def _lay(now, card, *, willed=False, stance=""):
    if stance and not now.me.note(marks.STANCE) and (command := now.prompt.first("stance", stance)):
        return command
    can_pay = now.me.pools["willpower"] > card.maneuver.willpower
    will = willed and can_pay and now.prompt.first("willpower")
    return will or now.prompt.first("card", spoken(card.key))


def choosing(rank, **laying):
    """Play the best by `rank` of the cards that can land. Those that it gives None are left out."""

    def habit(now):
        hand = (
            [card for card in _landing(now) if rank(card) is not None] if _is_picking(now) else []
        )
        return _lay(now, max(hand, key=rank), **laying) if hand else None

    return habit


def only(key, **laying):
    return choosing(lambda card: 0 if card.key == key else None, **laying)


def hardest(card):
    return card.force * card.maneuver.tests, card.quickness


def hardest_free(card):
    return None if card.maneuver.price else hardest(card)


def fastest(card):
    return card.quickness, card.force


def grabbing(card):
    return hardest(card) if card.grabs else None


def denying(card):
    denies = card.maneuver.knockback or {"knockdown", "holds"} & card.effects
    return fastest(card) if denies else None


def shooting(card):
    return hardest(card) if "projectile" in card.effects else None


def blocking_then_countering(now):
    if not _is_picking(now) or now.yards > 4 or now.enemies[0].has(marks.DIZZY):
        return None
    if now.me.note(marks.GUARDED):
        return choosing(hardest)(now)
    return now.prompt.first("card", "block")


def comboing(now):
    if not _is_picking(now) or not _landing(now):
        return None
    if due := combos.next_card(now.me):
        return now.prompt.first("card", spoken(due))
    return now.prompt.first("combo")


def keeping_away(now):
    """Shoot whenever a shot can land, and back off whenever there is no blow to strike."""
    if now.state.schedule.cycle > PATIENCE:
        return None
    if _is_picking(now):
        return choosing(shooting)(now)
    return _away(now, "move") if _is_fresh_turn(now) and not _would_strike(now) else None


def running_when_ahead(now):
    if health.left(now.me) <= health.left(now.enemies[0]) or now.state.schedule.cycle > PATIENCE:
        return None
    if _is_picking(now):
        return choosing(shooting)(now) or now.prompt.first("card", "movement")
    return keeping_away(now)


def _would_strike(now):
    card = now.step.card_of(now.state)
    return bool(card.damage) and card.move + card.reach >= now.yards


def lying_in_wait(rank):
    """Stay put with a card, and hold it over for the Speed until the enemy comes within reach."""

    def habit(now):
        if now.state.schedule.cycle > PATIENCE:
            return None
        if _is_picking(now) and not _landing(now):
            hand = [c for c in cards.hand(now.state.rules, now.me) if c.damage and rank(c)]
            return _lay(now, max(hand, key=rank)) if hand else None
        if _is_fresh_turn(now) and not _would_strike(now):
            return now.prompt.first("delay") or now.prompt.first("hold")
        return None

    return habit


def rushing(now):
    if _is_fresh_turn(now) and not _would_strike(now) and now.yards > 1:
        return advance(now.view, now.prompt, towards(now.state, now.me, now.enemies))
    return None


def willing_damage(now):
    is_striking = type(now.step) is CardTurn and now.usual.verb in ("attack", "spin", "fire")
    return now.prompt.first("willpower") if is_striking else None


def aborting(now):
    return now.prompt.first("block") if type(now.step) is React else None


def never_aborting(now):
    return (
        now.prompt.first("take") if type(now.step) is React and now.usual.verb == "block" else None
    )


def laying(verb, choice=""):
    """Lay this beside the card whenever a blow could land."""

    def habit(now):
        return now.prompt.first(verb, choice) if _is_picking(now) and _landing(now) else None

    return habit


def never(verb):
    """Where the bot would lay this beside its card, play the hardest blow without it."""

    def habit(now):
        return choosing(hardest)(now) if _is_picking(now) and now.usual.verb == verb else None

    return habit


def healing(now):
    is_hurt = _is_picking(now) and health.healable(now.me) >= 3 and now.me.pools["chi"] >= 3
    return now.prompt.first("card", "regeneration") if is_hurt else None


def naming(rank):
    def habit(now):
        if type(now.step) is not Naming:
            return None
        return now.prompt.first("target", min(now.enemies, key=rank).name.casefold())

    return habit


CARDS = (
    *("jab", "strong", "fierce", "short", "forward", "roundhouse", "grab", "shoot", "fireball"),
    *("sonic_boom", "shock_treatment", "dragon_punch", "hundred_hand_slap", "dashing_punch"),
    *("spinning_clothesline", "hurricane_kick", "lightning_leg", "flash_kick", "foot_sweep"),
    *("slide_kick", "wounded_knee", "throw", "suplex", "bear_hug", "spinning_pile_driver"),
    *("dislocate_limb", "flying_tackle", "cannon_drill", "rolling_attack"),
)
HABITS = {
    **{f"only {spoken(key)}": (only(key),) for key in CARDS},
    "hardest blow": (choosing(hardest),),
    "hardest free blow": (choosing(hardest_free), willing_damage),
    "hardest blow, from the air": (choosing(hardest, stance=marks.AERIAL),),
    "hardest blow, crouching": (choosing(hardest, stance=marks.CROUCHING),),
    "fastest blow": (choosing(fastest),),
    "spends everything on damage": (choosing(hardest), willing_damage),
    "spends everything on Speed": (choosing(hardest, willed=True),),
    "grabs": (choosing(grabbing),),
    "grabs with Willpower": (choosing(grabbing, willed=True),),
    "knocks down": (choosing(denying),),
    "knocks down with Willpower": (choosing(denying, willed=True),),
    "blocks, then counters": (blocking_then_countering,),
    "chains combos": (comboing,),
    "keeps away and shoots": (keeping_away,),
    "runs when ahead": (running_when_ahead,),
    "lies in wait to hit hard": (lying_in_wait(hardest),),
    "lies in wait to knock down": (lying_in_wait(denying),),
    "rushes": (rushing,),
    "Willpower to damage": (willing_damage,),
    "no Willpower to Speed": (never("willpower"),),
    "always aborts": (aborting,),
    "never aborts": (never_aborting,),
    "always reads": (laying("insight"),),
    "never reads": (never("insight"),),
    "always toughens": (laying("with", "toughskin"),),
    "calls the head": (laying("call", "head"),),
    "heals": (healing,),
    "goes for the weakest": (naming(health.left),),
}
STRATEGIES = {
    "streetfighter": {
        **{name: Habits(habits) for name, habits in HABITS.items()},
        "charger": charger.choose,
    }
}

# Sheets, ground and yards.
GROUNDS = (
    (("karateka",), "open", 5),
    (("karateka",), "cluttered", 12),
    (("boxer",), "open", 2),
    (("boxer",), "gap", 9),
    (("wrestler",), "open", 5),
    (("wrestler",), "cluttered", 9),
    (("capoeirista",), "open", 12),
    (("capoeirista",), "cluttered", 6),
    (("commando",), "open", 8),
    (("commando",), "gap", 7),
    (("swordswoman",), "open", 3),
    (("swordswoman",), "cluttered", 10),
    (("karateka", "wrestler"), "open", 6),
)
