"""What the rules allow each of our robots now."""

from functools import partial
from math import copysign, inf

from coach.compliance.braking import brake_for_walls
from coach.compliance.crashes import without_crash
from coach.compliance.handling import legal_handling, while_carrying, while_taking
from coach.compliance.own_touches import OwnTouches
from coach.compliance.positions import restart_position
from coach.compliance.pushing import PushGuard
from coach.compliance.zones import Box, Capsule, Zones
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.motion.barrier import brake_before
from coach.referee.state import Phase
from coach.settings import Settings
from coach.teams import Team

_AREA_ROOM = 0.01
_LEAGUE_AREA_ROOM = 0.03
_SHOVE_ROOM = 0.08  # a touch with any part in their area is a foul, even if we were pushed
_RESTART_AREA_DISTANCE = 0.2  # from their area while the ball is out of play
_BALL_ROOM = 0.04
_FETCH_RANGE = 0.2  # a ball this near an area cannot be played without leaning into it
_STOP_SPEED_SHARE = 0.85
_DEEP_IN_ZONE = 0.035  # any deeper in the ball's zone, and leaving it comes before all else
_REFUGE_ROOM = 0.1
_SURELY_OUT = 0.06  # from the line to the ball's centre
_BARRED_LOOK_AHEAD = 0.4  # seconds of the ball's way that a restart's taker keeps off
_TAKING = (Phase.KICKOFF, Phase.FREE_KICK, Phase.PENALTY, Phase.PLACEMENT)
_KICKOFFS = (Phase.PREPARE_KICKOFF, Phase.KICKOFF)


class Rulebook:
    def __init__(self, settings: Settings, team: Team) -> None:
        self._rules, self._field = settings.rules, settings.field
        self._limits = settings.team(team).robots
        self.touches = OwnTouches(settings.rules.league)
        self._pushes = PushGuard()
        slack = self._limits.radius + (_LEAGUE_AREA_ROOM if self._rules.league else _AREA_ROOM)
        self._our_area = self._area(-1, slack)
        self._their_area = self._area(1, slack + _SHOVE_ROOM * self._rules.league)
        self._their_area_at_restarts = self._area(1, slack + _RESTART_AREA_DISTANCE + _BALL_ROOM)
        self._open_play = Zones(self._our_area + self._their_area)
        self._keeping = Zones(self._their_area)
        self._near = self._limits.radius + 2 * _BALL_ROOM
        self._stop_radius = self._rules.stop_distance + self._limits.radius + _BALL_ROOM
        self._kicker: int | None = None  # set by an intent, for the velocity that follows it
        self._league = settings.rules.league
        self._inset = self._limits.radius if self._field.walled else 0.0

    def _area(self, end: int, slack: float) -> tuple[Box, ...]:
        field = self._field
        if field.area_depth == 0:
            return ()
        front, back = end * (field.half_length - field.area_depth - slack), end * field.length
        return (Box(min(front, back), max(front, back), field.area_width / 2 + slack),)

    def zones(self, world: World, robot: Robot, target: Vec) -> Zones:
        phase, league = world.game.phase, self._league
        if phase is Phase.PLAY:
            return self._in_play(world, robot)
        if phase is Phase.PLACEMENT and world.our_restart:
            return Zones(())
        ours = () if robot.id == world.keeper_id else self._our_area
        distant = league and phase in (Phase.STOP, Phase.FREE_KICK)
        theirs = self._their_area_at_restarts if distant else self._their_area
        speed = self._rules.stop_speed * _STOP_SPEED_SHARE if phase is Phase.STOP else inf
        zones = Zones(ours + theirs, self._ball_zone(world, robot, target), speed)
        if league:
            return self._with_way_out(world, robot, zones)
        if world.our_restart and phase in _TAKING and self._field.in_area(world.ball.position):
            return self._for_fetching(world)
        return zones

    def _in_play(self, world: World, robot: Robot) -> Zones:
        ball = world.ball.position
        if not self._league:
            fetching = world.ball_rests and self._field.in_area(ball, _FETCH_RANGE)
            return self._for_fetching(world) if fetching else self._open_play
        zones = self._keeping if robot.id == world.keeper_id else self._open_play
        if robot.id != world.keeper_id and self._is_out(world):
            return Zones(zones.areas, Capsule(ball, ball, self._stop_radius))
        if robot.id == world.barred:
            ahead = ball + world.ball.velocity * _BARRED_LOOK_AHEAD
            return Zones(zones.areas, Capsule(ball, ahead, self._near))
        return zones

    def _is_out(self, world: World) -> bool:
        """The call comes over a second late. A robot that follows the ball is then in the way."""
        return world.ball.height == 0 and not self._field.contains(world.ball.position, _SURELY_OUT)

    def _for_fetching(self, world: World) -> Zones:
        return Zones(self._our_area if world.ball.position.x > 0 else self._their_area)

    def _ball_zone(self, world: World, robot: Robot, target: Vec) -> Capsule | None:
        phase, ball, spot = world.game.phase, world.ball.position, world.game.spot
        if world.our_restart and not self._outside_circle(world, robot):
            if phase in _TAKING:
                return None
            if phase in (Phase.PREPARE_KICKOFF, Phase.PREPARE_PENALTY):
                return Capsule(ball, ball, self._near)
        if phase in (Phase.PREPARE_PENALTY, Phase.PENALTY) and robot.id == world.keeper_id:
            return None
        if not self._league and self._guards_area(target):
            return Capsule(ball, ball, self._near)
        on_its_way = phase is Phase.PLACEMENT or (self._league and phase is Phase.STOP)
        return Capsule(ball, spot if spot and on_its_way else ball, self._stop_radius)

    def _outside_circle(self, world: World, robot: Robot) -> bool:
        """At the league's kick-offs, only the taker may be near the ball."""
        kickoff = self._league and world.game.phase in _KICKOFFS
        return kickoff and robot is not nearest(world.ours, world.ball.position)

    def _guards_area(self, point: Vec) -> bool:
        """With no keeper in the area, a robot at its edge may stand there, as on a goal line."""
        return point.x < 0 and self._field.in_area(point, 2 * self._limits.radius)

    def _with_way_out(self, world: World, robot: Robot, zones: Zones) -> Zones:
        """Straight away from the ball may be a wall or an area, so pick a way out."""
        zone, ball = zones.ball, world.ball.position
        if zone is None or zone.clearance(robot.position)[1] > -_DEEP_IN_ZONE:
            return zones
        wider = Zones(zones.areas, zone._replace(radius=zone.radius + _REFUGE_ROOM))
        refuge = next(wider.exits(robot.position, self._field, self._inset), None)
        if refuge is None:
            return zones
        areas = () if world.game.phase is Phase.PLACEMENT else zones.areas  # open in a placement
        return Zones(areas, Capsule(ball, ball, self._near), zones.speed, refuge)

    def legal_intent(self, world: World, robot: Robot, intent: Intent, zones: Zones) -> Intent:
        self._kicker = robot.id if intent.kick > 0 else None
        if zones.refuge is not None:
            return Intent(zones.refuge, intent.heading, "make way", role=intent.role)
        phase, leaving = world.game.phase, world.robot(robot.id) is None
        if self._league and phase is not Phase.PLAY and not leaving:
            intent = restart_position(world, robot, intent, self.touches.kicked)
        if phase is not Phase.PLACEMENT or not world.our_restart:  # a placer may leave the field
            inset = world.field.half_length - world.field.wall_x if leaving else self._inset
            target = self._legal_target(world, intent.target, zones, inset)
            if target is not intent.target:
                intent = intent._replace(target=target)
        if not (intent.kick or intent.chip or intent.dribble):
            return intent
        if zones.ball is not None:
            return intent._replace(kick=0.0, chip=0.0, dribble=False)
        if intent.chip and not self._rules.lobs:
            intent = intent._replace(chip=0.0)
        return legal_handling(world, robot, intent, self.touches) if self._league else intent

    def _legal_target(self, world: World, target: Vec, zones: Zones, inset: float) -> Vec:
        field = world.field
        target = zones.legal_target(target, field, inset)
        if not self._league and len(zones.areas) == 1 and not field.in_area(world.ball.position):
            return self._open_play.legal_target(target, field, inset)  # only lean in
        return target

    def legal_velocity(self, world: World, robot: Robot, velocity: Vec, zones: Zones) -> Vec:
        obey = partial(world.draw.restrained, robot.id)
        if self._league:
            touches = self.touches
            if touches.taking:
                legal = while_taking(world, robot, velocity, robot.id == self._kicker)
                velocity = obey("Double-touch rule", velocity, legal)
            elif robot.id == touches.carrier:
                legal = while_carrying(world, robot, velocity, touches)
                velocity = obey("Dribbling rule", velocity, legal)
            velocity = obey("Crashing rule", velocity, without_crash(world, robot, velocity))
            velocity = obey("Pushing rule", velocity, self._pushes.restrain(world, robot, velocity))
        if robot.has_ball and world.game.phase is not Phase.PLACEMENT and not self._field.walled:
            velocity = obey("Ball kept in", velocity, self._keeping_ball_in(world, robot, velocity))
        moving = robot.velocity if self._league else None
        if self._league and world.game.phase is Phase.PLAY:
            velocity = brake_for_walls(world, robot, velocity)
        legal = zones.restrain(robot.position, velocity, moving, world.limits.max_acceleration)
        return obey("Stoppage rules" if zones.ball else "Defence area", velocity, legal)

    def _keeping_ball_in(self, world: World, robot: Robot, velocity: Vec) -> Vec:
        field, (x, y) = self._field, world.ball.position
        swing = (world.ball.position - robot.position).left() * robot.spin
        velocity += swing
        lines = [(Vec(0.0, -copysign(1.0, y)), field.half_width - abs(y))]
        if x < 0 or abs(y) > field.goal_width / 2:
            lines.append((Vec(-copysign(1.0, x), 0.0), field.half_length - abs(x)))
        for inwards, gap in lines:
            velocity = brake_before(velocity, inwards, gap - 0.02, world.limits.max_acceleration)
        return velocity - swing
