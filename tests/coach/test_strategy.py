import pytest

from coach import Match, Strategy
from coach.settings.simulator import SimulatorSettings
from coach.strategies import BUILT_IN
from coach.strategies.idle import Idle
from coach.strategies.modern import Modern


def test_a_subclass_is_shown_under_its_own_name():
    class Mine(Modern):
        pass

    class Named(Mine):
        name = "the best"

    class Later(Named):
        pass

    assert [kind().name for kind in (Modern, Mine, Named, Later)] == [
        "modern",
        "Mine",
        "the best",
        "Later",
    ]


def test_a_name_that_is_worked_out_is_inherited():
    class Versioned(Strategy):
        name = property(lambda self: f"{type(self).__name__} 2")

    class Mine(Versioned):
        def play(self, world):
            return {}

    assert Mine().name == "Mine 2"


def test_a_strategy_cannot_see_the_simulators_settings(scenario):
    seen = []

    class Spy(Idle):
        def prepare(self, settings):
            seen.append(settings.simulator)

        def play(self, world):
            seen.append(world.settings.simulator)
            return {}

    scenario(Spy(), ours={0: (0.5, 0)}, overrides={"simulator": {"ball_friction": 2}}).step()
    assert seen == [SimulatorSettings()] * 2


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_copy_made_in_mid_match_plays_on_identically(name):
    match = Match(blue=name, yellow="dteam", seed=3)
    match.run(5)
    fork = match.copy()
    ends = [(each.run(2).ball, each.commands) for each in (match, fork)]
    assert ends[0] == ends[1]


def test_modern_beats_classic():
    match = Match(blue="modern", yellow="classic", seed=1, duration=120)
    match.run()
    assert match.game.score.blue > match.game.score.yellow
