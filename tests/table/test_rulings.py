from random import Random

import pytest

from tactic.core.engine import engine
from tactic.core.engine.options import Command
from tactic.core.engine.view import STORYTELLER, Seat
from tactic.core.errors import BadInput, Refused
from tactic.rules import RULESETS
from tactic.storage.saves import saves
from tactic.table.commands.completion import completions
from tactic.table.opening import Setup, open_fight
from tests.support import Bout, far_foe, foe, garou, hero

LAST = far_foe(name="Last", initiative=1)


def turns(bout):
    return [event["who"] for event in bout.events("turn")]


@pytest.mark.parametrize(
    "line",
    [
        *("place Ash C3", "remove Last", "hide Foe", "reveal Last", "set Foe stamina 5"),
        *("mark Foe blinded for 2", "clear Last prone", "terrain C3 deep water", "height C3 4"),
        *("modify Ash +2 dice", "harm Foe 2 fire", "frenzy Ash", "add gunman at C3 for them"),
        *("realdice us", "finish them", "continue", "waive Ash: move Z1", "rename Foe to Al"),
    ],
)
def test_every_ruling_is_logged_as_one_and_can_be_undone(line):
    bout = Bout(garou(), foe(), {**LAST, "hidden": True, "conditions": ["prone"]}).play(
        "Ash: rage 0"
    )
    before = bout.state
    assert bout.play(line, finish=False).events("ruling")[0]["text"].startswith("Ruling: ")
    assert bout.state != before
    assert bout.play("undo").state == before
    with pytest.raises(Refused, match="Only the Storyteller"):
        bout.table.enter(line.replace("Last", "Foe"), Seat("us"))


def test_a_token_goes_anywhere_and_swaps_with_whoever_is_there():
    bout = Bout(hero(), foe(), terrain="..#").play("place Ash at B1")
    assert (bout["Ash"]["at"], bout["Foe"]["at"]) == ("B1", "A1")
    assert bout.play("place Ash C1; Ash: move B1")["Ash"]["at"] == "B1"


def test_placing_brings_back_one_who_has_left():
    bout = Bout(hero(), foe(), hero(name="Pal", at="C3", initiative=1)).play(
        "Ash: flee; place Ash D4"
    )
    assert (bout["Ash"]["at"], bout["Ash"]["out"]) == ("D4", False)


def test_removing_the_last_fighter_in_their_turn_starts_the_next_round():
    bout = Bout(hero(), foe(), LAST).play("Ash: end; Foe: end; remove Last")
    assert (bout.state.schedule.cycle, turns(bout)) == (2, ["Ash", "Foe", "Last", "Ash"])


def test_removing_a_target_in_mid_attack_voids_it():
    bout = Bout(hero(), foe(), LAST).play("Ash: attack Foe; remove Foe")
    assert (bout.rolls(), bout.report["waiting"]) == ([], ["Ash"])


def test_adding_a_fighter_mid_round_keeps_a_tie_in_order_and_the_turn_where_it_is():
    bout = Bout(hero(), foe(name="One"), foe(name="Two", at="C1"), LAST).play(
        "Ash: end; add Ash at F3 for us"
    )
    assert bout.report["waiting"] == ["One"]
    assert turns(bout.end_cycle())[:5] == ["Ash", "One", "Ash 2", "Two", "Last"]


def test_a_fighter_added_hidden_is_not_announced():
    bout = Bout(hero(), foe()).play("add gunman at F3 hidden for them as Sniper")
    assert bout["Sniper"]["conditions"] == ["hidden"]
    assert "Sniper" not in repr(bout.table.events(Seat("us")))


def test_setting_traits_wounds_pools_form_and_gear():
    bout = Bout(garou(), foe(), LAST).play(
        "set Ash Primal-Urge 4; set Ash rage -1; set Ash form hispo"
    )
    bout.play("set Foe weapons sword, knife; set Foe lethal 7; set Last side us")
    assert bout.state.fighters["Ash"].sheet.traits["primal_urge"] == 4
    assert (bout["Ash"]["rage"], bout["Ash"]["form"], bout.state.fighters["Foe"].held) == (
        2,
        "hispo",
        "sword",
    )
    assert (bout["Foe"]["conditions"], bout.report["winner"]) == (["incapacitated"], "us")


def test_a_new_initiative_moves_the_turns_still_to_come():
    bout = Bout(hero(), foe(), LAST).play("set Last initiative 50")
    assert turns(bout.end_cycle()) == ["Ash", "Last", "Foe", "Ash"]
    assert turns(bout.play("set Last fixed initiative 50").end_cycle())[-1] == "Last"


def test_a_marked_condition_has_its_effect_and_its_time():
    bout = Bout(hero(), foe()).play("mark Ash stunned for 1; mark Foe on fire")
    bout.refuses("Ash: attack Foe", "stunned").end_cycle()
    assert (bout["Ash"]["conditions"], bout["Foe"]["conditions"]) == ([], ["on fire"])


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("set Ash strenght 3", '"strength"'),
        ("mark Ash stuned", '"stunned"'),
        ("place Ahs B2", '"Ash"'),
        ("terrain B2 wlal", '"wall"'),
        ("set Ash form crinoss", '"crinos"'),
        ("roll witz for Ash", '"wits"'),
        ("place Ash", "place FIGHTER at CELL"),
    ],
)
def test_a_misspelt_ruling_gets_a_suggestion(line, hint):
    with pytest.raises(BadInput, match=hint):
        Bout(garou(), foe()).play(line)


@pytest.mark.parametrize(
    ("line", "type"),
    [
        ("Ash: move P1", "move"),
        ("Ash: leap P1", "leap"),
        ("Ash: attack Last", "attack"),
        ("Ash: attack Foe with claws", "attack"),
        ("Ash: attack Foe with lockjaw", "attack"),
        ("Ash: rage 5", "extra"),
        ("Foe: attack Ash", "attack"),
        ("Last: move A3", "move"),
    ],
)
def test_a_refusal_can_be_waived(line, type):
    bout = Bout(garou(), foe(), LAST).refuses(line, ".").play("dice 9 9 2 2 2 2; waive")
    assert (len(bout.events(type)), bout.report["waiting"]) == (1, ["Ash"])
    assert not bout.state.waiving


def test_a_defence_can_be_waived():
    bout = Bout(hero(weapons=["rifle"]), foe()).play("dice 9 9; Ash: attack Foe; waive Foe: block")
    assert len(bout.rolls("defence")) == 1


def test_a_modifier_goes_to_the_next_roll_only():
    bout = Bout(hero(), foe(health=40)).play(
        "modify Ash +2 dice; modify Ash -1 difficulty; modify Foe +1 successes on soak"
    )
    bout.play("dice 5 2 2 2 9 9 2 2; Ash: attack Foe").end_cycle().play("dice 2 2; Ash: attack Foe")
    assert bout.rolls() == [(4, 5, 1), (2, 6, 2), (2, 6, 1), (2, 6, 0)]


def test_changing_a_result_plays_on_from_that_roll():
    bout = Bout(hero(weapons=["sword"]), foe()).play("dice 2 2 9 9 9 9 2; Ash: attack Foe")
    assert bout.play("change attack 2")["Foe"]["damage"] == 4
    assert bout.play("change damage to 7").report["winner"] == "us"
    assert bout.rolls()[-2:] == [(2, 6, 2), (5, 6, 7)]
    assert bout.play("undo; undo")["Foe"]["damage"] == 0


def test_any_pool_can_be_rolled():
    bout = Bout(garou(form="crinos", athletics=1, lethal=2), foe())
    bout.play("dice 7 7 1; roll 3 at 7; roll Strength + athletics + 2 for Ash")
    assert (bout.rolls()[0], bout.rolls()[1][:2]) == ((3, 7, 1), (6 + 1 + 2 - 1, 6))


def test_a_bot_plays_a_fighter_until_they_are_taken_back():
    bout = Bout(hero(health=40, stamina=20), foe(brawl=2)).play("bot Foe; Ash: end")
    assert (bout.events("attack")[0]["who"], bout.state.schedule.cycle) == ("Foe", 2)
    assert bout.play("human them; Ash: end").report["waiting"] == ["Foe"]


def test_a_fight_can_be_kept_going_and_ended_by_hand():
    bout = Bout(hero(), foe()).play("set Foe lethal 7; continue; Ash: move A3; Ash: end")
    assert (bout.report["over"], bout.report["cycle"]) == (False, 2)
    assert bout.play("finish them").report["winner"] == "them"


def test_real_dice_are_asked_for_roll_by_roll_as_faces_or_successes():
    bout = Bout(hero(real_dice=True, potence=1), foe()).play(
        "Ash: attack Foe; Foe: take", finish=False
    )
    assert bout.prompt.text == "Ash rolls attack: 2 dice at 6."
    bout.refuses("Ash: faces 9", "2 dice").play("Ash: faces 9 0", finish=False)
    assert bout.prompt.text == "Ash rolls damage: 3 dice at 6."
    bout.play("dice 9 2 2 2 2; Ash: successes 2")
    assert bout.rolls() == [(2, 6, 2), (0, 6, 3), (2, 6, 1)]
    assert (bout["Foe"]["damage"], bout.report["waiting"]) == (2, ["Ash"])


def test_real_dice_left_to_tactic_come_out_as_they_would_have():
    fights = [
        Bout(hero(real_dice=real, brawl=5), foe()).play("Ash: attack Foe") for real in (True, False)
    ]
    assert fights[0].rolls() == fights[1].rolls()


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("pl", "place "),
        ("set Ash str", "set Ash strength "),
        ("terrain B2 d", "terrain B2 deep water "),
    ],
)
def test_rulings_are_completed(typed, offer):
    table = Bout(hero(), foe()).table
    assert offer in completions(table.view(), typed, table.rulings(STORYTELLER))


def any_ruling(table, random):
    ruling, values = random.choice(list(table.rulings(STORYTELLER).values())), []
    for field in ruling.fields:
        grid = table.state.board.grid
        offers = (
            [grid.name(random.randrange(grid.width * grid.height))]
            if field.kind == "cell"
            else field.offers(table.state, values)
        )
        if not (offers or field.optional or field.kind == "text"):
            break
        values.append(
            "" if field.optional and random.random() < 0.5 else random.choice([*offers] or ["7"])
        )
        if not values[-1] and not field.optional:
            break
    return Command("", ruling.verb, ruling.line(values))


def any_waived_action(table, random):
    view = table.view().waiving()
    prompt = random.choice(view.prompts)
    option, grid = random.choice(prompt.options), view.known.board.grid
    targets = {"": "", "text": "1", "fighter": random.choice(list(view.known.fighters))}
    return prompt.answer(
        option, targets.get(option.takes, grid.name(random.randrange(grid.width * grid.height)))
    )


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_rulings_breaks_a_fight_or_its_save(ruleset, seed, tmp_path):
    table, random = open_fight("warehouse", Setup(ruleset=ruleset, seed=seed)), Random(seed)
    for _ in range(200):
        waiting, luck = engine.waiting(table.state), random.random()
        if waiting and luck < 0.5:
            table.submit(table.auto_answers.suggestion(table.state, waiting[0]))
            continue
        try:
            table.submit(
                any_waived_action(table, random)
                if waiting and luck < 0.7
                else any_ruling(table, random)
            )
            if table.state.result:
                table.enter("continue")
        except (Refused, BadInput):
            continue
        for side in table.state.sides:
            view = table.view(Seat(side))
            assert all(map(view.panel, view.known.fighters))
            assert all(prompt.enabled() for prompt in view.prompts)
    path = tmp_path / "fight.jsonl"
    path.write_text("\n".join(saves.all_lines(table.history)) + "\n", "utf-8")
    assert saves.read_save(path) == (table.history, [])


def test_a_ruling_during_a_real_roll_leaves_the_earlier_rolls_as_they_were():
    bout = Bout(hero(real_dice=True), foe()).play("Ash: attack Foe; Ash: faces 6 2", finish=False)
    assert bout.play("mark Ash blinded; dice 2 2; Ash: faces 8 8")["Foe"]["damage"] == 2


def test_removing_the_target_during_a_real_roll_frees_the_fight():
    bout = Bout(hero(real_dice=True), foe(), LAST).play(
        "Ash: attack Foe; Foe: take; remove Foe; Ash: end"
    )
    assert bout.report["waiting"] == ["Last"]


def test_a_roll_that_was_taken_back_cannot_be_changed():
    bout = Bout(hero(), foe()).play("dice 9 9; Ash: attack Foe").play("change attack 0")
    with pytest.raises(BadInput, match="no roll"):
        bout.play("change damage 5")


@pytest.mark.parametrize(
    "line", ["roll dex+brawl for Ash at 7", "Ash: roll dex+brawl 7", "roll 5 7"]
)
def test_a_roll_can_be_called_as_people_say_it(line):
    assert Bout(hero(brawl=3), foe()).play(line).rolls()[0][:2] == (5, 7)


def test_felling_an_attacker_by_ruling_voids_the_blow():
    bout = Bout(hero(), hero(name="Pal", at="C3"), foe()).play("Ash: attack Foe; set Ash lethal 9")
    assert (bout.rolls(), bout["Ash"]["damage"]) == ([], 7)


@pytest.mark.parametrize("typed", ['"Long Tooth" Jo', "long tooth jo"])
def test_the_quotes_in_a_name_may_be_left_out(typed):
    bout = Bout(hero(name='"Long Tooth" Jo'), foe())
    bout.play(f"{typed}: move A2\nset {typed} lethal 2\nplace {typed} A3", finish=False)
    jo = bout.state.fighters['"Long Tooth" Jo']
    assert bout.state.board.grid.name(jo.at) == "A3"
    assert any("lethal is set to 2" in e.text for m in bout.table.history.past for e in m.events)


def test_of_two_names_that_differ_only_in_quotes_the_one_that_is_typed_is_meant():
    bout = Bout(hero(name='"Red" Jo'), foe(name="Red Jo"))
    bout.play('place Red Jo C2\nplace "Red" Jo D2', finish=False)
    cells = {name: bout.state.board.grid.name(f.at) for name, f in bout.state.fighters.items()}
    assert cells == {"Red Jo": "C2", '"Red" Jo': "D2"}
