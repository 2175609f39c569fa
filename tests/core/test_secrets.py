"""Nothing that a seat is sent names a fighter whom it cannot see, whatever wrote the line."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from random import Random

import pytest

from tactic.bots import random_bot, tactician
from tactic.core.engine import engine
from tactic.core.engine.real_dice import Rolling
from tactic.core.engine.report import prompt_report, report
from tactic.core.engine.view import Seat, seen_events, view
from tactic.core.errors import BadInput, Refused
from tactic.core.record import replace
from tactic.rules import RULESETS
from tests import generated
from tests.core.test_field_of_view import plainly_seen
from tests.support import Bout, foe, hero

YARD = """
....#.....#...
....#..o..+...
....+.....#...
.#..#..#..#.#.
..............
"""
PLACES = {"red": ("A1", "B3", "G1"), "blue": ("N1", "L3", "H3"), "green": ("F5", "N5")}
NAMES = ("Aldous", "Brindle", "Cassia", "Dunmore", "Elowen", "Fenwick", "Gisla", "Hob")
CARD_SHEETS = ("karateka", "wrestler", "commando", "boxer")
SHEETS = ("theurge", "gunman", "vampire-enforcer", "ahroun", "philodox", "hunter")

field_of_view = lru_cache(maxsize=999)(plainly_seen)


def skirmish(ruleset, random):
    sheets = CARD_SHEETS if ruleset == "streetfighter" else SHEETS
    places = [(side, cell) for side, cells in PLACES.items() for cell in cells]
    fighters = [
        {"name": name, "side": side, "at": cell, "sheet": random.choice(sheets)}
        | {"hidden": random.random() < 0.3}
        for name, (side, cell) in zip(NAMES, places, strict=True)
    ]
    rules = {"fog": {"on": random.random() < 0.7, "yards": random.choice([2, 4, 30])}}
    keys = {"terrain": YARD, "grid": "square", "ruleset": ruleset, "rules": rules}
    return Bout(*fighters, seed=random.randrange(999), **keys).table


def can_see(state, side, fighter):
    """Worked out from the lines of sight, and not from the engine's fields of view."""
    if fighter.side == side:
        return True
    if fighter.hidden or not state.rules.flag("fog.on"):
        return not fighter.hidden
    members = [f for f in state.fighters.values() if f.side == side and not f.gone]
    eyes, yards = [f for f in members if not f.out] or members, state.rules.number("fog.yards")
    return any(fighter.at in field_of_view(state.board, eye.at, yards) for eye in eyes)


def may_know(state, seat):
    """Those in sight, and whoever is in the middle of an exchange with one of the seat's own."""
    if not seat.side:
        followed = may_know(state, Seat(seat.follows[0]))
        return {name for name in followed if not state.fighters[name].hidden}
    known = {f.name for f in state.fighters.values() if can_see(state, seat.side, f)}
    asked = [p for p in engine.prompts(state) if state.fighters[p.who].side == seat.side]
    if any(prompt.kind == "reaction" for prompt in asked):
        known |= set(state.stack[-1].fighters())
    if isinstance(state.stack[-1], Rolling):
        known |= may_know(replace(state, stack=state.stack[:-1]), seat)
    return known


def named_in(text, names):
    return set(re.findall(rf"\b(?:{'|'.join(sorted(names, key=len, reverse=True))})\b", text))


def all_that_is_shown(state, seat):
    seen = view(state, seat)
    parts = [report(seen, ()), [prompt_report(seen, prompt) for prompt in seen.prompts]]
    records = seen.known.fighters, seen.known.schedule, seen.known.stack, seen.prompts
    return json.dumps(parts) + repr(records) + repr(list(map(seen.panel, seen.known.fighters)))


def check_secrets(ruleset, seed, commands=120):
    random = Random(seed)
    table = skirmish(ruleset, random)
    table.bots = {side: random.choice([random_bot.choose, tactician.choose]) for side in PLACES}
    seats = [*map(Seat, PLACES), Seat("", follows=("red",))]
    names, withheld = set(table.state.fighters), 0
    while len(table.history.past) < commands and not table.state.result:
        before, events = table.state, []
        if random.random() < 0.15:
            with suppress(Refused, BadInput):
                events = table.enter(generated.ruling(random, before))
        else:
            events = table.stand_in(engine.waiting(before)[0])
        after = table.state
        names |= set(after.fighters)
        for seat in seats:
            told, known = seen_events(events, seat), may_know(after, seat)
            withheld += len(events) - len(told)
            text = json.dumps([event.as_json() for event in told])
            assert named_in(text, names) <= known | may_know(before, seat), text
            if random.random() < 0.25:
                shown = all_that_is_shown(after, seat)
                assert named_in(shown, names) & set(after.fighters) <= known, shown
                strangers = [
                    f for f in view(after, seat).known.fighters.values() if f.side != seat.side
                ]
                assert not [f for f in strangers if f.pools or f.orders]
                notes = {note.name for f in strangers for note in f.notes}
                assert notes <= {"faced", "kept half", "speed", "last speed", "last card"}
    assert withheld


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_event_or_view_names_somebody_unseen(ruleset, seed):
    check_secrets(ruleset, seed)


def test_a_target_that_is_named_from_the_fog_is_not_told():
    fighters = [hero(), hero(name="Bea", at="A3"), foe(at="D2"), foe(name="Lurker", at="K3")]
    keys = {"terrain": ".....#......\n" * 4, "ruleset": "streetfighter"}
    bout = Bout(*fighters, rules={"fog.on": True}, **keys)
    bout.play("Ash: card jab; Bea: card jab; Foe: card jab; Lurker: card jab")
    bout.play("Foe: target ash; Lurker: target bea")
    ours, theirs = ([e.text for e in bout.table.events(Seat(side))] for side in ("us", "them"))
    assert "Lurker goes for Bea." in theirs
    assert "Foe goes for Ash." in ours
    assert not [text for text in ours if "Lurker" in text]


def test_free_speech_cannot_test_a_guess_at_a_hidden_name():
    bout = Bout(hero(), foe(), foe(name="Lurker", at="H1", hidden=True)).play("Ash: say Lurker")
    assert bout.table.events(Seat("us"))[-1].text == 'Ash: "Lurker"'


def test_a_hidden_name_inside_a_longer_one_withholds_nothing():
    bout = Bout(hero(), foe(name="Guard 2"), foe(name="Guard", at="H1", hidden=True))
    bout.play("Ash: attack Guard 2")
    assert "Ash attacks Guard 2 with punch." in [e.text for e in bout.table.events(Seat("us"))]
