"""What a spectator is offered, as a real client sees it."""

from tests.ssh.guests import needs_ssh, table_of

pytestmark = needs_ssh


async def test_a_spectator_is_never_offered_undo(tmp_path):
    async with table_of(tmp_path) as room:
        ash = await room.join("Ash")
        watcher = await room.join("Spectators", size=(100, 110))
        await watcher.send(":un\t")
        await watcher.send("\x15chat hello\r")
        await ash.sees("hello")
        await ash.type("yield", "or u to undo")
        await watcher.sees("Press q to leave.")
        assert b"undo" not in watcher.raw.lower()
        await watcher.send("?\t\t")
        await watcher.sees("Scroll the map")
        assert "Undo" not in watcher.text
        assert "Redo" not in watcher.text
