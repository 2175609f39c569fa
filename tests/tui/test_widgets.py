"""What every screen of Textual's widgets keeps to: the order of keys, the look, and plain text."""

import pytest
from textual import events

from tactic.editing.opening import document_for
from tactic.storage.preferences import Settings
from tactic.tui.widgets.line_input import LONGEST_LINE
from tests.tui.driving import playing

MARKUP = "[b]x[/i] [@click=app.quit]"
# From the start screen through the settings, the editors and a fight's pages, and what each shows.
TOUR = (
    ((), "Play as"),
    (("s",), "Put all keys back"),
    (("end", "enter"), "Press the new key"),
    (("escape", "escape", "e"), "Make or change"),
    ((*"new sheet", "enter"), "Builds on"),
    ((*"powers", "enter"), "Add or remove"),
    (("ctrl+n",), "Other keys"),
    (("escape", "escape", *"notes", "enter"), "Only their own side"),
    (("escape", "escape", *"first blood", "enter"), "Add a fighter"),
    (("tab", "o"), "House rules"),
    (("escape", "d", "g"), "Go to which cell?"),
    (("escape", "q", "q", "escape", "enter", "?"), "Terrain on this map"),
    (("left",), "Anybody types"),
    (("escape", "$"), "Other fighters"),
    (("r",), "Difficulty"),
)


def new_sheet(**options):
    return playing(editing=[document_for("sheet", None)], **options)


async def toured(player):
    for keys, text in TOUR:
        await player.burst(*keys)
        await player.until_shown(text)
        yield text


async def test_in_ascii_mode_every_screen_is_ascii():
    async with playing(ascii=True) as player:
        async for text in toured(player):
            assert player.text.isascii(), text


@pytest.mark.parametrize(("colours", "most"), [("16", 15), ("none", -1)])
async def test_with_few_colours_none_other_is_sent_and_a_highlight_is_reversed(colours, most):
    async with playing(remember=False) as player:
        player.app.change_settings(Settings(colours=colours))
        async for text in toured(player):
            styles = [piece.style for strip in player.strips for piece in strip if piece.text]
            used = {each for style in styles for each in (style.color, style.bgcolor) if each}
            assert all(each.is_default or each.number <= most for each in used), text
            if text in ("Play as", "Put all keys back", "Make or change", "Difficulty"):
                assert any(style.reverse for style in styles), text


async def test_typed_and_bound_keys_in_one_packet_keep_their_order():
    async with new_sheet() as player:
        await player.burst(
            *(*"namx", "backspace", "enter"),
            *(*"Bren", "left", "left", "i", "home", "delete", "W", "end", "a", "enter"),
            *(*"stren4", "enter", *"dext", "right", "right", "left"),
        )
        assert player.app.screen.document.table == {"name": "Wriena", "strength": 4, "dexterity": 3}


async def test_a_key_that_closes_a_screen_does_nothing_on_the_one_beneath():
    async with playing() as player:
        await player.burst("l", "q")
        await player.until_shown("New fight")
        assert player.app.return_code is None


async def test_a_button_that_is_let_go_outside_the_window_leaves_the_keys_working():
    async with playing() as player:
        player.app.post_message(events.MouseUp(None, 90, 30, 0, 0, 1, False, False, False))
        await player.burst("down")
        assert "▸   Even version" in player.text


async def test_a_paste_after_a_visit_to_another_window_goes_where_the_cursor_was():
    async with new_sheet() as player:
        await player.burst(*"about", "enter")
        for event in (events.AppBlur(), events.Paste("One\ntwo\x1b[2J" + "!" * 5000)):
            player.app.post_message(event)
        await player.burst("enter")
        about = player.app.screen.document.table["about"]
        assert about.startswith("One two [2J!") and len(about) == LONGEST_LINE


async def test_typed_markup_stays_text_in_a_search_a_field_a_list_and_a_title():
    async with new_sheet(size=(120, 36)) as player:
        await player.burst(*MARKUP)
        assert f"Find: {MARKUP}" in player.text
        await player.burst("escape", *"name", "enter", *MARKUP, "enter")
        assert player.text.count(MARKUP) == 2
        await player.burst(*"make a power", "enter", *MARKUP, "ctrl+s", *"powers", "enter")
        await player.until_shown(f"[x] {MARKUP}")


async def test_help_opens_on_the_legend_and_its_tabs_turn_by_keys_and_clicks():
    async with playing("footbridge") as player:
        await player.press("?")
        assert "Terrain on this map" in player.text and "Ladder" in player.text
        await player.click("Actions")
        await player.until_shown("with their keys and typed forms")
        await player.press("left")
        assert "In every fight" in player.text
        await player.press("pagedown", "pagedown", "pagedown", " ")
        assert "with their keys and typed forms" in player.text
        await player.pilot.click(offset=(40, 12), button=3)
        await player.until_shown("Leave")
