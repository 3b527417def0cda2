"""Fouls while play is stopped or a restart has yet to be taken."""

from collections.abc import Iterator

from coach.model.geometry import Vec, distance_to_segment
from coach.model.scene import Robot, Scene
from coach.referee.fouls.foul import Foul, FoulRule, Offence, foul_by
from coach.referee.fouls.in_play import distance_to_area
from coach.referee.state import GameState, Phase

GRACE = 2.0
AREA_DISTANCE = 0.2
SPEED_TOLERANCE = 0.1  # for a tracker's noise
DISTANCE_TOLERANCE = 0.02


class StoppageRule(FoulRule):
    """Gives robots `grace` seconds to comply, then blames a team again every 2 s."""

    offence: Offence
    phases: tuple[Phase, ...]
    grace = GRACE
    _since: float | None = None

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        raise NotImplementedError

    def blame(self, robot: Robot, scene: Scene, state: GameState) -> Foul:
        return foul_by(robot, self.offence, state, scene.ball.position)

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        if state.phase not in self.phases:
            self._since = None
        elif self._since is None:
            self._since = state.clock
        elif state.clock - self._since > self.grace:
            for robot in scene.robots:
                if self.breaks(robot, scene, state) and self.may_blame(robot.team, state):
                    yield self.blame(robot, scene, state)

    def within(self, limit: float, distance: float, robot: Robot) -> bool:
        """Whether a robot whose centre is `distance` away has its rim closer than `limit`."""
        return distance - self.settings.team(robot.team).robots.radius < limit - DISTANCE_TOLERANCE


class StopSpeed(StoppageRule):
    """Driving too fast during a stop. Each robot is blamed once in a stoppage."""

    offence = Offence.STOP_SPEED
    phases = (Phase.STOP,)
    _fast: tuple[str, ...] = ()

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        limit = self.settings.rules.stop_speed + SPEED_TOLERANCE
        return robot.velocity.length > limit and robot.name not in self._fast

    def blame(self, robot: Robot, scene: Scene, state: GameState) -> Foul:
        self._fast += (robot.name,)
        return super().blame(robot, scene, state)


class KickDistance(StoppageRule):
    """A defender near the ball before a kick-off or a free kick is taken."""

    offence = Offence.KICK_DISTANCE
    phases = (Phase.KICKOFF, Phase.FREE_KICK)
    grace = 0.0

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        if robot.team is state.taker or scene.ball.velocity.length > 0.3:
            return False  # nobody is blamed for a ball that rolls at them
        distance = robot.position.distance(scene.ball.position)
        return self.within(self.settings.rules.stop_distance, distance, robot)


class AreaDistance(StoppageRule):
    """Standing near the opponents' area during a stop or a free kick."""

    offence = Offence.AREA_DISTANCE
    phases = (Phase.STOP, Phase.FREE_KICK)

    def breaks(self, robot: Robot, scene: Scene, state: GameState) -> bool:
        end = state.attack_sign(robot.team)
        distance = distance_to_area(robot.position, end, self.settings.field)
        return self.within(AREA_DISTANCE, distance, robot)


class PlacementInterference(StoppageRule):
    """Staying for 2 s near the line from the ball to its spot, while the other team places it."""

    _entered: dict[str, float] | None = None
    _counted = False

    def check(self, scene: Scene, state: GameState) -> Iterator[Foul]:
        before, self._entered = self._entered or {}, {}
        if state.phase is not Phase.PLACEMENT or state.spot is None:
            return
        for robot in scene.robots:
            if robot.team is not state.taker and self._in_the_way(robot, scene, state.spot):
                self._entered[robot.name] = since = before.get(robot.name, state.clock)
                if state.clock - since > GRACE and self.may_blame(robot.team, state):
                    self._entered[robot.name] = float("inf")  # once for each time that it enters
                    offence = Offence.INTERFERED_AGAIN if self._counted else Offence.INTERFERENCE
                    self._counted = True
                    yield foul_by(robot, offence, state)

    def _in_the_way(self, robot: Robot, scene: Scene, spot: Vec) -> bool:
        distance = distance_to_segment(robot.position, scene.ball.position, spot)
        return self.within(self.settings.rules.stop_distance, distance, robot)
