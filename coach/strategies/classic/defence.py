"""The robot nearest our goal keeps, and the others draw a defence at random."""

from collections.abc import Sequence
from math import inf

from coach.model.geometry import distance_to_segment
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.plans import Chase, Post, Role
from coach.playbook.posts import marking_post, waiting_post
from coach.playbook.roles import DEFENCES
from coach.playbook.situation import Situation
from coach.settings.classic import ClassicSettings, DefenceOdds
from coach.teams import Stance

_SLOW_BALL = 0.5
_HYSTERESIS = 0.15  # metres by which another robot must be better placed to take over a duty
_ABANDONED = 1.5  # seconds after which a loose ball is chased, whoever is nearest
_PRESS_AFTER = 3.0  # seconds after which a carrier is tackled
_TACKLE_RANGE = 0.3
_SUPPORTERS = 2
_MARKING_MEMORY = 0.5  # seconds for which a ball that they let slip still counts as theirs
_HALFWAY_BAND = 0.1  # the ball must be this far into the other half for a new draw


class ClassicDefence:
    def __init__(self, settings: ClassicSettings) -> None:
        self._odds: dict[Stance, DefenceOdds] = {
            Stance.DEFENSIVE: settings.defensive,
            Stance.NORMAL: settings.normal,
            Stance.OFFENSIVE: settings.offensive,
        }
        self._keeper: int | None = None
        self._drawn: dict[int, Role] = {}
        self._drawn_for: tuple[int, bool, Stance] | None = None  # carrier, in our half, stance
        self._theirs_at = -inf

    def chase(self, situation: Situation, robots: Sequence[Robot]) -> Chase | None:
        world, ball = situation.world, situation.world.ball
        current = situation.chase.robot_id if situation.chase else None

        def distance(robot: Robot) -> float:
            return robot.position.distance(ball.position) - _HYSTERESIS * (robot.id == current)

        if situation.their_carrier:
            outfield = [r for r in robots if r.id != self._keeper or r.has_ball] or robots
            robot = min(outfield, key=distance)
            engaged = robot.id == current and distance(robot) < _TACKLE_RANGE
            goes = engaged or robot.has_ball or situation.age > _PRESS_AFTER
        else:
            robot, opponent = min(robots, key=distance), nearest(world.theirs, ball.position)
            first = opponent is None or distance(robot) < opponent.position.distance(ball.position)
            slow = ball.velocity.length < _SLOW_BALL * (1.5 if robot.id == current else 1.0)
            eager = world.stance is Stance.OFFENSIVE or situation.attacking
            goes = slow and (first or situation.age > _ABANDONED or world.our_restart)
            goes = goes or (eager and (slow or robot.id != self._keeper))
        return Chase(robot.id) if goes else None

    def posts(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Post]:
        world = situation.world
        free, posts = list(robots), {}
        attacking = situation.attacking and situation.their_carrier is None
        keeper = self._keeper_of(situation, free, attacking)
        self._keeper = keeper.id if keeper else None
        if keeper:
            free.remove(keeper)
            posts[keeper.id] = Post(Role.KEEPER, world.ball.position, drift=world.ball.velocity)
        if attacking:
            self._drawn_for = None
            free = sorted(free, key=lambda robot: robot.id)[:-_SUPPORTERS]
        marks = [] if attacking else self._second_attackers(situation)
        for rank, robot in enumerate(free):
            if rank < len(marks):
                role = self._draw(world, robot)
                posts[robot.id] = marking_post(world, role, world.ball.position, marks[rank])
            else:
                posts[robot.id] = waiting_post(world, rank - len(marks))
        return posts

    def _keeper_of(self, situation: Situation, free: list[Robot], attacking: bool) -> Robot | None:
        world, goal = situation.world, situation.world.field.our_goal
        if world.keeper_id is not None:
            return next((robot for robot in free if robot.id == world.keeper_id), None)
        if attacking and len(world.ours) <= 2:
            return None
        keeper = next((robot for robot in free if robot.id == self._keeper), None)
        if keeper is None:
            return nearest(free, goal)
        if situation.their_receiver is None:
            return keeper
        # On their pass, a defender that already covers the receiver takes over the goal.
        target = situation.their_receiver.position
        for robot in free:
            if robot is not keeper and self._drawn.get(robot.id) in (Role.DEF2, Role.DEF3):
                off_line = distance_to_segment(robot.position, target, goal)
                if off_line + 0.02 < distance_to_segment(keeper.position, target, goal):
                    self._drawn[keeper.id] = self._drawn.pop(robot.id)
                    return robot
        return keeper

    def _second_attackers(self, situation: Situation) -> list[Robot]:
        """The opponents to mark, nearest our goal first; none while the ball is simply loose."""
        world, carrier = situation.world, situation.their_carrier
        if carrier or situation.their_receiver:
            self._theirs_at = world.time
        if carrier:
            halfway = 0.0
            if self._drawn_for and self._drawn_for[0] == carrier.id:
                halfway = _HALFWAY_BAND if self._drawn_for[1] else -_HALFWAY_BAND
            occasion = (carrier.id, world.ball.position.x < halfway, world.stance)
            if occasion != self._drawn_for:
                self._drawn, self._drawn_for = {}, occasion
        if self._drawn_for is None or world.time - self._theirs_at > _MARKING_MEMORY:
            return []
        others = [robot for robot in world.theirs if robot.id != self._drawn_for[0]]
        return sorted(others, key=lambda robot: robot.position.x)

    def _draw(self, world: World, robot: Robot) -> Role:
        if robot.id not in self._drawn:
            odds = self._odds[world.stance]
            weights = odds.our_half if world.ball.position.x < 0 else odds.their_half
            self._drawn[robot.id] = world.random.choices(DEFENCES, weights)[0]
        return self._drawn[robot.id]
