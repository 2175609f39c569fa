import re
from pathlib import Path
from random import Random

import pytest

from tactic.core.words import percent
from tactic.plain.help import WORDS
from tactic.rules import RULESETS
from tactic.storage.rules.changes import Change
from tactic.table.commands.rulings import all_rulings
from tactic.table.opening import Setup, open_fight
from tests.plain.talking import Talk
from tests.support import Bout, encounter, far_foe, foe, garou, hero

CHASM = ". . . _ . . .\n. . . _ . o .\n. + . _ . . .\n"
OWN = {"w20": "footbridge", "classic": "warehouse", "met": "moot", "streetfighter": "tag-bout"}


def talk(*fighters, side=None, **setting):
    return Talk(Bout(*fighters, **setting).table, side)


def chasm():
    wolf = garou(at="A2", form="crinos", strength=3, rage=0)
    return talk(wolf, foe(at="G2"), terrain=CHASM, grid="square")


def bundled(ruleset, *changes, side=0):
    table = open_fight(OWN[ruleset], Setup([Change(*c, "") for c in changes], ruleset, 3))
    return Talk(table, None if side is None else table.state.sides[side])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_suggestions_alone_play_a_whole_fight(ruleset):
    say = bundled(ruleset)
    for _ in range(400):
        if say.table.state.result:
            break
        assert say("suggest").startswith("Suggested: ")
        say("yes")
    assert say.said[-2:] == [say.table.state.result.text, "The fight is over. Type quit, or undo."]
    assert all(line and line.isascii() and line.isprintable() for line in say.said)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("fog", [False, True])
def test_every_number_acts_or_lists_more(ruleset, fog):
    say, random = bundled(ruleset, ("fog.on", fog), side=0 if fog else None), Random(1)
    heard, acted = say(""), 0
    for _ in range(50):
        if say.table.state.result:
            break
        listed = re.findall(r"(?:^|(?<=\. ))(\d+) ([a-z]+)(?! TEXT)\b", heard, re.MULTILINE)
        number = random.choice([n for n, verb in listed if verb not in ("yield", "flee")])
        before, heard = say.table.state, say(number)
        acted += say.table.state is not before
        assert say.table.state is not before or re.match(r"\d+ [a-z]", heard), heard
        assert say("look") and say("why")
    assert acted > 5


def test_look_gives_distances_bearings_and_the_ground():
    assert chasm()("look").splitlines() == [
        "Cycle 1, Everyman. Next: Foe.",
        "Ash, us: at A2.",
        "Foe, them: G2, 6 yards east, behind cover.",
        "Closed door: B3, 1 yard southeast.",
        "Gap: D2, 3 yards east.",
        "Low cover: F2, 5 yards east.",
    ]


def test_look_at_a_fighter_or_a_cell():
    say = chasm()
    assert "Between: 1 yard of gap, 1 yard of low cover.\nNo way on foot" in say("look foe")
    assert say("look at d1").startswith("D1, 3 yards east: gap, 30 feet deep")
    assert "2 steps on foot.\nNext to it: gap east, southeast, northeast" in say("look C2")
    assert "Willpower 3 of 3" in say("look Ash")
    assert 'Did you mean "Foe"' in say("look fo")
    assert "off the map" in say("look Z9")


def test_a_leap_is_found_and_weighed_before_it_is_made():
    say = chasm()
    state = say.table.state
    chances = state.ruleset.reach(state, state.fighters["Ash"]).leap
    offers = re.findall(r"(\d) leap (\w+): .*?(\d+%) lands", say("leap Foe"))
    assert all(percent(chances[state.board.grid.cell(cell)]) == odds for _, cell, odds in offers)
    number, cell, odds = offers[0]
    assert cell[0] > "D"
    assert f"to {cell}: {odds} lands" in say(f"odds {number}")
    assert say.table.state is state
    say("dice 9 9 9 9 9 9 9 9;leap Foe;" + number)
    assert say.at() == cell


def test_cells_are_offered_by_purpose_by_direction_and_by_goal():
    say = talk(hero(at="C3"), foe(at="F3"), terrain=". . . . . . .\n" * 5, grid="square")
    assert re.match(r"1 move E\d: to attack Foe; .*\n(.*\n)*\d move A\d: away", say("move"))
    assert say("move west").startswith("1 move A3: 2 yards west; 2 of 3 steps.")
    assert say("run toward G5").startswith("1 run G5: there;")
    say("move to B3")
    assert say.at() == "B3"


def test_a_way_round_is_offered_as_well_as_the_nearest_cell():
    terrain = ". . . . .\n. . # . .\n. . # . .\n. . # . .\n. . # . .\n"
    say = talk(hero(at="A4"), foe(at="E5"), terrain=terrain, grid="square")
    assert re.search(r"move B4: 3 yards from Foe.*\n2 move [AB][12]: .* on foot", say("move Foe"))


def test_attacks_and_defences_come_with_the_engine_s_odds():
    say = talk(hero(brawl=3), foe())
    state = say.table.state
    odds = state.ruleset.forecast(state, *state.fighters.values(), "kick", "dodge")
    assert f"attack Foe with kick: Hit {percent(odds.hit)} if they dodge," in say("attack")
    assert say("attack with kick").count("\n") == 0
    told = say("odds 1")
    assert f"{odds.workings[0]}." in told
    assert re.search(r"\nIf they do not: hit 76%.*\nTheir \w+ back: hit \d+%", told)
    asked = say("yes")
    assert asked.count("Ash attacks Foe with kick.") == 1
    assert re.search(r"\n1 dodge: Hit \d+%.*\n2 block: Hit \d+%", asked)


def test_an_attack_is_told_in_one_line_and_log_has_its_rolls():
    say = talk(hero(), foe())
    say("dice 8 8 8 8;attack Foe")
    assert say("dodge").splitlines()[0] == "Ash attacks Foe with punch: dodged."
    assert "\nAsh, attack: 2 successes (2 dice at 6). Dice: 8 8." in say("log 1")


def test_the_dice_that_aiming_adds_are_not_taken_for_a_roll(cli):
    fighters = hero(weapons=["rifle"]), foe(at="J1")
    say = talk(*fighters)
    say("aim Foe")
    assert "Ash aims at Foe: +1 die." in say("log 1")
    Path("fight.toml").write_text(encounter(*fighters), "utf-8")
    Path("script.txt").write_text("Ash: aim Foe\n", "utf-8")
    assert "Ash aims at Foe: +1 die.\n" in cli("run", "fight.toml", "--script", "script.txt").out


def test_a_cell_is_told_with_what_it_does_and_who_could_hit_there():
    say = talk(hero(), foe(at="E1", conditions=["choking"]), terrain="..^..", side="us")
    assert re.search(
        r"2 dice of aggravated(?s:.*)\nRisk at C1: Foe's \w+, hit \d+-\d+%", say("look C1")
    )
    assert "\nRisk at B1: Foe's" in say("odds move B1")
    assert "Choking: Loses dice to gas." in say("look Foe")


def test_an_end_from_habit_gives_away_no_defence():
    say = talk(hero(), foe())
    say("attack Foe")
    before = say.table.state
    assert say("end").startswith('"end" is no answer here. Ash attacks Foe')
    assert say.table.state is before


def test_yes_is_only_for_what_was_just_weighed():
    say = talk(hero(), far_foe())
    assert "Yes follows" in say("odds move B1;move A2;yes")
    assert "Yes follows" in say("odds move A3;odds move AA1;yes")
    assert say.at() == "A2"


def test_why_gives_the_reasons_for_what_is_not_listed():
    say = talk(garou(rage=0), far_foe())
    assert "attack" not in say.said[-1]
    assert re.fullmatch(r"attack: Foe is \d+ yards away.*", say("why attack").splitlines()[0])
    assert "Ash has no Rage" in say("why")
    assert say("why not dodge").startswith("That is no answer here. dodge: ")


def test_counts_are_their_own_numbers_and_notes_are_told_once():
    say = talk(garou(dexterity=4, rage=5), far_foe())
    assert "2 rage 2: 2 Rage" in "\n".join(say.said)
    assert "Ash buys 2 extra turns" in say("2")
    assert say("undo").endswith("0 rage 0. 1 rage 1. 2 rage 2. 3 rage 3. 4 begin FORM.")
    assert "2 rage 2: 2 Rage" in say("")


def test_several_who_are_asked_can_answer_in_any_order():
    say = talk(garou(), garou(name="Birch", at="A2"), garou(name="Cedar", at="A3"), far_foe())
    assert "does Cedar buy this cycle? 2 more to ask." in say("cedar:")
    assert "Cedar buys 1 extra turn" in say("rage 1;skip")
    assert "This is a turn" in say("skip")


def test_with_real_dice_a_number_is_the_successes():
    say = talk(hero(real_dice=True), foe())
    assert "Type the number" in say("attack Foe;take")
    assert "Ash attacks Foe with punch: attack rolls 3..." in say("3")


def test_a_side_hears_none_of_the_other_s_secrets():
    def transcript(**secrets):
        lurker = foe(name="Lurker", hidden=True, at=secrets.pop("lair"), initiative=1)
        say = talk(hero(), foe(**secrets), lurker, side="us")
        say("look;look Foe;look C2;attack;odds attack Foe;move;leap;why;suggest;log;look Lurk")
        say("place Foe at D1;waive end;Foe: end;odds Foe: end;help commands")
        return say.said

    said = transcript(lair="C2", stamina=5, willpower=9)
    assert said == transcript(lair="H4", stamina=1, willpower=2)
    assert "Lurker" not in "".join(said)
    assert "Only the Storyteller may make a ruling." in said


def test_under_fog_only_what_was_seen_is_told():
    terrain = ". . # . . .\n. . # . _ .\n. . # . . .\n"
    say = talk(hero(), foe(at="F1"), side="us", terrain=terrain, rules={"fog": {"on": True}})
    assert "unseen ground" in say("look E2")
    assert not re.search("Foe|[Gg]ap", say("look") + say("move") + say("why") + say("log"))


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("lok", 'Did you mean "look"'),
        ("atack Foe", 'Did you mean "attack"'),
        ("99", "There is no answer 99"),
        ("9" * 5000, "There is no answer"),
        ("look " + "x" * 20_000, "too long"),
        ("odds", "Give odds an answer"),
        ("odds undo", "Only Ash's answers"),
        ("odds move AA1", "AA1"),
        ("move nowhere", "There is no fighter or cell"),
        ("move northwest", "gets no nearer"),
        ("attack with spoon", 'There is no choice "spoon"'),
        ("log many", "Give log a number"),
        ("help me", 'There is no help on "me"'),
        ("undo", "nothing to undo"),
        ("\x1b[31mred\x07", "There is no command"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_bad_line_changes_nothing_and_says_why(typed, reply):
    say = talk(hero(), foe())
    before, heard = say.table.state, say(typed)
    assert reply in heard and heard.isprintable()
    assert say.table.state is before


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_command_has_help_and_none_is_hidden_by_a_word_of_plain_mode(ruleset):
    say = bundled(ruleset, side=None)
    verbs = {*say.table.state.ruleset.verbs, *all_rulings(say.table.state)}
    assert not verbs & {*WORDS, "help"}
    assert all(say(f"help {verb}").startswith(verb) for verb in (*verbs, *WORDS))
    assert say("help rules") == say.table.state.ruleset.primer


def test_the_chance_of_remaining_active_is_told():
    # Three dice at 8, with 1s cancelling: 0.324 + 0.162 + 0.027 + 0.027.
    say = talk(garou(lethal=6, initiative=1, rage_now=0), foe(weapons=["sword"]))
    assert "remain: 54%: " in say("dice 9 2 9 2 2 2 2 2; Foe: attack Ash")


def test_looking_at_a_cell_names_its_zone():
    gloom = {"action": "move", "reach": 8, "do": [{"zone": "dark", "yards": 1}]}
    talk = Talk(Bout(hero(powers=["gloom"]), far_foe(), rules={"powers": {"gloom": gloom}}).table)
    assert "a zone: in darkness" in talk("cast E3 with gloom; look F3")
    assert "zone" not in talk("look G3")
