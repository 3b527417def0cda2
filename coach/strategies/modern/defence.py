"""A keeper, a line and markers, each answering a threat, the worst first."""

from collections.abc import Sequence
from math import inf

from coach.model.geometry import Vec, distance_to_segment, nearest_on_segment
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.plans import Hunt, Post, Role
from coach.playbook.posts import marking_post, waiting_post
from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.skills.keeping import in_front_of_area, shot_on_goal
from coach.strategies.modern.assignment import Assignment
from coach.strategies.modern.foresight import MOVING_BALL, SHOT_SPEED, Foresight
from coach.strategies.modern.hunting import HARD_SHOT, choose_hunter
from coach.strategies.modern.model import is_a_pair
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
    grit = 2.5

    def __init__(self, foresight: Foresight) -> None:
        self._sight = foresight
        self._assignment = Assignment()
        self._keeper: int | None = None
        self._attacking = False

    def hunt(self, game: Situation, robots: Sequence[Robot]) -> Hunt | None:
        self._sight.look(game.world)
        keeper = self._choose_keeper(game, game.world.ours, self._threat(game))
        # The named keeper is the only hunter when the ball is in its area.
        alone = keeper is not None and robots == [keeper] and keeper.id == game.world.keeper_id
        return choose_hunter(game, self._sight, robots, None if alone else keeper)

    def posts(self, game: Situation, robots: Sequence[Robot]) -> dict[int, Post]:
        world = game.world
        self._sight.look(world)
        self._attacking = self._ball_is_ours(game)
        if self._attacking and is_a_pair(world):
            self._keeper = None
            return {}
        free, posts, threat = list(robots), {}, self._threat(game)
        keeper = self._choose_keeper(game, free, threat)
        self._keeper = keeper.id if keeper else None
        if keeper:
            free.remove(keeper)
            # Close to the ball, a keeper hides the whole goal.
            out = is_a_pair(world) and game.hunt is None and world.game.phase is Phase.PLAY
            cover, stand_off = _bisector(world, threat), _STAND_OFF if out else inf
            posts[keeper.id] = Post(Role.KEEPER, threat, cover=cover, stand_off=stand_off)
        if self._attacking:
            needed = int(len(free) * _STAYING_BACK[world.stance] + 0.4)
        else:
            needed = len(free) - (len(free) > 3 and world.stance is not Stance.DEFENSIVE)
        return posts | self._assignment.assign(world, free, self._answers(game, threat, needed))

    def _ball_is_ours(self, game: Situation) -> bool:
        world, sight = game.world, self._sight
        if world.game.phase is not Phase.PLAY:
            return (world.game.taker or world.game.next_taker) is world.team
        if game.pass_played:
            # If the receiver shoots at once and is saved, the passer must be on its way home.
            return not (is_a_pair(world) and sight.shooting_at > world.time - 0.1)
        hunter = world.robot(game.hunt.robot_id) if game.hunt else None
        if game.their_carrier or game.their_receiver or hunter is None:
            return game.carrier is not None
        meeting = sight.meeting(hunter)
        lead = sight.their_time() - meeting.time
        return meeting.ball_speed < HARD_SHOT and lead > (0.0 if self._attacking else _CLEAR_LEAD)

    def _choose_keeper(self, game: Situation, robots: Sequence[Robot], threat: Vec) -> Robot | None:
        """The named keeper, or else the robot that is nearest to blocking the next shot."""
        world = game.world
        if world.keeper_id is not None:
            return next((robot for robot in robots if robot.id == world.keeper_id), None)
        post = in_front_of_area(world, world.field.our_goal, threat)
        credit = 0.0 if game.their_receiver else _KEEPER_CREDIT

        def way(robot: Robot) -> float:
            soon = robot.position + robot.velocity * 0.15
            distance = distance_to_segment(soon, post, threat) + 0.3 * soon.distance(post)
            return distance - credit * (robot.id == self._keeper)

        return min(robots, key=way)

    def _threat(self, game: Situation) -> Vec:
        """Where the next shot at our goal would come from."""
        world, ball = game.world, game.world.ball
        speed = ball.velocity.length
        if game.carrier or game.their_carrier or speed < MOVING_BALL or not world.theirs:
            return ball.position
        if self._attacking and not is_a_pair(world):
            # A ball that we will meet first gets no further than that.
            meeting = game.pass_played.aim if game.pass_played else game.hunt and game.hunt.meeting
            return meeting or ball.position
        if game.their_receiver:
            far = ball.position + ball.velocity * 10
            met = nearest_on_segment(game.their_receiver.position, ball.position, far)
            return met.towards(ball.position, world.contact)
        if speed > SHOT_SPEED and shot_on_goal(world):
            return ball.position
        return min(map(self._sight.meeting, world.theirs)).point

    def _answers(self, game: Situation, threat: Vec, count: int) -> list[Post]:
        """The posts worth filling, most urgent first: the line, then a marker for each opponent."""
        if count == 0:
            return []
        world, goal = game.world, game.world.field.our_goal
        passer = None if self._attacking else game.their_receiver or nearest(world.theirs, threat)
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
