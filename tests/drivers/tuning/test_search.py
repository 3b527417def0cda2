from random import Random

import pytest

from coach.settings.parameters import Described
from drivers.tuning.search import check, result_of, search
from drivers.tuning.trials import Margin

START = [Described("a", 9, 9, 0, 10, "", ""), Described("b", -1, -1, -1, 1, "", "")]


class NoisyHill:
    """Matches that are won by more, the nearer a is to 3 and b to 0.5."""

    def play(self, candidates, seeds, label):
        return [[self.margin({"a": 9, "b": -1} | c, seed) for seed in seeds] for c in candidates]

    def margin(self, values, seed):
        goals = -abs(values["a"] - 3) - 5 * abs(values["b"] - 0.5)
        goals += Random(f"{values} {seed}").gauss(0, 1)
        return Margin(goals, goals)


def test_it_climbs_through_noise_and_shows_the_gain():
    found = result_of(list(search(NoisyHill(), START, 20, 12, 3, 0.2, seed=0)))
    assert found == pytest.approx({"a": 3, "b": 0.5}, rel=0.2)
    assert check(NoisyHill(), {}, found, 20, seed=0).shown


def test_noise_alone_is_no_gain():
    assert not check(NoisyHill(), {"a": 2}, {"a": 4}, 20, seed=0).shown


def test_a_parameter_that_is_best_at_its_bound_stays_there():
    capped = [Described("a", 3, 3, 3, 100, "", ""), Described("b", 0.5, 0.5, -9, 0.5, "", "")]
    found = result_of(list(search(NoisyHill(), capped, 3, 40, 1, 0.2, seed=0)))
    assert found == pytest.approx({"a": 3, "b": 0.5}, abs=0.1)
