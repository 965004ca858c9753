import pytest

from fudge_rules.core.forecast.outlook import Forecast
from fudge_rules.core.forecast.wording import chance_to_win


def sampled(chance, error, fights, with_powers=None):
    return Forecast(chance, error, 1 - chance, 0, 3, {}, fights, with_powers)


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (sampled(0.64, 0.02, 2400), "64% ±2"),
        (sampled(1, 0.001, 2400), ">99%"),
        (sampled(0, 0.001, 2400), "<1%"),
        (sampled(1, 0.067, 25), "85–100%"),
        (sampled(0, 0.067, 25), "0–15%"),
        (sampled(1, 0.001, 2400, sampled(0.99, 0.004, 2400)), ">99%"),
        (sampled(0.64, 0.02, 2400, sampled(0.66, 0.02, 2400)), "64% ±2"),
        (sampled(0.64, 0.02, 2400, sampled(0.8, 0.02, 2400)), "64% ±2 (80% with powers)"),
    ],
)
def test_a_chance_claims_no_more_than_the_sample_shows(found, words):
    assert chance_to_win(found) == words
