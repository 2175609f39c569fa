"""What the tactician takes each thing to be worth, in levels of Health.

`python -m tests.benchmarks.league.tuning streetfighter` can tune these by self-play. That is all
mirror matches, so check what it finds with `league.gifts`, where unlike fighters meet.
"""

from tactic.core.record import record


@record
class CardWeights:
    # A knockout, on top of its damage.
    knockout: float = 4.2
    # The round that a dizzy enemy loses, as a multiple of the free blow that it allows.
    dizzy: float = 1
    # A point of Speed in the next round, as a share of what it would add to this one.
    speed: float = 0.45
    # How much the later cards of a combo count, since most combos are broken first.
    combo: float = 0.15
    # How much a level of the bot's own Health counts, beside the harm that it could do instead.
    care: float = 1
    # Added for each aggravated level.
    aggravated: float = 0.3
    # The price of a Willpower, as a share of the best use that it could be kept for.
    willpower: float = 0.5
    # The price of a Willpower for Speed, as a multiple: it is paid before any Speed is known.
    haste: float = 1.6
    chi: float = 0.1
    # How many times as long a fight lasts as it would if every blow landed.
    length: float = 1.5
    # The share of its price that a point has, if the fight will be over before it is needed.
    spare: float = 0.3
    # The chance that an enemy of the same Rank is the fighter's equal, and no ordinary fighter.
    equal: float = 0.5
    # The same, for an enemy of another Rank.
    unequal: float = 0.11
    # The chance that an enemy who has played one card twice running will play it again.
    repeating: float = 0.5
    # What an enemy is taken to have given up, if they are in the middle of a combo.
    primed: float = 1
    # What Insight must seem to add, since its cost in Speed is certain and its answer is not.
    reading: float = 0.7
    # Each step nearer to the enemy.
    pull: float = 0.1
    # The chance that there is room to back out of a card's reach.
    room: float = 0.5
    # How much the odds of the next round count in choosing where to stand.
    footing: float = 0.5
    # The share of their best blow that is feared from an enemy who has yet to act.
    caution: float = 0.7
    # The share of their usual blow that is feared from each further enemy who is drawn in.
    crowd: float = 1


WEIGHTS = CardWeights()
