"""The first to the ball goes for it; the others answer the threats, worst first."""

from collections.abc import Sequence
from math import inf

import lap
import numpy as np

from coach.ball_model import time_to_roll
from coach.geometry import Vec, distance_to_segment, nearest_on_segment
from coach.motion.bang_bang import time_to_reach
from coach.playbook.plans import Hunt, Post, Role
from coach.playbook.posts import marking_post, waiting_post
from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.scene import Robot
from coach.skills.keeping import in_front_of_area, shot_on_goal
from coach.strategies.modern.foresight import Foresight, Meeting
from coach.teams import Stance
from coach.world import World, nearest

_HUNTER_CREDIT = 0.25  # seconds by which another robot must be quicker to take over
_KEEPER_CREDIT = 0.25  # metres by which another robot must be better placed to keep goal
_POST_CREDIT = 0.3
_CLEAR_LEAD = 0.25  # seconds ahead of them to a loose ball that let the team move up
_MOVING_BALL = 0.35
_SHOT_SPEED = 1.0
_PATIENCE = 0.25
_PRESS_TIME = 0.35  # a lone marker this near the ball goes for it
_DAWDLING = 2.5  # and so it does once they have kept the ball this long
_NEAR_GOAL = 0.55
_STAND_OFF = 0.25
_RETREAT = 0.0
_MARK = 0.35
_REASSIGN = 0.1  # seconds between assignments
# The share of the free outfield robots that stay back while we attack.
_STAYING_BACK = {Stance.DEFENSIVE: 0.65, Stance.NORMAL: 0.45, Stance.OFFENSIVE: 0.3}


class ModernDefence:
    def __init__(self, foresight: Foresight) -> None:
        self._sight = foresight
        self._keeper: int | None = None
        self._attacking = False
        self._slots: dict[int, int] = {}  # each defender's place in the list of posts
        self._assigned: tuple[float, list[int], int] = (-inf, [], 0)
        time_to_reach((0.0,) * 4, 1.0, 1.0, 1.0, 1.0)  # compile now, before any robot moves

    def hunt(self, game: Situation, robots: Sequence[Robot]) -> Hunt | None:
        world, sight = game.world, self._sight
        sight.look(world)
        current = game.hunt.robot_id if game.hunt else None
        their_time = self._their_time(world)

        def time(robot: Robot) -> float:
            credit = _HUNTER_CREDIT * (robot.id == current)
            return -inf if robot.has_ball else sight.meeting(robot).time - credit

        robot = min(robots, key=time)
        first = time(robot) < their_time
        if self._must_save(world, robot):
            self._keeper = robot.id if world.keeper_id is None else world.keeper_id
            first = False
        if not (first or robot.has_ball or world.our_restart):
            # They will have the ball first: only a robot that the goal can spare goes to it.
            keeper = self._choose_keeper(game, world.ours)
            spare = [other for other in robots if other is not keeper]
            if not spare or not self._presses(game, robot := min(spare, key=time)):
                return None
        meeting = sight.meeting(robot)
        waits = meeting.ball_speed > _MOVING_BALL and game.their_carrier is None
        return Hunt(robot.id, self._unhurried(world, robot, meeting), waits)

    def _must_save(self, world: World, robot: Robot) -> bool:
        """Whether the ball is a shot that this robot cannot pick up well before the goal."""
        if world.ball.velocity.length < _SHOT_SPEED or shot_on_goal(world) is None:
            return False
        meeting = self._sight.meeting(robot)
        return meeting.point.x < -0.45 * world.field.half_length or meeting.ball_speed > 2.6

    def _presses(self, game: Situation, robot: Robot) -> bool:
        """A robot leaves its opponent to go to the ball, unless it is the only one to mark."""
        world = game.world
        if len(world.ours) > 2 or len(world.theirs) < 2 or world.stance is Stance.OFFENSIVE:
            return True
        if game.their_receiver or world.ball.velocity.length > _SHOT_SPEED:
            return False
        engaged = game.hunt is not None and game.hunt.robot_id == robot.id
        near = self._sight.meeting(robot).time < _PRESS_TIME * (1.5 if engaged else 1.0)
        return near or game.age > _DAWDLING

    def _unhurried(self, world: World, robot: Robot, meeting: Meeting) -> Vec:
        """Wait for a ball that is coming anyway, unless an opponent could step in before."""
        ball, slowing = world.ball, world.settings.ball.roll_deceleration
        direction = ball.velocity.unit()
        distance = direction.dot(robot.position - ball.position) - world.contact
        if distance <= ball.position.distance(meeting.point):
            return meeting.point
        time = time_to_roll(ball.velocity.length, distance, slowing)
        if time > min(meeting.time + _PATIENCE, self._their_time(world)):
            return meeting.point
        return ball.position + direction * distance

    def _their_time(self, world: World) -> float:
        return min((self._sight.meeting(robot).time for robot in world.theirs), default=inf)

    def posts(self, game: Situation, robots: Sequence[Robot]) -> dict[int, Post]:
        world = game.world
        self._sight.look(world)
        self._attacking = self._ball_is_ours(game)
        free, posts = list(robots), {}
        keeper = None if self._all_attack(world) else self._choose_keeper(game, free)
        self._keeper = keeper.id if keeper else None
        threat = self._threat(game)
        if keeper:
            free.remove(keeper)
            posts[keeper.id] = Post(
                Role.KEEPER, threat, cover=_bisector(world, threat), stand_off=self._stand_off(game)
            )
        if self._attacking:
            needed = int(len(free) * _STAYING_BACK[world.stance] + 0.4)
        else:
            needed = len(free) - (len(free) > 3 and world.stance is not Stance.DEFENSIVE)
        return posts | self._assign(world, free, self._answers(game, threat, needed))

    def _ball_is_ours(self, game: Situation) -> bool:
        world = game.world
        if world.game.phase is not Phase.PLAY:
            return (world.game.taker or world.game.next_taker) is world.team
        if game.carrier or game.pass_played:
            return True
        hunter = world.robot(game.hunt.robot_id) if game.hunt else None
        if game.their_carrier or hunter is None:
            return False
        lead = self._their_time(world) - self._sight.meeting(hunter).time
        if self._sight.meeting(hunter).ball_speed > 2.6:
            return False
        return lead > (0.0 if self._attacking else _CLEAR_LEAD)

    def _all_attack(self, world: World) -> bool:
        return self._attacking and len(world.ours) <= 2 and world.keeper_id is None

    def _choose_keeper(self, game: Situation, robots: Sequence[Robot]) -> Robot | None:
        """The named keeper, or else the robot that is nearest to blocking the next shot."""
        world = game.world
        if world.keeper_id is not None:
            return next((robot for robot in robots if robot.id == world.keeper_id), None)
        threat = self._threat(game)
        post = in_front_of_area(world, world.field.our_goal, threat)

        credit = 0.0 if game.their_receiver else _KEEPER_CREDIT

        def way(robot: Robot) -> float:
            soon = robot.position + robot.velocity * 0.15
            distance = distance_to_segment(soon, post, threat) + 0.3 * soon.distance(post)
            return distance - credit * (robot.id == self._keeper)

        return min(robots, key=way)

    def _stand_off(self, game: Situation) -> float:
        """Close to the ball, a keeper hides the whole goal; a named keeper stays at home."""
        world = game.world
        if world.keeper_id is not None or len(world.ours) > 2 or world.game.phase is not Phase.PLAY:
            return inf
        return _STAND_OFF + _RETREAT * max(world.ball.position.x, 0.0)

    def _threat(self, game: Situation) -> Vec:
        """Where the next shot at our goal would come from."""
        world, ball = game.world, game.world.ball
        if game.their_carrier or ball.velocity.length < _MOVING_BALL or not world.theirs:
            return ball.position
        if ball.velocity.length > _SHOT_SPEED and shot_on_goal(world) and not game.their_receiver:
            return ball.position
        if game.their_receiver:
            far = ball.position + ball.velocity * 10
            return nearest_on_segment(game.their_receiver.position, ball.position, far).towards(
                ball.position, world.contact
            )
        return min(map(self._sight.meeting, world.theirs)).point

    def _answers(self, game: Situation, threat: Vec, count: int) -> list[Post]:
        """The posts worth filling, most urgent first: the line, then a marker for each opponent."""
        if count == 0:
            return []
        world, goal = game.world, game.world.field.our_goal
        passer = game.their_receiver or nearest(world.theirs, threat)
        marks = [
            robot
            for robot in world.theirs
            if robot is not passer and robot.id != world.game.keepers.of(robot.team)
        ]
        marks.sort(key=lambda robot: robot.position.distance(goal))
        line = 0 if count < 2 and marks else 1 if count < 3 or threat.x > 0 else 2
        centre = in_front_of_area(world, goal, threat, room=0.08)
        across = (threat - goal).unit().left() * (world.limits.radius + 0.01)
        offsets = (-1.0, 1.0) if line == 2 else (0.0,) * line
        posts = [Post(Role.DEF3, centre + across * offset) for offset in offsets]
        for mark in marks[: max(count - line, 0)]:
            post = marking_post(world, self._defence(world, threat, mark), threat, mark)
            if post.role is Role.DEF2:  # tighter than midway, to be there when the pass is
                tight = min(_MARK, mark.position.distance(post.spot))
                post = post._replace(
                    spot=mark.position.towards(post.spot, tight) + mark.velocity * 0.15
                )
            posts.append(post)
        return posts + [waiting_post(world, rank) for rank in range(count - len(posts))]

    def _defence(self, world: World, threat: Vec, mark: Robot) -> Role:
        """Block the shot of an opponent that could score, and cut the pass to one that cannot."""
        field = world.field
        distance = mark.position.distance(field.our_goal) / field.half_length
        if len(world.ours) <= 2:
            return Role.DEF3 if distance < _NEAR_GOAL else Role.DEF2
        if self._attacking or distance < 0.55:
            return Role.DEF3 if distance < 0.55 else Role.DEF2
        if distance < 0.9:
            return Role.DEF2
        return Role.DEF1 if world.stance is Stance.OFFENSIVE or threat.x < 0 else Role.DEF4

    def _assign(self, world: World, robots: list[Robot], posts: list[Post]) -> dict[int, Post]:
        """Give the posts to the robots so that the squared travel times add up to the least."""
        if not posts:
            return {}
        when, *occasion = self._assigned
        numbers = [robot.id for robot in robots]
        if world.time - when > _REASSIGN or occasion != [numbers, len(posts)]:
            top, rate = world.limits.max_speed, world.limits.max_acceleration
            costs = np.array(
                [
                    [time_to_reach((*r.position, *r.velocity), *p.spot, top, rate) for p in posts]
                    for r in robots
                ]
            )
            for row, number in enumerate(numbers):
                if self._slots.get(number, len(posts)) < len(posts):
                    costs[row, self._slots[number]] -= _POST_CREDIT
            slots = lap.lapjv((costs + _POST_CREDIT) ** 2, extend_cost=True)[1].tolist()
            self._slots = {n: slot for n, slot in zip(numbers, slots, strict=True) if slot >= 0}
            self._assigned = world.time, numbers, len(posts)
        return {number: posts[slot] for number, slot in self._slots.items()}


def _bisector(world: World, threat: Vec) -> Vec:
    """The point of our goal that halves the angle between the posts, seen from a threat."""
    goal, half = world.field.our_goal, Vec(0.0, world.field.goal_width / 2)
    to_left, to_right = threat.distance(goal + half), threat.distance(goal - half)
    return (goal + half).between(goal - half, to_left / (to_left + to_right))
