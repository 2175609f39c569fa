import json

import pytest

from tactic.core.engine.report import report
from tactic.core.engine.view import Seat
from tactic.core.errors import BadInput, Refused
from tactic.table.commands.completion import completions
from tactic.tui.fight.parts.panels import round_strip
from tactic.tui.style.look import Look
from tests.support import Bout, foe, garou, hero

US = Seat("us")


def ambush(at="C1"):
    lurker = foe(name="Lurker", at=at, hidden=True, kind="vampire", celerity=2, initiative=40)
    bout = Bout(hero(), foe(at="H1"), lurker, terrain="........")
    return bout.play("Lurker: celerity 2; Lurker: end")


def test_a_hidden_fighter_is_absent_from_all_that_a_player_gets():
    table = ambush().table
    view = table.view(US)
    shown = [
        json.dumps(report(view, table.events(US))),
        repr(view.known.fighters) + repr(view.known.schedule) + repr(view.prompts),
        repr(round_strip(view, Look(), 200)),
        *(line for start in ("", "attack ", "L") for line in completions(view, start)),
    ]
    for line in ("attack Lurkr", "attack C1", "attack Foe", "Lurkr: end", "move F1"):
        with pytest.raises((Refused, BadInput)) as refusal:
            table.enter(line, US)
        shown.append(str(refusal.value))
    assert not [text for text in shown if "Lurker" in text or "Alacrity" in text]
    assert {"move C1", "move D1"} <= set(completions(view, "move "))


def test_walking_into_a_hidden_fighter_stops_the_move_and_reveals_them():
    bout = ambush()
    bout.table.enter("move D1", US)
    assert bout["Ash"]["at"] == "B1"
    assert "Lurker" in bout.table.view(US).known.fighters
    bout.play("Ash: attack Lurker")


def test_a_leap_onto_a_hidden_fighter_lands_beside_them():
    bout = ambush().play("dice 9 9; Ash: leap C1")
    assert (bout["Ash"]["at"], bout["Lurker"]["conditions"]) == ("B1", [])


def test_attacking_gives_a_hidden_fighter_away():
    bout = Bout(hero(initiative=1), foe(hidden=True)).play("Foe: attack Ash", finish=False)
    assert bout.table.view(US).prompts[0].text == "Foe attacks Ash with punch."


def test_enemies_see_the_dice_of_a_roll_but_not_the_sheet_behind_them():
    bout = Bout(hero(brawl=3), foe()).play("Ash: attack Foe")
    ours, theirs = (
        next(event for event in bout.table.events(seat) if event.type == "roll")
        for seat in (US, Seat("them"))
    )
    assert ours.workings[0] == "Dice 5: Dexterity 2, Brawl +3"
    assert (theirs.workings, theirs.data) == ((), ours.data)


def test_a_declaration_stays_sealed_until_the_last_is_in():
    bouts = [Bout(garou(), foe(kind="garou")).play(f"Foe: rage {n}") for n in (0, 2)]
    assert bouts[0].table.view(US) == bouts[1].table.view(US)
    assert bouts[0].table.events(US) == bouts[1].table.events(US)
