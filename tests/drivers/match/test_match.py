"""`coach.Match`, as a script or a notebook uses it."""

import pytest

import coach
from coach.errors import CoachError, InputError
from coach.strategies import BUILT_IN


def state(moment):
    return moment.snapshot._replace(tick_time=0)


class Counting(coach.Strategy):
    ticks = 0

    def play(self, world):
        self.ticks += 1
        return {r.id: coach.Intent(coach.Vec(self.ticks / 200, r.id / 2), 0) for r in world.ours}


@pytest.mark.parametrize("strategy", [*BUILT_IN, Counting])
def test_a_copy_plays_on_as_the_original_does(strategy):
    match = coach.Match(blue=strategy, seed=1)
    match.run(4)
    fork = match.copy()
    assert state(fork.run(4)) == state(match.run(4))
    fork.step()
    assert fork.now.time > match.now.time == pytest.approx(8)


def test_reset_starts_afresh_with_the_same_seed_or_another():
    mine = Counting()
    match = coach.Match(yellow=mine, duration=6)
    first = match.run()
    assert mine.ticks > 0
    assert match.result()["finished"]
    assert match.reset().time == 0
    assert state(match.run()) == state(first)
    match.reset(seed=match.seed + 1)
    assert state(match.run()) != state(first)


def test_a_script_can_referee_and_end_a_run_by_its_own_condition():
    match = coach.Match(seed=1, referee="manual")
    with pytest.raises(CoachError, match="halted"):
        match.run()
    match.call("play")
    now = match.run(until=lambda now: now.ball.position.length > 0.2)
    assert 0 < now.game.clock < 30
    match.call("goal", "yellow")
    assert match.step().conceded
    assert match.result()["score"] == {"blue": 0, "yellow": 1}


def test_a_moment_shows_as_a_picture():
    assert coach.Match().step()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"blue": object()}, "no strategy"),
        ({"blue_side": "up"}, "blue_side"),
        ({"duration": -1}, "duration"),
        ({"config": "nothing"}, "neither a file nor a preset"),
    ],
)
def test_a_mistake_names_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        coach.Match(**options)
