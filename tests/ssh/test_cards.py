from tests.ssh.guests import needs_ssh, screens_after_each, table_of
from tests.support import foe, hero

pytestmark = needs_ssh


async def test_a_card_stays_sealed_until_it_is_turned_over(tmp_path):
    ours = hero(maneuvers=["sonic boom"], combos=["jab to sonic boom"], wits=1)
    async with table_of(tmp_path, ours, foe(), ruleset="streetfighter") as room:
        ash, other = [await room.join(seat) for seat in ("Ash", "Foe")]
        watcher = await room.join("Spectators")
        screens = await screens_after_each("k80", ash, other)
        assert len(set(screens)) == 1
        await ash.send("0")
        await other.sees("Waiting for you  ")
        await other.send("1")
        for guest in (other, watcher):
            await guest.sees("Speed: Foe (4), Ash (-2)")
            assert b"onic" not in guest.raw
        await other.send("e")
        await ash.sees("It is Ash's turn")
        await ash.send("e")
        await other.sees("Ash turns over Sonic Boom")
