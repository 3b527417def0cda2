"""The faults that the soak draws from, each with how soon the robots must then stop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from coach.commands import Command
from coach.model.detections import CameraFrame
from coach.model.geometry import Vec
from coach.model.scene import Robot
from coach.referee.controller import ControllerCommand, ControllerMessage
from drivers.match.match import Match
from drivers.vision import faults as vision

Messages = Sequence[ControllerMessage]


@dataclass
class Fault:
    """`victim` is one robot that it strikes; without one it strikes all."""

    name: str
    cameras: Callable[[Sequence[CameraFrame]], Sequence[CameraFrame]] = list
    wiring: Callable[[Command], Command | None] = lambda command: command
    hand: Vec | None = None  # the velocity at which the victim is carried
    victim: Robot | None = None
    controller: Callable[[Messages], Messages] = lambda sent: sent[-1:]  # from all sent so far
    controller_clock_step: float = 0.0
    port_blocked: bool = False
    port_unplugged: bool = False
    full_disk: bool = False
    zeros_within: float = inf  # seconds
    driven_at_most: float = inf  # seconds on end, briskly and clear of everything


NO_FAULT = Fault("no fault")


def draw_fault(random: Random, match: Match, controlled: bool, recorded: bool) -> Fault:
    """Each part of the set-up is as likely to fail as any other."""
    simulator = match.settings.simulator
    frame_time = 1 / (simulator.camera_rate or simulator.rate)  # a fault shows with the next frame
    robot = random.choice(match.simulator.truth().robots)
    parts = [
        _vision_faults(random, frame_time),
        _robot_faults(random, robot, frame_time),
        _radio_faults(frame_time),
    ]
    if controlled:
        parts.append(_controller_faults(random, match.settings.rules.controller_timeout))
    if recorded:
        parts.append([Fault("full disk", full_disk=True)])
    return random.choice(random.choice(parts))


def _vision_faults(random: Random, frame_time: float) -> list[Fault]:
    silence, stale = 0.25 + frame_time, 0.5 + frame_time
    return [
        Fault("silent cameras", vision.VisionFault(), zeros_within=silence),
        Fault("late vision", vision.Late(random.uniform(0.4, 2)), zeros_within=stale),
        Fault("frozen picture", vision.Frozen(random.random() < 0.5), driven_at_most=stale),
        Fault("copies of frames", vision.Copies(random.uniform(0, 2))),
        Fault("a camera's clock jumps", vision.OtherClock(random.uniform(-1e4, 1e4), camera=0)),
        Fault("absurd stamps", vision.OtherClock(1e7, every=7)),
        Fault("another field's vision", vision.Stranger()),
        Fault("phantom ball", _Edited(phantom=(random.uniform(-1, 1), random.uniform(-1, 1)))),
    ]


def _robot_faults(random: Random, robot: Robot, frame_time: float) -> list[Fault]:
    carrying = Vec.polar(random.uniform(0, 7)) * 0.3
    return [
        Fault("hidden robot", _Edited(hidden=robot), victim=robot, zeros_within=0.25 + frame_time),
        Fault("miswired robot", wiring=_reversed, victim=robot, driven_at_most=2),
        Fault("carried robot", hand=carrying, victim=robot, driven_at_most=2),
    ]


def _radio_faults(frame_time: float) -> list[Fault]:
    return [
        # Deaf at full speed, a robot rolls on and brakes for 1.5 s before it is seen to stand.
        Fault("robots out of range", wiring=lambda _: None, driven_at_most=2.5),
        Fault("blocked port", port_blocked=True, zeros_within=1),
        Fault("unplugged radio", port_unplugged=True, zeros_within=0.1 + frame_time),
    ]


def _controller_faults(random: Random, timeout: float) -> list[Fault]:
    return [
        Fault("silent controller", controller=lambda _: [], zeros_within=timeout + 0.1),
        Fault("copies of commands", controller=lambda sent: [sent[-1], random.choice(sent)]),
        Fault("another controller", controller=lambda sent: [sent[-1], _strangers(sent)]),
        Fault("the controller's clock is set", controller_clock_step=random.uniform(-1e4, 1e4)),
    ]


@dataclass
class _Edited(vision.VisionFault):
    hidden: Robot | None = None
    phantom: tuple[float, float] | None = None

    def spoil(self, frame: CameraFrame) -> list[CameraFrame]:
        hidden = self.hidden and (self.hidden.team, self.hidden.id)
        robots = [robot for robot in frame.robots if robot[:2] != hidden]
        balls = [self.phantom, *frame.balls] if self.phantom else frame.balls
        return [frame._replace(robots=robots, balls=balls)]


def _reversed(command: Command) -> Command:
    return command._replace(forward=-command.forward, left=-command.left)


def _strangers(sent: Messages) -> ControllerMessage:
    """The next field's controller, which keeps calling for play."""
    return sent[-1]._replace(
        command=ControllerCommand.FORCE_START,
        command_counter=len(sent) // 20,
        source_identifier="theirs",
        sender=("192.0.2.2", 40000),
    )
