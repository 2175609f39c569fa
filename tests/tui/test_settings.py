import asyncio
import tomllib

import pytest

from tactic.core.engine.view import Seat, view
from tactic.storage.preferences import Settings, settings_path
from tactic.table.commands.verbs import keyed_actions
from tactic.table.opening import Setup, open_fight
from tactic.tui.fight.choosing.chooser import Chooser, Verdict
from tactic.tui.fight.parts.status import advice
from tactic.tui.settings.rebinding import objection, sound_keys
from tactic.tui.style.keys import ACTION_OF, GENERAL, KEYS, SHARED_KEYS, Keymap
from tests.tui.driving import playing


def store(text):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text(text)


def stored():
    return tomllib.loads(settings_path().read_text())


async def go_to(player, name):
    screen = player.app.screen
    row = [row.name for row in screen.rows].index(name)
    await player.burst("home", *["down"] * row)


async def test_settings_are_changed_by_keys_alone_and_remembered():
    async with playing() as player:
        await player.click("Duel")
        await player.press("s", "right", "down", "down", "down", "left", "down", "enter")
        assert "(*) light" in player.text and "(*) close" in player.text
        await player.press("escape")
        assert "▸ Duel" in player.text and next(iter(player.strips[0])).style.bgcolor.number == 254
    assert stored() == {"format": 1, "theme": "light", "zoom": "close", "animation": False}
    async with playing("rooftops") as player:
        assert player.app.settings == Settings("light", zoom="close", animation=False)
        assert player.app.screen.board.zoom == 2


async def test_settings_are_changed_by_the_mouse_alone_in_the_middle_of_a_fight():
    async with playing("duel") as player:
        fight = player.app.screen
        await player.press("right")
        cursor = fight.controls.cursor
        for text in ("Tools", "Settings", "colour-blind", "overview", "Undo", "F5", "Done"):
            await player.click(text)
        assert player.app.screen is fight and fight.controls.cursor == cursor
        assert (fight.board.look.theme, fight.board.zoom) == ("colour-blind", 0)
        assert "F5 Undo" in player.text
    assert stored()["keys"] == {"undo": "f5"}


async def test_the_screens_beneath_follow_a_change():
    async with playing() as player:
        await player.press("l", "p", "#", "right", "down", "down", "enter", "escape", "q")
        assert "Sandbox" in player.text and player.text.isascii()
        assert next(iter(player.strips[0])).style.bgcolor.number == 254


async def test_an_app_that_does_not_remember_never_touches_the_file():
    store(text := 'theme = "light"\n')
    async with playing(remember=False) as player:
        assert player.app.settings == Settings()
        await player.press("s", "left")
        assert player.app.look.theme == "colour-blind" and "until you leave" in player.text
    assert settings_path().read_text() == text


@pytest.mark.parametrize("animation", [True, False])
async def test_animation_can_be_turned_off(animation):
    store(f"animation = {str(animation).lower()}")
    async with playing("footbridge", pace=50) as player:
        await player.press("x", "right", "right", "enter")
        assert bool(player.app.screen.reel.frame) == animation


async def test_the_ascii_option_is_not_stored():
    async with playing(ascii=True) as player:
        await player.press("s", "right")
        assert player.text.isascii()
    assert stored() == {"format": 1, "theme": "light"}


@pytest.mark.parametrize("fight", [None, "duel"])
async def test_a_bad_file_gives_a_notice_and_is_left_alone(fight):
    store(text := 'theme = "light"\nzoom = "huge"\n')
    async with playing(fight) as player:
        await asyncio.sleep(0.1)
        await player.settle()
        assert "settings.toml: zoom: 'huge'" in player.text and player.app.look.theme == "light"
        await player.press("#" if fight else "s", "right")
        assert "Not saved" in player.text and player.app.look.theme == "colour-blind"
    assert settings_path().read_text() == text


async def test_rebound_keys_work_and_are_shown_and_the_old_ones_do_nothing():
    store('[keys]\nend = "ctrl+e"\nleap = "J"\nundo = ";"\nleave = "Q"\nright = "]"\nruler = "~"')
    async with playing("footbridge") as player:
        await player.press("x")
        screen, before = player.app.screen, player.state
        assert all(text in player.text for text in ("^E End turn", "J Leap", "; Undo", "Q Leave"))
        cursor = screen.controls.cursor
        await player.press("e", "l", "u", "q", "]", "right")
        assert player.state is before and not screen.controls.chooser.option
        assert screen.controls.cursor == cursor + 2
        await player.press("ctrl+e")
        assert player.state != before
        await player.press(";", "J")
        assert player.state == before and screen.controls.chooser.option.verb == "leap"
        await player.press("escape", "h")
        assert "~ Ruler" in player.text
        await player.press("escape", "?")
        await player.press("]", "right")
        assert "Arrows or ]" in player.text
        await player.press("pagedown", "q")
        assert "  Q  " in player.text
        await player.press("right")
        page = player.text
        await player.press(" ")
        assert "J leap CELL" in page + player.text and "^E end" in page + player.text
        await player.press("Q")
        await player.type("end")
        screen.session.table.play_out()
        await player.press("right", "Q")
        assert player.app.return_code == 0


def test_advice_names_the_keys_in_force():
    table = open_fight("duel", Setup(seed=1))
    table.play_out()
    chooser = Chooser(view(table.state, Seat()), keys=Keymap((("leave", "f4"), ("undo", " "))))
    assert advice(chooser, Verdict(), -1).endswith("Press F4 to leave, or Space to undo.")


async def test_a_conflict_is_refused_with_the_name_of_the_other_action():
    async with playing("duel") as player:
        await player.press("#")
        await go_to(player, "undo")
        await player.press("enter", "a")
        assert 'a is the key of "attack" in w20' in player.text
        await player.press("5")
        assert '"5" cannot be given to an action' in player.text
        assert not settings_path().exists()
        await player.press("J")
        await go_to(player, "attack")
        await player.press("enter", "u")
        await go_to(player, "undo")
        await player.press("delete")
        assert 'u is the key of "attack"' in player.text
        assert stored()["keys"] == {"undo": "J", "attack": "u"}
        await go_to(player, "")
        await player.press("enter")
        assert stored()["keys"] == {} and player.app.look.keys == Keymap()


def test_keys_can_be_swapped_and_one_that_falls_takes_its_dependents():
    assert sound_keys([("undo", "v"), ("log", "u")]) == ({"undo": "v", "log": "u"}, [])
    kept, problems = sound_keys([("log", "u"), ("undo", "enter"), ("zoom", "Z")])
    assert kept == {"zoom": "Z"} and [p.partition(":")[0] for p in problems] == [
        "keys.undo",
        "keys.log",
    ]


def test_a_second_key_gives_way():
    keys = Keymap((("end", " "), ("help", "/")))
    assert [keys.meaning(key) for key in (" ", "/", "?", "f1", ":")] == ["", "?", "", "f1", ":"]


def test_every_general_key_has_a_name_that_is_no_verb_and_no_usual_keys_clash():
    verbs = {action.verb for actions in keyed_actions().values() for action in actions}
    assert not verbs & GENERAL.keys()
    assert {ACTION_OF[key] for key in GENERAL.values()} == {k.action for k in KEYS + SHARED_KEYS}
    assert not any(objection({}, name) for name in (*verbs, *GENERAL))


@pytest.mark.parametrize("fight", ["footbridge", "ford", "moot", "sparring"])
def test_lists_give_way_to_the_users_keys(fight):
    wanted = {"run": "f2", "remain": "f2", "reach": "f3", "undo": "r", "log": "B", "mob": "f4"}
    changes, problems = sound_keys((wanted | {"remain": "f5", "relent": "Q"}).items())
    keys, table = Keymap(tuple(changes.items())), open_fight(fight, Setup(seed=1))
    table.play_out()
    assert not problems
    for moment in table.history.past:
        seen = view(moment.state, Seat())
        for prompt in seen.prompts:
            # "More" has no options, and shows the general key that opens it.
            items = Chooser(seen, prompt, keys=keys).items
            offered = [item.key for item in items if item.key and item.options]
            assert len(offered) == len(set(offered)) and not any(map(keys.meaning, offered))
