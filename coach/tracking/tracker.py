"""Merges the cameras' detections into one scene."""

from collections.abc import Sequence
from math import inf

from coach.ball_model import position_after
from coach.commands import Commands
from coach.detections import CameraFrame, Geometry
from coach.geometry import ZERO, Vec, wrap
from coach.scene import Ball, Placement, Robot, Scene
from coach.settings import Settings
from coach.teams import Team


class Tracker:
    def __init__(self, settings: Settings) -> None:
        self.last_frame = -inf
        self._settings = settings
        self._time = 0.0
        self._ball = Ball(ZERO, unseen=inf)
        self._ball_seen = -inf
        self._robots: dict[tuple[Team, int], tuple[Robot, float]] = {}
        self._commands: dict[Team, Commands] = {team: {} for team in Team}

    def set_geometry(self, geometry: Geometry) -> None:
        self._cameras = geometry.cameras

    def record(self, team: Team, commands: Commands, now: float) -> None:
        self._commands[team] = commands

    def placed(self, placement: Placement) -> None:
        if placement.ball:
            self._ball_seen = -inf

    def observe(self, frames: Sequence[CameraFrame]) -> None:
        for frame in frames:
            self._time, self.last_frame = frame.captured, frame.received
            for team, number, x, y, heading in frame.robots:
                new = Robot(team, number, Vec(x, y), heading)
                old, seen = self._robots.get((team, number), (new, -inf))
                dt = frame.captured - seen
                if abs(dt) < 0.005:
                    continue
                if 0 < dt < 1 and old.position.distance(new.position) < 0.3:
                    velocity = old.velocity.between((new.position - old.position) / dt, 0.4)
                    spin = 0.6 * old.spin + 0.4 * wrap(heading - old.heading) / dt
                    new = new._replace(velocity=velocity, spin=spin)
                self._robots[team, number] = new, frame.captured
            dt = frame.captured - self._ball_seen
            if frame.balls and abs(dt) > 0.005:
                ball = self._ball
                position = min(map(Vec._make, frame.balls), key=ball.position.distance)
                velocity = (position - ball.position) / dt
                velocity = ball.velocity.between(velocity, 0.4) if velocity.length < 10 else ZERO
                self._ball, self._ball_seen = Ball(position, velocity), frame.captured

    def estimate(self) -> Scene:
        return self._scene(self._time, 0.0, 0.0, None)

    def view(self, team: Team, now: float) -> Scene:
        age, latency = min(now - self.last_frame, 1e3), self._settings.latency
        return self._scene(now, age, min(age + latency.vision + latency.command, 0.3), team)

    def _scene(self, time: float, age: float, ahead: float, own: Team | None) -> Scene:
        robots = []
        for (team, number), (robot, seen) in sorted(self._robots.items()):
            unseen = self._time - seen + age
            if unseen > 1:
                continue
            body = self._settings.team(team).robots
            offset = (self._ball.position - robot.position).rotated(-robot.heading)
            touching = 0 < offset.x < body.front + 0.032 and abs(offset.y) < body.kicker_width / 2
            velocity, spin = robot.velocity, robot.spin
            if team is own and (command := self._commands[team].get(number)):
                wanted = Vec(command.forward, command.left).rotated(robot.heading)
                velocity += (wanted - velocity).capped(body.max_acceleration * ahead)
                spin = command.turn
            position = robot.position + robot.velocity.between(velocity) * ahead
            heading = wrap(robot.heading + (robot.spin + spin) / 2 * ahead)
            robots.append(Robot(team, number, position, heading, velocity, spin, touching, unseen))
        position = position_after(self._ball, ahead, self._settings.ball)
        unseen = self._time - self._ball_seen + age
        return Scene(time, Ball(position, self._ball.velocity, unseen=unseen), tuple(robots))
