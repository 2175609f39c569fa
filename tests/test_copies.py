"""Copies of a fight, and what a user's bot is shown. Neither may give a secret away."""

import copy
import json
import pickle

import pytest

import tactic
from tactic.bots.bot_views import Extras
from tests.support import encounter, foe, garou, hero


def loaded(tmp_path, *fighters, seed=1, **setting):
    path = tmp_path / "fight.toml"
    path.write_text(encounter(*fighters, **setting), "utf-8")
    return tactic.load(path, seed=seed)


def played_out(fight):
    fight.finish()
    return fight.view()


def test_a_copy_is_independent_and_has_new_dice():
    fight = tactic.load("duel", seed=1)
    fight.apply("Maren: rage 1")
    before = fight.view()
    assert fight.copy().view() == before
    first, again, other = (played_out(fight.copy(seed=seed)) for seed in (5, 5, 6))
    assert first == again != other and first["over"]
    assert fight.view() == before
    with pytest.raises(tactic.Refused, match="nothing to undo"):
        fight.copy().apply("undo")


def test_a_side_s_copy_is_the_same_whatever_it_does_not_know(tmp_path):
    def imagined(seed, turns, *unseen, **sheet):
        rival = foe(kind="garou", at="E1", **sheet)
        fight = loaded(tmp_path, garou(), rival, *unseen, seed=seed)
        fight.apply(f"Foe: rage {turns}")
        return played_out(fight.copy("us", seed=3))

    lurker, late = foe(name="Lurker", at="H3", hidden=True), foe(name="Late", at="H4", arrives=2)
    secret = imagined(2, 2, lurker, late, strength=5, rage=8, powers=["razor claws"])
    assert secret == imagined(1, 0)
    assert secret["over"] and any(
        e["type"] == "attack" and e["who"] == "Foe" for e in secret["events"]
    )


def test_a_card_that_is_face_down_is_guessed(tmp_path):
    def imagined(card):
        slow = foe(dexterity=1, at="C1")
        fight = loaded(tmp_path, hero(dexterity=5), slow, ruleset="streetfighter")
        fight.apply(f"Foe: card {card}")
        fight.apply("Ash: card jab")
        fight.apply("Ash: end")
        return [played_out(fight.copy("us", seed))["events"] for seed in range(4)]

    # These two are as fast as each other, so nothing tells them apart.
    fights = imagined("strong")
    assert fights == imagined("forward")
    firsts = {
        next(e["card"] for e in f if e["type"] == "card" and e["who"] == "Foe") for f in fights
    }
    assert len(firsts) > 1


def test_the_rest_of_an_enemy_s_full_attack_is_not_given_away(tmp_path):
    def imagined(second):
        fight = loaded(tmp_path, hero(initiative=1, dodge=2), foe(brawl=3))
        for line in ("full", "attack Ash with punch", f"attack Ash with {second}", "strike"):
            fight.apply(f"Foe: {line}")
        return played_out(fight.copy("us", seed=1))

    assert imagined("punch") == imagined("kick")


@pytest.mark.parametrize("ruleset", ["w20", "met", "streetfighter"])
def test_a_side_s_copy_can_be_finished_from_any_question(tmp_path, ruleset):
    cast = hero(health=3), foe(at="C1", health=3), foe(name="Lurker", at="F2", hidden=True)
    rules = {"fog": {"on": True}, "bots": {"draw_after": 4}}
    fight = loaded(tmp_path, *cast, ruleset=ruleset, rules=rules, terrain="...#...\n.......\n")
    for _ in range(12):
        imagined = fight.copy("us", seed=1)
        assert imagined.view("us")["fighters"] == fight.view("us")["fighters"]
        assert played_out(imagined)["over"]
        if not (prompts := fight.prompts()):
            break
        attacks = (o["commands"] for o in prompts[0]["options"] if o["verb"] in ("attack", "card"))
        fight.apply(next((lines[0] for lines in attacks if lines), prompts[0]["default"]))


def views_of(fight, *lines):
    """What the bot of "us" is shown at each question, as it gives these answers."""
    views, lines = [], list(lines)

    def bot(view, prompt, random):
        views.append({key: view[key] for key in ("sheet", "turn", "order", "odds", "suggestion")})
        return lines.pop(0) if lines else None

    fight.finish({"us": bot, "them": "charger"})
    return views


def test_a_bot_can_ask_for_its_sheet_its_turn_the_order_and_the_odds(tmp_path):
    fight = loaded(tmp_path, hero(strength=4, weapons=["knife"]), foe(at="D1"))
    beside = fight.copy("us")
    beside.apply("Ash: move C1")
    first, second, *rest = views_of(fight, "Ash: move C1")
    assert (first["sheet"]["strength"], first["sheet"]["weapons"]) == (4, ["knife"])
    assert first["order"] == [{"who": "Foe", "round": "Everyman"}]
    assert second["turn"] == {
        "who": "Ash",
        "round": "Everyman",
        "walked": 2,
        "move_spent": False,
        "attack_spent": False,
    }
    odds = second["odds"]["Ash: attack Foe with knife"]
    assert odds["damage"] == beside.odds("Ash", "Foe", "knife")["damage"]
    defending = next(view for view in rest if view["turn"]["who"] == "Foe")
    assert defending["odds"]["Ash: dodge"]["hit"] < defending["odds"]["Ash: take"]["hit"]


def test_a_bot_is_shown_the_same_whatever_its_side_does_not_know(tmp_path):
    lurker = foe(name="Lurker", at="H3", hidden=True, initiative=25)
    plain, secret = (
        views_of(loaded(tmp_path, hero(), *them))[0]
        for them in ([foe()], [foe(stamina=5, dodge=5, dexterity=5), lurker])
    )
    assert plain == secret and plain["odds"]


@pytest.mark.parametrize("fight", ["duel", "sparring"])
def test_a_bot_that_takes_every_suggestion_is_tactician(fight):
    side = tactic.load(fight).view()["fighters"][0]["side"]
    parrot = {side: lambda view, prompt, random: view["suggestion"]}
    own, usual = (tactic.simulate(fight, 3, bots=bots, seed=1, jobs=1) for bots in (parrot, None))
    assert own["variants"] == usual["variants"]


def test_a_bot_that_does_not_ask_gets_plain_data_and_pays_for_nothing_more(tmp_path, monkeypatch):
    monkeypatch.setattr(Extras, "__init__", lambda *_: None)
    kept = []

    def bot(view, prompt, random):
        kept.append(
            (json.loads(json.dumps(view)), copy.deepcopy(view), pickle.loads(pickle.dumps(view)))
        )
        assert view.get("nothing", 7) == 7 and "odds" in view

    loaded(tmp_path, hero(), foe(), rules={"bots": {"draw_after": 1}}).finish({"us": bot})
    as_json, copied, pickled = kept[0]
    assert as_json == copied == pickled and "odds" not in as_json
