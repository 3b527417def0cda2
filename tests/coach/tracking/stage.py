"""The simulator and a tracker, with a place between them to spoil the frames."""

from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from coach.tracking import Tracker
from drivers.simulator import Simulator

BLUE = Team.BLUE
INSTANT = {"vision": 0, "command": 0}


class Stage:
    """One blue robot and the ball. With no latency, a view can be held against the truth."""

    def __init__(
        self, settings, ball, robot=(-1.0, 0.7), heading=0.0, latency=INSTANT, **simulator
    ):
        settings = settings.overridden({"latency": latency, "simulator": simulator})
        self.simulator, self.tracker = Simulator(settings, seed=1), Tracker(settings)
        for other in self.simulator.truth().robots:
            self.simulator.remove(other.team, other.id)
        self.simulator.place(Placement(ball, (Robot(BLUE, 0, Vec(*robot), heading),)))
        self.tracker.set_geometry(self.simulator.geometry())

    def run(self, steps, command=None, spoil=None):
        """Pairs of blue's view and the truth, one for each step."""
        simulator, tracker, pairs = self.simulator, self.tracker, []
        for _ in range(steps):
            if command:
                simulator.send(BLUE, {0: command})
                tracker.record(BLUE, {0: command}, simulator.time)
            simulator.step()
            frames = simulator.frames()
            tracker.observe(spoil(frames) if spoil else frames)
            pairs.append((tracker.view(BLUE, simulator.time), simulator.truth()))
        return pairs


def on_kicker(settings, robot=(-1.0, 0.0), heading=0.0, **options):
    """A stage on which the robot has the ball."""
    reach = settings.blue.robots.front + settings.ball.radius
    ball = Ball(Vec(*robot) + Vec.polar(heading, reach), ZERO)
    return Stage(settings, ball, robot, heading, **options)


def worst(pairs, thing, quantity):
    """The largest error, of the "ball" or the "robot", in "position" or "velocity"."""

    def value(scene):
        return getattr(scene.ball if thing == "ball" else scene.robots[0], quantity)

    return max(value(view).distance(value(truth)) for view, truth in pairs)


def each(change):
    """A way to spoil frames that changes every one."""
    return lambda frames: [change(frame) for frame in frames]


NO_BALL = each(lambda frame: frame._replace(balls=[]))
NO_ROBOTS = each(lambda frame: frame._replace(robots=[]))


def phantom(x, y):
    return each(lambda frame: frame._replace(balls=[(x, y), *frame.balls]))
