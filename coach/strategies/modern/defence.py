"""The first to the ball goes for it; the others answer the threats, worst first."""

from collections.abc import Sequence
from math import inf

import lap
import numpy as np

from coach.ball_model import position_after
from coach.geometry import Vec
from coach.motion.bang_bang import time_to_reach
from coach.playbook.plans import Hunt, Post, Role
from coach.playbook.posts import marking_post, waiting_post
from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.scene import Robot
from coach.skills.keeping import in_front_of_area, shot_on_goal
from coach.strategies.modern.foresight import Foresight
from coach.teams import Stance
from coach.world import World, nearest

_HUNTER_CREDIT = 0.25  # seconds by which another robot must be quicker to take over
_KEEPER_CREDIT = 0.3  # the keeper leaves its goal only if this much quicker
_POST_CREDIT = 0.3
_CLEAR_LEAD = 0.25  # seconds ahead of them to a loose ball that let the team move up
_MOVING_BALL = 0.35
_SHOT_SPEED = 1.0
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
        shot = world.ball.velocity.length > _SHOT_SPEED and shot_on_goal(world)
        if shot and self._keeper is None:
            self._keeper = min(world.ours, key=lambda robot: sight.meeting(robot).time).id
        if game.their_carrier or shot:
            robots = [robot for robot in robots if robot.id != self._keeper or robot.has_ball]
        if not robots:
            return None

        def time(robot: Robot) -> float:
            if robot.has_ball:
                return -inf
            credit = _HUNTER_CREDIT * (robot.id == current)
            return sight.meeting(robot).time - credit + _KEEPER_CREDIT * (robot.id == self._keeper)

        robot = min(robots, key=time)
        meeting = sight.meeting(robot)
        if robot.id == self._keeper and meeting.time > self._their_time(world):
            robot = min((r for r in robots if r is not robot), key=time, default=robot)
            meeting = sight.meeting(robot)
        waits = meeting.ball_speed > _MOVING_BALL and game.their_carrier is None
        return Hunt(robot.id, meeting.point, waits)

    def _their_time(self, world: World) -> float:
        return min((self._sight.meeting(robot).time for robot in world.theirs), default=inf)

    def posts(self, game: Situation, robots: Sequence[Robot]) -> dict[int, Post]:
        world = game.world
        self._sight.look(world)
        self._attacking = self._ball_is_ours(game)
        free, posts = list(robots), {}
        keeper = self._choose_keeper(world, free)
        self._keeper = keeper.id if keeper else None
        threat = self._threat(game)
        if keeper:
            free.remove(keeper)
            posts[keeper.id] = Post(Role.KEEPER, threat, cover=_bisector(world, threat))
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
        return lead > (0.0 if self._attacking else _CLEAR_LEAD)

    def _choose_keeper(self, world: World, free: Sequence[Robot]) -> Robot | None:
        if world.keeper_id is not None:
            return next((robot for robot in free if robot.id == world.keeper_id), None)
        if self._attacking and len(world.ours) <= 2:
            return None
        goal = world.field.our_goal
        return min(free, key=lambda r: r.position.distance(goal) - 0.3 * (r.id == self._keeper))

    def _threat(self, game: Situation) -> Vec:
        """Where the next shot at our goal would come from."""
        world, ball = game.world, game.world.ball
        if game.their_receiver:
            return game.their_receiver.position.towards(ball.position, world.contact)
        if game.their_carrier or ball.velocity.length < _MOVING_BALL:
            return ball.position
        return world.field.inside(position_after(ball, 0.25, world.settings.ball))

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
        line = 0 if count < 2 and game.hunt else 1 if count < 3 or threat.x > 0 else 2
        centre = in_front_of_area(world, goal, threat, room=0.08)
        across = (threat - goal).unit().left() * (world.limits.radius + 0.01)
        offsets = (-1.0, 1.0) if line == 2 else (0.0,) * line
        posts = [Post(Role.DEF3, centre + across * offset) for offset in offsets]
        for mark in marks[: max(count - line, 0)]:
            posts.append(marking_post(world, self._defence(world, threat, mark), threat, mark))
        return posts + [waiting_post(world, rank) for rank in range(count - len(posts))]

    def _defence(self, world: World, threat: Vec, mark: Robot) -> Role:
        """Block the shot of an opponent that could score, and cut the pass to one that cannot."""
        field = world.field
        distance = mark.position.distance(field.our_goal) / field.half_length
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
