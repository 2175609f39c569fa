from tactic.core.engine.events import Event
from tactic.core.engine.view import STORYTELLER, Seat, seen_events, view
from tactic.seat.recap import recap
from tactic.table.opening import Setup, open_fight
from tests.support import Bout, foe, hero


def told(events, *others, ending="finish us"):
    """The recap of made-up events, among fighters with seven levels of health each."""
    bout = Bout(hero(), foe(), *others)
    first = view(bout.state, STORYTELLER)
    bout.play(ending)
    return recap(first, view(bout.state, STORYTELLER), events)


def blow(who, target, levels, out=None):
    attack = Event("attack", "", {"who": who, "target": target, "weapon": "knife"})
    return [attack, Event("damage", "", {"who": target, "levels": levels, "out": out})]


def test_the_turning_blow_is_the_one_that_took_the_lead_for_good():
    trade = [*blow("Ash", "Foe", 1), *blow("Foe", "Ash", 2), *blow("Ash", "Foe", 2)]
    summary = told([*trade, *blow("Ash", "Foe", 5, "dead")])
    assert summary.turning_point == "It turned in cycle 1: Ash's knife dealt 2 wounds to Foe."
    assert [(t.name, t.dealt, t.taken) for t in summary.tallies] == [
        ("Ash", (("Foe", 8),), 2),
        ("Foe", (("Ash", 2),), 8),
    ]


def test_winners_who_never_led_are_told_of_the_hardest_blow():
    summary = told([*blow("Foe", "Ash", 3), *blow("Ash", "Foe", 1)])
    assert summary.turning_point.startswith("The hardest blow was in cycle 1: Foe's knife")


def test_a_fall_is_nobody_s_blow():
    fall = [Event("fall", "", {"who": "Foe"}), blow("", "Foe", 4)[1]]
    summary = told([*blow("Ash", "Foe", 0), *fall])
    assert summary.turning_point == "It turned in cycle 1: Foe took 4 wounds."
    assert not summary.tallies[0].dealt


def test_blows_at_the_same_time_are_each_put_down_to_their_own_giver():
    (first, felt_by_foe), (second, felt_by_ash) = blow("Ash", "Foe", 3), blow("Foe", "Ash", 1)
    hits = [Event("hit", "", {"who": who}) for who in ("Foe", "Ash")]
    summary = told([first, hits[0], second, hits[1], felt_by_ash, felt_by_foe])
    assert [tally.dealt for tally in summary.tallies] == [(("Foe", 3),), (("Ash", 1),)]


def test_in_a_duel_all_wounds_are_the_other_s_doing():
    for fight in ("moot", "sparring"):
        table = open_fight(fight, Setup(seed=1))
        table.play_out()
        first = view(table.history.past[0].state, STORYTELLER)
        a, b = recap(first, table.view(), table.events()).tallies
        assert (a.dealt, b.dealt) == (((b.name, b.taken),), ((a.name, a.taken),))


def test_a_side_is_not_told_of_somebody_whom_it_never_saw():
    bout, seat = Bout(hero(), foe(), foe(name="Lurker", at="K3", hidden=True)), Seat("us")
    first = view(bout.state, seat)
    bout.play("finish them")
    summary = recap(first, view(bout.state, seat), seen_events(bout.table.events(), seat))
    assert "Lurker" not in repr(summary)
