"""`sheet [NAME]`: all of one's own, and only what is known of others."""

import pytest

from tactic.core.engine.view import Seat
from tactic.core.errors import BadInput
from tactic.rules import RULESETS
from tactic.seat.sheets import sheet_of
from tactic.table.commands.completion import completions
from tests.plain.talking import Talk
from tests.support import Bout, encounter, foe, garou, hero

EYE = {
    "action": "full",
    "costs": {"gnosis": 1},
    "roll": ["perception", "occult"],
    "difficulty": 7,
    "text": "She sees what happened here.",
    "ruling": "It works only indoors.",
}
ASH = garou(
    form="crinos",
    strength=3,
    brawl=4,
    occult=1,
    gnosis=3,
    gnosis_now=2,
    tribe="Ember Walkers",
    notes="Owes a favour.\nHates rain.",
    lethal=2,
    weapons=["klaive"],
    conditions=["prone"],
    traits={"pure breed": 3},
    powers=["old eye"],
    rules={"powers": {"old eye": EYE}},
)
SPY = foe(
    kind="vampire",
    appears_as="mortal",
    strength=5,
    clan="Hollow",
    notes="A spy.",
    weapons=["sword", "knife"],
    powers=["might of thor"],
)


def said(bout, line, side=None):
    (event,) = bout.table.enter(line, Seat(side))
    return event.text


def test_a_player_gets_all_of_their_own_sheet():
    text = said(Bout(ASH, SPY), "sheet", "us")
    for line in (
        "Ash, us: Crinos Garou.",
        "Tribe: Ember Walkers.",
        "Physical: Strength 7 (3, Crinos +4), Dexterity 3 (2, Crinos +1), Stamina 5",
        "Talents: Brawl 4.\nKnowledges: Occult 1.\nOther traits: Pure Breed 3.",
        "Gnosis 2 of 3",
        "Track: Bruised (lethal), Hurt -1 (lethal), Injured -1, Wounded -2, Mauled -2,",
        "Prone. On the ground",
        "Klaive: in hand;",
        "Old Eye: 1 Gnosis; Perception + Occult at 7; takes the whole turn; narrated. She sees",
        "Ruling: It works only indoors.",
        "Notes:\n  Owes a favour.\n  Hates rain.",
    ):
        assert line in text


@pytest.mark.parametrize("side", ["us", ""])
def test_an_enemy_s_sheet_has_no_secret_and_no_guess(side):
    text = said(Bout(ASH, SPY), "sheet foe", side)
    assert "Foe, them: Mortal." in text
    assert "Sword: in hand" in text
    for secret in ("Strength", "Willpower", "Blood", "Vampire", "Hollow", "spy", "Knife", "Thor"):
        assert secret not in text


@pytest.mark.parametrize("ruleset", RULESETS)
def test_what_is_shown_of_an_enemy_does_not_depend_on_their_ratings(ruleset):
    weak, strong = (
        Bout(hero(), foe(strength=n, wits=n, athletics=n, willpower=n), ruleset=ruleset)
        for n in (1, 5)
    )
    assert said(weak, "sheet Foe", "us") == said(strong, "sheet Foe", "us")
    assert "Strength 5" in said(strong, "sheet Foe")
    assert "Strength 1" in said(weak, "Foe: sheet", "them")


def test_a_hidden_fighter_has_no_sheet_to_ask_for():
    bout = Bout(hero(), foe(hidden=True))
    with pytest.raises(BadInput, match=r'There is no fighter "Foe"'):
        said(bout, "sheet Foe", "us")
    assert completions(bout.table.view(Seat("us")), "sheet ") == ["sheet Ash"]


def test_a_track_of_the_sheet_s_own_shows_its_own_penalties():
    view = Bout(hero(health_track=["0", "0", "-1", "-5"], bashing=1), foe()).table.view()
    boxes = [(box.penalty, box.mark) for box in sheet_of(view, "Ash").boxes]
    assert boxes == [(0, "/"), (0, " "), (1, " "), (5, " "), (0, " ")]


def test_a_power_in_force_shows_its_change_and_its_end():
    bout = Bout(hero(strength=3, rage=1, powers=["might of thor"]), foe())
    text = said(bout.play("Ash: use might of thor"), "sheet Ash")
    assert "Strength 6 (3, Might of Thor +3)" in text
    assert "to the end of cycle 2" in text.partition("In force:")[2]


def test_it_answers_no_question_and_leaves_nothing_to_undo():
    bout = Bout(hero(), foe())
    bout.table.enter("Ash: attack Foe")
    before = list(bout.table.history.past)
    bout.table.enter("sheet", script=True)
    assert bout.table.history.past == before


def test_plain_mode_reads_it_out():
    talk = Talk(Bout(ASH, SPY).table, "us")
    assert "Pure Breed 3" in talk("sheet")
    assert "only what your side knows" in talk("sheet Foe")
    assert 'no fighter "Fo"' in talk("sheet Fo")


def test_a_script_shows_it_as_it_was_at_that_line(cli, tmp_path):
    (tmp_path / "f.toml").write_text(encounter(hero(), foe()))
    (tmp_path / "s.txt").write_text("sheet Ash\nset Ash strength 4\nsheet Ash\n")
    out = cli("run", "f.toml", "--script", "s.txt").out
    assert out.index("Strength 2") < out.index("is set to 4") < out.index("Strength 4")
    events = cli("run", "f.toml", "--script", "s.txt", "--json").json["events"]
    assert [event["who"] for event in events if event["type"] == "sheet"] == ["Ash", "Ash"]


@pytest.mark.parametrize("ruleset", ["w20", "streetfighter"])
@pytest.mark.parametrize(
    ("pool", "dice"),
    [("str", 3), ("int", 4), ("per", 5), ("app", 1), ("sta", 6), ("ste + wits", 2), ("intim", 7)],
)
def test_a_roll_s_abbreviations_mean_the_traits_of_every_sheet_first(ruleset, pool, dice):
    ratings = {"strength": 3, "intelligence": 4, "perception": 5, "appearance": 1, "stamina": 6}
    rivals = dict.fromkeys(("streetwise", "intimidation", "performance", "status", "approval"), 7)
    bout = Bout(hero(**ratings, traits=rivals), foe(), ruleset=ruleset)
    assert bout.play(f"roll {pool} for Ash").rolls("check")[0][0] == dice


def test_a_trait_at_0_can_be_rolled():
    bout = Bout(hero(wits=3), foe()).play("roll wits + enigmas for Ash; roll wits+occ for Ash")
    assert [dice for dice, _, _ in bout.rolls("check")] == [3, 3]
    with pytest.raises(BadInput, match="enigmas"):
        bout.play("roll enigmaz for Ash")
