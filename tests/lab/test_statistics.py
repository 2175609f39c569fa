"""Against published figures, and against simulation."""

import math
from random import Random

import pytest
from pytest import approx

from tactic.lab import statistics


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"),
    # Newcombe (1998), Statistics in Medicine 17: 857-872, table I, method 3.
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_wilson_s_interval(hits, trials, low, high):
    found = statistics.share(hits, trials)
    assert (found.low, found.high) == (approx(low, abs=1e-4), approx(high, abs=1e-4))


def test_the_sign_test_counts_both_tails():
    assert statistics.sign_test(9, 1) == approx(2 * (1 + 10) / 2**10)
    assert statistics.sign_test(0, 0) == statistics.sign_test(5, 5) == 1


@pytest.mark.parametrize(("number", "t"), [(2, 12.706), (3, 4.303), (6, 2.571), (31, 2.042)])
def test_a_mean_s_interval_is_student_s(number, t):
    # One value of `number` among zeros has a mean of 1 and a standard error of 1.
    found = statistics.mean([number] + [0] * (number - 1))
    assert (found.value, found.high - 1) == (1, approx(t, abs=2e-3))


def test_the_paired_interval_covers_the_truth_and_equal_variants_are_seldom_told_apart():
    random, covered, alarms = Random(1), 0, 0
    for _ in range(1000):
        pairs = random.choices((1, -1, 0), (0.15, 0.1, 0.75), k=200)
        found = statistics.share_difference(pairs.count(1), pairs.count(-1), 200, 1)
        covered += found.low <= 0.05 <= found.high
        sweep = (random.choices((1, -1, 0), (0.1, 0.1, 0.8), k=100) for _ in range(10))
        alarms += any(
            statistics.share_difference(p.count(1), p.count(-1), 100, 10).detectable for p in sweep
        )
    assert 930 <= covered <= 970
    assert alarms <= 50


def test_a_few_equal_differences_prove_nothing():
    assert [statistics.mean_difference([-1] * n, 1).detectable for n in (2, 20)] == [False, True]


@pytest.mark.parametrize(
    ("sooner", "comparisons", "detectable"),
    # So many fair coins all fall alike 2 times in 2**sooner.
    [(4, 1, False), (5, 1, False), (6, 1, True), (7, 4, False), (8, 4, True)],
)
def test_a_few_sooner_among_equal_pairs_need_the_sign_test(sooner, comparisons, detectable):
    found = statistics.mean_difference([-1] * sooner + [0] * 36, comparisons)
    assert found.detectable == detectable


def test_signs_alone_do_not_make_a_difference_in_the_mean():
    assert not statistics.mean_difference([-1] * 20 + [10, 11], 1).detectable


def test_one_value_has_no_interval():
    assert statistics.mean([3]) == statistics.Estimate(3, -math.inf, math.inf)


def test_a_count_s_interval_stops_at_zero(cli):
    # One in ten has a mean of 0.1 and a standard error of 0.1, and t is 2.262 for 9 degrees.
    rare = statistics.mean_count([1] + [0] * 9)
    assert (rare.value, rare.low, rare.high) == (0.1, 0, pytest.approx(0.3262, abs=1e-3))
    assert statistics.mean_count([4, 5, 6]) == statistics.mean([4, 5, 6])
    (variant,) = cli("sim", "rooftops", "-n", 2, "--seed", 1, "--json").json["variants"]
    means = [mean for side in variant["sides"].values() for mean in side.values() if mean]
    assert min(mean["low"] or 0 for mean in means) == 0
