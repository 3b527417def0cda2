"""The defence: a keeper, blockers before the area, and markers, placed by threat."""

from collections.abc import Sequence
from math import copysign, inf

from coach.model.geometry import Vec, clamp, distance_to_segment
from coach.model.scene import Robot
from coach.model.world import World
from coach.playbook.assignment import Assignment, Duty
from coach.playbook.plans import Chase, Post, Role
from coach.playbook.posts import marking_post, waiting_post
from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.skills.keeping import in_front_of_area, shot_on_goal
from coach.strategies.modern.chasing import CAUTION, HARD_SHOT, choose_chaser
from coach.strategies.modern.covering import blocking_spot, open_part
from coach.strategies.modern.predictions import Predictions
from coach.strategies.modern.specs import Specs, is_a_pair
from coach.strategies.modern.threats import (
    Threat,
    aimed_at,
    ball_threat,
    in_shooting_range,
    other_threats,
)
from coach.teams import Stance

_KEEPER_CREDIT = 0.25  # metres by which another robot must be better placed to keep goal
_MARKING_DISTANCE = 0.35
_CLOSING = 0.4  # the share of the way from the area to the ball, for its first blocker
_CHANGE_OF_MIND = 0.25  # seconds for which a loose ball must look lost, or won
_REBOUND_TIME = 1.0  # seconds after our shot, for which the attack stays up
_BAND = 0.3  # metres past a boundary, before a choice that depends on it changes
_LAST_MARKER_RANGE = 1.1  # half lengths from our goal


class ModernDefence:
    def __init__(self, predictions: Predictions) -> None:
        self._predictions = predictions
        self._assignment = Assignment()
        self._keeper: int | None = None
        self._attacking, self._sure_at = False, -inf
        self._ball_is_home = True
        self._they_lob = False  # a keeper that stays back has been seen to be lobbed
        self._sides: dict[int | None, float] = {}  # the post to hide, by opponent; None: the ball
        self._near: set[int | None] = set()  # those within shooting range
        # Compile now, before any robot moves.
        blocking_spot((0.0,) * 4, 1.0, 0.0, 0.0, Specs())
        open_part((0.0, 0.0), predictions.ours, Specs())

    def chase(self, situation: Situation, robots: Sequence[Robot]) -> Chase | None:
        world = situation.world
        if world.game.phase is Phase.PENALTY:  # the ball may not be stopped or turned back
            return Chase(robots[0].id)
        keeper = self._keeper_of(situation, world.ours)
        # The named keeper is the only chaser when the ball is in its area.
        alone = keeper is not None and robots == [keeper] and keeper.id == world.keeper_id
        return choose_chaser(situation, self._predictions, robots, None if alone else keeper)

    def posts(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Post]:
        world = situation.world
        self._follow_possession(situation)
        ball = world.ball
        if ball.height > world.limits.height and world.field.in_area(ball.position):
            self._they_lob |= shot_on_goal(world) is not None
        if self._attacking and is_a_pair(world):
            self._keeper = None
            return {}
        threat = ball_threat(situation, self._predictions, self._attacking)
        others = other_threats(situation, threat)
        keeper = self._keeper_of(situation, robots, threat)
        self._keeper = keeper.id if keeper else None
        posts = {keeper.id: self._keeper_post(situation, keeper, threat)} if keeper else {}
        if free := [robot for robot in robots if robot is not keeper]:
            choose = self._rearguard if self._attacking else self._duties
            posts |= self._assignment.assign(
                world, free, choose(situation, threat, others, len(free))
            )
        return posts

    def _follow_possession(self, situation: Situation) -> None:
        world = situation.world
        ours = self._ball_is_ours(situation)
        settled = situation.carrier or situation.their_carrier or world.game.phase is not Phase.PLAY
        wait = _REBOUND_TIME if self._attacking and world.ball.velocity.x > HARD_SHOT else 0.0
        overdue = not 0 <= world.time - self._sure_at < max(wait, _CHANGE_OF_MIND)
        if ours == self._attacking or settled or overdue or is_a_pair(world):
            self._attacking, self._sure_at = ours, world.time

    def _ball_is_ours(self, situation: Situation) -> bool:
        world, predictions = situation.world, self._predictions
        if world.game.phase is not Phase.PLAY:
            return world.restart_is_ours
        if situation.pass_played:
            # If the receiver shoots at once and is saved, the passer must be on its way home.
            return not (is_a_pair(world) and predictions.shooting_at > world.time - 0.1)
        chaser = world.robot(situation.chase.robot_id) if situation.chase else None
        if situation.their_carrier or situation.their_receiver or chaser is None:
            return situation.carrier is not None
        meeting = predictions.interception(chaser)
        lead = predictions.their_interception().time - meeting.time
        needed = 0.0 if self._attacking else predictions.parameters.clear_lead
        return meeting.ball_speed < HARD_SHOT and lead > needed

    def _keeper_of(
        self, situation: Situation, robots: Sequence[Robot], threat: Threat | None = None
    ) -> Robot | None:
        """The named keeper, or else the robot that is nearest to blocking the next shot."""
        world = situation.world
        if world.keeper_id is not None or len(robots) == 1:
            return next((r for r in robots if world.keeper_id in (r.id, None)), None)
        source = (threat or ball_threat(situation, self._predictions, self._attacking)).position
        post = in_front_of_area(world, world.field.our_goal, source)
        credit = 0.0 if situation.their_receiver else _KEEPER_CREDIT

        def way(robot: Robot) -> float:
            soon = robot.position + robot.velocity * 0.15
            distance = distance_to_segment(soon, post, source) + 0.3 * soon.distance(post)
            return distance - credit * (robot.id == self._keeper)

        return min(robots, key=way)

    def _keeper_post(self, situation: Situation, keeper: Robot, threat: Threat) -> Post:
        world, predictions, field = situation.world, self._predictions, situation.world.field
        parameters, source, stand_off = predictions.parameters, threat.position, inf
        named = keeper.id == world.keeper_id
        blockers = predictions.ours if named else predictions.ours[:0]
        y = open_part((*source,), blockers, predictions.specs(keeper))
        if named and (aim := aimed_at(situation, threat)) is not None:
            inside = field.goal_width / 2 - world.limits.radius
            y += parameters.keeper_reading * (clamp(aim, -inside, inside) - y)
        # Close to the ball, a keeper hides the whole goal, but it is far from the next shot.
        distance = source.distance(field.our_goal)
        if named and threat.robot and distance < parameters.keeper_range * field.area_depth:
            stand_off = distance - parameters.keeper_advance * field.area_depth
        elif self._they_lob and situation.their_carrier and is_a_pair(world):
            stand_off = parameters.pair_stand_off
        cover, drift = Vec(-field.half_length, y), threat.velocity * parameters.following
        return Post(Role.KEEPER, source, None, cover, max(stand_off, 0.15), drift)

    def _rearguard(
        self, situation: Situation, threat: Threat, others: Sequence[Robot], count: int
    ) -> dict[Duty, Post]:
        """Who stays back in attack: one before the goal, and one for each lurking opponent."""
        world = situation.world
        self._ball_is_home = threat.position.x < (2 * _BAND if self._ball_is_home else -2 * _BAND)
        share = self._predictions.parameters.staying_back * CAUTION[world.stance]
        count = min(count, round(share * (len(world.ours) - 1)))
        lurkers = [robot for robot in others if robot.position.x < 0]
        duties: dict[Duty, Post] = {}
        if self._ball_is_home or not lurkers or world.stance is Stance.DEFENSIVE:
            duties["ball"] = self._blocker(
                world, None, threat, advance=0.25 * (threat.position.x > 0)
            )
        duties |= {robot.id: self._marker(world, threat, robot) for robot in lurkers[:count]}
        return dict(list(duties.items())[:count])

    def _duties(
        self, situation: Situation, threat: Threat, others: Sequence[Robot], count: int
    ) -> dict[Duty, Post]:
        """The posts worth filling, most urgent first."""
        world = situation.world
        if is_a_pair(world) and others:
            return {others[0].id: self._marker(world, threat, others[0])}
        near = [robot for robot in others if self._in_range(world, robot.id, robot.position)]
        shooting = self._in_range(world, None, threat.position)
        two = count > len(near) + 1 and (shooting or count > len(others) + 1)
        apart = (world.limits.radius + 0.01) * two
        duties: dict[Duty, Post] = {
            "ball": self._blocker(world, None, threat, 1.0, apart, _CLOSING)
        }
        duties |= {robot.id: self._marker(world, threat, robot) for robot in near[: count - 1]}
        if two:
            duties["far post"] = self._blocker(world, None, threat, -1.0, apart)
        # One robot stays up for the counter-attack, unless it is needed.
        count -= count > max(len(duties), 2) and world.stance is not Stance.DEFENSIVE
        for robot in others[: count - 1]:
            if len(duties) < count and robot.id not in duties:
                duties[robot.id] = self._marker(world, threat, robot)
        return duties | {f"rank {n}": waiting_post(world, n) for n in range(count - len(duties))}

    def _in_range(self, world: World, key: int | None, point: Vec) -> bool:
        if in_shooting_range(world, self._predictions, point, 2 * _BAND * (key in self._near)):
            self._near.add(key)
        else:
            self._near.discard(key)
        return key in self._near

    def _blocker(
        self,
        world: World,
        key: int | None,
        threat: Threat,
        side: float = 1.0,
        apart: float = 0.0,
        advance: float = 0.0,
    ) -> Post:
        """DEF3 hides the near post from a threat, or with a `side` of -1 the far one."""
        (x, y), (vx, vy) = threat.position, threat.velocity
        if key not in self._sides or y * self._sides[key] < -2 * _BAND:
            self._sides[key] = copysign(1.0, y)
        lead, specs = self._predictions.parameters.foresight, self._predictions.specs(world.ours[0])
        lead *= 0.3 if key is None else 1.0
        state = x + vx * lead, y + vy * lead, vx, vy
        x, y, vx, vy = blocking_spot(state, side * self._sides[key], apart, advance, specs)
        drift = Vec(vx, vy) * self._predictions.parameters.following
        return Post(Role.DEF3, Vec(x, y), threat.robot, None, inf, drift, True)

    def _stepping_out(self, world: World) -> float:
        parameters = self._predictions.parameters
        if not is_a_pair(world):
            return parameters.stepping_out
        careful = world.stance is Stance.DEFENSIVE and not self._they_lob
        return 0.0 if careful else parameters.pair_stepping_out

    def _marker(self, world: World, threat: Threat, mark: Robot) -> Post:
        """Block the shot of an opponent that could score, and follow one that could not."""
        parameters, field = self._predictions.parameters, world.field
        if is_a_pair(world) or self._in_range(world, mark.id, mark.position):
            kicker = mark.position.towards(field.our_goal, world.contact)
            own = Threat(kicker, mark.velocity, mark)
            return self._blocker(world, mark.id, own, advance=self._stepping_out(world))
        if world.stance is Stance.OFFENSIVE and mark.position.x > 0:
            return marking_post(world, Role.DEF1, threat.position, mark)
        # On its goal side, and tight, to be there when the pass is.
        spot = mark.position.towards(field.our_goal, _MARKING_DISTANCE)
        offset = spot + mark.velocity * parameters.foresight - field.our_goal
        farthest = field.half_length * _LAST_MARKER_RANGE
        return Post(Role.DEF2, field.our_goal + offset.capped(farthest), mark)
