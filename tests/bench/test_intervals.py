import pytest

from inforce.bench.intervals import mean, rate


@pytest.mark.parametrize(
    ("count", "of", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (100, 100, 0.963, 1)],
)
def test_a_rate_carries_its_counts_and_the_wilson_interval(count, of, low, high):
    found = rate(count, of)
    assert (found.count, found.of, found.value, found.low, found.high) == (count, of, count / of, low, high)


def test_the_interval_of_a_mean_repeats_and_narrows_with_more_trials():
    few, many = mean([1, 2, 9] * 2), mean([1, 2, 9] * 50)
    assert few == mean([1, 2, 9] * 2)
    assert few.low < many.low < many.value == 4 < many.high < few.high
