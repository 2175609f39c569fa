import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactic.core.engine.view import Seat
from tactic.core.errors import BadInput, Refused
from tactic.table.commands.completion import completions
from tests.support import Bout, far_foe, foe, garou, hero

ODD_NAMES = ["O'Malley", "Prêtre", "狼", "[b +", "[/red]x", "Thug #2", "Dr: No", "Man with Gun"]


def test_undoing_a_move_gives_the_steps_back():
    bout = Bout(hero(), far_foe()).play("Ash: move D1; undo; Ash: move A4")
    assert [move["path"][-1] for move in bout.events("move")] == ["A4"]
    assert bout.play("undo; redo")["Ash"]["at"] == "A4"
    bout.refuses("redo", "nothing")


def test_undo_across_the_end_of_a_cycle_gives_effects_their_time_back():
    bout = Bout(garou(rage=6), foe()).play("Ash: rage 3; Ash: end; Foe: end" + "; Ash: end" * 3)
    assert bout["Ash"]["conditions"] == []
    assert bout.play("undo")["Ash"]["conditions"] == ["overreaching"]


def test_undo_reopens_the_questions_that_the_line_closed():
    bout = Bout(garou(), foe()).play("Ash: move A2; undo; Ash: rage 2")
    assert bout["Ash"]["rage"] == 1


def test_side_questions_are_answered_in_any_order_and_a_dice_line_closes_none():
    bout = Bout(garou(), foe(kind="garou")).play("Foe: rage 1; dice 9 9; Ash: rage 2")
    bout.play("Ash: attack Foe; dice 2 2; Foe: dodge")
    assert (bout["Ash"]["rage"], bout["Foe"]["rage"], bout.rolls("defence")) == (1, 2, [(2, 5, 0)])


def test_a_refused_line_takes_no_defaults():
    bout = Bout(garou(), foe()).refuses("Ash: move J1", "steps away")
    assert bout.report["waiting"] == ["Ash"]
    assert bout.play("Ash: rage 1")["Ash"]["rage"] == 2


def test_a_turn_needs_its_end_even_with_both_halves_spent():
    bout = Bout(hero(), far_foe()).play("Ash: run G1")
    bout.refuses("Foe: end", "not Foe's turn")


def test_the_end_after_a_winning_blow_is_accepted():
    bout = Bout(hero(weapons=["sword"]), foe(lethal=6)).play(
        "dice 8 2 8 2 2 2; Ash: attack Foe; Ash: end"
    )
    assert bout.report["winner"] == "us"
    bout.refuses("Ash: move A2", "over")


def test_a_player_commands_only_their_own_side():
    table = Bout(hero(), foe()).table
    for line in ("Ash: end", "dice 10", "end"):
        with pytest.raises(Refused):
            table.enter(line, Seat("them"))
    assert len(table.history.past) == 1


@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names_can_be_typed_and_targeted(name):
    bout = Bout(hero(), foe(name=name))
    bout.play(f"Ash: attack {name} with kick  # a comment\n{name.upper()}: dodge")
    assert (bout.events("attack")[0]["target"], bout.events("defence")[0]["who"]) == (name, name)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("Ahs: end", '"Ash"'),
        ("Ash: mvoe A2", '"move"'),
        ("Ash: attack Fo", '"Foe"'),
        ("dice 11", "1 to 10"),
    ],
)
def test_a_misspelling_gets_a_suggestion(line, hint):
    with pytest.raises(BadInput, match=hint):
        Bout(hero(), foe()).play(line)


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("le", "leap "),
        ("Ash: at", "Ash: attack "),
        ("attack ", "attack Foe with kick"),
        ("move a", "move A2"),
    ],
)
def test_completion(typed, offer):
    assert offer in completions(Bout(hero(), foe()).table.view(), typed)


WORDS = [
    "Ash:",
    "Foe",
    "attack",
    "move",
    "shift",
    "with",
    "rage",
    "dice",
    "B2",
    "-1",
    "9" * 30,
    ":",
    "#",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=5))
def test_any_line_is_carried_out_or_changes_nothing(words):
    table = Bout(garou(), foe()).table
    try:
        table.enter(" ".join(words))
    except (Refused, BadInput):
        assert len(table.history.past) == 1
    else:
        assert len(table.history.past) > 1
