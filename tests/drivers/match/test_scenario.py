"""What beginners pass to the `scenario` fixture."""

import pytest

from coach import Intent, Strategy, Vec


class Forwards(Strategy):
    def play(self, world):
        return {robot.id: Intent(Vec(0.5, 0.5), 0) for robot in world.ours}


def test_a_class_plays_like_an_instance(scenario):
    play = scenario(Forwards, ours={0: (0, 0.5)}, opponent=Forwards, theirs={0: (0, -0.5)})
    play.run(2, eventually=lambda now: now.ours[0].position.x > 0.2)
    assert play.history[-1].theirs[0].position.x < -0.1


@pytest.mark.parametrize(
    "places", [{"ours": {0: (500, 0)}}, {"theirs": {0: (0, -40, 1.5)}}, {"ball": (900, 0)}]
)
def test_millimetres_are_refused(scenario, places):
    with pytest.raises(ValueError, match="in metres"):
        scenario("idle", **{"ours": {0: (-0.5, 0)}, **places})


def test_robots_without_ids_are_refused(scenario):
    with pytest.raises(TypeError, match="by id"):
        scenario("idle", ours=[(0, 0)])
