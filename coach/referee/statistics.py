"""Possession, shots, passes and saves."""

from dataclasses import dataclass
from typing import NamedTuple

from coach.analysis.touches import Touches, same_robot
from coach.model.ball_model import kick_distance
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee.state import GameState
from coach.settings import Settings
from coach.teams import Team

SHORTEST_PASS = 0.25


@dataclass(slots=True)
class Tally:
    possession: float = 0.0  # seconds
    shots: int = 0
    passes: int = 0  # completed
    saves: int = 0


class Kick(NamedTuple):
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
        self._kick: Kick | None = None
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
            if self._kick is not None:
                self._end_kick(self._kick, robot, scene.ball, state)
        elif self._holder is not None:
            self._kick = self._new_kick(self._holder, scene.ball, state)
        self._holder = robot

    def play_stopped(self, scorer: Team | None) -> None:
        kick, saver = self._kick, self._saver
        if kick and kick.shot:
            self.of(kick.kicker.team).shots += 1
        if saver and scorer is saver.team.other:
            self.of(saver.team).saves -= 1  # it only deflected the ball into the goal
        self._holder = self._kick = self._saver = None

    def _new_kick(self, kicker: Robot, ball: Ball, state: GameState) -> Kick:
        field, sign = self._settings.field, state.attack_sign(kicker.team)
        if ball.velocity.x * sign <= 0:
            return Kick(kicker, ball.position, False, False)
        seconds = (field.half_length * sign - ball.position.x) / ball.velocity.x
        speed, wide = ball.velocity.length, abs(ball.position.y + ball.velocity.y * seconds)
        reaches = ball.climb > 0 or kick_distance(speed, self._settings.ball) >= speed * seconds
        shot = reaches and wide < field.goal_width
        return Kick(kicker, ball.position, shot, shot and wide < field.goal_width / 2)

    def _end_kick(self, kick: Kick, robot: Robot, ball: Ball, state: GameState) -> None:
        self._kick = None
        if same_robot(robot, kick.kicker):
            return
        self._saver = None
        travelled = ball.position.distance(kick.origin) >= SHORTEST_PASS
        if robot.team is kick.kicker.team:
            self.of(robot.team).passes += travelled
        elif kick.shot and travelled:
            self.of(kick.kicker.team).shots += 1
            if kick.on_target and state.defender_at(ball.position.x) is robot.team:
                self.of(robot.team).saves += 1
                self._saver = robot
