"""The grouped tools menu, rolls from the sheet, writing sheets back and replay, by real keys."""

import pytest

from tactic.rules import RULESETS
from tactic.seat.sheets import sheet_of
from tactic.table.opening import Setup, open_fight
from tactic.tui.sheet.rolling import roll_of, traits_of
from tests.plain.talking import Talk
from tests.ssh.guests import needs_ssh, table_of
from tests.support import Bout, encounter, foe, garou, hero
from tests.tui.driving import playing


@pytest.fixture
def fight(tmp_path):
    def write(*fighters, file="f", **setting):
        (tmp_path / f"{file}.toml").write_text(encounter(*fighters, **setting), "utf-8")
        return tmp_path / f"{file}.toml"

    return write


def chooser(player):
    return player.app.screen.controls.chooser


def last_line(player):
    return player.app.table.events()[-1].text


COMMON = "bot remove hide reveal terrain height fog human realdice dice finish continue"
WITH_DICE = f"all orders place set mark clear modify change roll add {COMMON}"
RELEASED = {
    "w20": f"{WITH_DICE} frenzy",
    "classic": f"{WITH_DICE} frenzy",
    "met": f"all orders place set mark clear change add {COMMON} thrown award static challenge",
    "streetfighter": f"{WITH_DICE} light record recover rest doctor reward train session",
}


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_the_menu_fits_a_small_screen_has_every_ruling_and_keeps_its_keys(fight, ruleset):
    async with playing(fight(hero(), foe(), ruleset=ruleset)) as player:
        await player.press("h")
        top, found = chooser(player), set()
        assert all(item.label in player.text for item in top.items)
        keys = dict(zip(RELEASED[ruleset].split(), "1234567890ABCDEFGHIJKLNPQRSVWYZ", strict=False))
        assert keys.items() <= {item.value: item.key for item in top.unlisted}.items()
        for group in (item for item in top.items if item.value.startswith(">")):
            await player.press(group.key)
            items = chooser(player).items
            assert all(item.label in player.text for item in items)
            assert len({item.key for item in items} - {""}) == len(items)
            found |= {item.value for item in items}
            await player.press("escape")
        # Plans have a page of their own.
        assert found == set(player.app.table.rulings(top.view.seat)) - {"plan", "go", "halt"}
        await player.press(keys["hide"], "2")
        assert player.state.fighters["Foe"].hidden


async def test_harm_at_a_cell_a_secret_roll_and_a_renaming_from_the_menu(fight):
    async with playing(fight(hero(), foe(at="C1"))) as player:
        await player.press("h", "d", "h", "1", "right", "right", "enter", "3", "4", "enter")
        assert "Ruling: Foe suffers 3 dice of fire." in player.text
        await player.press("h", "d", "s", "5", "2", "7")
        assert last_line(player).startswith("In secret: Ash rolls 5d10")
        await player.press("h", "f", "e", "1", *"Al", "enter")
        assert "Ash is now called Al" in player.text
        await player.press("h", "s", "n", *"Dusk.", "enter", "u", "u")
        assert list(player.state.fighters) == ["Ash", "Foe"]


async def test_a_player_rolls_and_spends_from_the_menu_without_being_asked_who(fight):
    async with playing(fight(hero(willpower=4), foe()), "us") as player:
        await player.press("h")
        for text in ("Spend points", "willpower", "2 2"):
            await player.click(text)
        assert "Ash spends 2 Willpower." in player.text
        await player.press("h", "4", "5", "8")
        assert "Ash rolls 5d10" in player.text
        assert "(5 dice at 8)" in last_line(player)


async def test_a_player_picks_two_traits_or_one_from_their_own_sheet(fight):
    ash = garou(dexterity=3, primal_urge=2, willpower=4, rage=0)
    async with playing(fight(ash, foe()), "us") as player:
        await player.press("$", "r", "right", "enter", "p", "p", "8")
        assert "Ash rolls Dexterity + Primal-Urge at 8" in player.text
        await player.press("enter")
        await player.pilot.pause()
        assert "Ash rolls Dexterity + Primal Urge" in player.text
        assert last_line(player).endswith("(5 dice at 8)")
        await player.press("$", "r")
        await player.pilot.pause()
        for _ in range(2):
            await player.click("Willpower          4")
        await player.pilot.pause()
        assert last_line(player).endswith("(4 dice at 6)")
        await player.press("$", "r", "enter", "escape", "escape", "right", "r")
        await player.pilot.pause()
        assert ("only what your side knows" in player.text, "Roll" in player.text) == (True, False)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_whatever_a_sheet_offers_can_be_rolled(ruleset):
    table = open_fight("warehouse", Setup(ruleset=ruleset, seed=1))
    for name in list(table.state.fighters)[:6]:
        labels = [label for label, _ in traits_of(sheet_of(table.view(), name)).values()]
        for label in labels:
            assert table.submit(roll_of(name, (labels[0], label), 6))[-1].data["who"] == name


async def test_writing_back_asks_whom_and_starts_with_the_party(fight, tmp_path):
    sheets = [tmp_path / "ash.toml", tmp_path / "boss.toml"]
    for sheet in sheets:
        sheet.write_text("brawl = 3\n")
    path = fight(foe(sheet="boss.toml"), hero(sheet="ash.toml"), players=["us"])
    async with playing(path) as player:
        await player.type("set everyone lethal 2")
        await player.press("h", "%")
        assert ("[x] Ash" in player.text, "[ ] Foe" in player.text) == (True, True)
        await player.press("escape")
        assert ["lethal" in sheet.read_text() for sheet in sheets] == [False, False]
        await player.type("writeback")
        await player.press("enter")
        assert ["lethal" in sheet.read_text() for sheet in sheets] == [True, False]
        await player.press("h", "%", "1", "w")
        assert "2 sheets written" in player.text
        assert "lethal = 2" in sheets[1].read_text()


async def test_a_replay_goes_by_scenes_with_the_chat_in_its_place(fight):
    raid = fight(hero(), foe(), file="raid", name="Raid", terrain="....")
    table = open_fight(str(fight(hero(at="Z5"), name="Moot", players=["us"])), Setup(seed=1))
    table.chat("Ash", "Ready?")
    table.enter(f"scene {raid}")
    table.chat("Ash", "Go!")
    table.enter("Ash: end")
    async with playing(replay=table.history) as player:
        assert ("Ash: Ready?" in player.text, "Scene 1, Moot" in player.text) == (True, True)
        assert "Go!" not in player.text
        await player.press("]")
        assert ("Ash: Go!" in player.text, "Scene 2, Raid" in player.text) == (True, True)
        assert "q Leave" in player.text
        await player.press("end", "[", "[")
        assert "Scene 1, Moot. Step 1" in player.text


def test_plain_mode_tells_a_player_of_their_roll_and_their_points():
    say = Talk(Bout(hero(willpower=3), foe()).table, "us")
    assert "Ash rolls Dexterity + Brawl" in say("roll dex + brawl")
    assert "Ash spends 1 Willpower." in say("spend 1 willpower")


@needs_ssh
async def test_over_ssh_players_roll_a_renamed_one_plays_on_and_no_secret_is_sent(tmp_path):
    async with table_of(tmp_path, hero(), foe(at="H1")) as room:
        ash, teller = await room.join("Ash"), await room.join("Storyteller")
        await ash.type("roll dex + brawl difficulty 7", "Ash rolls Dexterity + Brawl")
        await teller.sees("Ash rolls Dexterity + Brawl")
        await teller.type("note Zorblat waits", "Private note")
        await teller.type("roll occult + wits for us secretly", "In secret")
        await teller.type("rename Ash to Alder", "now called")
        await teller.type("narrate The lamps go out.")
        await ash.sees("The lamps go out.")
        await ash.type("spend 1 willpower", "Alder spends 1 Willpower")
        await ash.send("$r")
        await ash.sees("Alder rolls Strength at 6")
        await ash.send("\r\r")
        await teller.sees("Alder rolls Strength:")
        assert not any(word in ash.raw for word in (b"Zorblat", b"Occult", b"In secret"))


@needs_ssh
async def test_a_roll_being_typed_is_no_answer_to_a_question_that_has_gone(tmp_path):
    async with table_of(tmp_path, hero(), foe(at="H1")) as room:
        ash, teller = await room.join("Ash"), await room.join("Storyteller")
        await ash.send(":roll dex + brawl")
        await ash.sees("roll dex + brawl")
        await teller.type("Ash: end", "Foe can")
        await ash.sees("Waiting for Foe")
        await ash.send("\r")
        await teller.sees("Ash rolls Dexterity + Brawl")
