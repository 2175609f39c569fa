"""Rulings on several fighters at once, secret rolls, harm, narration and notes."""

import pytest

from tactic.core.engine.view import Seat
from tactic.core.errors import BadInput, Refused
from tactic.rules import RULESETS
from tactic.table.commands.completion import completions
from tactic.table.hosted.takebacks import why_not_free
from tests.support import Bout, foe, garou, hero

US, WATCHING = Seat("us"), Seat("")
THUGS = ("Thug 1", "Thug 2", "Thug 3")


def crowd(**setting):
    thugs = foe(name="Thug", at=["D1", "E1", "K1"], stamina=1)
    return Bout(
        hero(), hero(name="Bo", at="A2", wits=4, initiative=29), thugs, grid="square", **setting
    )


def told(bout, line, seat=US):
    known = len(bout.table.events(seat))
    bout.play(line, finish=False)
    return [event.text for event in bout.table.events(seat)[known:]]


def test_rulings_take_a_side_or_a_plural():
    bout = crowd().play(
        "mark thugs prone; set THEM Lethal +2; set Thug 2 lethal +1; mark Bo blinded"
    )
    assert [bout[name]["damage"] for name in THUGS] == [2, 3, 2]
    bout.play("clear Thug 1 prone")
    assert told(bout, "clear everyone prone") == [
        f"Ruling: {name} is no longer prone." for name in THUGS[1:]
    ]
    bout.play("hide thugs")
    assert list(bout.table.view(US).known.fighters) == ["Ash", "Bo"]
    bout.play("reveal them; modify us +2 dice; roll 1 for Bo; add thug at C3 for them as Al")
    assert bout.rolls("check")[0][0] == 3
    assert list(bout.play("remove thugs").state.fighters) == ["Ash", "Bo", "Al"]


def test_a_roll_of_a_group_gives_each_result_and_their_sum():
    assert told(crowd().play("dice 9 2 8 8 7 1"), "roll wits for us at 7") == [
        "Ash rolls Wits: 1 success (2 dice at 7)",
        "Bo rolls Wits: 2 successes (4 dice at 7)",
        "Ruling: Wits for us: 2 of 2 succeeded, with 3 successes in all. Best: Bo, with 2.",
    ]
    bout = crowd().play("set Thug 3 lethal 9; dice 1 2 2 2")
    assert told(bout, "roll 2 for thugs", Seat())[-1] == (
        "Ruling: 2 for thugs: 0 of 2 succeeded. Botched: Thug 1."
    )


def test_each_of_a_group_with_real_dice_is_asked_in_turn():
    bout = crowd().play("realdice us; roll 2 for us; Ash: faces 9 9; Bo: faces 2 2", finish=False)
    assert bout.rolls("check") == [(2, 6, 2), (2, 6, 0)]


@pytest.mark.parametrize("fog", ["off", "on"])
@pytest.mark.parametrize(
    "line",
    [
        *("mark thugs prone", "roll 3 for thugs", "roll 3 for everyone", "harm them 1 bashing"),
        *("modify everyone +1 dice", "set thugs lethal 1", "remove thugs", "harm A1:Z5 1 fire"),
    ],
)
def test_players_are_told_the_same_whether_or_not_one_of_the_group_is_hidden(line, fog):
    hiding, without = (crowd().play(f"fog {fog}; {verb} Thug 3") for verb in ("hide", "remove"))
    assert told(hiding, line) == told(without, line)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    "line", ["roll wits for Ash secretly", "roll wits secretly for us at 7", "secretly roll 5"]
)
def test_a_secret_roll_leaves_no_trace(ruleset, line):
    bout = crowd(ruleset=ruleset).play("realdice us", finish=False)
    if ruleset != "met":
        bout.play("modify Ash +1 dice", finish=False)
    table = bout.table
    before = [(table.view(seat).known, table.events(seat)) for seat in (US, WATCHING)]
    events = table.enter(line)
    assert events
    assert all(event.text.startswith("In secret: ") for event in events)
    assert [(table.view(seat).known, table.events(seat)) for seat in (US, WATCHING)] == before


def test_a_player_who_would_undo_is_not_told_that_a_secret_was_a_roll():
    def why(line):
        past = crowd().play("Ash: move B1").play(line).table.history.past
        return why_not_free(past, len(past) - 2, "us")

    assert why("roll 5 secretly") == why("set Thug 1 wits 3")


def harmed(bout):
    lines = (event["text"] for event in bout.events("ruling"))
    return [line.partition(" suffers")[0].removeprefix("Ruling: ") for line in lines]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("harm Bo 1 bashing", ["Bo"]),
        ("harm thugs 1d10 lethal damage", THUGS),
        ("harm the van 1 agg", ["Thug 3"]),
        ("harm d1 1 die of fire", ["Thug 1"]),
        ("harm A2:E1 1 silver", ["Ash", "Bo", "Thug 1", "Thug 2"]),
        ("harm C2 1 fire within 1", ["Thug 1"]),
        ("harm Thug 1 radius 3 1 fire", ["Ash", "Bo", "Thug 1", "Thug 2"]),
    ],
)
def test_harm_finds_fighters_by_name_or_by_place(ruleset, line, names):
    bout = crowd(ruleset=ruleset, zones={"the van": "K1:L3"}).play(line, finish=False)
    assert harmed(bout) == list(names)


@pytest.mark.parametrize(
    ("ruleset", "type", "wounds"),
    [
        ("w20", "bashing", {"bashing": 2}),
        ("w20", "lethal", {"lethal": 2}),
        ("w20", "fire", {"aggravated": 2}),
        # Out of their breed form, a Garou cannot soak silver.
        ("w20", "silver", {"aggravated": 3}),
        ("met", "lethal", {"lethal": 3}),
        ("met", "silver", {"aggravated": 3}),
    ],
)
def test_harm_is_rolled_and_soaked_by_its_type(ruleset, type, wounds):
    bout = Bout(garou(form="crinos", stamina=1), foe(), ruleset=ruleset)
    bout.play(f"dice 8 8 8 8 2 2 2; harm Ash 3 {type}", finish=False)
    assert bout["Ash"]["wounds"] == wounds


def test_a_street_fighter_s_soak_comes_off_the_dice():
    bout = Bout(hero(stamina=2), foe(), ruleset="streetfighter")
    bout.play("dice 8 8 2; harm Ash 5 bashing", finish=False)
    assert (bout.rolls("damage"), bout["Ash"]["damage"]) == ([(3, 7, 2)], 2)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("harm C3 5 fire", "nobody who is alive"),
        ("harm A1:ZZ99 5 fire", "map"),
        ("harm Ash 0 fire", "runs from 1"),
        ("harm Ash 5 acid", 'no type "acid"'),
        ("harm Ahs 5 fire", 'Did you mean "Ash"'),
        ("narrate " + "x" * 2001, "over the limit"),
    ],
)
def test_bad_lines_say_why(line, why):
    with pytest.raises((Refused, BadInput), match=why):
        crowd().play(line)


def test_harm_is_completed_after_a_name_or_a_cell():
    table = crowd().table
    for typed, offer in (("harm thugs", "harm thugs "), ("harm B2:C3 4 f", "harm B2:C3 4 fire ")):
        assert offer in completions(table.view(), typed, table.rulings(Seat()))


def test_narration_is_for_everybody_as_it_was_typed_and_a_note_for_nobody():
    bout, words = crowd().play("fog on; hide Thug 3"), 'A voice calls "Thug 3" twice.'
    assert told(bout, f"narrate {words}", WATCHING) == [words]
    assert told(bout, "note Ash owes Bo.") == []
    assert bout.table.events()[-1].text == "Private note: Ash owes Bo."


def test_an_event_may_make_the_new_rulings():
    rulings = ["harm thugs 1 fire", "roll wits for us secretly", "rename Bo to Al", "narrate Boom."]
    bout = crowd(event=[{"cycle": 1, "rulings": rulings}])
    assert (harmed(bout)[:3], len(bout.rolls("check"))) == (list(THUGS), 2)
    assert ("Al" in bout.state.fighters, bout.events("narration")[0]["text"]) == (True, "Boom.")
