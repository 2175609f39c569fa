import re

from tests.support import encounter, foe, hero
from tests.tui.driving import playing


async def test_one_key_throws_and_one_retests(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(hero(brawl=1), foe(), ruleset="met"))
    async with playing(path) as player:
        await player.press("tab")
        assert re.search("As things stand +56%", player.text)
        await player.press("enter", "r", "p")
        assert "Retest: Brawl" in player.text
        await player.press("1", "s", "p")
        assert player.state.fighters["Foe"].wounds == {"bashing": 1}


async def test_the_storyteller_enters_hands_from_the_menu(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(hero(), foe(), ruleset="met"))
    async with playing(path, size=(120, 45)) as player:
        await player.press("tab", "enter", "h")
        for text in ("Enter hands", "paper", "rock"):
            await player.click(text)
        assert "Ash throws paper, Foe rock" in player.text
