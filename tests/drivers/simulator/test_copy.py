"""A deep copy of a simulator and a tracker plays on exactly as the originals do."""

from copy import deepcopy

from coach.model.geometry import Vec
from coach.model.scene import Placement, Robot
from coach.teams import Team
from coach.tracking import Tracker
from drivers.bench.tracking import Kickabout
from drivers.simulator import Simulator


def play(simulator, tracker, kickabout, steps):
    seen = []
    for _ in range(steps):
        tracker.observe(simulator.frames())
        for team in Team:
            view = tracker.view(team, simulator.time)
            own = [robot for robot in view.robots if robot.team is team]
            commands = {r.id: kickabout.command(r, view.ball, simulator.period) for r in own}
            simulator.send(team, commands)
            tracker.record(team, commands, simulator.time)
        simulator.step()
        seen.append((view, simulator.truth()))
    return seen


def test_a_copy_plays_on_like_the_original_and_leaves_it_alone(settings):
    simulator, tracker = Simulator(settings, seed=3), Tracker(settings)
    tracker.set_geometry(simulator.geometry())
    original = simulator, tracker, Kickabout(settings, 3, chips=True)
    flew = False
    for number in range(2, 8):
        copy = deepcopy(original)
        for each in (copy, original):
            each[0].place(Placement(robots=(Robot(Team.BLUE, number, Vec(0.2 * number, 0.9)),)))
        ahead = play(*copy, 150)
        assert ahead == play(*original, 150)
        flew |= any(view.ball.height > 0.05 for view, _ in ahead)
    assert flew
