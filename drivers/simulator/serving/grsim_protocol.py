"""The server's side of grSim's own protocol (port 20011, with status on 30011 and 30012)."""

from contextlib import suppress
from math import radians

from coach.commands import Command
from coach.errors import InputError
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.teams import Team
from drivers.generated import grsim_pb2 as wire
from drivers.simulator.serving.remote import Remote, given

_KICK_FLAG_TIME = 1 / 6
_SLOWEST_CHIP = 1.0
_QUIET = False, False, False


class GrSimProtocol:
    """Applies packets to the simulator. The protocol has no errors, so bad parts are skipped."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._chipping: dict[tuple[Team, int], bool] = {}
        self._reported: dict[tuple[Team, int], tuple[bool, bool, bool]] = {}

    def obey(self, datagram: bytes) -> None:
        packet = wire.Packet.FromString(datagram)
        team = Team.YELLOW if packet.commands.isteamyellow else Team.BLUE
        present = self._remote.robots(team)
        for command in packet.commands.robot_commands:
            if command.id in present:
                with suppress(InputError):
                    self._command(team, command)
        for robot in packet.replacement.robots:
            with suppress(InputError):
                self._replace_robot(robot)
        if packet.replacement.HasField("ball"):
            with suppress(InputError):
                self._replace_ball(packet.replacement.ball)

    def status(self, team: Team) -> bytes:
        """The ball sensors and kick flags that have changed. Empty if none has."""
        status = wire.RobotsStatus()
        for number, robot in self._remote.robots(team).items():
            kicked = self._remote.simulator.since_kick(team, number) < _KICK_FLAG_TIME
            chipping = self._chipping.get((team, number), False)
            flags = robot.has_ball, kicked and not chipping, kicked and chipping
            if flags != self._reported.get((team, number), _QUIET):
                self._reported[team, number] = infrared, flat, chip = flags
                status.robots_status.add(
                    robot_id=number, infrared=infrared, flat_kick=flat, chip_kick=chip
                )
        return status.SerializeToString()

    def _command(self, team: Team, entry: wire.RobotCommand) -> None:
        speeds = entry.veltangent, entry.velnormal, entry.velangular
        if entry.wheelsspeed:
            wheels = entry.wheel1, entry.wheel2, entry.wheel3, entry.wheel4
            speeds = self._remote.from_wheels(team, wheels)
        kick, chip = entry.kickspeedx, entry.kickspeedz
        self._remote.command(team, entry.id, Command(*speeds, kick, chip, entry.spinner))
        if kick > 0 or chip > 0:
            self._chipping[team, entry.id] = chip >= _SLOWEST_CHIP

    def _replace_robot(self, entry: wire.RobotReplacement) -> None:
        team = Team.YELLOW if entry.yellowteam else Team.BLUE
        self._remote.forget(team, entry.id)
        if entry.turnon:
            robot = Robot(team, entry.id, Vec(entry.x, entry.y), radians(entry.dir))
            self._remote.simulator.place(Placement(robots=(robot,)))
        else:
            self._remote.simulator.remove(team, entry.id)

    def _replace_ball(self, entry: wire.BallReplacement) -> None:
        ball = self._remote.simulator.truth().ball
        (x, y), (vx, vy) = ball.position, ball.velocity
        x, y, vx, vy = given(entry, x=x, y=y, vx=vx, vy=vy)
        self._remote.simulator.place(Placement(Ball(Vec(x, y), Vec(vx, vy))), rolling=False)
