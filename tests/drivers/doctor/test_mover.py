"""How soon `coach doctor --move` stops a robot, on simulated time."""

from contextlib import nullcontext

import pytest

from coach.commands import STOP, Command
from coach.errors import CoachError
from coach.model.geometry import Vec
from coach.model.scene import Placement, Robot
from coach.teams import Team
from drivers.backends.simulated_field import SimulatedField
from drivers.doctor.mover import RobotMover
from drivers.simulator import Simulator

BLUE0 = Team.BLUE, 0
BESIDE = Placement(robots=(Robot(Team.BLUE, 1, Vec(0.05, 0.21)),))


class Button:
    """Held down for good, but for what `cause` does once the robot has moved for half a second."""

    prompt, down = "hold it", True

    def __init__(self, field, cause):
        self.field, self.cause, self.moves, self.tripped = field, cause, [], False

    def held(self):
        if self.field.sent and self.field.sent[Team.BLUE][0] != STOP:
            self.moves.append(self.field.clock())
            if len(self.moves) == 30:
                self.cause(self)
        if self.field.clock() > 5:
            raise CoachError("enough")
        return self.down and not self.tripped

    def trip(self):
        self.tripped = True


def freeze(button):
    simulator, pictures = button.field.simulator, {}
    frames = simulator.frames
    simulator.frames = lambda: [
        frame._replace(robots=first.robots, balls=first.balls)
        for frame in frames()
        for first in [pictures.setdefault(frame.camera, frame)]
    ]


@pytest.mark.parametrize(
    ("cause", "within"),
    [
        (lambda button: setattr(button, "down", False), 0),
        (lambda button: button.field.simulator.remove(*BLUE0), 0.25),
        (lambda button: setattr(button.field.simulator, "frames", list), 0.25),
        (lambda button: button.field.simulator.place(BESIDE), 0.1),
        (freeze, 0.5),
    ],
    ids=["let go", "robot unseen", "no vision", "another robot near", "frozen picture"],
)
def test_it_stops_in_time_and_stays_stopped(settings, cause, within):
    field = SimulatedField(settings, Simulator(settings, seed=0))
    for robot in field.simulator.truth().robots:
        field.simulator.remove(robot.team, robot.id)
    field.place(Placement(robots=(Robot(*BLUE0, Vec(0, 0)),)))
    button = Button(field, cause)
    mover = RobotMover(settings, BLUE0, button, lambda *_: nullcontext(field))
    with mover.connected(None, settings), pytest.raises(CoachError, match="enough"):
        mover.attempt(lambda: mover.move(BLUE0, Command(0.1), 3))
    assert button.moves[-1] - button.moves[29] <= within
