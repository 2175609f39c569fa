import asyncio
from itertools import pairwise

import pytest

from tactic.bots import tactician
from tactic.core.engine.view import Seat
from tactic.table.live.seat_session import SeatSession
from tactic.table.live.table_runner import TableRunner
from tactic.table.opening import Setup, open_fight
from tactic.tui.board.animation import frames
from tactic.tui.widgets import dice_tray
from tests.support import Bout, encounter, far_foe, foe, garou, hero
from tests.tui.driving import playing


def filmed(bout, line, seat=None):
    seat = seat or Seat()
    before, told = bout.table.view(seat), len(bout.table.events(seat))
    bout.play(line)
    return frames(before, bout.table.view(seat), bout.table.events(seat)[told:])


def places(shown, name="Ash"):
    return [f.scene.view.known.board.grid.name(f.scene.view.known.fighters[name].at) for f in shown]


def poses(shown, name="Ash"):
    return [frame.scene.poses[name] for frame in shown if name in frame.scene.poses]


def captions(shown):
    return list(dict.fromkeys(each.text for frame in shown for each in frame.scene.captions))


def test_a_token_walks_its_route():
    shown = filmed(Bout(hero(), far_foe()), "Ash: move D1")
    assert list(dict.fromkeys(places(shown))) == ["A1", "B1", "C1"]
    assert [pose.start + pose.along for pose in poses(shown)] == [0.5, 1, 1.5, 2, 2.5]


def test_a_leap_arcs_above_its_line_after_the_dice():
    bout = Bout(hero(at="A4", strength=8), far_foe()).play("dice 8 8 8 8 8 8 8 8")
    shown = filmed(bout, "Ash: leap F4")
    assert shown[0].dice
    assert (places(shown)[0], places(shown)[-1]) == ("A4", "F4")
    assert {"C2", "D2"} <= set(places(shown))
    heights = [pose.lifted for pose in poses(shown)]
    assert heights[0] < max(heights) > heights[-1] > 0


def test_a_shift_a_hit_and_a_rage_round_are_large():
    bout = Bout(garou(at="H3"), foe(at="I3")).play("Ash: rage 1")
    assert max(len(frame.scene.lights) for frame in filmed(bout, "Ash: shift crinos")) >= 10
    hit = filmed(bout.play("dice 8 8 8 8 8 8 2 2 2 2 2 2 2"), "Ash: attack Foe")
    assert hit[0].scene.view.known.fighters["Foe"].wounds == {}
    assert hit[-1].scene.view.known.fighters["Foe"].wounds == {"aggravated": 3}
    assert captions(hit) == ["-3"]
    assert any(pose.struck for pose in poses(hit, "Foe"))
    assert [f.banner for f in filmed(bout.play("Ash: end"), "Foe: end")] == ["RAGE 1 / ALACRITY"]


def test_a_blow_lunges_at_its_target_and_a_shot_recoils():
    blow = poses(filmed(Bout(hero(), foe()), "Ash: attack Foe"))
    assert max(pose.along for pose in blow) > 0.5
    gunfight = Bout(hero(weapons=["light pistol"], firearms=2), foe(at="D1"))
    fired = filmed(gunfight, "Ash: attack Foe")
    assert min(pose.along for pose in poses(fired)) < 0 >= max(pose.along for pose in poses(fired))
    assert (fired[0].path.kind, fired[0].path.cells) == ("shot", (1, 2))


@pytest.mark.parametrize(
    ("faces", "defence", "word"),
    [("8 2 8 8", "block", "blocked"), ("8 2 8 8", "dodge", "dodged"), ("2 2", "block", "miss")],
)
def test_a_blow_that_fails_says_what_stopped_it(faces, defence, word):
    bout = Bout(hero(), foe(), rules={"defence": {"cost": "free"}})
    bout.table.enter("Ash: attack Foe")
    bout.table.enter(f"dice {faces}")
    assert captions(filmed(bout, f"Foe: {defence}")) == [word]


def test_dice_show_which_succeeded_and_which_were_cancelled():
    bout = Bout(hero(brawl=3), foe()).play("dice 9 1 6 3 10 1 1 1 1; Ash: attack Foe")
    attack, damage = [event for event in bout.table.events() if event.type == "roll"][:2]
    assert [die.text for die in dice_tray.dice(attack)] == ["[10]", "[ 9]", "x 6x", "  3 ", "  1 "]
    assert damage.data["cancelled"] == 0


def test_a_hidden_fighter_s_walk_is_not_shown():
    bout = Bout(hero(hidden=True), far_foe())
    assert filmed(bout, "Ash: move D1", Seat("them")) == []


@pytest.mark.parametrize("fight", ["rooftops", "quarry", "no-rules"])
async def test_no_bot_s_turn_is_given_three_seconds(fight, monkeypatch):
    """On a clock of its own, which only the table's pauses move."""
    table, clock, starts = open_fight(fight, Setup(seed=1)), [0.0], []
    table.bots = dict.fromkeys(table.state.sides, tactician.choose)

    async def wait(waiting, seconds):
        waiting.close()
        clock[0] += seconds

    monkeypatch.setattr("tactic.table.live.table_runner.monotonic", lambda: clock[0])
    monkeypatch.setattr("tactic.table.live.table_runner.asyncio.wait_for", wait)
    session = SeatSession(TableRunner(table))
    session.wake = lambda: starts.extend(clock[0] for e in session.news() if e.type == "turn")
    bots = asyncio.create_task(session.live.attend())
    while len(starts) < 25 and not table.state.result:
        await asyncio.sleep(0.005)
    bots.cancel()
    lengths = [end - start for start, end in pairwise(starts)]
    assert 1 < max(lengths) < 3


async def test_any_key_skips_an_enemy_s_turn_without_answering_anything(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(hero(initiative=1), foe(at="B1")))
    async with playing(path, "us", pace=999, settled=False) as player:
        screen = player.app.screen
        await player.pilot.press("j")
        while not screen.controls.chooser.prompt:
            await player.pilot.press("j")
        assert screen.controls.chooser.prompt.topic == "defend"
        assert not player.state.fighters["Ash"].wounds


async def test_enter_in_an_open_menu_is_not_spent_on_skipping(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(hero(initiative=1), foe(at="Z1")))
    async with playing(path, "us", pace=999, settled=False) as player:
        screen, table = player.app.screen, player.app.table
        await player.burst("h")
        menu = screen.controls.chooser
        # As another player's move would come, at a shared table.
        table.undo_to(1)
        screen.session.live.announce()
        await player.pilot.pause()
        screen.session.live.hurry.clear()
        screen.session.live.announce(table.enter("Foe: move W1"))
        await player.pilot.pause()
        assert screen.reel.frame
        await player.burst("enter")
        assert type(screen.controls.chooser) is not type(menu)


async def test_in_company_only_enter_hurries_the_bots_for_everybody(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(hero(initiative=1), far_foe()))
    async with playing(path, "us", pace=999, settled=False) as player:
        screen, hurries = player.app.screen, []
        SeatSession(screen.session.live)
        screen.session.hurry = lambda: hurries.append(1)
        await player.burst("right", "z")
        assert not (hurries or screen.reel.frame)
        await player.burst("enter")
        assert hurries


def test_a_side_that_leaves_sight_keeps_its_place_among_the_sides_while_it_is_shown():
    bout = Bout(hero(at="C1"), foe(at="E1"), rules={"fog": {"on": True, "yards": 2}})
    seat = Seat(bout.state.fighters["Foe"].side)
    sides = bout.table.view(seat).sides
    before = bout.table.view(seat)
    events = bout.table.enter("Ash: move A1")
    after = bout.table.view(seat)
    assert "Ash" not in after.known.fighters
    shown = frames(before, after, events)
    assert shown
    assert all(frame.scene.view.sides == sides for frame in shown)
