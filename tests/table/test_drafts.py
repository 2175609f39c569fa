"""Commands that are worked out in a thread, and screens that catch up in turn."""

import asyncio
import threading
from contextlib import suppress

import pytest

from tactic.bots import tactician
from tactic.core.engine import engine
from tactic.core.errors import Refused
from tactic.storage.saves import saves
from tactic.table.hosted.updates import Updates
from tactic.table.live.draft import Draft, snapshot
from tactic.table.live.seat_session import SeatSession, Shortcut
from tactic.table.live.table_runner import TableRunner
from tactic.table.opening import Setup, open_to_play
from tests.ssh.guests import until
from tests.support import Bout, foe, hero


def two_chairs(table):
    live = TableRunner(table, 0)
    return SeatSession(live), SeatSession(live)


def duel():
    return Bout(hero(), foe()).table


def rooftops(save=None):
    return open_to_play("rooftops", Setup(seed=3), None, save)


async def test_a_prepared_request_leaves_the_same_fight_and_save_as_a_plain_one(tmp_path):
    plain, _ = two_chairs(rooftops(tmp_path / "plain.jsonl"))
    prepared, _ = two_chairs(rooftops(tmp_path / "prepared.jsonl"))
    undo, redo = Shortcut.UNDO, Shortcut.REDO
    script = [Shortcut.SUGGESTIONS, "end", "end", undo, "undo", redo, "redo", undo, "end", "again"]
    for request in [*script, "set Corvin stamina 5", *[None] * 30]:
        request = request or plain.suggestion(engine.waiting(plain.table.state)[0])().commands[0]
        with suppress(Refused):
            plain.make(request)
        async with prepared.prepared(request):
            with suppress(Refused):
                prepared.make(request)
        assert saves.all_lines(prepared.table.history) == saves.all_lines(plain.table.history)
        assert prepared.news() == plain.news()
        assert prepared.prompts() == plain.prompts()
    for session in (plain, prepared):
        session.table.close()
    assert (tmp_path / "plain.jsonl").read_text() == (tmp_path / "prepared.jsonl").read_text()


@pytest.fixture
def threads(monkeypatch):
    """The threads in which the engine has carried out a command."""
    found, apply = [], engine.apply

    def spy(*arguments):
        found.append(threading.current_thread())
        return apply(*arguments)

    monkeypatch.setattr(engine, "apply", spy)
    return found


async def test_a_prepared_command_runs_once_and_not_on_the_event_loop(threads):
    session, _ = two_chairs(duel())
    threads.clear()
    before = session.table.state
    async with session.prepared("move A2"):
        assert session.table.state is before
        session.enter("move A2")
    assert session.table.history.past[-1].command.words == "move A2"
    assert len(threads) == 1
    assert threading.main_thread() not in threads


async def test_a_draft_is_not_used_once_the_fight_has_changed():
    session, other = two_chairs(duel())
    async with session.prepared("move A2"):
        other.enter("set Ash stamina 5")
        session.enter("move A2")
    ash = session.table.state.fighters["Ash"]
    assert (session.table.state.board.grid.name(ash.at), ash.sheet.traits["stamina"]) == ("A2", 5)


async def test_a_prepared_command_that_is_refused_can_still_be_waived():
    session, _ = two_chairs(duel())
    async with session.prepared("Foe: move C1"):
        with pytest.raises(Refused):
            session.enter("Foe: move C1")
    async with session.prepared("waive"):
        session.enter("waive")
    assert session.table.history.past[-1].command.waived


async def test_bots_in_company_play_the_same_fight_away_from_the_event_loop(threads):
    table = duel()
    alone = snapshot(table)
    alone.play_out()
    threads.clear()
    table.bots = dict.fromkeys(table.state.sides, tactician.choose)
    session, _ = two_chairs(table)
    attending = asyncio.create_task(session.live.attend())
    await until(lambda: table.state.result, 60)
    attending.cancel()
    told = ([(each.command, each.events) for each in t.history.past] for t in (table, alone))
    assert next(told) == next(told)
    assert table.state.fighters == alone.state.fighters
    assert threading.main_thread() not in threads


async def test_other_work_gets_in_between_the_updates_of_two_screens():
    updates, order, loop = Updates(), [], asyncio.get_running_loop()
    running = asyncio.create_task(updates.run())
    await asyncio.sleep(0)
    first, second = two_chairs(duel())
    first.wake = lambda: (order.append("first"), loop.call_soon(order.append, "talk"))
    second.wake = lambda: order.append("second")
    for session in (first, second, first):
        updates.add(session)
    await until(lambda: "second" in order)
    running.cancel()
    assert order == ["first", "talk", "second"]


def test_what_only_shows_something_is_worked_out_once():
    table, tables = duel(), []

    def plan(each):
        tables.append(each)
        return each.enter("plan")

    draft = Draft(table, plan)
    draft.work_out([])
    assert draft.commit()[0].text.startswith("Plan for Ash")
    assert table not in tables
