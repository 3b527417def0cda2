"""Each tick: read the field, change roles by the diagram, then give each robot its role's order."""

from abc import abstractmethod
from collections.abc import Sequence

from coach.model.geometry import ZERO, Vec
from coach.model.intent import Intent, Intents
from coach.model.scene import Robot
from coach.model.world import World
from coach.playbook.orders import ORDERS
from coach.playbook.parts import Attack, Defence
from coach.playbook.plans import Chase, Plan, Post, Role, Shot
from coach.playbook.roles import DIAGRAM, Player
from coach.playbook.situation import Situation
from coach.settings import Settings
from coach.skills.keeping import keep_goal
from coach.strategy import Strategy

_DUEL_PATIENCE = 2.5  # seconds, on average, for which a robot holds on in a duel
_KICK_TIME = 0.045
_KICK_SEEN = 0.1  # seconds more, by which the cameras show a kick
_KEEPER_HELPS_AFTER = 1.5  # seconds
_STALE = 0.3  # seconds without a tick after which the last situation says nothing


class Playbook(Strategy):
    """A strategy that plays by the role diagram, with the parts that a subclass plugs in."""

    @abstractmethod
    def parts(self, settings: Settings) -> tuple[Attack, Defence]: ...

    def prepare(self, settings: Settings) -> None:
        self._attack, self._defence = self.parts(settings)
        self._situation: Situation | None = None
        self._roles: dict[int, Role] = {}
        self._last_changes: dict[int, tuple[float, str]] = {}  # of each role: when, and why
        self._kick = (-1, 0.0, Intent(ZERO, 0.0))  # by whom, until when, and how

    def play(self, world: World) -> Intents:
        if self._situation is None or world.time - self._situation.world.time > _STALE:
            self._situation = Situation(world, since=world.time)
            self._roles, self._last_changes = {}, {}
        situation = self._situation
        situation.read(world)
        self._look_ahead(situation)
        self._decide(situation)
        intents = {}
        for robot in world.ours:
            role = self._roles[robot.id] = self._next_role(situation, robot)
            intent = ORDERS[role](situation, robot, self)
            intent = intent if intent.role else intent.named(role)
            intents[robot.id] = self._follow_through(world, robot, intent)
        return intents

    # The parts that a subclass may replace, one at a time.

    def attack(self, situation: Situation, carrier: Robot) -> Plan:
        """What the robot with the ball is to do: a `Shot`, a `Pass` or a `Carry`."""
        return self._attack.choose(situation, carrier)

    def first_touch(self, situation: Situation, robot: Robot, point: Vec) -> Shot | Vec | None:
        """For a ball met at a point: a shot to take at once, a point to face, or face the ball."""
        return self._attack.first_touch(situation, robot, point)

    def support(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Vec]:
        """Where each of these robots should wait for a pass."""
        return self._attack.support(situation, robots)

    def defence(self, situation: Situation, robots: Sequence[Robot]) -> dict[int, Post]:
        """Which of these robots keep and defend, and where. The others support."""
        return self._defence.posts(situation, robots)

    def keeper(self, situation: Situation, robot: Robot) -> Intent:
        """What the keeper does while it is not playing the ball."""
        post = situation.posts[robot.id]
        return keep_goal(situation.world, robot, post.spot, post.cover, post.stand_off, post.drift)

    @property
    def on_the_move(self) -> bool:
        return self._attack.on_the_move

    def _look_ahead(self, situation: Situation) -> None:
        """Work out what several parts need, before any of them is asked."""

    def _next_role(self, situation: Situation, robot: Robot) -> Role:
        """Step through the diagram, and tell the view which guards led to the role."""
        world, role = situation.world, self._roles.get(robot.id, Role.DEF)
        if route := DIAGRAM.route(role, Player(robot.id, situation)):
            guards = ", then ".join(row.guard.__name__.replace("_", " ") for row in route)
            self._last_changes[robot.id] = world.time, f"{guards} (was {role})"
            role = route[-1].outcome
        if world.draw.watched and robot.id in self._last_changes:
            since, why = self._last_changes[robot.id]
            world.draw.explain(robot.id, f"{role} for {world.time - since:.1f} s: {why}")
        return role

    def _follow_through(self, world: World, robot: Robot, intent: Intent) -> Intent:
        """Repeat a kick for a moment: the ball may come late, or the radio lose a frame."""
        number, until, kicking = self._kick
        if number == robot.id and world.time < until:
            return kicking.named(intent.role)
        if intent.kick:
            offset = world.ball.position - robot.position
            closing = (robot.velocity - world.ball.velocity).dot(offset.unit())
            if robot.has_ball:
                self._kick = robot.id, world.time + _KICK_TIME, intent
            elif closing > 0.5 and offset.length - world.contact < closing * _KICK_TIME:
                self._kick = robot.id, world.time + 2.5 * _KICK_TIME, intent
        return intent

    def _time_duel(self, situation: Situation) -> None:
        """Draw how long to hold on in a duel, so that two equal teams do not let go together."""
        world = situation.world
        if situation.their_carrier is None or not any(robot.has_ball for robot in world.ours):
            situation.duel_until = None
        elif situation.duel_until is None:
            situation.duel_until = world.time + _DUEL_PATIENCE * world.random.uniform(0.5, 1.5)

    def _decide(self, situation: Situation) -> None:
        world, carrier, script = situation.world, situation.carrier, situation.script
        kicker, until, _ = self._kick
        if carrier is None or carrier.id in script.intents:
            situation.plan = None
        elif situation.plan and carrier.id == kicker and world.time < until + _KICK_SEEN:
            pass  # the ball may have left already, and the receiver must run for this kick
        elif script.plan and carrier.id == script.on_ball:
            situation.plan = script.plan
        else:
            situation.plan = self.attack(situation, carrier)
        self._time_duel(situation)
        chase = situation.chase = (
            None if carrier or situation.pass_played else self._chase(situation)
        )
        busy = (carrier and carrier.id, situation.receiver_id, chase and chase.robot_id)
        free = [r for r in world.ours if r.id not in busy and r.id not in script.intents]
        role = Role.SUPPORTER if situation.attacking else Role.DEF
        posts = {r.id: Post(role, script.spots[r.id]) for r in free if r.id in script.spots}
        if free := [robot for robot in free if robot.id not in posts]:
            posts |= self.defence(situation, free)
        if supporters := [robot for robot in free if robot.id not in posts]:
            spots = self.support(situation, supporters)
            for robot in supporters:
                posts[robot.id] = Post(Role.SUPPORTER, spots.get(robot.id, robot.position))
        situation.posts = posts

    def _chase(self, situation: Situation) -> Chase | None:
        script, allowed = situation.script, _may_chase(situation)
        if script.on_ball is not None:
            allowed = [robot for robot in allowed if robot.id == script.on_ball] or allowed
        if script.intents:
            allowed = [robot for robot in allowed if robot.id not in script.intents]
        return self._defence.chase(situation, allowed) if allowed else None


def _may_chase(situation: Situation) -> Sequence[Robot]:
    """The robots that the rules let go for the ball now."""
    world = situation.world
    ball, field = world.ball, world.field
    if not world.may_play:
        return ()
    if field.in_area(ball.position) and field.contains(ball.position, world.settings.ball.radius):
        if world.keeper_id is None:
            return world.ours if world.ball_rests else ()
        if ball.position.x < 0 and ball.velocity.length < 0.5:
            return [robot for robot in world.ours if robot.id == world.keeper_id]
        if ball.velocity.length < 0.5:
            return ()
    # The others can reach such a ball from one side only, where an opponent may stand.
    by_our_area = ball.position.x < 0 and field.in_area(ball.position, 1.5 * world.limits.radius)
    keeper = world.robot(world.keeper_id)
    if keeper and by_our_area and ball.velocity.length < 0.5:
        going = keeper.has_ball or (situation.chase and situation.chase.robot_id == keeper.id)
        if going or (world.ball_rests and situation.age > _KEEPER_HELPS_AFTER):
            return [keeper]
    outfield = [robot for robot in world.ours if robot.id not in (world.keeper_id, world.barred)]
    return outfield or [robot for robot in world.ours if robot.id != world.barred]
