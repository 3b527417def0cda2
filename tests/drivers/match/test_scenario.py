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


@pytest.mark.parametrize("place", [(0, 0, 1, 0.5, 0), (0,), ("a", 0), (float("nan"), 0), 3])
def test_a_malformed_place_is_refused(scenario, place):
    with pytest.raises(ValueError, match="place of blue0 must be"):
        scenario("idle", ours={0: place})


def test_robots_start_with_their_velocities(scenario):
    moving = {"our_velocities": {0: (0.8, 0)}, "their_velocities": {1: (0, -0.5, 3)}}
    now = scenario("idle", ours={0: (-0.5, 0.5)}, theirs={1: (0.5, 0)}, **moving).step()
    assert now.ours[0].position == pytest.approx((-0.5, 0.5), abs=0.02)
    assert now.ours[0].velocity == pytest.approx((0.8, 0), abs=0.15)  # it brakes at once
    assert now.theirs[1].velocity == pytest.approx((0, -0.5), abs=0.15)  # it brakes at once


def test_a_league_preset_names_the_keepers(scenario):
    play = scenario("modern", ours={3: (0, 1), 5: (-4, 0)}, theirs={2: (4, 0)}, config="division-b")
    now = play.step()
    assert (now.game.keepers, now.roles[3]) == ((3, 2), "Keeper")
