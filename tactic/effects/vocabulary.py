"""The names that one game lets its definitions use."""

from collections.abc import Collection, Mapping

from tactic.core.errors import BadInput, suggest
from tactic.core.record import record
from tactic.core.rulebook import Rules
from tactic.core.words import as_key, rule_key

EVENTS = (
    *("cycle_start", "cycle_end", "turn_start", "turn_end", "hit", "was_hit", "was_wounded"),
    *("went_down", "entered", "enemy_leaves_reach", "ends", "attacked", "was_attacked"),
)
EVENTS_WITH_AN_ATTACK = ("hit", "was_hit", "was_wounded", "went_down", "attacked", "was_attacked")
OTHER = "other."
_MOST_LISTED = 60


@record
class Term:
    """A name in a formula. Its value is a number, unless it `is_word`.

    A word is one of `words`, if any are listed. A function `takes` a number or one of some words.
    A `changing` value depends on more than the fighter's sheet, form, gear, wounds and conditions.
    A `personal` one can be asked of the other party too.
    """

    is_word: bool = False
    words: Collection[str] = ()
    takes: Collection[str] | type[int] | None = None
    changing: bool = False
    personal: bool = True


@record
class Vocabulary:
    """`choices` lists what may follow each key of an effect or outcome, such as "modify"."""

    rules: Rules
    terms: Mapping[str, Term]
    choices: Mapping[str, Collection[str]]

    def choose(self, key: str, word: str) -> str:
        """Return a word as the rules spell it. Raises BadInput if the key cannot take it."""
        choices = self.choices[key]
        for spelling in (as_key(word), rule_key(word)):
            if spelling in choices:
                return spelling
        hint = suggest(word, choices)
        if not hint and len(choices) <= _MOST_LISTED:
            hint = f" Choose from: {', '.join(choices)}."
        raise BadInput(f'{key}: It cannot be "{word}".{hint}')
