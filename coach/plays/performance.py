"""One play being carried out: who has which part, and how far it has got."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from coach import skills
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Robot
from coach.model.world import World, nearest
from coach.playbook.assignment import Assignment, Duty
from coach.playbook.plans import Pass, Plan, Post, Role, Script, Shot
from coach.playbook.situation import Situation
from coach.plays.play import KEEPER, TAKER, Action, Improvise, PassTo, Play, Run, Shoot, Step
from coach.referee.state import Phase
from coach.strategy import StrategyError

_LINED_UP = 0.4  # metres
_LONGEST_LINE_UP = 2.5  # seconds that the taker waits for the others
_LAST_MOMENT = 2.0  # seconds before a restart's deadline, which are left to the strategy
_KICKED = 1.5  # m/s away from the robot


class Kicks(Protocol):
    """What a play needs of the attack."""

    def shot(self, situation: Situation, carrier: Robot) -> Shot: ...

    def timed_pass(
        self, situation: Situation, carrier: Robot, mate: Robot, point: Vec, insist: bool
    ) -> Pass | None: ...


def cast(play: Play, world: World) -> dict[str, int] | None:
    """The robot for each part, or None if there are too few."""
    spots, parts = dict(play.line_up(world)), {}
    free = [robot for robot in world.ours if robot.id != world.keeper_id]
    if spots.pop(KEEPER, None) is not None:
        keeper = world.robot(world.keeper_id) or nearest(free, world.field.our_goal)
        if keeper is None:
            return None
        parts[KEEPER] = keeper.id
    spots.pop(TAKER, None)
    if play.ours:
        placing = world.game.phase is Phase.PLACEMENT
        if not (taker := nearest(free, world.ball.position if placing else play.spot)):
            return None
        parts[TAKER] = taker.id
    free = [robot for robot in free if robot.id not in parts.values()]
    if len(free) < len(spots):
        return None
    posts: dict[Duty, Post] = {part: Post(Role.IN_PLAY, spot) for part, spot in spots.items()}
    return parts | {str(part): n for n, part in Assignment().duties(world, free, posts).items()}


class Performance:
    def __init__(self, play: Play, parts: Mapping[str, int]) -> None:
        self.play, self.parts = play, parts
        self.started: float | None = None  # when the referee let it begin
        self._step = -1  # lining up
        self._spots: dict[str, Vec] = {}  # where runs have led
        self._on_its_way = self._blocked = False  # this step's pass

    def complete(self, world: World) -> bool:
        """Whether all its robots are still playing. Shows the play where they are."""
        found = {part: robot for part, n in self.parts.items() if (robot := world.robot(n))}
        self.play.robots = found
        return len(found) == len(self.parts)

    def waiting(self, world: World) -> dict[int, Intent]:
        """The line-up, while play is stopped. The taker is left to the strategy."""
        return {
            self.parts[part]: skills.go_to(world, self.play.robots[part], spot).named(part.title())
            for part, spot in self._line_up(world).items()
            if part not in (TAKER, KEEPER)
        }

    def script(self, situation: Situation, kicks: Kicks) -> Script | None:
        """This tick's orders, or None when the play is over."""
        world, play = situation.world, self.play
        self.started = world.time if self.started is None else self.started
        age, game = world.time - self.started, world.game
        hurried = game.deadline is not None and game.deadline - game.clock < _LAST_MOMENT
        late = age > play.patience or (hurried and play.ours and game.phase is not Phase.PENALTY)
        if late or play.gives_up(world):
            return None
        steps, line_up = play.steps(world), self._line_up(world)
        if not steps:
            held = {self.parts[part]: spot for part, spot in line_up.items()}
            return Script(spots=held) if world.restart else None
        if self._step < 0:
            runs = {part: Run(spot, _LINED_UP) for part, spot in line_up.items() if part != TAKER}
            if world.restart and play.ours and age < _LONGEST_LINE_UP and not self._ran(runs):
                return self._orders(situation, kicks, runs, steps)
            self._step, self._spots = 0, {part: run.point for part, run in runs.items()}
        while self._step < len(steps) and self._done(situation, steps[self._step]):
            self._step += 1
            self._on_its_way = self._blocked = False
        if self._step >= len(steps):
            return None
        return self._orders(situation, kicks, steps[self._step], steps[self._step + 1 :])

    def _line_up(self, world: World) -> dict[str, Vec]:
        """Without the parts that the play has come to want since it was cast."""
        return {part: spot for part, spot in self.play.line_up(world).items() if part in self.parts}

    def _ran(self, step: Step) -> bool:
        runs = [(self._robot(part), run) for part, run in step.items() if isinstance(run, Run)]
        return all(robot.position.distance(run.point) < run.within for robot, run in runs)

    def _done(self, situation: Situation, step: Step) -> bool:
        for part, action in step.items():
            if isinstance(action, PassTo | Shoot | Improvise):
                return self._played(situation, self._robot(part), action)
        return any(isinstance(action, Run) for action in step.values()) and self._ran(step)

    def _played(self, situation: Situation, robot: Robot, action: Action) -> bool:
        world, ball = situation.world, situation.world.ball
        if isinstance(action, PassTo):
            self._on_its_way |= situation.pass_played is not None or (
                self._blocked and not world.restart
            )
            return self._on_its_way and situation.pass_played is None
        leaving = ball.velocity.dot((ball.position - robot.position).unit()) > _KICKED
        gone = leaving or situation.pass_played is not None
        return gone and not robot.has_ball and world.game.phase is not Phase.PENALTY

    def _orders(
        self, situation: Situation, kicks: Kicks, step: Step, later: Sequence[Step]
    ) -> Script:
        world, intents = situation.world, {}
        on_ball = shooter = None
        plan: Plan | None = None
        for part, action in step.items():
            robot = self._robot(part)
            self._spots.pop(part, None)
            if isinstance(action, Run):
                self._spots[part] = action.point
            elif isinstance(action, Intent):
                intents[robot.id] = action.named(part.title())
                on_ball = robot.id if part == TAKER else on_ball
            elif isinstance(action, PassTo | Shoot | Improvise):
                on_ball, plan = robot.id, self._plan(situation, kicks, robot, action)
                if isinstance(action, PassTo) and later and not self._blocked:
                    shoots = isinstance(later[0].get(action.receiver), Shoot)
                    shooter = self.parts[action.receiver] if shoots else None
            else:
                raise self._mistake(f"gives {part} {action!r:.60}, which is no action")
        if on_ball is None and world.our_restart and TAKER not in step and TAKER in self.parts:
            taker = self._robot(TAKER)
            ready = skills.get_behind(world, taker, self._first_aim(later), push=0.0)
            on_ball = taker.id
            intents[taker.id] = ready._replace(dribble=False).named(TAKER.title())
        spots = {self.parts[part]: spot for part, spot in self._spots.items()}
        return Script(intents, spots, on_ball, plan, shooter)

    def _plan(
        self, situation: Situation, kicks: Kicks, robot: Robot, action: Action
    ) -> Plan | None:
        if situation.carrier is None or situation.carrier.id != robot.id:
            return None
        if isinstance(action, PassTo) and not self._blocked:
            mate = self._robot(action.receiver)
            plan = kicks.timed_pass(situation, robot, mate, action.point, action.insist)
            self._blocked = plan is None
            return plan
        return kicks.shot(situation, robot) if isinstance(action, Shoot) else None

    def _first_aim(self, steps: Sequence[Step]) -> Vec:
        passes = (a for step in steps for a in step.values() if isinstance(a, PassTo))
        return next((action.point for action in passes), self.play.field.their_goal)

    def _robot(self, part: str) -> Robot:
        if part not in self.play.robots:
            raise self._mistake(f"has no part {part!r:.40}: its parts are {', '.join(self.parts)}")
        return self.play.robots[part]

    def _mistake(self, text: str) -> StrategyError:
        return StrategyError(f"the play {type(self.play).__name__} {text}")
