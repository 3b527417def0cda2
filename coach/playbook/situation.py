"""Reading the game: who has the ball, and what is being done about it."""

from dataclasses import dataclass, field
from math import inf

from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.plans import Chase, Pass, Plan, Post, Script
from coach.referee.state import Phase

_CONTROL_RANGE = 0.3  # without a dribbler, a slow ball this near is ours to play
_CONTROL_SPEED = 0.45
_SLIP_RANGE = 0.05  # a ball that slips this far off the dribbler is not lost yet
_KICKED_SPEED = 0.5
_PASS_WIDTH = 0.4  # a pass that will miss its point by more has deviated
_KICK_SETTLING = 0.2  # vision's first estimates of a kick are rough
NO_SCRIPT = Script()


@dataclass(slots=True)
class Situation:
    world: World
    carrier: Robot | None = None  # ours, with the ball
    their_carrier: Robot | None = None
    attacking: bool = False  # we had the ball last
    since: float = 0.0  # when the ball last changed hands or came loose
    stopped_at: float = -inf  # when play last stood still
    plan: Plan | None = None  # the carrier's
    pass_played: Pass | None = None
    their_receiver: Robot | None = None  # of a pass that is on its way
    duel_until: float | None = None  # while both teams grip the ball: when we stop holding on
    chase: Chase | None = None
    posts: dict[int, Post] = field(default_factory=dict)
    script: Script = NO_SCRIPT

    @property
    def age(self) -> float:
        return self.world.time - self.since

    @property
    def duel_overdue(self) -> float:
        return -1.0 if self.duel_until is None else self.world.time - self.duel_until

    @property
    def intended_pass(self) -> Pass | None:
        """The pass that the carrier plans, or else the one on its way."""
        return self.plan if isinstance(self.plan, Pass) else self.pass_played

    @property
    def receiver_id(self) -> int | None:
        intended = self.intended_pass
        return intended.receiver if intended else None

    def read(self, world: World) -> None:
        """Bring possession and passes up to date."""
        self.world = world
        before = _ids(self.carrier, self.their_carrier)
        ball = world.ball
        self.their_carrier = next((robot for robot in world.theirs if robot.has_ball), None)
        self.carrier = self._find_carrier()
        if self.carrier and self.their_carrier:
            self.carrier = None  # a duel: the ball is nobody's to play
        if _ids(self.carrier, self.their_carrier) != before:
            self.since = world.time
            if self.carrier is None and isinstance(self.plan, Pass):
                self.pass_played = self.plan
            self.plan = None
        if self.carrier or self.their_carrier:
            self.attacking, self.pass_played = self.carrier is not None, None
        elif world.game.phase is not Phase.PLAY:
            self.attacking = world.restart_is_ours
        if world.game.phase is not Phase.PLAY:
            self.stopped_at = world.time
        if self.pass_played and not self._pass_is_alive(self.pass_played):
            self.pass_played = None
        loose = not (self.their_carrier or self.carrier or self.pass_played)
        moving = ball.velocity.length > _KICKED_SPEED
        self.their_receiver = self._find_their_receiver() if loose and moving else None

    def _find_carrier(self) -> Robot | None:
        world, ball = self.world, self.world.ball
        if not world.may_play:
            return None
        robot = nearest(world.ours, ball.position)
        if robot is None or robot.id == world.barred:
            return None
        gap = robot.position.distance(ball.position) - world.contact
        had_it = self.carrier is not None and self.carrier.id == robot.id
        if robot.has_ball:
            return robot
        if world.of(robot).can_dribble:
            slipping = had_it and (ball.velocity - robot.velocity).length < _KICKED_SPEED
            return robot if slipping and gap < _SLIP_RANGE else None
        slack = 1.3 if had_it else 1.0
        if gap > _CONTROL_RANGE * slack or ball.velocity.length > _CONTROL_SPEED * slack:
            return None
        return robot if had_it or (self.chase and self.chase.robot_id == robot.id) else None

    def _pass_is_alive(self, played: Pass) -> bool:
        """A pass is over once it deviates, stops or goes past."""
        ball, receiver = self.world.ball, self.world.robot(played.receiver)
        if receiver is None:
            return False
        if self.age < _KICK_SETTLING:
            return True
        speed = ball.velocity.length
        miss = abs(ball.velocity.cross(played.aim - ball.position))
        ahead = ball.velocity.dot(receiver.position - ball.position) > 0
        return speed > 0.3 and ahead and miss < _PASS_WIDTH * speed

    def _find_their_receiver(self) -> Robot | None:
        ball = self.world.ball
        direction = ball.velocity.unit()
        in_line = [
            robot
            for robot in self.world.theirs
            if direction.dot(offset := robot.position - ball.position) > 0
            and abs(direction.cross(offset)) < _PASS_WIDTH + 0.1 * offset.length
        ]
        return nearest(in_line, ball.position)


def _ids(ours: Robot | None, theirs: Robot | None) -> tuple[int | None, int | None]:
    return ours.id if ours else None, theirs.id if theirs else None
