"""One player's senses and moves."""

from collections.abc import Iterable, Sequence
from math import copysign
from typing import NamedTuple

from coach import Intent, Robot, Vec, World, nearest, skills
from coach.model.geometry import ZERO, clamp
from coach.motion.steering import straight_to
from coach.skills.kicking import pass_power

KICK_RANGE = 1.25  # on the table
_CORNER_OF_GOAL = 0.36  # of the goal's width, from its middle


class Scale(NamedTuple):
    """Factors for the table's distances. All are 1 on the table itself."""

    length: float  # for places along the field, and for ranges
    width: float  # for places across it
    goal: float  # for places in the goal's mouth
    body: float  # for gaps between robots, and between a robot and the ball

    @staticmethod
    def of(world: World) -> "Scale":
        field, radius = world.field, world.limits.radius
        return Scale(
            field.length / 2.74, field.width / 1.525, field.goal_width / 0.5, radius / 0.06
        )


class Player:
    """Rules are written for the table's round robots, which steer at once and push with any side.

    League robots have inertia and a narrow flat kicker, so `on_the_ball` lines them up with skills.
    """

    def __init__(self, world: World, robot: Robot, scale: Scale, outfield: list[Robot]) -> None:
        self.world, self.robot, self.scale, self.outfield = world, robot, scale, outfield
        self.position, self.ball = robot.position, world.ball.position
        self.ball_distance = robot.position.distance(self.ball)
        self.mates = [mate for mate in world.ours if mate is not robot]
        self.is_keeper = robot not in outfield
        self.is_round = world.limits.front >= world.limits.radius

    def role(self, roles: Sequence[str], by_need: Sequence[str]) -> str:
        """Outfield roles go by id. A small team fills the most needed; a large one repeats them."""
        if self.is_keeper:
            return "Keeper"
        filled = [role for role in roles if role in by_need[: len(self.outfield)]]
        return filled[self.outfield.index(self.robot) % len(filled)]

    def to_rim(self, other: Robot) -> float:
        """The table's sensors measure from a robot's centre to another's nearest rim."""
        return self.position.distance(other.position) - self.world.limits.radius

    def crowded_by(self, robots: Iterable[Robot], within: float) -> Robot | None:
        """The nearest of some robots, if it is within a table's distance."""
        other = nearest(robots, self.position)
        return other if other and self.to_rim(other) < within * self.scale.body else None

    def nearest_to_ball(self, tolerance: float = 0.0) -> bool:
        """Whether no teammate who may play the ball is nearer to it."""
        least = self.ball_distance - tolerance * self.scale.body
        return not any(
            mate.position.distance(self.ball) < least and self.may_play(mate) for mate in self.mates
        )

    def may_play(self, mate: Robot) -> bool:
        """The taker of a restart may not touch the ball twice, and keepers take none."""
        world = self.world
        return mate.id != world.barred and (mate in self.outfield or not world.our_restart)

    def in_range(self, distance: float) -> bool:
        """Whether the ball is within a table's distance of their goal, or of the area before it."""
        field, reach = self.world.field, distance * self.scale.length
        near_area = self.ball.x > 0 and field.in_area(self.ball, reach)
        return near_area or self.ball.distance(field.their_goal) < reach

    def behind(self, point: Vec, distance: float) -> Vec:
        """On the far side of a point from their goal."""
        return point.towards(self.world.field.their_goal, -distance)

    @property
    def wall_is_in_the_way(self) -> bool:
        """Whether the player is as nearly behind the ball as a wall lets it be."""
        field, radius = self.world.field, self.world.limits.radius
        wanted = self.behind(self.ball, 1.5 * self.world.contact)
        possible = field.inside_walls(wanted, radius)
        return possible != wanted and self.position.distance(possible) < radius

    def goal_mouth(self, depth: float) -> Vec:
        """The keeper's place level with the ball: on its line, or before an area it may not use."""
        world, field = self.world, self.world.field
        x = max(depth * self.scale.body, world.limits.radius) - field.half_length
        if self.robot.id != world.keeper_id:
            x += field.area_depth
        return Vec(x, clamp(self.ball.y, -field.goal_width / 2, field.goal_width / 2))

    def run(self, direction: Vec, state: str) -> Intent:
        """At full speed."""
        ahead = direction.unit()
        target = self.position + ahead * (0.2 * self.scale.length)
        return self._move(target, ahead * self.world.limits.max_speed, state)

    def run_to(self, point: Vec, state: str) -> Intent:
        """At full speed, but for braking to stop there."""
        field, limits = self.world.field, self.world.limits
        if not field.walled:
            point = field.inside(point)
        move = self._move(point, straight_to(point - self.position, limits), state)
        area_front = field.half_length - field.area_depth - limits.radius
        beside_area = field.area_depth > 0 and abs(self.position.x) > area_front
        if beside_area and abs(self.position.y) > field.area_width / 2:
            return move._replace(velocity=None)  # have the way round it planned
        return move

    def run_from(self, other: Robot) -> Intent:
        return self.run(self.position - other.position, "make room")

    def stand(self) -> Intent:
        """Facing the ball."""
        return self._move(self.position, ZERO, "wait")

    def _move(self, target: Vec, velocity: Vec, state: str) -> Intent:
        rolls_forward = self.is_round and velocity.length > 0.01
        heading = velocity.angle if rolls_forward else self.position.bearing(self.ball)
        return Intent(target, heading, state, velocity, avoid_robots=not self.is_round)

    def on_the_ball(self, move: Intent, kick: bool) -> Intent:
        """Carry out a move whose purpose is to take the ball to their goal, kicking or not."""
        if not self.is_round:
            return self.take_to_goal(kick)
        # On the table a push sends the ball straight on at the robot's speed. A real push lets it
        # slide off a round robot, so a tap of the kicker stands in for one.
        push = (move.velocity or ZERO).length
        return move._replace(kick=self.world.kicker.max_power if kick else push)

    def take_to_goal(self, kick: bool) -> Intent:
        """A league robot's way. It also kicks where the rules allow it no dribbling."""
        world, robot, aim = self.world, self.robot, self.open_goal()
        if not kick and not world.our_restart and world.carry_left > 2 * world.contact:
            return skills.dribble(world, robot, aim)
        if self.in_range(KICK_RANGE):
            return skills.shoot(world, robot, aim)
        return self.kick_to(self.ball.towards(aim, KICK_RANGE * self.scale.length))

    def kick_to(self, point: Vec) -> Intent:
        """A league robot's kick that stops the ball on a point."""
        spread = 0.08 * self.ball.distance(point)
        return skills.kick(self.world, self.robot, point, self.power_to(point), spread=spread)

    def power_to(self, point: Vec) -> float:
        return pass_power(self.world, self.robot, point)

    def open_goal(self) -> Vec:
        """The middle of their goal or, if its keeper stands in the way, the corner it leaves."""
        world, goal = self.world, self.world.field.their_goal
        keeper = nearest(world.theirs, goal)
        if keeper is None:
            return goal
        aside = (goal - self.ball).unit().cross(keeper.position - self.ball)
        if abs(aside) > 2 * world.contact:
            return goal
        # The slack keeps the choice from flickering while the keeper is dead ahead.
        side = -copysign(1.0, aside + 0.2 * world.contact)
        return goal + Vec(0.0, side * _CORNER_OF_GOAL * world.field.goal_width)

    @property
    def must_clear(self) -> bool:
        """In the league a ball that rests in our area is the keeper's alone to play."""
        world = self.world
        return (
            self.robot.id == world.keeper_id
            and self.ball.x < 0
            and world.field.in_area(self.ball)
            and (world.ball_rests or self.robot.has_ball or self.ball_distance < 2 * world.contact)
        )

    def clear(self) -> Intent:
        return self.kick_to(Vec(0.0, copysign(self.world.field.half_width / 2, self.ball.y)))
