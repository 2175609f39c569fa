"""`tactic serve` as a process, with real clients."""

import signal
import socket
import stat

import pytest

from tactic.storage.saves.saves import read_save
from tests.ssh.guests import Room, needs_ssh, served, until, write_fight
from tests.support import foe, garou, hero
from tests.terminal import TACTIC

pytestmark = needs_ssh
RESTORING = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l", b"\x1b[?1002l", b"\x1b[?2004l")


async def test_two_players_fight_to_the_end(tmp_path):
    wolves = garou(form="crinos", brawl=4), foe(kind="garou", form="crinos", brawl=3, at="D1")
    async with served(tmp_path, write_fight(tmp_path, *wolves), "--seed", 3) as room:
        players = [await room.join("Ash"), await room.join("Foe", size=(120, 40))]
        watcher = await room.join("Spectators")

        def asked(player):
            return "Waiting for you" in player.text

        def over():
            return "Victory" in watcher.text

        while not over():
            await until(lambda: over() or any(map(asked, players)))
            for player in filter(asked, players):
                # Enter takes the suggestion; in a turn it takes two.
                seen = len(player.raw)
                await player.send("\r")
                await until(lambda: len(player.raw) > seen or over())  # noqa: B023
        winner = read_save(tmp_path / room.invites["save"])[0].past[-1].state.result.winner
        won, lost = players if winner == "us" else players[::-1]
        await won.sees("You win!")
        await lost.sees(f"You lose to {winner}")
        assert all(b"\a" in player.raw for player in players)
        assert b"\a" not in watcher.raw


async def test_the_invitations_are_printed_and_kept_private(tmp_path, home):
    fight = write_fight(tmp_path, hero(name="O'Malley"), foe(name="狼"), foe(at="C1", hidden=True))
    async with served(tmp_path, fight, size=(150, 40)) as room:
        await room.host.sees("Ctrl+C")
        seats = room.invites["seats"]
        assert [(seat["name"], seat["role"]) for seat in seats] == [
            ("Storyteller", "storyteller"),
            ("O'Malley", "player"),
            ("狼", "player"),
            ("Spectators", "spectator"),
        ]
        for seat in seats:
            assert seat["command"] == f"ssh -C -p {room.port} {seat['user']}@127.0.0.1"
            assert seat["command"] in room.host.text
        assert room.invites["fingerprint"] in room.host.text
        assert "--host 0.0.0.0" in room.host.text
        await (await room.join("O'Malley")).type("move A2", "moves to A2")
        for path in (tmp_path / "invites.json", home / "hosting", *(home / "hosting").iterdir()):
            assert not stat.S_IMODE(path.stat().st_mode) & 0o077, path
        kept = (tmp_path / room.invites["save"]).read_text()
        assert not [seat for seat in seats if seat["user"].partition("-")[2] in kept]


async def test_after_a_kill_the_same_lines_work_and_nothing_is_lost(tmp_path):
    async with served(tmp_path, write_fight(tmp_path)) as room:
        await (await room.join("Ash")).type("move B2", "moves to B2")
        room.host.process.kill()
        first = room.invites
    async with served(tmp_path, first["save"]) as room:
        assert room.invites == first
        ash = await room.join("Ash")
        await ash.sees("moves to B2")
        await ash.type("end", "Waiting for Foe")


async def test_the_command_that_began_a_table_resumes_it(tmp_path):
    arguments = write_fight(tmp_path), "--save", tmp_path / "night.jsonl"
    async with served(tmp_path, *arguments) as room:
        await (await room.join("Ash")).type("move B2", "moves to B2")
    async with served(tmp_path, *arguments) as room:
        await (await room.join("Ash")).sees("moves to B2")


async def test_a_host_who_starts_afresh_is_told_of_the_earlier_table_beside_the_new_lines(tmp_path):
    fight = write_fight(tmp_path)
    async with served(tmp_path, fight) as room:
        await (await room.join("Ash")).type("move B2", "moves to B2")
    async with served(tmp_path, fight, headless=False) as room:
        host = await room.host.sees("To the fight")
        assert "An earlier one is saved" in host.text


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_shutdown_restores_every_terminal(tmp_path, stop):
    async with served(tmp_path, write_fight(tmp_path)) as room:
        guests = [await room.join(seat) for seat in ("Ash", "Spectators")]
        room.host.process.send_signal(stop)
        for guest in guests:
            assert await guest.ended() == 0
            assert all(code in guest.raw[-400:] for code in RESTORING)
            assert b"The table has closed" in guest.raw
        assert await room.host.ended() == 0
        await room.host.sees("the fight is saved")


async def test_the_storyteller_plays_on_their_own_screen_and_a_dull_one_dulls_no_guest(tmp_path):
    dull = {"term": "xterm", "env": {"NO_COLOR": "1", "COLORTERM": ""}}
    async with served(tmp_path, write_fight(tmp_path), headless=False, **dull) as room:
        host = await room.host.sees("To the fight")
        assert room.invites["seats"][1]["command"] in host.text
        ash = await room.join("Ash")
        await host.send("\r")
        await host.sees("Waiting for Ash")
        await ash.type("end")
        await host.sees("Waiting for you")
        await host.type("move E1")
        await ash.sees("Foe moves to E1")
        assert b"48;5;" in ash.raw
        await host.send("q")
        await host.sees("closes the table for 1 guest")
        await host.send("q")
        assert (await host.ended(), await ash.ended()) == (0, 0)
        assert b"the fight is saved" in host.raw


async def test_closing_the_host_s_window_still_sees_the_guests_out(tmp_path):
    async with served(tmp_path, write_fight(tmp_path), headless=False) as room:
        ash = await room.join("Ash")
        room.host.hang_up()
        assert (await ash.ended(), b"The table has closed" in ash.raw) == (0, True)
        await until(lambda: room.host.process.poll() is not None)


async def test_the_start_screen_hosts():
    room = Room(0, dict)
    try:
        host = await room.start(TACTIC).sees("Host")
        await host.send("h")
        await host.sees("To the fight")
        assert "@127.0.0.1" in host.text
    finally:
        room.close()


def test_a_port_in_use_is_a_clear_error_and_leaves_the_save_untouched(cli, tmp_path, home):
    cli("run", "footbridge", "--save", "old.jsonl")
    before = (tmp_path / "old.jsonl").read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for fight in (["old.jsonl"], ["rooftops", "--save", "old.jsonl"], ["rooftops"]):
            result = cli("serve", *fight, "--headless", "--port", port)
            assert (result.status, f"Port {port} is in use" in result.err) == (2, True)
    assert (tmp_path / "old.jsonl").read_bytes() == before
    assert not list(home.glob("saves/*"))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((), "Add --headless"),
        (("--headless", "--invites", "nowhere/invites.json"), "a folder that exists"),
        (("--headless", "--key", "Maren"), "a seat and a file"),
        (("--headless", "--key", "Marren=a.pub"), 'Did you mean "Maren"'),
        (("--headless", "--key", "Maren=a.pub"), "not a public key"),
    ],
)
def test_bad_usage_is_named(cli, tmp_path, arguments, complaint):
    (tmp_path / "a.pub").write_text("hello")
    result = cli("serve", "rooftops", "--port", 0, *arguments)
    assert (result.status, complaint in result.err) == (2, True)
