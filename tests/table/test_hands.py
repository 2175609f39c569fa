"""What players do with their own hands: rolls, and spending and regaining points."""

import pytest

from tactic.core.engine.view import Seat
from tactic.core.errors import BadInput, Refused
from tactic.rules import RULESETS
from tactic.storage.saves import saves
from tactic.table.commands.completion import completions
from tests.support import Bout, foe, garou, hero

ASH, BOTH = Seat("us", frozenset({"Ash"}), remote=True), Seat("us")
THEM = Seat("them", frozenset({"Foe"}), remote=True)


def bout(**setting):
    ash = garou(dexterity=3, brawl=2, primal_urge=1, willpower=4, rage=5, rage_now=2)
    lurker = foe(name="Zorblat", at="H1", hidden=True, kind="vampire")
    return Bout(ash, hero(name="Bo", at="A2", initiative=25), foe(), lurker, **setting)


def texts(events):
    return [event.text for event in events]


@pytest.mark.parametrize(
    ("line", "dice", "difficulty"),
    [
        ("roll 5", 5, 6),
        ("roll 5d10 at 8", 5, 8),
        ("ROLL 5D10 Difficulty 8", 5, 8),
        ("roll d10", 1, 6),
        ("roll 4 dice, diff 7", 4, 7),
        ("roll dex + brawl - 1", 4, 6),
        ("roll dex+brawl-2 at difficulty 9", 3, 9),
        ("roll dex + primal-urge + 2 7", 6, 7),
        ("Ash: roll willpower", 4, 6),
        ("roll brawl at 7 for Ash", 2, 7),
    ],
)
def test_a_player_s_pool_is_read_as_people_type_it(line, dice, difficulty):
    (roll,) = bout().table.enter(line, ASH)
    assert (roll.type, roll.data["who"]) == ("roll", "Ash")
    assert (len(roll.data["dice"]), roll.data["difficulty"]) == (dice, difficulty)


@pytest.mark.parametrize("before", ["", "peace", "finish", "Ash: rage 0; Ash: attack Foe"])
def test_a_roll_is_the_player_s_own_in_the_open_at_any_moment(before):
    table = bout().play(before, finish=False).play("dice 9 9 2 1", finish=False).table
    waiting, asked = table.view().waiting, table.state.asked
    table.enter("roll dex + brawl - 1", ASH)
    seen = table.events(THEM)[-1]
    assert seen.text == "Ash rolls Dexterity + Brawl - 1: 1 success (4 dice at 6)"
    assert (seen.workings, bool(table.events(ASH)[-1].workings)) == ((), True)
    assert (table.view().waiting, table.state.asked) == (waiting, asked)
    assert table.history.past[-1].command.who == "Ash"


def test_a_seat_with_several_fighters_names_one():
    table = bout().table
    with pytest.raises(BadInput, match='"Ash: roll 5"'):
        table.enter("roll 5", BOTH)
    assert table.enter("Bo: roll 5", BOTH)[0].data["who"] == "Bo"
    assert table.enter("roll 5 for ash", BOTH)[0].data["who"] == "Ash"


@pytest.mark.parametrize(
    "line",
    [
        *("roll 5 for Foe", "Bo: roll 5", "roll 5 for us", "roll 5 secretly", "secretly 5"),
        *("spend 1 willpower for Foe", "Foe: regain willpower", "roll 5d6", "roll 999", "roll +"),
        *("roll 2 - 5", "spend 5 willpower", "spend 0 rage", "regain willpower", "spend -1 rage"),
        *("harm Foe 5 lethal", "rename Ash to Al", "narrate I win.", "note x", "hide us"),
    ],
)
def test_a_player_can_do_no_more(line):
    table = bout().table
    before = table.state
    with pytest.raises((Refused, BadInput)):
        table.enter(line, ASH)
    assert table.state is before


@pytest.mark.parametrize(
    "line",
    [
        *("roll 5 for NAME", "roll NAME dex", "roll Ash NAME dex", "NAME: roll 5"),
        *("spend NAME 1 rage", "spend 1 rage for NAME", "spend 1 blood", "set NAME rage 1"),
    ],
)
def test_no_refusal_tells_a_hidden_fighter_from_a_made_up_name(line):
    def refusal(name):
        with pytest.raises((Refused, BadInput)) as raised:
            bout().table.enter(line.replace("NAME", name), ASH)
        return str(raised.value).casefold().replace(name.casefold(), "NAME")

    assert refusal("Zorblat") == refusal("Zorblax")
    assert "zorblat" not in refusal("Zorblax")


def test_points_are_spent_and_regained_in_the_open_and_undone(tmp_path):
    table = bout().table
    for line in (
        "spend 1 willpower",
        "spend a point of Willpower",
        "regain rage 2",
        "regain 4 rage",
    ):
        table.enter(line, ASH)
    assert texts(table.events(THEM))[-4:] == [
        *["Ash spends 1 Willpower."] * 2,
        "Ash regains 2 Rage.",
        "Ash regains 1 Rage.",
    ]
    (tmp_path / "save.jsonl").write_text("\n".join(saves.all_lines(table.history)) + "\n")
    pools = saves.read_save(tmp_path / "save.jsonl")[0].past[-1].state.fighters["Ash"].pools
    assert (pools["willpower"], pools["rage"]) == (2, 5)
    table.undo()
    assert table.state.fighters["Ash"].pools["rage"] == 4


def test_what_the_storyteller_spends_for_an_enemy_is_not_told_to_players():
    table = bout().play("Foe: spend 1 willpower").table
    assert texts(table.events(THEM))[-1] == "Ruling: Foe spends 1 Willpower."
    assert not any("spends" in text for text in texts(table.events(ASH)))


def test_a_player_with_real_dice_is_asked_for_them_and_the_storyteller_can_change_the_roll():
    table = bout().play("realdice Ash").table
    table.enter("roll 3", ASH)
    assert texts(table.enter("faces 7 8 2", ASH)) == ["Ash rolls 3d10: 2 successes (3 dice at 6)"]
    assert "Ash rolls 3d10: botch, by ruling" in table.enter("change check botch")[1].text


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_solo_player_rolls_and_spends_in_every_game(ruleset):
    table = Bout(hero(willpower=3), foe(), ruleset=ruleset).table
    table.sit("us")
    assert "Ash" in table.enter("roll dex + athletics at 7", BOTH)[0].text
    table.enter("spend willpower", BOTH)
    assert table.state.fighters["Ash"].pools["willpower"] == 2
    assert completions(table.view(BOTH), "spend wi", table.rulings(BOTH)) == ["spend willpower "]


@pytest.mark.parametrize(
    ("faces", "pool", "told"),
    [
        ("1 7", "dex + brawl", "Dexterity + Brawl: won (rock against the table's scissors)."),
        ("1 4", "social", "Social: lost (rock against the table's paper)."),
        ("4 4", "str at 6", "Strength: won (paper against the table's paper; 7 Traits to 6)."),
        ("4 4", "wits - 1", "Wits - 1: lost (paper against the table's paper; 5 Traits to 6)."),
        ("4 4", "6", "6: barely made (paper against the table's paper; 6 Traits to 6)."),
    ],
)
def test_without_dice_a_roll_is_one_throw_against_the_table(faces, pool, told):
    table = Bout(hero(strength=3), foe(), ruleset="met").play(f"dice {faces}").table
    before = table.state.fighters
    assert texts(table.enter(f"roll {pool}", ASH)) == [f"Ash tests {told}"]
    assert table.state.fighters == before
