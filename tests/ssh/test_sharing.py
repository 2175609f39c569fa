"""Playing together: seats, secrets, talk, undo and the timer, as real clients see them."""

import asyncio

from tests.ssh.guests import SEED, needs_ssh, screens_after_each, table_of, until
from tests.support import foe, garou, hero

pytestmark = needs_ssh


def at(room, name):
    state = room.table.state
    return state.board.grid.name(state.fighters[name].at)


async def test_no_secret_reaches_a_player_s_bytes(tmp_path):
    lurker = foe(name="Zorblat", at="C1", hidden=True, initiative=25, weapons=["chainsaw"])
    enemy = foe(at="H1", kind="vampire", strength=73, blood=47, powers=[], weapons=["sap", "knife"])
    async with table_of(tmp_path, hero(weapons=["rifle"]), enemy, lurker) as room:
        guests = [await room.join(seat, size=(130, 45)) for seat in ("Ash", "Spectators")]
        teller, ash = await room.join("Storyteller"), guests[0]
        for line in ("invite Zorblat", "set Zorblat rage to 4", "dice 9 9"):
            await teller.type(line)
        await teller.sees("next dice")
        await (await room.join("Zorblat")).type("chat boo")
        await ash.sees("Somebody: boo")
        await ash.send("\t\ta\t\x1b[CTTv")
        await ash.sees("Arrows scroll")
        await ash.send("q?")
        await ash.sees("How to play")
        await ash.send("q@@")
        await ash.sees("To the fight")
        await ash.send("q")
        for line in ("attack \t\t x", "whisper \t\t\t\t", "attack Zorb", "attack C1", "Zorb: end"):
            await ash.type(line)
        for line in ("waive", "all them attack Ash", "orders everyone defend never", "move H1"):
            await ash.type(line)
        await ash.type("end", "Waiting for the Storyteller")
        await room.clients[-1].type("move D2", "moves to D2")
        await room.clients[-1].type("end")
        await ash.sees("Waiting for Foe")
        for line in ("set Zorblat lethal 1", "undo", "remove Zorblat"):
            await teller.type(line)
        await teller.sees("taken out")
        await room.clients[-1].type("chat gone")
        await ash.sees("Somebody: gone")
        for guest in guests:
            secrets = (
                "Zorblat",
                "hainsaw",
                "Str 73",
                "Strength 73",
                "47 ",
                "knife",
                str(SEED),
                "to D2",
            )
            assert not [secret for secret in secrets if secret.encode() in guest.raw]
        assert b"Zorblat" in teller.raw


async def test_declarations_are_made_at_once_and_sealed_even_from_allies(tmp_path):
    pack = garou(rage=6), garou(name="Bea", at="A2", rage=9), foe(kind="garou", at="F1")
    async with table_of(tmp_path, *pack) as room:
        ash, bea, other = [await room.join(seat) for seat in ("Ash", "Bea", "Foe")]
        await ash.sees("Waiting for you, Bea and Foe")
        await bea.send("2")
        await ash.sees("Waiting for you and Foe")
        assert room.party.present("Ash")[0].view().known.fighters["Bea"].pools["rage"] == 9
        await ash.send("0")
        await other.sees("Waiting for you  ")
        await bea.send("u")
        await other.sees("Waiting for you and Bea  ")
        await bea.send("1")
        await other.sees("Waiting for you  ")
        assert b"buys" not in ash.raw + other.raw
        await other.send("0")
        await ash.sees("Bea buys 1 extra turn")


async def test_a_player_commands_only_their_own(tmp_path):
    async with table_of(tmp_path, hero(), hero(name="Bea", at="A2", initiative=1), foe()) as room:
        bea, watcher = await room.join("Bea"), await room.join("Spectators")
        before = room.table.state
        for line, answer in (
            ("Ash: end", "not yours"),
            ("end", "not your turn"),
            ("Ash: again", "not yours"),
            ("place Bea J4", "Only the Storyteller may make"),
            ("all us attack Foe", "Not all of us"),
            ("waive Bea: move J4", "Only the Storyteller may make"),
            ("kick Ash", "Only the Storyteller may do"),
            ("redo", "only what you have just undone"),
        ):
            await bea.type(line, answer)
        await watcher.send("exX.u")
        await watcher.type("Ash: end", "You are watching")
        assert room.table.state is before
        await (await room.join("Storyteller")).type("give Ash to Bea")
        await bea.sees("Waiting for you")
        await bea.type("move A3", "Ash moves to A3")


async def test_the_storyteller_plays_empty_seats_or_gives_them_to_bots_and_can_step_in(tmp_path):
    async with table_of(tmp_path, hero(), foe(at="J4")) as room:
        teller = await room.join("Storyteller")
        await teller.type("move A2", "Ash moves to A2")
        await teller.type("bot Ash", "a bot plays Ash")
        await teller.sees("It is Foe's turn")
        ash = await room.join("Ash")
        await teller.type("end", "Waiting for Ash")
        await ash.sees("Waiting for you")
        await teller.send("n")
        await teller.sees("It is Ash's turn")
        await teller.send("e")
        await ash.sees("Waiting for Foe (away)")


async def test_a_dropped_player_comes_back_to_the_same_prompt(tmp_path):
    async with table_of(tmp_path, hero(), foe()) as room:
        ash, other = await room.join("Ash"), await room.join("Foe")
        await ash.type("attack Foe")
        await other.sees("Take it")
        other.close()
        await ash.sees("Waiting for Foe (away)")
        await (await room.join("Foe")).sees("Take it")


async def test_two_answers_to_one_prompt_apply_once(tmp_path):
    async with table_of(tmp_path) as room:
        first, second = await room.join("Storyteller"), await room.join("Storyteller")
        await asyncio.gather(first.send("e"), second.send("e"))
        await until(lambda: "already been answered" in first.text + second.text)
        assert [str(moment.command) for moment in room.table.history.past[1:]] == ["Ash: end"]
        await asyncio.sleep(0.5)
        await second.send(":end")
        await until(lambda: second.text.split("\n")[-1].strip() == "end")
        await first.send("e")
        await second.sees("Cycle 2")
        await second.send("\r")
        await second.sees("already been answered")
        assert len(room.table.history.past) == 3


async def test_what_others_do_leaves_a_cursor_and_a_menu_alone(tmp_path):
    async with table_of(tmp_path) as room:
        ash, teller = await room.join("Ash"), await room.join("Storyteller")
        await ash.send("r\x1b[C\x1b[C")
        await ash.sees("Run to C1")
        await teller.type("place Foe J4")
        await ash.sees("Foe is put at J4")
        await ash.send("\r")
        await teller.sees("Ash runs to C1")


async def test_chat_whispers_and_pings(tmp_path):
    async with table_of(tmp_path) as room:
        ash, other, teller = [await room.join(seat) for seat in ("Ash", "Foe", "Storyteller")]
        await ash.type("whisper foe truce?")
        await other.sees("Ash whispers to Foe: truce?")
        await ash.send('"hello\r\x1b[B*')
        await teller.sees("Ash points at A2")
        assert "Ash: hello" in teller.text and b"truce" not in teller.raw
        assert b"48;5;201" in teller.raw
        await ash.send("*" * 10)
        await ash.sees("a lot of talk")


async def test_undo_is_free_until_dice_are_rolled_and_then_asks(tmp_path):
    async with table_of(tmp_path, hero(), foe(at="C1")) as room:
        ash, other, teller = [await room.join(seat) for seat in ("Ash", "Foe", "Storyteller")]
        await ash.type("move A2", "moves to A2")
        await ash.send("u")
        await ash.sees("Undone")
        assert at(room, "Ash") == "A1"
        await ash.type("leap B1", "leaps")
        await ash.send("u")
        await ash.sees("up to the Storyteller")
        await teller.sees("Allow")
        await teller.send("U")
        await ash.sees("does not undo")
        assert at(room, "Ash") == "B1"
        await ash.send("u")
        await teller.sees("Allow")
        await teller.send("u")
        await other.sees("allows an undo")
        assert at(room, "Ash") == "A1"


async def test_a_long_rewind_says_how_long_and_is_confirmed(tmp_path):
    async with table_of(tmp_path) as room:
        ash, teller = await room.join("Ash"), await room.join("Storyteller")
        await ash.type("end", "Waiting for Foe")
        for cell in ("G1", "H1"):
            await teller.type(f"move {cell}", f"moves to {cell}")
        await ash.send("u")
        await teller.sees('undo "end" and 2 later commands')
        await teller.send("u")
        await teller.sees("u again allows it")
        assert at(room, "Foe") == "H1"
        await teller.send("u")
        await ash.sees("Waiting for you")


async def test_a_player_is_told_of_a_bot_and_can_take_over_from_it(tmp_path):
    async with table_of(tmp_path) as room:
        player, teller = await room.join("Foe"), await room.join("Storyteller")
        await teller.type("bot Foe")
        await player.sees("A bot plays Foe")
        await player.type("human Foe")
        await until(lambda: not room.table.state.fighters["Foe"].bot)


async def test_a_move_that_reveals_somebody_is_not_free_to_undo(tmp_path):
    async with table_of(tmp_path, hero(), foe(at="C1", hidden=True)) as room:
        ash = await room.join("Ash")
        await ash.type("move D1", "Foe is revealed")
        await ash.type("undo", "Something has been revealed")
        assert at(room, "Ash") == "B1"


async def test_the_timer_takes_the_default_but_never_hurries_the_storyteller(tmp_path):
    async with table_of(tmp_path, hosting={"timer": 1}) as room:
        teller, ash = await room.join("Storyteller"), await room.join("Ash")
        await ash.sees("1 s")
        await ash.sees("Time is up for Ash")
        await teller.sees("It is Foe's turn")
        assert room.party.deadlines == {}


async def test_a_bot_that_fails_takes_the_default(tmp_path, monkeypatch):
    monkeypatch.setattr("tactic.rules.everyman.dice.bot.tactics.TACTICS.choose", lambda *_: 1 / 0)
    async with table_of(tmp_path) as room:
        await (await room.join("Storyteller")).type("bot Ash", "It is Foe's turn")


async def test_neither_side_learns_the_other_s_throw_early(tmp_path):
    async with table_of(tmp_path, hero(), foe(), ruleset="met") as room:
        ash, other = [await room.join(seat) for seat in ("Ash", "Foe")]
        await ash.type("attack Foe", "beats rock")
        screens = await screens_after_each("rs", ash, other)
        assert screens[0] == screens[1]
        await ash.send("s")
        await other.sees("Waiting for you  ")
        assert b"throws" not in other.raw
        await other.send("p")
        await ash.sees("scissors to paper")
