"""What one blow is worth where Traits and thrown hands settle it."""

import math
from typing import Any

from tactic.core.engine.state import Fighter, State
from tactic.core.record import replace
from tactic.rules.common import health
from tactic.rules.common.pools import total
from tactic.rules.everyman.bot.judgement import DROPPING_A_FOE, Judge, effect_worth
from tactic.rules.everyman.weapons import Weapon
from tactic.rules.met import blows, traits, wounds
from tactic.rules.met.challenges import hands
from tactic.rules.met.challenges.terms import Terms, loses_ties, most_declared, reserves

# How far out a guess at an enemy's Traits tends to be.
_DOUBT = 2.5
_HEALS_SLOWLY = {"bashing": 0.9, "lethal": 1, "aggravated": 1.2}


def throw_chance(state: State, terms: Terms, me: Fighter, foe: Fighter, more: int = 0) -> float:
    """Estimate the chance of winning a challenge, with its retests and `more` Traits added.

    The enemy's Traits are a guess, so it is in doubt who wins ties.
    """
    state = replace(state, fighters={me.name: me, foe.name: foe})
    hurt = loses_ties(state, terms.ours), loses_ties(state, terms.theirs)
    lead = most_declared(state, terms, terms.ours) - most_declared(state, terms, terms.theirs)
    ties = hurt[1] if hurt[0] != hurt[1] else (1 + math.tanh((lead + more) / (2 * _DOUBT))) / 2
    sides = reserves(state, terms, terms.ours), reserves(state, terms, terms.theirs)
    cancels = state.rules.flag("retest.cancels")
    won, lost = (hands.chances(*sides, tie, False, cancels)[0] for tie in (hands.WON, hands.LOST))
    return lost + ties * (won - lost)


class ByTraits(Judge):
    def setting(self, state: State, me: Fighter, foe: Fighter, weapon: Weapon) -> Any:
        return blows.setting(state, me, foe, weapon)

    def value(
        self, state: State, me: Fighter, foe: Fighter, weapon: Weapon, setting: Any = None
    ) -> float:
        rules, me, foe = state.rules, replace(me, name="me"), replace(foe, name="foe")
        terms = blows.terms_of(state, me, foe, weapon, place=())
        hit = throw_chance(state, terms, me, foe, -total(setting or ()))
        dealt = blows.harm_of(rules, me, foe, weapon)
        levels, type = dealt.amount, dealt.what
        left = health.left(foe) + wounds.armor_left(rules, foe) - rules.number("health.dying")
        harm = left + DROPPING_A_FOE if levels >= left else levels * _HEALS_SLOWLY[type]
        # Tearing takes nothing from somebody with nothing left to tear.
        bare = weapon.effect == "gnarl" and not traits.left(rules, foe, "stamina")
        return hit * (harm + effect_worth(rules, me, foe, weapon.effect) * (not bare))
