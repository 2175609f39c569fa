from tests.effects.examples import RULES
from tests.ssh.guests import needs_ssh, table_of
from tests.support import foe, hero

pytestmark = needs_ssh


async def test_a_passive_power_reaches_no_enemy_until_it_shows_itself(tmp_path):
    fighters = hero(dexterity=9, brawl=9, stamina=9), foe(powers=["barbed hide"], health=30)
    async with table_of(tmp_path, *fighters, rules=RULES) as room:
        ash, other = [await room.join(seat) for seat in ("Ash", "Foe")]
        await ash.type("attack Foe with punch")
        await other.sees("Take it")
        assert b"arbed" not in ash.raw
        await other.type("take")
        await ash.sees("Ash takes 1 lethal")
        await ash.send("v")
        await ash.sees("Barbed Hide")


async def test_a_player_sees_an_area_s_odds_and_then_commits_it(tmp_path):
    fighters = hero(kind="garou", rage=1, powers=["dread howl"]), foe(willpower=1)
    async with table_of(tmp_path, *fighters, rules=RULES) as room:
        ash, other = [await room.join(seat) for seat in ("Ash", "Foe")]
        await ash.send("0")
        await ash.sees("It is Ash's turn")
        await ash.send("P")
        await ash.sees("Dread Howl: catches Foe")
        assert b"Howl" not in other.raw
        await ash.send("\r")
        await other.sees("Ash uses Dread Howl")
