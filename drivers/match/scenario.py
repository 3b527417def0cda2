"""A set-up situation on the embedded simulator."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pydantic import FiniteFloat, TypeAdapter, ValidationError

from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement, Robot
from coach.referee.events import Call
from coach.referee.fixed import FixedReferee
from coach.referee.referee import Referee
from coach.referee.state import LIVE_PHASES, GameState, Phase
from coach.settings import Settings
from coach.teams import PerTeam, Stance, Team
from drivers.backends.embedded import EmbeddedBackend
from drivers.config.strategy_source import Player
from drivers.match.match import Match
from drivers.match.moment import Moment
from drivers.radio.codecs import narrowed
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from hw_configs import DEFAULT_PRESET

if TYPE_CHECKING:
    from drivers.workbench.simulated import SimulatedTimeline

Places = Mapping[int, Sequence[float]]  # by robot id
Condition = Callable[[Moment], object]

_NUMBERS = TypeAdapter(tuple[FiniteFloat, ...])
_SETTLING = 0.3  # seconds in which the cameras see the scene before anything moves
_LEAST_TIME_LEFT = 60.0  # in the half, for a scenario with an umpire


class Scenario:
    """Only the robots that are placed take part. We are blue, and attack +x.

    A place is (x, y) or (x, y, heading), and a velocity (vx, vy) or (vx, vy, spin). Without an
    `opponent`, theirs stand still. Without an `umpire`, the state of the game stays `game`.
    With `watched`, strategies draw, and `show` can rewind.
    """

    def __init__(
        self,
        strategy: Player,
        *,
        ours: Places,
        theirs: Places | None = None,
        ball: Sequence[float] = (0.0, 0.0),
        ball_velocity: Sequence[float] = (0.0, 0.0),
        just_kicked: bool = False,
        our_velocities: Places | None = None,
        their_velocities: Places | None = None,
        opponent: Player = "idle",
        config: str | Settings = DEFAULT_PRESET,
        overrides: Mapping[str, Any] | None = None,
        game: GameState | None = None,
        stance: Stance = Stance.NORMAL,
        seed: int = 0,
        umpire: bool = False,
        watched: bool = False,
        simulator: Simulator | None = None,
    ) -> None:
        __tracebackhide__ = True
        places = {Team.BLUE: ours, Team.YELLOW: theirs or {}}
        velocities = {Team.BLUE: our_velocities or {}, Team.YELLOW: their_velocities or {}}
        if not all(isinstance(own, Mapping) for own in (*places.values(), *velocities.values())):
            raise TypeError("place robots by id, as in ours={0: (-0.5, 0.2)}")
        settings = config if isinstance(config, Settings) else load_settings(config)
        ids = {team.value: {"ids": sorted(places[team]) or [0], "spares": []} for team in Team}
        settings = self.settings = narrowed(settings.overridden(ids).overridden(overrides or {}))
        self.game = game or GameState(Phase.PLAY, time_left=settings.rules.half_duration)
        self.history: list[Moment] = []
        self._goals = PerTeam(0, 0)
        self._timeline: SimulatedTimeline | None = None
        robots = [robot for team in Team for robot in self._robots(team, places[team])]
        moving = tuple(_set_going(robots, velocities))
        start = Placement(Ball(Vec(*self._place(ball, "the ball")[:2])), tuple(robots))

        simulator = simulator or Simulator(settings, seed)
        self._referee = self._umpire() if umpire else FixedReferee(GameState())
        backend = EmbeddedBackend(settings, simulator)
        teams: dict[str, Any] = {"blue": strategy, "yellow": opponent, "stance": stance}
        self.match = Match(backend=backend, referee=self._referee, seed=seed, draw=watched, **teams)
        for robot in simulator.truth().robots:
            if robot.id not in places[robot.team]:
                simulator.remove(robot.team, robot.id)
        self.match.place(start)
        for _ in range(round(_SETTLING / simulator.period)):
            self.match.advance()
        self._start = simulator.time
        if moving:
            self.match.place(Placement(robots=moving))
        self.roll_ball(ball, ball_velocity, just_kicked)
        if umpire:
            self.match.call(Call.PLAY)
            if self.game.phase in LIVE_PHASES:  # a kick that was due waits for no robot
                self.match.call(Call.PLAY)

    def roll_ball(
        self, position: Sequence[float], velocity: Sequence[float], just_kicked: bool = False
    ) -> None:
        """Set the ball going, unannounced: the strategies learn of it through their cameras.

        Third numbers are its height and its upward speed. One that is `just_kicked` slides first.
        """
        __tracebackhide__ = True
        x, y, height = self._place(position, "the ball")
        vx, vy, climb = _numbers(velocity, "its velocity")
        ball = Ball(Vec(x, y), Vec(vx, vy), height, climb)
        self.match.simulator.place(Placement(ball), rolling=not just_kicked)
        if self._timeline:
            self._timeline.changed()

    def show(self, title: str = "scenario", news: str = "") -> None:
        """Open the window on this moment, until it is closed."""
        from drivers.workbench.opening import watch_scenario

        timeline = self._followed()
        timeline.title = title
        watch_scenario(timeline, self.step, news)

    def step(self) -> Moment:
        """Play one tick."""
        referee, game = self._referee, self._with_keepers(self.game)
        if isinstance(referee, FixedReferee) and referee.game != game:
            referee.game = game
            if self._timeline:
                self._timeline.changed()
        if self.match.options.draw:
            self._followed()
        self.match.advance()
        snapshot, field = self.match.snapshot(), self.settings.field
        scene, (x, y) = snapshot.scene, snapshot.scene.ball.position
        behind_line = 0 < abs(x) - field.half_length < field.goal_depth
        if isinstance(referee, Referee):
            self._goals = snapshot.game.score
        elif (
            behind_line and abs(y) < field.goal_width / 2 and scene.ball.height < field.goal_height
        ):
            self._goals = self._goals.changed(snapshot.game.defender_at(x).other, 1)
        scene = scene._replace(time=scene.time - self._start)
        game = snapshot.game._replace(score=self._goals)
        self.history.append(Moment(snapshot._replace(scene=scene, game=game)))
        return self.history[-1]

    def run(
        self, seconds: float, always: Condition | None = None, eventually: Condition | None = None
    ) -> Moment:
        """Play until `eventually` holds, or for `seconds`; fail as soon as `always` does not."""
        __tracebackhide__ = True
        for _ in range(max(round(seconds / self.match.simulator.period), 1)):
            moment = self.step()
            if always and not always(moment):
                raise AssertionError(f"`always` stopped holding {moment}")
            if eventually and eventually(moment):
                return moment
        if eventually:
            raise AssertionError(f"`eventually` had still not held {moment}")
        return moment

    def _followed(self) -> "SimulatedTimeline":
        from drivers.workbench.simulated import SimulatedTimeline

        self._timeline = self._timeline or SimulatedTimeline(self.match, "scenario")
        return self._timeline

    def _umpire(self) -> Referee:
        """One that has taken up `game`, halted."""
        rules, game = self.settings.rules, self._with_keepers(self.game)
        game = game._replace(half=min(game.half, rules.halves))
        least = (game.clock + _LEAST_TIME_LEFT) * rules.halves / game.half
        duration = max(rules.match_duration, least)
        umpire = Referee(self.settings, duration=duration, automatic=True, can_place=True)
        umpire.restore(game)
        return umpire

    def _with_keepers(self, game: GameState) -> GameState:
        """Under the league's rules a team always has a keeper: its lowest id, as in a match."""
        for team in Team if self.settings.rules.league else ():
            if game.keepers.of(team) is None:
                keeper = min(self.settings.team(team).ids)
                game = game._replace(keepers=game.keepers.changed(team, keeper))
        return game

    def _robots(self, team: Team, places: Places) -> list[Robot]:
        poses = {n: self._place(place, f"{team}{n}") for n, place in places.items()}
        return [Robot(team, n, Vec(x, y), heading) for n, (x, y, heading) in poses.items()]

    def _place(self, place: Sequence[float], whose: str) -> tuple[float, ...]:
        """The simulator would move it inside, and a test in millimetres would pass unnoticed."""
        __tracebackhide__ = True
        numbers, field = _numbers(place, f"the place of {whose}"), self.settings.field
        length = max(field.wall_x, field.half_length + field.goal_depth)
        if abs(numbers[0]) > length or abs(numbers[1]) > field.wall_y:
            raise ValueError(
                f"{tuple(place)} is beyond the walls. Positions are in metres from the centre, "
                f"and the field is {field.length:g} x {field.width:g} m."
            )
        return numbers


def _set_going(robots: Sequence[Robot], velocities: Mapping[Team, Places]) -> list[Robot]:
    placed, moving = {(robot.team, robot.id): robot for robot in robots}, []
    for team, own in velocities.items():
        for number, velocity in own.items():
            if (team, number) not in placed:
                raise ValueError(f"{team}{number} has a velocity, but no place")
            vx, vy, spin = _numbers(velocity, f"the velocity of {team}{number}")
            moving.append(placed[team, number]._replace(velocity=Vec(vx, vy), spin=spin))
    return moving


def _numbers(given: Sequence[float], what: str) -> tuple[float, ...]:
    """Two or three finite numbers, filled up with zeros."""
    __tracebackhide__ = True
    try:
        numbers = _NUMBERS.validate_python(given)
    except ValidationError:
        numbers = ()
    if not 2 <= len(numbers) <= 3:
        raise ValueError(f"{what} must be two or three numbers, not {given!r:.80}")
    return numbers + (0.0,) * (3 - len(numbers))
