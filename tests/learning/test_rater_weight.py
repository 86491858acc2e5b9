"""A user who rates far more than the others counts for less."""

from types import SimpleNamespace

import numpy as np
import pytest

from asknext.learning.rater_weight import rater_weight
from asknext.learning.statistics import Tally


@pytest.mark.parametrize(
    ("users", "taught", "given", "weight"),
    [
        (0, 0, 0, 1),
        (10, 50, 20, 1),
        (10, 50, 40, 1 / 4),
        (10, 50, 80, 1 / 16),
        (10, 50, 10_000, 1 / 64),
        (10, 300, 60, 1),
        (10, 300, 120, 1 / 4),
        (1, 500, 500, 1),
    ],
)
def test_weight_falls_by_the_square_past_twenty_ratings_and_twice_the_average(users, taught, given, weight):
    statistics = SimpleNamespace(raters=Tally(users, taught))
    assert rater_weight(statistics, np.array([given])) == pytest.approx([weight])


def test_a_heavy_raters_next_rating_moves_the_crowd_less_than_a_newcomers(plain, rate, ranked):
    def drop_after_a_bad_rating_by(user):
        assistant = plain(6, topics=2)
        for number in range(10):
            rate(assistant, f"u{number}", q0=True, q1=False)
        for _ in range(15):
            rate(assistant, "heavy", q0=True, q1=False, q2=True, q3=False)
        before = ranked(assistant)["q5"].utility
        rate(assistant, user, q5=False)
        return before - ranked(assistant)["q5"].utility

    assert 0 < drop_after_a_bad_rating_by("heavy") < drop_after_a_bad_rating_by("light") / 4
