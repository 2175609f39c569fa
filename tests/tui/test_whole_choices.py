"""Several commands as one choice: an approach, form with Rage, and a Full Attack."""

import pytest

from tactic.table.opening import Setup, open_fight
from tests.support import dice, encounter, foe, garou, hero
from tests.tui.driving import as_guest, playing

CUTTING = "..__....\n" * 3
STURDY = {"stamina": 9, "health": 30}


def written(folder, *fighters, **setting):
    (folder / "fight.toml").write_text(encounter(*fighters, **setting), "utf-8")
    return folder / "fight.toml"


def given(player, who="Ash"):
    past = player.app.table.history.past
    return [m.command.words for m in past if m.command and m.command.who == who]


def wolf(**keys):
    return garou(**{"form": "hispo", "brawl": 4, "athletics": 3, "rage_now": 0, **keys})


async def test_a_click_on_an_enemy_over_a_gap_offers_the_leap_and_the_blow(tmp_path):
    fight = written(tmp_path, wolf(at="B2"), foe(at="G2", **STURDY), terrain=CUTTING, grid="square")
    async with playing(fight, "us") as player:
        before = player.state
        await player.click_cell("G2")
        assert player.state is before
        assert "It could lose the fight" in player.text
        await player.click("Leap, then bite")
        assert given(player)[0].startswith("leap F")
        assert given(player)[1] == "attack Foe with bite"
        await player.press("u")
        assert player.state is before


async def test_a_shift_that_opens_the_way_is_a_part_of_it(tmp_path):
    fight = written(tmp_path, garou(at="A2"), foe(at="G2", **STURDY), terrain=CUTTING)
    async with playing(fight) as player:
        await player.press("0")
        await player.type(dice((9, 9)))
        await player.press("tab", "enter")
        await player.click("Hispo, leap")
        assert [words.split()[0] for words in given(player)] == ["rage", "shift", "leap", "attack"]
        assert player.state.fighters["Ash"].pools["rage"] == 2


async def test_no_blow_follows_a_leap_that_fails(tmp_path):
    others = hero(name="Bea", at="A1", initiative=1), foe(at="G2")
    async with playing(written(tmp_path, wolf(at="B2"), *others, terrain=CUTTING)) as player:
        await player.type(dice((9, 2)))
        await player.press("tab", "enter")
        assert "It could put Ash out of the fight" in player.text
        await player.press("1")
        assert player.state.fighters["Ash"].out == "fallen"
        assert not any(words.startswith("attack") for words in given(player))


async def test_the_blow_waits_for_the_throw_that_a_leap_needs(tmp_path):
    fighters = wolf(at="B2", strength=5, dexterity=5), foe(at="G2")
    fight = written(tmp_path, *fighters, terrain=CUTTING, ruleset="met")
    for seed in range(20):
        async with playing(fight, "us", seed=seed) as player:
            controls = player.app.screen.controls
            while controls.chooser.side_question:
                await player.press("x")
            await player.press("tab", "enter", "1")
            assert controls.chooser.prompt.topic == "throw"
            while not (leaps := [e for e in player.app.table.events() if e.type == "leap"]):
                await player.press("x")
            if leaps[0].data["outcome"] == "lands":
                assert given(player)[-1].startswith("attack Foe")
                return
    pytest.fail("No leap landed.")


@pytest.mark.parametrize("way", ["keys", "mouse"])
async def test_two_presses_walk_up_and_attack_as_they_always_did(tmp_path, way):
    async with playing(written(tmp_path, hero(), foe(at="D1", **STURDY)), "us") as player:
        await player.press("tab")
        for _ in range(2):
            await (player.press("enter") if way == "keys" else player.click_cell("D1"))
        assert given(player)[:2] == ["move C1", "attack Foe with punch"]


async def test_an_enemy_who_is_too_far_is_walked_towards_by_the_way_round(tmp_path):
    terrain = ".#......\n.#......\n.#......\n........\n"
    fight = written(tmp_path, hero(), foe(at="H1"), terrain=terrain, grid="square")
    async with playing(fight, "us") as player:
        await player.press("tab", "enter")
        assert "Run nearer" in player.text
        await player.click("Move nearer")
        assert player.at("Ash") in ("A4", "B4")


async def test_a_dialog_gives_way_to_esc_a_click_elsewhere_and_any_action_s_key(tmp_path):
    async with playing(written(tmp_path, hero(), foe(at="K1")), "us") as player:
        await player.press("tab", "enter", "escape")
        assert "Ash can" in player.text
        await player.press("enter")
        await player.click_cell("B2")
        assert ("Ash can" in player.text, given(player)) == (True, [])
        await player.burst("home", "tab", "enter", *["left"] * 9, "enter", "tab", "enter", "e")
        assert given(player)[:2] == ["move B1", "end"]


@pytest.mark.parametrize(
    "steps", [("right", "right", "right", "2"), ("left", "left", "2"), (") Hispo", "2 +2 turns")]
)
async def test_form_and_rage_are_one_choice_and_one_undo(tmp_path, steps):
    async with playing(written(tmp_path, garou(rage=5), foe(at="K1")), "us") as player:
        before = player.state
        if " " in steps[0]:
            for step in steps:
                await player.click(step)
        else:
            await player.burst(*steps)
        assert given(player) == ["begin hispo by rage", "rage 2"]
        assert player.state.fighters["Ash"].pools["rage"] == 2
        await player.press("u")
        assert player.state is before


@pytest.mark.parametrize(
    ("keys", "commands"), [("2", ["rage 2"]), ("s42", ["begin hispo by rage", "rage 2"])]
)
async def test_the_first_release_s_keys_for_them_do_the_same(tmp_path, keys, commands):
    async with playing(written(tmp_path, garou(rage=5), foe(at="K1")), "us") as player:
        await player.burst(*keys)
        assert given(player) == commands


async def test_the_rage_that_a_shift_takes_cannot_buy_a_turn_too(tmp_path):
    async with playing(written(tmp_path, garou(rage=5, rage_now=1), foe(at="K1")), "us") as player:
        await player.press("right", "1")
        assert ("takes the last Rage" in player.text, given(player)) == (True, [])
        await player.press("0")
        assert given(player) == ["begin glabro by rage"]
        assert "It is Ash's turn" in player.text


async def test_the_storyteller_still_waives_the_reach_of_a_refused_attack(tmp_path):
    async with playing(written(tmp_path, hero(), foe(at="K1"))) as player:
        await player.press("tab", "enter", "!", "enter")
        assert given(player) == ["attack Foe with punch"]


async def test_both_weapons_of_a_live_action_full_attack_are_one_choice(tmp_path):
    fighters = hero(weapons=["knife", "sword"], dexterity=5), foe(**STURDY)
    async with playing(written(tmp_path, *fighters, ruleset="met")) as player:
        controls = player.app.screen.controls
        for line in ("", "draw sword by off hand", "end", "end"):
            await (player.type(line) if line else player.press("x"))
        await player.press("A", "1")
        while controls.chooser.side_question:
            await player.press("x")
        blows = [words for words in given(player) if words.startswith("attack")]
        assert blows == ["attack Foe with knife", "attack Foe with sword"]


TWO_BITES = ["full", "attack Foe with bite", "attack Foe with bite", "strike"]


@pytest.mark.parametrize("keys", [("A", "3"), ("A", *("a", "2", "enter") * 2, "s")])
async def test_two_bites_take_two_presses_and_the_old_eight_still_work(tmp_path, keys):
    async with playing(written(tmp_path, wolf(), foe(**STURDY)), "us") as player:
        await player.burst(*keys)
        assert given(player)[:4] == TWO_BITES


async def test_a_whole_full_attack_is_undone_at_once_and_saved_as_its_commands(tmp_path):
    async with playing(written(tmp_path, wolf(), foe(**STURDY)), "us") as player:
        before = player.state
        await player.click("Full Attack")
        await player.click("Bite twice: Foe")
        after, save = player.state, player.app.table.journal.path
        await player.press("u")
        assert player.state is before
        await player.press("U")
    assert open_fight(str(save), Setup()).state == after


async def test_it_can_be_shared_between_two_enemies(tmp_path):
    fight = written(tmp_path, wolf(), foe(**STURDY), foe(name="Gog", at="A2", **STURDY))
    async with playing(fight, "us", size=(120, 36)) as player:
        await player.press("A")
        await player.click("Claws at Foe and Gog")
        assert given(player)[1:4] == ["attack Foe with claws", "attack Gog with claws", "strike"]


async def test_a_guest_s_choice_is_one_thing_to_undo_without_asking(tmp_path):
    fighters = garou(rage=5), garou(name="Foe", side="them", at="K1", initiative=1)
    async with as_guest(written(tmp_path, *fighters, players=["us"]), "Ash") as (_, player):
        await player.burst("left", "left", "2")
        await player.until_shown("Waiting for Foe")
        assert given(player) == ["begin hispo by rage", "rage 2"]
        await player.burst("u")
        await player.until_shown("Undone")
        assert given(player) == []


async def test_a_turn_shows_about_five_actions_and_the_others_keep_their_keys(tmp_path):
    async with playing(written(tmp_path, garou(), foe(at="K1")), "us") as player:
        await player.press("0")
        labels = [item.label for item in player.app.screen.controls.chooser.items]
        assert labels == ["Attack", "Move", "Leap", "Shift", "End turn", "More"]
        await player.press("i", "r", *["right"] * 5, "enter")
        assert given(player)[1:3] == ["willpower", "run F1"]


async def test_what_gets_a_fighter_out_of_trouble_is_never_under_more(tmp_path):
    async with playing(written(tmp_path, wolf(), foe(at="K1"))) as player:
        await player.type("mark Ash prone")
        assert "Stand up" in player.text
