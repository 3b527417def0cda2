"""The defence: a keeper, a line before the area, and markers, placed by threat."""

from collections.abc import Sequence
from math import inf

from coach.model.geometry import Vec, distance_to_segment, nearest_on_segment
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.plans import Chase, Post, Role
from coach.playbook.posts import marking_post, waiting_post
from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.skills.keeping import in_front_of_area, shot_on_goal
from coach.strategies.modern.assignment import Assignment
from coach.strategies.modern.chasing import HARD_SHOT, choose_chaser
from coach.strategies.modern.predictions import MOVING_BALL, SHOT_SPEED, Predictions
from coach.strategies.modern.specs import is_a_pair
from coach.teams import Stance

_KEEPER_CREDIT = 0.25  # metres by which another robot must be better placed to keep goal
_CLEAR_LEAD = 0.25  # seconds ahead of them to a loose ball that let the team move up
_STAND_OFF = 0.3  # from the ball, for a keeper that comes out
_MARKING_DISTANCE = 0.35
# Distances from our goal, in half lengths of the field.
_SHOOTING_RANGE = 0.55
_DANGER_RANGE = 0.9
_LAST_MARKER_RANGE = 0.8
# The share of the free outfield robots that stay back while we attack.
_STAYING_BACK = {Stance.DEFENSIVE: 0.65, Stance.NORMAL: 0.45, Stance.OFFENSIVE: 0.3}


class ModernDefence:
    def __init__(self, predictions: Predictions) -> None:
        self._predictions = predictions
        self._assignment = Assignment()
        self._keeper: int | None = None
        self._attacking = False

    def chase(self, situation: Situation, robots: Sequence[Robot]) -> Chase | None:
        self._predictions.update(situation.world)
        keeper = self._keeper_of(situation, situation.world.ours, self._threat(situation))
        # The named keeper is the only chaser when the ball is in its area.
        alone = keeper is not None and robots == [keeper] and keeper.id == situation.world.keeper_id
        return choose_chaser(situation, self._predictions, robots, None if alone else keeper)

    def posts(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Post]:
        world = situation.world
        self._predictions.update(world)
        self._attacking = self._ball_is_ours(situation)
        if self._attacking and is_a_pair(world):
            self._keeper = None
            return {}
        free, posts, threat = list(robots), {}, self._threat(situation)
        keeper = self._keeper_of(situation, free, threat)
        self._keeper = keeper.id if keeper else None
        if keeper:
            free.remove(keeper)
            # Close to the ball, a keeper hides the whole goal.
            out = is_a_pair(world) and situation.chase is None and world.game.phase is Phase.PLAY
            cover, stand_off = _bisector(world, threat), _STAND_OFF if out else inf
            posts[keeper.id] = Post(Role.KEEPER, threat, cover=cover, stand_off=stand_off)
        if self._attacking:
            needed = int(len(free) * _STAYING_BACK[world.stance] + 0.4)
        else:
            needed = len(free) - (len(free) > 3 and world.stance is not Stance.DEFENSIVE)
        wanted = self._needed_posts(situation, threat, needed)
        return posts | self._assignment.assign(world, free, wanted)

    def _ball_is_ours(self, situation: Situation) -> bool:
        world, predictions = situation.world, self._predictions
        if world.game.phase is not Phase.PLAY:
            return (world.game.taker or world.game.next_taker) is world.team
        if situation.pass_played:
            # If the receiver shoots at once and is saved, the passer must be on its way home.
            return not (is_a_pair(world) and predictions.shooting_at > world.time - 0.1)
        chaser = world.robot(situation.chase.robot_id) if situation.chase else None
        if situation.their_carrier or situation.their_receiver or chaser is None:
            return situation.carrier is not None
        meeting = predictions.interception(chaser)
        lead = predictions.their_time() - meeting.time
        return meeting.ball_speed < HARD_SHOT and lead > (0.0 if self._attacking else _CLEAR_LEAD)

    def _keeper_of(
        self, situation: Situation, robots: Sequence[Robot], threat: Vec
    ) -> Robot | None:
        """The named keeper, or else the robot that is nearest to blocking the next shot."""
        world = situation.world
        if world.keeper_id is not None:
            return next((robot for robot in robots if robot.id == world.keeper_id), None)
        post = in_front_of_area(world, world.field.our_goal, threat)
        credit = 0.0 if situation.their_receiver else _KEEPER_CREDIT

        def way(robot: Robot) -> float:
            soon = robot.position + robot.velocity * 0.15
            distance = distance_to_segment(soon, post, threat) + 0.3 * soon.distance(post)
            return distance - credit * (robot.id == self._keeper)

        return min(robots, key=way)

    def _threat(self, situation: Situation) -> Vec:
        """Where the next shot at our goal would come from."""
        world, ball = situation.world, situation.world.ball
        speed = ball.velocity.length
        if situation.carrier or situation.their_carrier or speed < MOVING_BALL or not world.theirs:
            return ball.position
        if self._attacking and not is_a_pair(world):
            # A ball that we will meet first gets no further than that.
            played, chase = situation.pass_played, situation.chase
            return (played.aim if played else chase and chase.point) or ball.position
        if situation.their_receiver:
            far = ball.position + ball.velocity * 10
            met = nearest_on_segment(situation.their_receiver.position, ball.position, far)
            return met.towards(ball.position, world.contact)
        if speed > SHOT_SPEED and shot_on_goal(world):
            return ball.position
        return min(map(self._predictions.interception, world.theirs), key=lambda at: at.time).point

    def _needed_posts(self, situation: Situation, threat: Vec, count: int) -> list[Post]:
        """The posts worth filling, most urgent first: the line, then a marker for each opponent."""
        if count == 0:
            return []
        world, goal = situation.world, situation.world.field.our_goal
        passer = situation.their_receiver or nearest(world.theirs, threat)
        passer = None if self._attacking else passer
        their_keeper = world.game.keepers.of(world.team.other)
        marks = [r for r in world.theirs if r is not passer and r.id != their_keeper]
        marks.sort(key=lambda robot: robot.position.distance(goal))
        line = 0 if is_a_pair(world) and marks else 1 if count < 3 or threat.x > 0 else 2
        centre = in_front_of_area(world, goal, threat, room=0.08)
        across = (threat - goal).unit().left() * (world.limits.radius + 0.01)
        offsets = (-1.0, 1.0) if line == 2 else (0.0,) * line
        posts = [Post(Role.DEF3, centre + across * offset) for offset in offsets]
        posts += [self._marker(world, threat, mark) for mark in marks[: count - line]]
        return posts + [waiting_post(world, rank) for rank in range(count - len(posts))]

    def _marker(self, world: World, threat: Vec, mark: Robot) -> Post:
        """Block the shot of an opponent that could score, and cut the pass to one that cannot."""
        goal, half_length = world.field.our_goal, world.field.half_length
        distance = mark.position.distance(goal) / half_length
        if distance < _SHOOTING_RANGE:
            return marking_post(world, Role.DEF3, threat, mark)
        if distance > _DANGER_RANGE and not (self._attacking or is_a_pair(world)):
            bold = world.stance is Stance.OFFENSIVE or threat.x < 0
            return marking_post(world, Role.DEF1 if bold else Role.DEF4, threat, mark)
        # Tighter than midway, to be there when the pass is.
        post = marking_post(world, Role.DEF2, threat, mark)
        gap = min(_MARKING_DISTANCE, mark.position.distance(post.spot))
        spot = mark.position.towards(post.spot, gap) + mark.velocity * 0.15
        if self._attacking or is_a_pair(world):
            spot = goal + (spot - goal).capped(_LAST_MARKER_RANGE * half_length)
        return post._replace(spot=spot)


def _bisector(world: World, threat: Vec) -> Vec:
    """The point of our goal that halves the angle between the posts, seen from a threat."""
    goal, half = world.field.our_goal, Vec(0.0, world.field.goal_width / 2)
    to_left, to_right = threat.distance(goal + half), threat.distance(goal - half)
    return (goal + half).between(goal - half, to_left / (to_left + to_right))
