"""What the rules allow each of our robots now."""

from math import copysign, inf

from coach.compliance.touches import Touches
from coach.compliance.zones import Box, Capsule, Zones
from coach.geometry import Vec
from coach.intent import Intent
from coach.motion.barrier import brake_before
from coach.referee.state import Phase
from coach.scene import Robot
from coach.settings import Settings
from coach.teams import Team
from coach.world import World

_AREA_ROOM = 0.01
_LEAGUE_AREA_ROOM = 0.03
_RESTART_AREA_DISTANCE = 0.2  # from their area while the ball is out of play
_BALL_ROOM = 0.04
_FETCH_RANGE = 0.2  # a ball this near an area cannot be played without leaning into it
_STOP_SPEED_SHARE = 0.85
_MAX_BALL_SPEED = 6.0  # the rule says 6.5; the rest covers a moving kicker
_CONTACT_SPEED = 0.5  # ours towards an opponent on meeting it; 1.5 between both is a crash
_TAKING = (Phase.KICKOFF, Phase.FREE_KICK, Phase.PENALTY, Phase.PLACEMENT)


class Rulebook:
    def __init__(self, settings: Settings, team: Team) -> None:
        self._rules, self._field = settings.rules, settings.field
        self._limits = settings.team(team).robots
        self.touches = Touches(settings.rules.league)
        slack = self._limits.radius + (_LEAGUE_AREA_ROOM if self._rules.league else _AREA_ROOM)
        self._our_area = self._area(-1, slack)
        self._their_area = self._area(1, slack)
        self._their_area_at_restarts = self._area(1, slack + _RESTART_AREA_DISTANCE + _BALL_ROOM)
        self._open_play = Zones(self._our_area + self._their_area)
        self._inset = self._limits.radius if self._field.walled else 0.0

    def _area(self, end: int, slack: float) -> tuple[Box, ...]:
        field = self._field
        if field.area_depth == 0:
            return ()
        front, back = end * (field.half_length - field.area_depth - slack), end * field.length
        return (Box(min(front, back), max(front, back), field.area_width / 2 + slack),)

    def zones(self, world: World, robot: Robot, target: Vec) -> Zones:
        phase, league = world.game.phase, self._rules.league
        if phase is Phase.PLAY and not league:
            fetching = world.ball_rests and self._field.in_area(world.ball.position, _FETCH_RANGE)
            return self._for_fetching(world) if fetching else self._open_play
        ours, theirs = self._our_area, self._their_area
        if robot.id == world.keeper_id or (phase is Phase.PLACEMENT and world.our_restart):
            ours = ()
        if phase is Phase.PLACEMENT and world.our_restart:
            theirs = ()
        elif league and phase in (Phase.STOP, Phase.FREE_KICK):
            theirs = self._their_area_at_restarts
        speed = self._rules.stop_speed * _STOP_SPEED_SHARE if phase is Phase.STOP else inf
        zones = Zones(ours + theirs, self._ball_zone(world, robot, target), speed)
        if not league and world.our_restart and phase in _TAKING:
            return self._for_fetching(world) if self._field.in_area(world.ball.position) else zones
        return zones

    def _for_fetching(self, world: World) -> Zones:
        return Zones(self._our_area if world.ball.position.x > 0 else self._their_area)

    def _ball_zone(self, world: World, robot: Robot, target: Vec) -> Capsule | None:
        phase, ball, spot = world.game.phase, world.ball.position, world.game.spot
        near = self._limits.radius + 2 * _BALL_ROOM
        if phase is Phase.PLAY:
            return Capsule(ball, ball, near) if robot.id == world.barred else None
        if world.our_restart and phase in _TAKING:
            return None
        if phase in (Phase.PREPARE_PENALTY, Phase.PENALTY) and robot.id == world.keeper_id:
            return None
        if world.our_restart and phase in (Phase.PREPARE_KICKOFF, Phase.PREPARE_PENALTY):
            return Capsule(ball, ball, near)
        if not self._rules.league and self._guards_area(target):
            return Capsule(ball, ball, near)
        radius = self._rules.stop_distance + self._limits.radius + _BALL_ROOM
        return Capsule(ball, spot if spot and phase is Phase.PLACEMENT else ball, radius)

    def _guards_area(self, point: Vec) -> bool:
        """With no keeper in the area, a robot at its edge may stand there, as on a goal line."""
        return point.x < 0 and self._field.in_area(point, 2 * self._limits.radius)

    def legal_intent(self, world: World, robot: Robot, intent: Intent, zones: Zones) -> Intent:
        target = zones.legal_target(intent.target, self._field, self._inset)
        leaning_in = len(zones.areas) == 1 and not self._field.in_area(world.ball.position)
        if leaning_in and not self._rules.league:
            target = self._open_play.legal_target(target, self._field, self._inset)
        if target is not intent.target:
            intent = intent._replace(target=target)
        if zones.ball is not None:
            return intent._replace(kick=0.0, chip=0.0, dribble=False)
        if intent.chip and not self._rules.lobs:
            intent = intent._replace(chip=0.0)
        return self._within_league_rules(world, robot, intent) if self._rules.league else intent

    def _within_league_rules(self, world: World, robot: Robot, intent: Intent) -> Intent:
        if intent.kick:
            allowed = _MAX_BALL_SPEED - max(robot.velocity.dot(Vec.polar(robot.heading)), 0.0) / 2
            kick, chip = Vec(intent.kick, intent.chip).capped(allowed)
            intent = intent._replace(kick=kick, chip=chip)
        if robot.has_ball and world.carry_left <= 0:
            # Let go and back off: the next touch starts a new dribble.
            return intent._replace(dribble=False, velocity=Vec.polar(robot.heading, -0.4), spin=0.0)
        return (
            intent._replace(dribble=False) if intent.dribble and not world.can_dribble else intent
        )

    def legal_velocity(self, world: World, robot: Robot, velocity: Vec, zones: Zones) -> Vec:
        limits = self._limits
        if self._rules.league:
            velocity = self._without_crash(world, robot, velocity)
            if robot.has_ball and world.carry_left > 0:
                velocity = velocity.capped(0.3 + 2.0 * world.carry_left)
        if robot.has_ball and world.game.phase is not Phase.PLACEMENT and not self._field.walled:
            velocity = self._keeping_ball_in(world, robot, velocity)
        return zones.restrain(robot.position, velocity, limits.max_acceleration)

    def _keeping_ball_in(self, world: World, robot: Robot, velocity: Vec) -> Vec:
        field, (x, y) = self._field, world.ball.position
        swing = (world.ball.position - robot.position).left() * robot.spin
        velocity += swing
        lines = [(Vec(0.0, -copysign(1.0, y)), field.half_width - abs(y))]
        if x < 0 or abs(y) > field.goal_width / 2:
            lines.append((Vec(-copysign(1.0, x), 0.0), field.half_length - abs(x)))
        for inwards, gap in lines:
            velocity = brake_before(velocity, inwards, gap - 0.02, self._limits.max_acceleration)
        return velocity - swing

    def _without_crash(self, world: World, robot: Robot, velocity: Vec) -> Vec:
        """Keep our share of any collision's speed low."""
        limits, (x, y) = self._limits, robot.position
        speed = max(velocity.length, robot.velocity.length)
        if speed < _CONTACT_SPEED:
            return velocity
        reach = 2 * limits.radius + speed * (speed + 2.0) / limits.max_acceleration
        for other in world.theirs:
            if abs(other.position.x - x) > reach or abs(other.position.y - y) > reach:
                continue
            offset, closing = other.position - robot.position, robot.velocity - other.velocity
            distance, rate = offset.length, closing.length
            if offset.dot(closing) <= 0 or abs(offset.cross(closing)) > 2.8 * limits.radius * rate:
                continue  # we will pass each other
            away = offset / -distance
            oncoming = max(other.velocity.dot(away), 0.0) * speed / limits.max_acceleration
            gap = max(distance - 2 * limits.radius - 0.6 * oncoming, 0.0)
            touch = away * _CONTACT_SPEED
            velocity = brake_before(velocity + touch, away, gap, limits.max_acceleration) - touch
        return velocity
