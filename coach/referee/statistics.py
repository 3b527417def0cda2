"""Possession, shots, passes and saves."""

from dataclasses import dataclass
from typing import NamedTuple

from coach.model.ball_model import kick_distance
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee.state import GameState
from coach.referee.touches import Touches, same_robot
from coach.settings import Settings
from coach.teams import Team

SHORTEST_PASS = 0.25


@dataclass(slots=True)
class Tally:
    possession: float = 0.0  # seconds
    shots: int = 0
    passes: int = 0  # completed
    saves: int = 0


class Flight(NamedTuple):
    """The ball between one touch and the next."""

    kicker: Robot
    origin: Vec
    shot: bool
    on_target: bool


class Statistics:
    """Fed every tick of play, after `touches`. A kick is counted when its outcome is known."""

    def __init__(self, settings: Settings, touches: Touches) -> None:
        self._settings = settings
        self._touches = touches
        self._tallies = {team: Tally() for team in Team}
        self._holder: Robot | None = None
        self._flight: Flight | None = None
        self._saver: Robot | None = None  # until another robot touches the ball

    def of(self, team: Team) -> Tally:
        return self._tallies[team]

    def possession_share(self, team: Team) -> float:
        """Between 0 and 1; a half each while nobody has touched the ball."""
        total = sum(tally.possession for tally in self._tallies.values())
        return self.of(team).possession / total if total else 0.5

    def observe(self, scene: Scene, state: GameState, elapsed: float) -> None:
        robot, last = self._touches.current, self._touches.last
        if last is not None:
            self._tallies[last.team].possession += elapsed
        if robot is not None:
            if self._flight is not None:
                self._land(self._flight, robot, scene.ball, state)
        elif self._holder is not None:
            self._flight = self._launch(self._holder, scene.ball, state)
        self._holder = robot

    def play_stopped(self, scorer: Team | None) -> None:
        flight, saver = self._flight, self._saver
        if flight and flight.shot:
            self.of(flight.kicker.team).shots += 1
        if saver and scorer is saver.team.other:
            self.of(saver.team).saves -= 1  # it only deflected the ball into the goal
        self._holder = self._flight = self._saver = None

    def _launch(self, kicker: Robot, ball: Ball, state: GameState) -> Flight:
        field, sign = self._settings.field, state.attack_sign(kicker.team)
        if ball.velocity.x * sign <= 0:
            return Flight(kicker, ball.position, False, False)
        seconds = (field.half_length * sign - ball.position.x) / ball.velocity.x
        speed, wide = ball.velocity.length, abs(ball.position.y + ball.velocity.y * seconds)
        reaches = ball.climb > 0 or kick_distance(speed, self._settings.ball) >= speed * seconds
        shot = reaches and wide < field.goal_width
        return Flight(kicker, ball.position, shot, shot and wide < field.goal_width / 2)

    def _land(self, flight: Flight, robot: Robot, ball: Ball, state: GameState) -> None:
        self._flight = None
        if same_robot(robot, flight.kicker):
            return
        self._saver = None
        travelled = ball.position.distance(flight.origin) >= SHORTEST_PASS
        if robot.team is flight.kicker.team:
            self.of(robot.team).passes += travelled
        elif flight.shot and travelled:
            self.of(flight.kicker.team).shots += 1
            if flight.on_target and state.defender_at(ball.position.x) is robot.team:
                self.of(robot.team).saves += 1
                self._saver = robot
