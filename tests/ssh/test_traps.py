"""What goes wrong when several Textual apps share one process, and guests' terminals misbehave."""

import asyncio
import gc
import re
import sys
import webbrowser

from textual import events

from tactic.ssh import keyboard, terminal
from tactic.storage.preferences import settings_path
from tactic.tui.hosted.guest_screen import SharedScreen
from tactic.tui.style.look import Look
from tactic.tui.terminal.key_decoder import LONGEST_PASTE
from tests.ssh.guests import connect, needs_ssh, table_of, until
from tests.support import foe, hero

pytestmark = needs_ssh


def screen_of(room, seat):
    return room.party.present(seat)[0].wake.__self__


def driver_of(room, seat):
    return room.party.present(seat)[0].dismiss.__self__._terminal


def colours(client):
    codes = set(re.findall(rb"\x1b\[([\d;]+)m", client.raw))
    if any(b"8;5;" in code or b"8;2;" in code for code in codes):
        return 256
    return 16 if any(re.search(rb"\b(3|4|9|10)[0-7]\b", code) for code in codes) else 0


async def test_1_each_guest_has_their_own_colours_size_zoom_and_cursor(tmp_path):
    async with table_of(tmp_path) as room:
        kinds = ("xterm", "xterm-256color", "vt100", "linux")
        guests = [await room.join("Spectators", term=kind) for kind in kinds]
        for guest in guests:
            await guest.send(":")
            await guest.sees("Type a command")
        assert list(map(colours, guests)) == [16, 256, 0, 16]
        assert guests[2].raw.isascii()
        ash, watcher = await room.join("Ash"), await room.join("Spectators")
        await watcher.sees("Spectator 5, 6 here")
        await watcher.sees("Initiative")
        before = watcher.text
        ash.resize(110, 33)
        await ash.send("z\x1b[C")
        await ash.sees("Move to B1")
        await until(lambda: "Leave" in ash.text.splitlines()[32])
        assert watcher.text == before
        await guests[0].send("\x1b")
        await guests[0].sees("Leave")
        await guests[0].send("h#")
        await guests[0].sees("They last until you leave")
        await guests[0].send("\r\x1b[B\x1b[D")
        await until(lambda: screen_of(room, "Spectators").look == Look(0, theme="light"))
        assert screen_of(room, "Ash").look == Look() and watcher.text == before
        assert not settings_path().exists()


async def test_2_a_screen_is_only_ever_run_by_its_own_app(tmp_path, monkeypatch):
    strays, redraw = [], SharedScreen.redraw

    def checked(screen):
        strays.append(screen.app.guest is not screen.guest)
        redraw(screen)

    monkeypatch.setattr(SharedScreen, "redraw", checked)
    async with table_of(
        tmp_path, hero(), foe(at="F1"), foe(name="Lurker", hidden=True, at="J4")
    ) as room:
        ash, teller = await room.join("Ash"), await room.join("Storyteller")
        await ash.type("move A2")
        await teller.sees("moves to A2")
        await teller.type("place Lurker J3", "Lurker is put")
        await teller.type("chat done")
        await ash.sees("Storyteller: done")
        assert strays and not any(strays)
        assert b"Lurker" not in ash.raw


async def test_3_a_crash_is_logged_reaches_no_guest_and_disturbs_nobody(
    tmp_path, monkeypatch, caplog
):
    def fail(screen, key):
        raise RuntimeError("the secret")

    monkeypatch.setattr(SharedScreen, "do_zoom", fail)
    streams = sys.stdout, sys.stderr
    async with table_of(tmp_path) as room:
        ash, other = await room.join("Ash"), await room.join("Foe")
        await ash.send("z")
        assert await ash.ended() == 1
        assert b"\x1b[?1049l" in ash.raw and b"the fight is safe" in ash.raw
        assert b"secret" not in ash.raw + other.raw
        assert "RuntimeError: the secret" in caplog.text
        await (await room.join("Ash")).type("move A2")
        await other.sees("moves to A2")
    assert (sys.stdout, sys.stderr) == streams


async def test_4_a_guest_cannot_act_on_the_host(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    async with table_of(tmp_path) as room:
        teller = await room.join("Storyteller")
        await teller.send("\x10\x1a")
        await teller.type("chat still here", "Storyteller: still here")
        driver, path = driver_of(room, "Storyteller"), tmp_path / "delivered"
        driver.open_url("about:blank")
        driver.deliver_binary((tmp_path / "fight.toml").open(), delivery_key="", save_path=path)
        await asyncio.sleep(0.05)
        assert not (opened or path.exists() or driver.can_suspend or b"creenshot" in teller.raw)


async def test_5_a_stalled_guest_queues_nothing_holds_nobody_up_and_is_repainted(tmp_path):
    async with table_of(tmp_path) as room, connect(room, "Foe") as connection:
        small = {"term_type": "xterm-256color", "term_size": (200, 60), "window": 4096}
        stalled = await connection.create_process(encoding=None, **small)
        ash = await room.join("Ash")
        stalled.stdin.write(b"z" * 40)
        await until(lambda: room.party.present("Foe"))
        visit = room.party.present("Foe")[0].dismiss.__self__
        # A full link stalls the screen too, but only for a moment.
        await until(lambda: visit._window_full and driver_of(room, "Foe").stalled)
        channel = visit._channel
        queued = channel.get_write_buffer_size()
        await ash.type("move B2", "moves to B2")
        assert channel.get_write_buffer_size() == queued < 300_000
        tail = b""
        while b"moves to B2" not in tail:
            tail = tail[-20:] + await asyncio.wait_for(stalled.stdout.read(65536), 20)


async def test_6_escape_split_characters_and_broken_sequences(tmp_path):
    async with table_of(tmp_path) as room:
        ash = await room.join("Ash")
        await ash.send("?")
        await ash.sees("How to play")
        await ash.send("\x1b")
        await ash.sees("Waiting for you")
        await ash.send('"')
        for byte in "狼".encode():
            await ash.send(bytes([byte]))
            await asyncio.sleep(0.03)
        await ash.send(b"\xff\r")
        await ash.sees("Ash: 狼")
        for junk in ("\x1b[<0;;M", "\x1b[99999999999u", "\x1b[48;0;0;0;0t", "\x1b[<0;9999;9999M"):
            await ash.send(junk)
            await asyncio.sleep(0.1)
        await ash.send("\x1b")
        await asyncio.sleep(0.1)
        await ash.type("chat fine", "Ash: fine")


async def test_6_a_paste_is_bounded_and_never_taken_for_keys():
    keys = keyboard.Keyboard()
    for chunk in (b"\x1b[200~", *[b"q" * 30_000] * 100, b"\x1b[20", b"1~e"):
        keys.feed(chunk)
    paste, key = await keys.next(), await keys.next()
    assert isinstance(paste, events.Paste) and len(paste.text) < 2 * LONGEST_PASTE
    assert key.character == "e"
    keys.feed(b"a" * 100_000)
    assert len(keys._waiting) < 2 * keyboard.MOST_WAITING
    keys.close()


async def test_chat_carries_no_escape_codes_and_no_markup(tmp_path):
    async with table_of(tmp_path) as room:
        ash, other = await room.join("Ash"), await room.join("Foe")
        await ash.send('"\x1b[200~[/red]x \x1b]0;title\x07\u202e\u009b2J\x1b[201~\r')
        await other.sees("Ash: [/red]x")
        assert not [c for c in ("\x1b]0", "\u202e", "\u009b") if c.encode() in other.raw]
        await ash.send('"\x1b[200~' + "long " * 50_000 + "\x1b[201~\r")
        await ash.sees("over the limit of 300")


async def test_7_sizes_are_clamped_and_only_drags_are_reported(tmp_path):
    async with table_of(tmp_path) as room:
        for size, shown in (((65000, 65000), terminal.LARGEST), ((1, 1), terminal.SMALLEST)):
            async with connect(room, "Foe") as connection:
                await connection.create_process(term_type="xterm", term_size=size)
                await until(lambda: room.party.present("Foe") and driver_of(room, "Foe"))
                await until(lambda: driver_of(room, "Foe").app.size == shown)  # noqa: B023
            await until(lambda: not room.party.present("Foe"))
        ash = await room.join("Ash")
        assert b"\x1b[?1002h" in ash.raw and b"\x1b[?1003h" not in ash.raw
        await ash.sees("m Move")
        x, y = next(
            (t.index("m Move") + 1, y)
            for y, t in enumerate(ash.text.split("\n"), 1)
            if "m Move" in t
        )
        await ash.send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
        await ash.sees("point at a lit cell")


async def test_a_guest_who_has_gone_leaves_no_app_behind(tmp_path):
    def apps():
        gc.collect()
        return sum(type(each).__name__ in ("SharedApp", "StylesCache") for each in gc.get_objects())

    async with table_of(tmp_path) as room:
        before = apps()
        for _ in range(4):
            (await room.join("Ash")).close()
            await until(lambda: not room.party.guests)
        await until(lambda: apps() <= before)
