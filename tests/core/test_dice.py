from collections import Counter

from tactic.core.dice import Dice


def test_the_faces_are_even():
    dice, tally = Dice(7), Counter()
    for _ in range(5000):
        faces, dice = dice.roll(10)
        tally.update(faces)
    assert sorted(tally) == list(range(1, 11))
    # 27.9 is the 0.1% point of chi-squared with 9 degrees of freedom.
    assert sum((seen - 5000) ** 2 / 5000 for seen in tally.values()) < 27.9


def test_a_bigger_pool_after_an_undo_starts_with_the_same_faces():
    assert Dice(3).roll(200)[0][:5] == Dice(3).roll(5)[0] != Dice(4).roll(5)[0]


def test_given_faces_come_first_and_only_where_they_are_wanted():
    _, dice = Dice(3, given=(7, 8, 9)).roll(4, use_given=False)
    faces, dice = dice.roll(2)
    assert faces == (7, 8)
    faces, dice = dice.roll(3)
    assert (faces[0], len(faces), dice.given) == (9, 3, ())
