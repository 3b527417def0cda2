"""Each tick: read the field, change roles by the diagram, then give each robot its role's order."""

from collections.abc import Sequence

from coach.intent import Intents
from coach.playbook.orders import ORDERS
from coach.playbook.parts import Attack, Defence
from coach.playbook.plans import Post, Role
from coach.playbook.roles import DIAGRAM, Player
from coach.playbook.situation import Situation
from coach.referee.state import Phase
from coach.scene import Robot
from coach.world import World

_STALE = 0.3  # seconds without a tick after which the last situation says nothing


class Playbook:
    def __init__(self, attack: Attack, defence: Defence) -> None:
        self._attack, self._defence = attack, defence
        self._game: Situation | None = None
        self._roles: dict[int, Role] = {}

    def play(self, world: World) -> Intents:
        if self._game is None or world.time - self._game.world.time > _STALE:
            self._game, self._roles = Situation(world, since=world.time), {}
        game = self._game
        game.read(world)
        self._decide(game)
        intents = {}
        for robot in world.ours:
            role = DIAGRAM.step(self._roles.get(robot.id, Role.DEF), Player(robot.id, game))
            self._roles[robot.id] = role
            intents[robot.id] = ORDERS[role](game, robot, self._attack).named(role)
        return intents

    def _decide(self, game: Situation) -> None:
        world, carrier = game.world, game.carrier
        game.plan = self._attack.choose(game, carrier) if carrier else None
        hunters = () if carrier or game.pass_played else _may_hunt(world)
        game.hunt = self._defence.hunt(game, hunters) if hunters else None
        busy = (carrier and carrier.id, game.receiver_id, game.hunt and game.hunt.robot_id)
        free = [robot for robot in world.ours if robot.id not in busy]
        posts = self._defence.posts(game, free) if free else {}
        supporters = [robot for robot in free if robot.id not in posts]
        if supporters:
            for number, spot in self._attack.support(game, supporters).items():
                posts[number] = Post(Role.SUPPORTER, spot)
        game.posts = posts


def _may_hunt(world: World) -> Sequence[Robot]:
    """The robots that the rules let go for the ball now."""
    ball, field = world.ball, world.field
    if world.game.phase is not Phase.PLAY and not world.our_restart:
        return ()
    if field.in_area(ball.position) and field.contains(ball.position):
        if world.keeper_id is None:
            return world.ours if world.ball_rests else ()
        if ball.position.x < 0 and ball.velocity.length < 0.5:
            return [robot for robot in world.ours if robot.id == world.keeper_id]
        if ball.velocity.length < 0.5:
            return ()
    outfield = [robot for robot in world.ours if robot.id not in (world.keeper_id, world.barred)]
    return outfield or [robot for robot in world.ours if robot.id != world.barred]
