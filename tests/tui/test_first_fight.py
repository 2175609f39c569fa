"""What a newcomer is told in a fight, and what is offered when it is over."""

from contextlib import closing

import pytest

from tactic.core.engine.options import Command
from tactic.core.engine.view import Seat
from tactic.seat.glossary import TERMS, Glossary
from tactic.storage import folders
from tactic.table.auto_answers import AutoAnswers
from tactic.table.opening import Setup, open_fight
from tactic.tui.demo.guided import GuidedScreen
from tactic.tui.fight.choosing.chooser import Chooser
from tactic.tui.fight.parts.coach import Coach
from tactic.tui.style.look import Look
from tests.support import Bout, encounter, foe, garou, hero
from tests.tui.driving import as_guest, playing
from tests.tui.scenes import write_scenes

KILLER = garou(form="crinos", strength=30, dexterity=30, rage_now=0)
OFFERS = ("Rematch", "Other side", "Next fight", "Replay")


def written(folder, *fighters, **setting):
    (folder / "fight.toml").write_text(encounter(*fighters, **setting), "utf-8")
    return folder / "fight.toml"


def top(player):
    return " ".join(player.text.splitlines()[:2])


async def offered(player):
    await player.until_shown("Wounded")
    return [offer for offer in OFFERS if offer in player.text]


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_the_goal_comes_first_and_then_each_term_once(tmp_path, size):
    async with playing(written(tmp_path, garou(rage=9), foe(at="AD5")), "us", size) as player:
        assert "Goal: Bring down Foe. You are Ash." in top(player)
        await player.press("left", "left", "0")
        assert "Hispo is a werewolf as a giant wolf" in player.text
        assert "Werewolf: giant wolf" in player.text
        await player.press("s", "3")
        assert "Crinos is a werewolf's war form" in player.text
        await player.press("s", "4")
        assert "Each cycle starts with the Everyman round" in player.text
        assert "Ash » Foe" in top(player)
        await player.press("s", "3")
        assert "war form" not in player.text and "Each cycle" not in player.text
        await player.press("&")
        assert "nine feet tall" in player.text


def test_a_term_that_a_forecast_kept_from_the_log_waits_for_the_next_question():
    def told(*, shown):
        bout, coach = Bout(garou(rage=9, rage_now=9), foe(at="AD5")), Coach(Glossary())
        for line in ("", "Ash: rage 0", "Ash: shift crinos", "Ash: shift hispo"):
            view = bout.play(line).table.view(Seat("us"))
            coach.follow(view, view.prompts[0], bout.table.events(), Look())
            if shown:
                coach.footnote(Chooser(view, view.prompts[0]), Look(), 54)
        return coach.told

    assert told(shown=False) == told(shown=True)[:1] != told(shown=True)


@pytest.mark.parametrize(("side", "settings"), [(None, ""), ("us", "explain = false")])
async def test_the_storyteller_is_told_nothing_nor_whoever_asks_not_to_be(
    tmp_path, home, side, settings
):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(settings)
    async with playing(written(tmp_path, garou(), foe(at="AD5")), side, (120, 36)) as player:
        assert "Goal" not in player.text
        await player.press("left", "left", "0")
        assert "Hispo Garou" in player.text and "Hispo is" not in player.text


async def test_a_user_s_form_and_kind_bring_their_own_words_which_stay_text(tmp_path):
    tusker = {"like": "hispo", "plain": "[b]boar", "text": "All [red]tusks and temper."}
    kind = {"like": "garou", "plain": "wereboar", "forms": ["homid", "tusker", "runt"]}
    rules = {"forms": {"tusker": tusker, "runt": {"like": "hispo"}}, "kinds": {"boar": kind}}
    fight = written(tmp_path, hero(kind="boar"), foe(at="AD5"), rules=rules)
    async with playing(fight, "us") as player:
        assert "[b]boar" in player.text and "giant wolf" not in player.text
        await player.click(") Tusker")
        await player.press("0")
        assert "Wereboar: [b]boar" in player.text
        assert "Tusker: All [red]tusks and temper." in player.text


def test_every_term_fits_the_narrowest_screen():
    assert max(len(term.gist) for term in TERMS) <= 78


@pytest.mark.parametrize(
    ("verb", "target", "others", "said"),
    [
        ("leap", "F2", (), "It could lose the fight: "),
        ("leap", "F2", (hero(name="Bea", initiative=1),), "It could put Ash out of the fight: "),
        ("yield", "", (), "It loses the fight."),
        ("move", "A2", (), ""),
    ],
)
async def test_a_suggestion_says_what_is_at_stake(
    tmp_path, monkeypatch, verb, target, others, said
):
    monkeypatch.setattr(AutoAnswers, "suggestion", lambda *_: Command("Ash", verb, "", target))
    wolf = garou(form="hispo", at="B2", rage_now=0)
    fight = written(tmp_path, wolf, *others, foe(at="H2"), terrain="..__....\n" * 3)
    async with playing(fight, "us") as player:
        await player.press("enter")
        await player.until_shown(said or "Move to A2")
        assert ("the fight" in player.text) == bool(said)
        if verb == "leap":
            status = " ".join(" ".join(player.text.splitlines()[-3:-1]).split())
            chance = status.partition(said)[2].split()[0]
            assert f"{chance} falls" in status


@pytest.mark.parametrize(("health", "warned"), [(1, True), (30, False)])
async def test_a_suggested_defence_warns_only_of_a_real_chance_of_the_end(
    tmp_path, monkeypatch, health, warned
):
    monkeypatch.setattr(AutoAnswers, "suggestion", lambda *_: Command("Foe", "take"))
    fight = written(tmp_path, hero(strength=4, brawl=3), foe(health=health))
    async with playing(fight) as player:
        await player.press("tab", "enter")
        assert player.app.screen.controls.chooser.prompt.topic == "defend"
        assert ("It could lose the fight" in player.text) is warned


async def test_a_rematch_is_a_new_save_and_the_old_one_is_kept(tmp_path):
    async with playing(written(tmp_path, KILLER, foe()), "us") as player:
        await player.press("tab", "enter")
        assert await offered(player) == list(OFFERS)
        assert "Ash's claws dealt" in player.text
        old, won = player.app.table, player.state
        (tmp_path / "fight.toml").unlink()
        await player.press("enter", "enter")
        assert player.app.table is old
        await player.click("Rematch")
        await player.until_shown("It is Ash's turn")
        assert player.app.table.history.play_as == "us"
        assert not player.state.fighters["Foe"].wounds
        assert player.state.dice.seed != won.dice.seed
        await player.press("tab", "enter")
    assert open_fight(str(old.journal.path), Setup()).state == won
    assert len(folders.recent_saves()) == 2


async def test_a_rematch_rolls_initiative_again(tmp_path, monkeypatch):
    cast = [{k: v for k, v in each.items() if k != "initiative"} for each in (hero(), foe())]
    fight = written(tmp_path, *cast)
    monkeypatch.setattr("tactic.table.sequels.secrets.randbits", lambda bits: 5)
    async with playing(fight, seed=1) as player:
        first = player.app.table.history.past[0]
        await player.type("finish")
        await player.click("Rematch")
        await player.until_shown("'s turn")
        again = player.app.table.history.past[0]
    with closing(open_fight(str(fight), Setup(seed=5))) as fresh:
        assert again == fresh.history.past[0] and again.events != first.events


async def test_the_buttons_are_reached_by_the_arrows_and_keys_keep_their_order(tmp_path):
    async with playing(written(tmp_path, hero(), foe(at="K1")), "us") as player:
        await player.press("Y")
        await offered(player)
        await player.burst("right", "right", "enter")
        await player.until_shown("You are Foe")
        assert set(player.app.table.bots) == {"us"}


async def test_a_finished_save_opens_on_its_recap_and_leads_to_the_next_fight():
    async with playing("footbridge", "pack") as player:
        await player.press("0")
        await player.type("yield")
        save = player.app.table.journal.path
    async with playing(save, "pack") as player:
        assert await offered(player) == list(OFFERS)
        await player.press("p")
        await player.until_shown("Step 1 of")
        await player.press("q", "escape")
        assert "Wounded" not in player.text and "Ma" in player.text
        await player.press("escape", "n")
        assert player.state.title != "First blood" and not player.state.result
        assert player.app.table.history.play_as
        await player.press("q")
        assert player.app.return_code == 0


async def test_undo_takes_the_recap_away(tmp_path):
    async with playing(written(tmp_path, KILLER, foe()), "us") as player:
        await player.press("tab", "enter")
        await offered(player)
        await player.press("u")
        assert "Rematch" not in player.text and player.app.screen.board.display


async def test_a_fight_that_is_not_saved_is_not_left_at_the_first_asking(tmp_path, home):
    home.write_text("a file where the folder should be")
    async with playing(written(tmp_path, KILLER, foe()), "us") as player:
        await player.press("tab", "enter", "r")
        assert player.state.result and "This fight is not saved." in player.text
        await player.press("r")
        assert not player.state.result


@pytest.mark.parametrize(("side", "offers"), [("us", ["Rematch", "Replay"]), (None, ["Replay"])])
async def test_a_chronicle_goes_on_by_its_scenes(tmp_path, side, offers):
    async with playing(write_scenes(tmp_path), side) as player:
        await player.press("N", "x")
        await player.type("Ash: run H2")
        assert await offered(player) == offers
        assert "Next scene" in player.text
        if side:
            title = player.state.title
            await player.press("r", "x")
            assert (player.state.title, player.state.result) == (title, None)
            again = open_fight(str(player.app.table.journal.path), Setup(), recent=True)
            assert again.state == player.state


@pytest.mark.parametrize(("seat", "offers"), [("Maren", []), ("Storyteller", ["Replay"])])
async def test_a_shared_table_has_the_recap_and_no_way_out_of_it(seat, offers):
    async with as_guest("footbridge", seat) as (host, player):
        host.enter("finish pack")
        assert await offered(player) == offers
        screen = player.app.screen
        await player.burst("r", "o", "n", *["p"] * (not offers))
        assert player.app.screen is screen


async def test_the_demo_starts_from_the_start_screen_and_leads_into_a_real_fight(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    async with playing() as player:
        await player.press("d")
        await player.until_shown("You are Maren")
        await player.press("escape")
        await player.press("up", "enter")
        demo = player.app.screen
        assert isinstance(demo, GuidedScreen)
        while not demo.finished:
            await (player.press("enter") if demo.question else player.pilot.pause(0.002))
        await player.pilot.pause(0.02)
        await player.click("Play a real fight")
        await player.until_shown("Goal: Bring down Corvin and Thug")
        await player.press("left", "left", "0")
        assert "Hispo Garou" in player.text and "Hispo is a werewolf" not in player.text
        await player.press("q")
        await player.until_shown("New fight")
