"""The names under which a bout is kept on its fighters. Saves store them."""

from tactic.core.engine.state import EVIDENT

# Conditions, which everybody sees.
STANDING, CROUCHING, AERIAL = "standing", "crouching", "aerial"
BLOCKING, DODGING, TOUGHENED = "blocking", "dodging", "toughened"
DIZZY, DOWN, HELD = "dizzy", "down", "held"
BLINDED, GOUGED, GROPING, UNSEEN = "blinded", "gouged", "groping", "unseen"
FOR_THE_ROUND = (CROUCHING, AERIAL, BLOCKING, DODGING, TOUGHENED, GROPING, UNSEEN)

# Notes of what was laid down with the card.
CARD, STANCE, CALLED, YARDS, EXTRA = "card", "stance", "called", "yards", "extra"
SUSTAINS, SNEAKS, READING, READ = "sustains", "sneaks", "reading", "read"

# Notes of the round so far. Those in one `TIER` act at the same time.
TIER, TARGET, WILLED, PAID, NO_ABORT = "tier", "target", "willed", "paid", "no abort"
LOST, IDLE, ROOTED, REDIRECTED, DECLINED = "lost turn", "idle", "no move", "redirected", "declined"
ABORTED, COMING = "aborted", "coming"

# Notes that reach into the next round, or last the bout.
SPEED, GRAB_SPEED, HELD_OVER, COMBO, DEALT = "speed", "grab speed", "held over", "combo", "dealt"
GUARDED, GUARD_HITS, GUARD_DAMAGE = "guarded", "guard hits", "guard damage"
HOLDING, FIRED, CHEAP_SHOTS = "holding", "fired", "cheap shots"
EARNED, DONE = "earned", "done"
# Notes for bots, of what everybody saw: the Speed that was last shown, less what had been gained in
# the open, and the card that was last turned over, with the number of times running.
LAST_SPEED, LAST_CARD = "last speed", "last card"

# Reasons for next round's Speed that everybody has watched. The rest, such as a combo, are secret.
BY_HOLDING, BY_BLOCKING, BY_RISING, BY_BOTCH = (
    "held over",
    "blocked an attack",
    "getting up",
    "botch",
)
IN_THE_OPEN = BY_HOLDING, BY_BLOCKING, BY_RISING, BY_BOTCH
EVIDENT.update((SPEED, reason) for reason in IN_THE_OPEN)
EVIDENT.update((GRAB_SPEED, LAST_SPEED, LAST_CARD))
