"""A simulated field on which things go wrong, each with how soon the robots must then stop."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from coach.commands import Command, Commands
from coach.match.observation import Observation
from coach.model.detections import CameraFrame
from coach.model.geometry import Vec
from coach.model.scene import Placement, Robot
from coach.teams import Team
from drivers.backends.simulated_field import SimulatedField
from drivers.vision import faults as vision


@dataclass
class Fault:
    """`victim` is one robot that it strikes; without one it strikes all."""

    name: str
    cameras: Callable[[Sequence[CameraFrame]], Sequence[CameraFrame]] = list
    wiring: Callable[[Command], Command | None] = lambda command: command
    hand: Vec | None = None  # the velocity at which the victim is carried
    victim: Robot | None = None
    zeros_within: float = inf  # seconds
    driven_at_most: float = inf  # seconds on end, briskly and clear of everything


@dataclass
class _Edited(vision.VisionFault):
    hidden: Robot | None = None
    phantom: tuple[float, float] | None = None

    def spoil(self, frame: CameraFrame) -> list[CameraFrame]:
        hidden = self.hidden and (self.hidden.team, self.hidden.id)
        robots = [robot for robot in frame.robots if robot[:2] != hidden]
        balls = [self.phantom, *frame.balls] if self.phantom else frame.balls
        return [frame._replace(robots=robots, balls=balls)]


def draw_fault(random: Random, robot: Robot, frame_time: float) -> Fault:
    """`frame_time` is added to the deadlines: a fault shows only with the next frame."""
    silence, stale = 0.25 + frame_time, 0.5 + frame_time
    spot, carrying = (random.uniform(-1, 1), random.uniform(-1, 1)), Vec.polar(random.uniform(0, 7))
    faults = (
        Fault("silent cameras", vision.VisionFault(), zeros_within=silence),
        Fault("late vision", vision.Late(random.uniform(0.4, 2)), zeros_within=stale),
        Fault("frozen picture", vision.Frozen(random.random() < 0.5), driven_at_most=stale),
        Fault("copies of frames", vision.Copies(random.uniform(0, 2))),
        Fault("a camera's clock jumps", vision.OtherClock(random.uniform(-1e4, 1e4), camera=0)),
        Fault("absurd stamps", vision.OtherClock(1e7, every=7)),
        Fault("another field's vision", vision.Stranger()),
        Fault("phantom ball", _Edited(phantom=spot)),
        Fault("hidden robot", _Edited(hidden=robot), victim=robot, zeros_within=silence),
        Fault("radio down", wiring=lambda _: None, driven_at_most=2),
        Fault("miswired robot", wiring=_reversed, victim=robot, driven_at_most=2),
        Fault("carried robot", hand=carrying * 0.3, victim=robot, driven_at_most=2),
    )
    return random.choice(faults)


class FaultyField(SimulatedField):
    fault = Fault("nothing")

    def observe(self) -> Observation:
        fault = self.fault
        if fault.victim and fault.hand:
            carried = fault.victim.position + fault.hand * self.simulator.period
            fault.victim = Robot(fault.victim.team, fault.victim.id, carried, fault.victim.heading)
            self.simulator.place(Placement(robots=(fault.victim,)))
        seen = super().observe()
        return seen._replace(frames=fault.cameras(seen.frames))

    def deliver(self, commands: Mapping[Team, Commands]) -> None:
        for team, own in commands.items():
            wired = {
                n: self.fault.wiring(c) if self.strikes(team, n) else c for n, c in own.items()
            }
            self.simulator.send(team, {n: command for n, command in wired.items() if command})

    def strikes(self, team: Team, number: int) -> bool:
        victim = self.fault.victim
        return victim is None or (victim.team, victim.id) == (team, number)


def _reversed(command: Command) -> Command:
    return command._replace(forward=-command.forward, left=-command.left)
