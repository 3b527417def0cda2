"""A set-up situation on the embedded simulator, played without an umpire."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from coach.commands import Command
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot, Scene
from coach.referee.events import Event
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.strategy import Strategy
from coach.teams import Stance, Team
from drivers.config.strategy_file import load_strategy
from drivers.match.simulated import SimulatedMatch
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from hw_configs import DEFAULT_PRESET

Player = Strategy | type[Strategy] | str
Places = Mapping[int, Sequence[float]]  # by robot id: (x, y) or (x, y, heading)


class Moment(NamedTuple):
    """The true state at one tick. We are blue, and attack +x."""

    time: float
    ball: Ball
    ours: Mapping[int, Robot]
    theirs: Mapping[int, Robot]
    roles: Mapping[int, str]
    states: Mapping[int, str]
    targets: Mapping[int, Vec | None]
    commands: Mapping[int, Command]
    scored: bool
    conceded: bool


Condition = Callable[[Moment], object]


class _SilentReferee:
    """Holds whatever state the scenario gives it, and makes no calls."""

    state = GameState()

    def call(self, event: Event) -> None:
        raise TypeError("a scenario has no referee: set its `game`")

    def update(self, scene: Scene, now: float) -> None:
        return None


class Scenario:
    """Only the robots that are placed take part. Without an `opponent`, theirs stand still."""

    def __init__(
        self,
        strategy: Player,
        *,
        ours: Places,
        theirs: Places | None = None,
        ball: Sequence[float] = (0.0, 0.0),
        ball_velocity: Sequence[float] = (0.0, 0.0),
        opponent: Player = "idle",
        config: str | Settings = DEFAULT_PRESET,
        overrides: Mapping[str, Any] | None = None,
        game: GameState | None = None,
        stance: Stance = Stance.NORMAL,
        seed: int = 0,
        simulator: Simulator | None = None,
    ) -> None:
        __tracebackhide__ = True
        places = {Team.BLUE: ours, Team.YELLOW: theirs or {}}
        if not all(isinstance(own, Mapping) for own in places.values()):
            raise TypeError("place robots by id, as in ours={0: (-0.5, 0.2)}")
        settings = load_settings(config) if isinstance(config, str) else config
        ids = {team.value: {"ids": sorted(places[team]) or [0], "spares": []} for team in Team}
        self.settings = settings.overridden(ids).overridden(overrides or {})
        for place in (ball, *ours.values(), *places[Team.YELLOW].values()):
            _check_place(place, self.settings)
        strategies = {Team.BLUE: _created(strategy), Team.YELLOW: _created(opponent)}
        self.game = game or GameState(Phase.PLAY, time_left=self.settings.rules.half_duration)
        self._referee = _SilentReferee()
        self.match = SimulatedMatch(
            self.settings, strategies, seed, stance=stance, referee=self._referee
        )
        self.match.simulator = simulator or self.match.simulator
        self.history: list[Moment] = []
        for robot in self.match.simulator.truth().robots:
            if robot.id not in places[robot.team]:
                self.match.simulator.remove(robot.team, robot.id)
        robots = [
            Robot(team, number, Vec(float(x), float(y)), float(sum(heading)))
            for team in Team
            for number, (x, y, *heading) in places[team].items()
        ]
        self.match.place(Placement(Ball(Vec(*map(float, ball))), tuple(robots)))
        self._settle()
        self.roll_ball(ball, ball_velocity)

    def _settle(self) -> None:
        """Let the cameras see the scene before anything moves."""
        for _ in range(round(0.3 / self.match.simulator.period)):
            self._tick(GameState())
        self._start = self.match.simulator.time

    def roll_ball(self, position: Sequence[float], velocity: Sequence[float]) -> None:
        """Set the ball going, unannounced: the strategies learn of it through their cameras."""
        _check_place(position, self.settings)
        ball = Ball(Vec(*map(float, position)), Vec(*map(float, velocity)))
        self.match.simulator.place(Placement(ball))

    def _tick(self, game: GameState) -> None:
        self._referee.state = game
        self.match.step()

    def step(self) -> Moment:
        self._tick(self.game)
        time, ball, robots = self.match.simulator.truth()
        reports = self.match.session.coaches[Team.BLUE].report().robots
        field, (x, y) = self.settings.field, ball.position
        in_goal = 0 < abs(x) - field.half_length < field.goal_depth
        in_goal = in_goal and abs(y) < field.goal_width / 2 and ball.height < field.goal_height
        last = self.history[-1] if self.history else None
        moment = Moment(
            time - self._start,
            ball,
            {robot.id: robot for robot in robots if robot.team is Team.BLUE},
            {robot.id: robot for robot in robots if robot.team is Team.YELLOW},
            {report.id: report.role for report in reports},
            {report.id: report.state for report in reports},
            {report.id: report.target for report in reports},
            {report.id: report.command for report in reports},
            (in_goal and x > 0) or bool(last and last.scored),
            (in_goal and x < 0) or bool(last and last.conceded),
        )
        self.history.append(moment)
        return moment

    def run(
        self, seconds: float, always: Condition | None = None, eventually: Condition | None = None
    ) -> Moment:
        """Play until `eventually` holds, or for `seconds`; fail as soon as `always` does not."""
        __tracebackhide__ = True
        for _ in range(max(round(seconds / self.match.simulator.period), 1)):
            moment = self.step()
            if always and not always(moment):
                raise AssertionError(f"`always` stopped holding {_describe(moment)}")
            if eventually and eventually(moment):
                return moment
        if eventually:
            raise AssertionError(f"`eventually` had still not held {_describe(moment)}")
        return moment


def _created(given: Player) -> Strategy:
    if isinstance(given, str):
        return load_strategy(given)
    return given() if isinstance(given, type) else given


def _check_place(place: Sequence[float], settings: Settings) -> None:
    """The simulator would move it inside, and a test in millimetres would pass unnoticed."""
    __tracebackhide__ = True
    field = settings.field
    length = field.half_length + max(field.margin, field.goal_depth)
    width = field.half_width + field.margin
    if not (abs(place[0]) <= length and abs(place[1]) <= width):
        raise ValueError(
            f"{tuple(place)} is beyond the walls. Positions are in metres from the centre, "
            f"and the field is {field.length:g} x {field.width:g} m."
        )


def _describe(moment: Moment) -> str:
    def at(point: Vec) -> str:
        return f"({point.x:.2f}, {point.y:.2f})"

    lines = [f"at {moment.time:.2f} s:", f"ball {at(moment.ball.position)}"]
    for number, robot in moment.ours.items():
        doing = f"{moment.roles.get(number, '')} {moment.states.get(number, '')}"
        lines.append(f"ours[{number}] {at(robot.position)} {doing}")
    lines += [f"theirs[{number}] {at(robot.position)}" for number, robot in moment.theirs.items()]
    return "\n  ".join(lines)
