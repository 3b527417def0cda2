import pytest

from coach import skills
from coach.model.geometry import Vec
from tests.coach.board import Doing

BESIDE, WITHIN = (-4.62, 0.7), (-4.52, 0.1)


@pytest.mark.parametrize("navigation", ["classic", "modern"])
@pytest.mark.parametrize("start", [BESIDE, WITHIN])
def test_a_keeper_finds_its_way_round_the_side_of_its_goal(scenario, navigation, start):
    target = Vec(-4.45, 0.0 if start is BESIDE else 0.8)
    strategy = Doing(skills.go_to, target, navigation=navigation)
    play = scenario(strategy, ours={0: start}, config="division-b")
    play.run(2.8, eventually=lambda m: m.ours[0].position.distance(target) < 0.03)
