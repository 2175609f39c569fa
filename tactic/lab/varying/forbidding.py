"""Reading what a study forbids to a side, such as `leap` or `shift hispo`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from tactic.core.engine.ruleset import ruleset_of
from tactic.core.engine.state import Ban, State
from tactic.core.engine.steps import Action
from tactic.core.errors import BadInput, suggest, unknown
from tactic.core.record import replace
from tactic.core.words import as_key, clean, rule_key, spoken

NOTHING = "none"
# The tables of the rules that a verb's usage can ask for a row of.
_TABLES = {"FORM": "forms", "POWER": "powers"}
# Words that join the parts of a choice, as in "hispo by rage" and "thrown knife".
_JOINING = ("by", "rage", "thrown", "this", "cycle")


def read_forbid(texts: Iterable[str]) -> dict[str, str]:
    """Turn --forbid options into the settings of one variant, in which they all hold."""
    banned: dict[str, list[str]] = {}
    for text in texts:
        side, equals, words = (part.strip() for part in text.rpartition("="))
        if not (side and equals and words):
            raise BadInput(f'--forbid {text}: Write it as SIDE=VERB, such as "pack=leap".')
        banned.setdefault(f"forbid.{side.casefold()}", []).append(words)
    return {key: "+".join(words) for key, words in banned.items()}


def forbidden_to(state: State, side: str) -> str:
    words = (f"{ban.verb} {ban.choice}".rstrip() for ban in state.bans if ban.side == side)
    return "+".join(words) or NOTHING


def with_forbidden(state: State, side: str, text: object) -> State:
    """Return the state in which a side is forbidden just these commands, joined by + or commas."""
    typed = (clean(words) for words in re.split(r"[+,]", str(text)))
    bans = [_ban(state, side, words) for words in typed if as_key(words) not in ("", NOTHING)]
    return replace(state, bans=(*(b for b in state.bans if b.side != side), *dict.fromkeys(bans)))


def _ban(state: State, side: str, words: str) -> Ban:
    first, _, choice = words.partition(" ")
    verb, actions = rule_key(first), ruleset_of(state).verbs.values()
    if verb == "end":
        raise BadInput('Every turn has to end, so "end" cannot be forbidden.')
    covered = [action for action in actions if verb in (action.verb, *action.counts_as)]
    if not covered:
        raise unknown("verb", first, {v for a in actions for v in (a.verb, *a.counts_as)})
    if not (choice := spoken(as_key(choice)).removeprefix("with ")):
        return Ban(side, verb)
    _check_choice(state, covered, choice)
    # Nobody should have to know whether a power is used or cast.
    return Ban(side, "power" if "power" in covered[0].counts_as else verb, choice)


def _check_choice(state: State, covered: Sequence[Action[Any]], choice: str) -> None:
    """Raise BadInput if no option could ever have this choice.

    Options are known only in play, so the test is that the rules have all its words.
    """
    usage = " ".join(action.usage for action in covered)
    tables = [table for word, table in _TABLES.items() if word in usage and "|" not in usage]
    if tables:
        names = {spoken(row) for table in tables for row in state.rules.rows(table)}
    else:
        names = {spoken(part) for key in state.rules.values for part in key.split(".")}
        names.update(spoken(as_key(name)) for name in state.fighters)
        names.update(spoken(key) for each in state.fighters.values() for key in each.sheet.traits)
    names.update(re.findall(r"[a-z][a-z ]*[a-z]", usage))
    known = {*_JOINING, *(word for name in names for word in name.split())}
    if not all(word in known or word.isdecimal() for word in choice.split()):
        verb = covered[0].verb
        raise BadInput(f'This fight has no "{choice}" for "{verb}".{suggest(choice, names)}')
