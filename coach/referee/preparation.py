"""Getting the ball and the robots ready for a restart."""

from math import inf

from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee import spots
from coach.referee.restart import Restart
from coach.referee.state import GameState, Phase
from coach.settings import Settings

IN_PLACE = 0.04
AT_REST = 0.15  # above what a tracker's noise gives a ball that lies still
SETTLE_TIME = 0.3  # longer than a camera's delay, so that no old frame is mistaken for play
RETRY_TIME = 0.4  # a teleport can be lost, or undone by a dribbler
STANDING = 0.25
REGROUP_TIME = 2.0  # the longest that a free kick waits for defenders who are still running
BEHIND_PENALTY = 1.0


class Preparation:
    """Tells when the ball lies on a restart's spot and the robots stand legally."""

    def __init__(self, restart: Restart, settings: Settings, can_place: bool) -> None:
        self.restart = restart
        self._settings = settings
        self._can_place = can_place
        self._waited = 0.0
        self._rested = 0.0  # how long the ball has lain on the spot
        self._teleported = -inf
        self._arrived = False

    @property
    def overdue(self) -> bool:
        return self._waited >= self._settings.rules.prepare_time

    def hurry(self) -> None:
        """Wait no longer for the robots."""
        self._waited = inf

    def restart_wait(self) -> None:
        self._waited = self._rested = 0.0

    def ball_teleport(self, scene: Scene, now: float, held: bool) -> Ball | None:
        """The ball's teleport, if one is due. While play is `held`, a person may be moving it."""
        spot, ball = self.restart.spot, scene.ball
        if spot is None:
            return None
        asked = self._teleported > -inf
        if _lies_at(ball, spot) and (asked or ball.unseen == 0 or not self._can_place):
            self._arrived = self._arrived or now - self._teleported >= SETTLE_TIME
            return None
        by_hand = held and self._arrived and not self.restart.on_mark
        if by_hand or not self._can_place:
            # Until play is released, the spot shows a person where the ball belongs.
            if (by_hand or not held) and spots.on_field(ball.position, self._settings):
                self.restart = self.restart._replace(spot=ball.position)
            return None
        if now - self._teleported < RETRY_TIME:
            return None
        if spots.blocked(spot, scene, self._settings):
            if self.restart.on_mark and not self.overdue:
                return None
            spot = spots.clear_of_robots(spot, scene, self._settings)
            self.restart = self.restart._replace(spot=spot)
        return self.teleport(spot, now)

    def teleport(self, spot: Vec, now: float) -> Ball:
        self._teleported = now
        self._rested = 0.0
        return Ball(spot)

    def ready(self, scene: Scene, state: GameState, elapsed: float) -> bool:
        spot = self.restart.spot
        if spot is None:
            return True
        self._waited += elapsed
        self._rested = self._rested + elapsed if _lies_at(scene.ball, spot) else 0.0
        if self._rested < SETTLE_TIME:
            return False
        return self.overdue or all(self._legal(robot, spot, state) for robot in scene.robots)

    def _legal(self, robot: Robot, spot: Vec, state: GameState) -> bool:
        phase, taker, rules = self.restart.phase, self.restart.taker, self._settings.rules
        field, radius = self._settings.field, self._settings.team(robot.team).robots.radius
        distance, speed = robot.position.distance(spot), robot.velocity.length
        if rules.league and self.restart.on_mark and spots.sidelined(robot, self._settings):
            return True
        if robot.team is not taker and distance < rules.stop_distance:
            return not rules.league and field.in_area(robot.position, 2 * radius)
        if not self.restart.on_mark:
            if taker is robot.team.other and speed > STANDING and self._waited < REGROUP_TIME:
                return False
            return not rules.league or speed <= rules.stop_speed
        if field.walled and phase is Phase.KICKOFF:
            return True  # everyone has just been teleported
        if speed > STANDING:
            return False
        if robot.team is taker and distance < rules.stop_distance + 2 * radius:
            return True
        if phase is Phase.KICKOFF:
            return robot.position.x * state.attack_sign(robot.team) < radius
        ahead = (robot.position.x - spot.x) * (state.attack_sign(taker) if taker else 0.0)
        keeps_goal = robot.team is not taker and field.in_area(robot.position, 3 * radius)
        return keeps_goal or ahead < -min(BEHIND_PENALTY, field.length / 9) + radius


def _lies_at(ball: Ball, spot: Vec) -> bool:
    return ball.position.distance(spot) < IN_PLACE and ball.velocity.length < AT_REST
