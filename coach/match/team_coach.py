"""One team's tick: from a scene to a command for each of its robots."""

from collections.abc import Mapping, Set
from contextlib import suppress
from functools import partial
from itertools import starmap
from math import isfinite
from random import Random

from coach.codec import Reply
from coach.commands import STOP, Command
from coach.compliance.rulebook import Rulebook
from coach.errors import CoachError, InputError
from coach.failure import describe_failure
from coach.match import restraints
from coach.match.beliefs import Beliefs
from coach.model.drawing import NO_THOUGHTS, Plot, Sketch
from coach.model.estimates import Estimates
from coach.model.geometry import Vec, clamp
from coach.model.inputs import Drive, SetStance, ShiftStance
from coach.model.intent import Intent, Intents
from coach.model.mirror import mirror_point, mirror_scene
from coach.model.scene import Robot, Scene
from coach.model.stance import playing_stance, shifted
from coach.model.world import World
from coach.motion.carrying import holding_ball
from coach.motion.goal_walls import round_goal_walls
from coach.motion.navigator import Navigator
from coach.motion.steering import sidestep, turn_rate
from coach.referee.state import GameState, Phase
from coach.safety.kicker_guard import RecentBall
from coach.safety.limits import Limiter
from coach.safety.stall_guard import StallGuard
from coach.set_pieces import send_off
from coach.settings import Settings
from coach.settings.field import Field
from coach.snapshot import RobotReport, TeamReport
from coach.strategy import Strategy, StrategyError
from coach.teams import Stance, Team

_DRIVEN = "Driven"  # the role of a robot that follows a gamepad
STALE_REPLY = 2.0  # seconds
_MOST_EARLIER = 3  # strategies that are kept beside the first, in case a reloaded one fails


def _fresh(replies: Mapping[str, Reply], robots: tuple[Robot, ...], now: float) -> dict[int, Reply]:
    return {
        robot.id: reply
        for robot in robots
        if (reply := replies.get(robot.name)) and now - reply.received < STALE_REPLY
    }


class TeamCoach:
    def __init__(
        self,
        team: Team,
        strategy: Strategy,
        settings: Settings,
        seed: int,
        stance: Stance = Stance.NORMAL,
        watched: bool = False,
    ) -> None:
        self.team, self.strategy, self.stance = team, strategy, stance
        self.playing: tuple[int, ...] = ()
        self._settings, self._own = settings, settings.team(team)
        self._estimates = Estimates.from_settings(settings, team)
        self._beliefs = Beliefs.of(settings, team, self._estimates)
        self._random = Random(f"{seed} {team}")
        self._sketch = Sketch(watched)
        self._rulebook = Rulebook(settings, team)
        self._recent_ball = RecentBall()
        self._limiters = {number: Limiter(self._recent_ball) for number in self._own.squad}
        self._stall_guards = {number: StallGuard() for number in self._limiters}
        self._contact = self._own.robots.front + settings.ball.radius
        self._game, self._time = GameState(), 0.0
        self._lined_up_for: object = None  # what `playing` and `_leaving` were picked from
        self._leaving: tuple[int, ...] = ()
        self._sent_off: list[Robot] = []
        self._intents: dict[int, Intent] = {}
        self._commands: dict[int, Command] = {}
        self._navigator = self._prepared(strategy)
        self._earlier: list[tuple[Strategy, Navigator]] = []  # to go back to, the last one first
        self.tuned: dict[str, float] = {}  # the parameters changed in play, which a reload keeps
        self.trial_failure: Exception | None = None  # why it last went back; for others to clear

    def change_strategy(self, strategy: Strategy, on_trial: bool) -> None:
        """If the new one fails `on_trial`, the team stands for a tick and the old one plays on."""
        navigator, earlier = (
            self._prepared(strategy),
            [*self._earlier, (self.strategy, self._navigator)],
        )
        del earlier[1:-_MOST_EARLIER]  # the first has proved itself the most
        self.strategy, self._navigator, self._earlier = strategy, navigator, earlier * on_trial
        tuned, self.tuned = self.tuned, {}
        for name, value in tuned.items() if on_trial else ():
            self.set_parameter(name, value)

    def set_parameter(self, name: str, value: float) -> None:
        """Ignored unless the strategy has it, as after a reload that took it away."""
        if isinstance(getattr(self.strategy.parameters, name, None), int):
            value = round(value)
        with suppress(InputError):
            self.strategy.parameters = self.strategy.parameters.changed(**{name: value})
            self.tuned[name] = value

    def _prepared(self, strategy: Strategy) -> Navigator:
        try:
            strategy.configure(self._own)
            strategy.prepare(self._beliefs.settings)
            return strategy.navigator(self._beliefs.settings)
        except (Exception, SystemExit) as error:
            raise self._failure(error, {}) from error

    def move_walls(self, field: Field) -> None:
        """Play on in a field that has the same lines."""
        self._settings = self._settings.replaced(field=field)
        self._beliefs = Beliefs.of(self._settings, self.team, self._estimates)

    def believe(self, estimates: Estimates) -> None:
        if estimates is not self._estimates:
            self._estimates = estimates
            self._beliefs = Beliefs.of(self._settings, self.team, estimates)

    def change_stance(self, change: SetStance | ShiftStance) -> None:
        now = playing_stance(self.stance, self._game, self.team)
        self.stance = change.stance if isinstance(change, SetStance) else shifted(now, change.step)

    def tick(
        self,
        scene: Scene,
        game: GameState,
        benched: Set[int] = frozenset(),
        driven: tuple[int, Drive] | None = None,
        replies: Mapping[str, Reply] | None = None,
    ) -> dict[int, Command]:
        """`benched` robots are cut off; a `driven` one follows a person's gamepad."""
        dt = clamp(scene.time - self._time, 1 / 240, 0.1)
        self._game, self._time = game, scene.time
        self._sketch.clear()
        self._intents, commands = {}, dict.fromkeys(self._limiters, STOP)
        world = self._world(scene, game, benched, replies or {})
        self._recent_ball.watch(world)
        if not game.halted:
            intents: Intents = {}
            try:
                intents = self._decide(world, driven)
                for robot in world.ours:
                    if robot.id in intents:
                        commands[robot.id] = self._carry_out(world, robot, intents[robot.id], dt)
                for robot in self._sent_off:
                    commands[robot.id] = self._carry_out(world, robot, send_off(world, robot), dt)
            except (Exception, SystemExit) as error:
                commands = self._give_up(error, intents)
        for number in self._limiters.keys() - self._intents.keys():
            self._limiters[number].stop()
        self._commands = commands
        return commands

    def _give_up(self, error: BaseException, intents: Intents) -> dict[int, Command]:
        """Stop the robots, and go back to an earlier strategy. Without one, raise the error."""
        failure = self._failure(error, intents)
        if isinstance(failure, InputError):  # such as a policy's NaN, which must only halt a field
            failure = self._raised(error)
        self._intents, self._commands = {}, {}
        stopped = {number: limiter.stop() for number, limiter in self._limiters.items()}
        if not self._earlier:
            raise failure from error
        self.trial_failure, (self.strategy, self._navigator) = failure, self._earlier.pop()
        return stopped

    def _failure(self, error: BaseException, intents: Intents) -> Exception:
        if isinstance(error, CoachError):
            return error
        for number, intent in intents.items():
            if fault := intent.fault():
                return self._misuse(f"a sound intent for robot {number}: {fault}")
        return self._raised(error)

    def _raised(self, error: BaseException) -> StrategyError:
        return StrategyError(f"{self.team}'s strategy failed:\n{describe_failure(error)}")

    def _world(
        self, scene: Scene, game: GameState, benched: Set[int], replies: Mapping[str, Reply]
    ) -> World:
        team, beliefs = self.team, self._beliefs
        side = game.side_of(team)
        scene = mirror_scene(scene, side)
        ball, robots = scene.ball, scene.robots
        if game.spot is not None:
            game = game._replace(spot=mirror_point(game.spot, side))
        ours = self._line_up(robots, game, benched)
        touches = self._rulebook.touches
        touches.update(ball, robots, game, team, self._contact)
        return World(
            scene.time,
            ball,
            ours,
            tuple([robot for robot in robots if robot.team is not team]),
            robots,
            team,
            game,
            playing_stance(self.stance, game, team),
            beliefs.settings.field,
            beliefs.limits,
            self._own.kick,
            beliefs.settings,
            self._contact,
            beliefs.any_dribbler and not touches.taking,
            touches.barred,
            touches.carry_left,
            self._random,
            self._sketch,
            self._estimates,
            _fresh(replies, ours, scene.time) if replies else {},
            beliefs.fleet,
        )

    def _line_up(
        self, robots: tuple[Robot, ...], game: GameState, benched: Set[int]
    ) -> tuple[Robot, ...]:
        """The robots that are seen and fit, spares last, as many as may play."""
        team, timeout = self.team, self._settings.safety.robot_timeout
        # A spare waits until a robot is really gone, not just missed by a few frames.
        present = {r.id: r for r in robots if r.team is team and r.id not in benched}
        occasion = [*present], game.called_off, game.keepers, game.allowed
        if occasion != self._lined_up_for:
            self._lined_up_for = occasion
            self._pick(present.keys(), game)
        self._sent_off = [present[n] for n in self._leaving if present[n].unseen <= timeout]
        return tuple([present[n] for n in self.playing if present[n].unseen <= timeout])

    def _pick(self, present: Set[int], game: GameState) -> None:
        team = self.team
        # A keeper that is called off stays until the referee has named another.
        leaving = (present & set(game.called_off.of(team))) - {game.keepers.of(team)}
        numbers = [n for n in self._limiters if n in present and n not in leaving]
        allowed, size = game.allowed.of(team), len(self._own.ids) - len(leaving)
        places = max(size if allowed is None else min(allowed, size), 0)
        if len(numbers) > places:
            numbers.sort(key=lambda number: number != game.keepers.of(team))
        self.playing = tuple(sorted(numbers[:places]))
        self._leaving = (*numbers[places:size], *sorted(leaving))

    def _decide(self, world: World, driven: tuple[int, Drive] | None) -> Intents:
        steered = world.robot(driven[0]) if driven else None
        if steered:
            world = world._replace(ours=tuple(r for r in world.ours if r is not steered))
        phase = world.game.phase
        in_play = phase in (Phase.PLAY, Phase.FREE_KICK) or (
            phase is Phase.KICKOFF and world.our_restart
        )
        intents: Intents = {}
        if world.ours:
            intents = self.strategy.play(world) if in_play else self.strategy.set_piece(world)
        if type(intents) is not dict and not isinstance(intents, Mapping):
            raise self._misuse(f"a dict from robot id to intent, not {intents!r:.60}")
        for number, intent in intents.items():
            if not isinstance(number, int) or not isinstance(intent, Intent):
                raise self._misuse(f"robot ids with intents, not {number!r:.30}: {intent!r:.60}")
        if steered and driven:
            return {**intents, steered.id: self._by_hand(world.of(steered), steered, driven[1])}
        return intents

    def _misuse(self, expected: str) -> StrategyError:
        return StrategyError(f"{self.team}'s strategy {self.strategy.name} must return {expected}")

    def _by_hand(self, world: World, robot: Robot, drive: Drive) -> Intent:
        move = mirror_point(drive.move, world.game.side_of(self.team))
        return Intent(
            robot.position,
            robot.heading,
            velocity=move * world.limits.max_speed,
            spin=drive.turn * world.limits.max_turn_rate,
            avoid_robots=False,
            kick=world.kicker.max_power if drive.kick else 0.0,
            dribble=drive.dribble,
            role=_DRIVEN,
        )

    def _carry_out(self, world: World, robot: Robot, intent: Intent, dt: float) -> Command:
        world, rulebook, limiter = world.of(robot), self._rulebook, self._limiters[robot.id]
        if type(intent.target) is not Vec:
            intent = intent._replace(target=Vec(*intent.target))
        (x, y), (vx, vy) = intent.target, intent.drift
        if not isfinite(x + y + vx + vy + intent.heading):
            self._intents[robot.id] = Intent(robot.position, 0.0, "not a number", role=intent.role)
            return limiter.stop()
        wanted = relieved = intent
        if intent.role != _DRIVEN:
            relieved = self._stall_guards[robot.id].relieve(world, robot, intent, limiter, dt)
        zones = rulebook.zones(world, robot, relieved.target)
        intent = self._intents[robot.id] = rulebook.legal_intent(world, robot, relieved, zones)
        world.draw.later(restraints.show, world, robot.id, zones, wanted, relieved, intent)
        limit = partial(world.draw.restrained, robot.id)
        velocity, radius = intent.velocity, world.limits.radius
        detour = round_goal_walls(world.field, radius, robot.position, intent.target)
        if detour is not intent.target and velocity is None:
            intent = intent._replace(target=detour)
        if velocity is None:
            velocity = self._navigator.velocity(world, robot, intent, zones, limiter.moving, dt)
        elif detour is not intent.target:
            velocity = (detour - robot.position).unit() * velocity.length
        elif (corner := zones.way_round(robot.position, intent.target)) is not intent.target:
            velocity = (corner - robot.position).unit() * velocity.length
        if intent.avoid_robots:
            velocity = limit("Robot in the way", velocity, sidestep(world, robot, velocity))
        if velocity.length > (top_speed := clamp(intent.speed, 0.0, world.limits.max_speed)):
            velocity = limit("Speed limit", velocity, velocity.capped(top_speed))
        if (turn := intent.spin) is None:
            turn = turn_rate(robot, intent.heading, world.limits)
        if robot.has_ball and intent.dribble and world.limits.dribbler and isfinite(turn):
            # Before the rules and the walls, for which the ball is worth losing.
            last = limiter.moving, limiter.turning
            gentle, turn = holding_ball(world, robot, (velocity, turn), last, dt)
            velocity = limit("Dribbler's grip", velocity, gentle)
        velocity = rulebook.legal_velocity(world, robot, velocity, zones)
        command = limiter.command(world, robot, intent, velocity, turn, dt)
        if intent.kick and not command.kick:
            world.draw.overruled(robot.id, "Kicker guard: no ball in reach, or cooling down")
        return command

    def report(self) -> TeamReport:
        self._sketch.finish()
        side = self._game.side_of(self.team)
        robots = []
        for number in self.playing:
            intent, command = self._intents.get(number), self._commands.get(number, STOP)
            thoughts = self._sketch.thoughts.get(number, NO_THOUGHTS)
            if intent is None:
                robots.append(RobotReport(number, "", "", None, command, thoughts))
            else:
                role, target = str(intent.role), mirror_point(intent.target, side)
                robots.append(RobotReport(number, role, intent.state, target, command, thoughts))
        stance = playing_stance(self.stance, self._game, self.team)
        drawn = tuple(self._sketch.shapes), tuple(starmap(Plot, self._sketch.plots.items()))
        return TeamReport(self.team, self.strategy.name, self.stance, stance, tuple(robots), *drawn)
