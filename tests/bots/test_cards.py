"""The tactician's single decisions with combat cards."""

import pytest

from tactic.bots import random_bot
from tactic.bots.players import BOTS, ask
from tactic.core.engine import engine
from tactic.core.engine.state import Ban
from tactic.core.engine.view import Seat, view
from tactic.core.record import replace
from tactic.rules.streetfighter.bot.mixing import Rival, solve
from tactic.table.opening import Setup, open_fight
from tests.rules.streetfighter.ring import cards, hits, knowing, ring, third
from tests.support import Bout, foe, hero

SPENT = {"willpower": 0, "chi": 0}


def answer(bout, bot="tactician"):
    command = ask(BOTS[bot], bout.state, "Ash", 0)
    return " ".join(filter(None, (command.verb, command.choice, command.target)))


def laid(state, moments, bot="tactician"):
    """All that Ash lays down for the round."""
    answers = []
    while not state.fighters["Ash"].note("card"):
        command = ask(BOTS[bot], state, "Ash", moments + len(answers))
        answers.append(command.choice or command.verb)
        state, _ = engine.apply(state, command)
    return answers


def picks(bout, bot="tactician", bans=()):
    """The cards that Ash picks, with twenty different lots of luck."""
    return {laid(replace(bout.state, bans=bans), 10 * n, bot)[-1] for n in range(20)}


def yards_after(bout, move):
    grid = bout.state.board.grid
    return grid.distance(grid.cell(move.split()[-1]), bout.state.fighters["Foe"].at)


def test_the_mix_of_a_known_game_is_close_to_its_solution():
    """With rock's win doubled, the solution is 1/4 rock, 1/2 paper and 1/4 scissors."""
    table = [[0, -1, 2], [1, 0, -1], [-2, 1, 0]]
    mix = solve(3, [Rival(1, 3, lambda i, j: table[i][j])])
    assert [mix.ours[n] for n in range(3)] == pytest.approx([0.25, 0.5, 0.25], abs=0.1)
    assert mix.value == pytest.approx(0, abs=0.05)


def test_it_hits_the_dizzy_with_its_most_dice():
    """Fierce is 3 + 2 + 3, and Roundhouse is 3 + 3 + 4."""
    assert picks(ring({"kick": 3, **SPENT}, {"conditions": ["dizzy"]})) == {"roundhouse"}


def test_it_walks_round_behind_the_dizzy():
    bout = ring({"athletics": 4, **SPENT}, {"conditions": ["dizzy"]}).play("Ash: card strong")
    bout.play(f"Ash: {answer(bout)}; attack Foe")
    assert "from behind" in bout.events("attack")[-1]["text"]


def test_a_maneuver_written_tonight_is_played_by_its_effects():
    """It is Jab with less Damage, so only the knockdown before Foe acts can recommend it."""
    trip = {"technique": "punch", "speed": 2, "damage": -2, "move": 0, "points": 1}
    ash = knowing("trip", punch=6, **SPENT)
    plain, flooring = (
        ring(ash, rules={"maneuvers": {"trip": trip | more}})
        for more in ({}, {"effects": ["knockdown"]})
    )
    assert "trip" not in picks(plain)
    assert "trip" in picks(flooring)


def test_it_calls_the_head_only_if_a_house_rule_makes_that_easy():
    ash, easy = {"strength": 5, "punch": 5, **SPENT}, {"called": {"difficulty": 0}}
    assert "head" not in laid(ring(ash, {"conditions": ["dizzy"]}).state, 0)
    assert "head" in laid(ring(ash, {"conditions": ["dizzy"]}, rules=easy).state, 0)


def test_rough_ground_under_the_enemy_does_not_put_them_out_of_reach():
    """Lightning Leg has no Move, and its three tests of 9 dice beat any other card."""
    ash = knowing("lightning leg", kick=5, willpower=9)
    bout = ring(ash, {"conditions": ["dizzy"]}, terrain=("," * 10 + "\n") * 5)
    assert picks(bout) == {"lightning leg"}


def test_it_mixes_its_cards_against_an_equal():
    """A Block blunts a Flash Kick, and a grab ignores a Block, so no one card is safe."""
    harrow = {"sheet": "commando"}
    bout = Bout(hero(**harrow), foe(**harrow), ruleset="streetfighter")
    assert len(picks(bout)) > 1


def test_it_plans_round_a_forbidden_card():
    bout = ring({"kick": 3, **SPENT}, {"conditions": ["dizzy"]})
    assert picks(bout, bans=(Ban("us", "card", "roundhouse"),)) == {"fierce"}
    assert picks(bout, bans=(Ban("us", "card", "roundhouse"), Ban("us", "card", "fierce"))) == {
        "forward"
    }


def test_it_lets_a_slower_enemy_come_to_it():
    bout = ring(SPENT, {"at": "H3"}).play(cards("grab"))
    assert answer(bout) == "delay foe"
    assert answer(bout, "tactician-rush").startswith("move")


def test_it_makes_an_enemy_who_waits_for_it_go_first():
    bout = ring(SPENT, {"at": "H3"}).play(f"{cards('strong', 'jab')}; Foe: delay Ash")
    assert answer(bout) == "delay foe"


def test_it_picks_a_slow_card_to_walk_up_to_an_enemy_who_holds_theirs_over():
    wrestler = {"sheet": "wrestler"}
    bout = Bout(hero(at="C3", **wrestler), foe(at="G3", **wrestler), ruleset="streetfighter")
    bout.play(f"{cards('block', 'spinning pile driver')}; Ash: end; Foe: hold; Foe: end")
    # Their card has Speed 2 now, and so has Strong, the only blow that could land from here.
    assert picks(bout) == {"fierce"}


def test_it_keeps_a_dear_blow_back_from_a_block():
    """Each of its three tests has 9 dice, less Stamina, and less 3 for the Block."""
    ash = knowing("hundred hand slap", strength=4, punch=5, willpower=2)
    blocked = ring(ash, {"block": 3}).play(f"{cards('hundred hand slap', 'block')}; Foe: end")
    assert answer(blocked, "tactician-hoard") == "end"
    assert answer(ring(ash).play(cards("hundred hand slap", "roundhouse")), "tactician-hoard") == (
        "attack Foe"
    )


def test_it_adds_the_willpower_that_makes_sure_of_a_knockout():
    """One die fails six times in ten, and Foe has one level left."""
    bout = ring({"strength": 1, "punch": 0, "willpower": 1}, {"bashing": 19})
    assert answer(bout.play(cards("jab"))) == "willpower"


def test_a_hoarder_keeps_the_willpower_that_a_spender_adds():
    bout = ring({"willpower": 2}).play(cards("strong"))
    assert answer(bout, "tactician-spend") == "willpower"
    assert answer(bout, "tactician-hoard") == "attack Foe"


@pytest.mark.parametrize(("card", "expected"), [("jab", "take"), ("dragon punch", "block")])
def test_it_aborts_when_the_blow_would_take_its_action(card, expected):
    """Dragon Punch would knock Ash out of reach. After a Jab, she still has her Fierce."""
    rival = knowing("dragon punch", "jump", dexterity=5, strength=3, punch=4, willpower=3)
    bout = ring({"block": 5, "willpower": 9}, rival)
    bout.play(f"{cards('fierce', card)}; Foe: attack Ash", finish=False)
    assert answer(bout) == expected


def test_it_shoots_from_as_far_as_it_can_get():
    """A throw goes 3 yards for each of Strength 3, and Strong moves 2."""
    ash = {"weapons": ["throwing knife"], "techniques": ["throwing knife 3"], **SPENT}
    bout = ring(ash, {"at": "H3"}).play(cards("strong"))
    assert yards_after(bout, answer(bout)) == 5


def test_it_puts_away_a_weapon_that_it_cannot_use():
    """With no Technique, a knife makes Fierce 3 + 0 + 1 + 3, where a fist has 3 + 5 + 3."""
    bout = ring({"punch": 5, "weapons": ["knife"]}, {"at": "AD3"})
    bout.play(f"{cards('movement')}; Ash: move J3")
    assert answer(bout) == "stow"


def test_each_plan_comes_at_a_distant_enemy_in_its_own_way():
    bout = ring({"at": "H3"}, {"at": "T3"}).play(f"{cards('roundhouse', 'jab')}; Foe: end")
    assert yards_after(bout, answer(bout)) == 11
    assert yards_after(bout, answer(bout, "tactician-keep-away")) == 13
    assert answer(bout, "tactician-wait") == "hold"


@pytest.mark.parametrize("plan", ["wait", "keep-away"])
def test_two_who_hang_back_come_to_blows_in_the_end(plan):
    table = open_fight("sparring", Setup(seed=1))
    table.bots = dict.fromkeys(("red", "blue"), BOTS[f"tactician-{plan}"])
    table.play_out()
    assert any(fighter.out for fighter in table.state.fighters.values())


def test_enemies_know_of_the_speed_from_a_block_but_not_from_a_combo():
    ash = {"block": 3, "combos": ["block to jab"]}
    bout = ring(ash).play("Ash: combo block to jab; Foe: card strong; Ash: end")
    bout.play(f"{hits(0, 1)}; Foe: attack Ash; end; Ash: card jab")
    own, seen = (view(bout.state, Seat(side)).known.fighters["Ash"] for side in ("us", "them"))
    assert own.tally("speed", "combo") == 2
    speeds = [(note.about, note.amount) for note in seen.notes if note.name == "speed"]
    assert speeds == [("blocked an attack", 2)]


def test_enemies_remember_a_card_that_is_played_again_but_not_one_that_stays_face_down():
    bout = ring({"dexterity": 4})
    for _ in range(2):
        bout.play("Ash: card jab; Foe: card fierce")
        bout.play(f"{hits(0, 1)}; Ash: attack Foe; end; Foe: hold; end")
    ash, foe = (view(bout.state, Seat("")).known.fighters[name] for name in ("Ash", "Foe"))
    # A Jab is Dexterity + 2.
    assert (ash.tally("last card", "jab"), ash.tally("last speed")) == (2, 6)
    assert not foe.note("last card")


def test_a_bot_does_not_shock_its_friend():
    ash = knowing("shock treatment", focus=5, intelligence=5, wits=9)
    alone, crowded = ring(ash), ring(ash, {}, third(side="us", at="D3"))
    assert picks(alone) == {"shock treatment"}
    assert "shock treatment" not in picks(crowded)
    crowded.play(f"{cards('shock treatment')}; Cur: card roundhouse; Foe: target Ash")
    assert answer(crowded) == "delay foe"
    assert answer(crowded, "tactician-rush") == "end"


def test_the_random_baseline_has_to_be_knocked_out():
    for seed in range(3):
        table = open_fight("sparring", Setup(seed=seed))
        table.bots = {"red": random_bot.choose}
        table.play_out()
        assert table.state.fighters["Ayumi"].out == "knocked out"
