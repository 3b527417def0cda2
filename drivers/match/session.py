"""Tracker, referee and team coaches for one match, tick by tick, with no input or output."""

from collections.abc import Mapping, Sequence, Set
from time import perf_counter

from coach.commands import Command
from coach.match.team_coach import TeamCoach
from coach.model.detections import CameraFrame
from coach.model.inputs import Drive, SetStance, ShiftStance
from coach.model.scene import Scene
from coach.referee.official import Official
from coach.referee.state import GameState
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.strategy import Strategy
from coach.teams import PerTeam, Stance, Team
from coach.tracking import Tracker
from drivers.match.result import MatchResult
from drivers.match.timings import Timings


class Session:
    """Each tick: `observe` the cameras, update `referee`, then `decide` for each team."""

    def __init__(
        self,
        settings: Settings,
        strategies: Mapping[Team, Strategy],
        seed: int,
        referee: Official,
        stance: Stance = Stance.NORMAL,
        watched: bool = False,
    ) -> None:
        self.settings, self.seed, self.referee = settings, seed, referee
        self.tracker = Tracker(settings)
        self.coaches = {
            team: TeamCoach(team, strategy, settings, seed, stance, watched)
            for team, strategy in strategies.items()
        }
        self.timings = Timings()
        self._observing = 0.0

    @property
    def game(self) -> GameState:
        return self.referee.state

    def observe(self, frames: Sequence[CameraFrame]) -> None:
        started = perf_counter()
        self.tracker.observe(frames)
        self._observing = perf_counter() - started

    def decide(
        self,
        team: Team,
        now: float,
        benched: Set[int] = frozenset(),
        driven: tuple[int, Drive] | None = None,
    ) -> dict[int, Command]:
        """The team's commands, which the tracker takes as sent."""
        started = perf_counter()
        tracker, game = self.tracker, self.referee.state
        commands = self.coaches[team].tick(tracker.view(team, now), game, benched, driven)
        tracker.record(team, commands, now)
        if not game.halted:  # halted ticks run no strategy, and would flatter the figure
            self.timings.add(perf_counter() - started + self._observing)
        return commands

    def change_stance(self, change: SetStance | ShiftStance) -> None:
        for team, coach in self.coaches.items():
            if change.team not in (None, team):
                continue
            if isinstance(change, SetStance):
                coach.stance = change.stance
            else:
                coach.shift_stance(change.step)

    def snapshot(
        self, scene: Scene, frame_rate: float = 0.0, notices: tuple[str, ...] = ()
    ) -> Snapshot:
        settings = self.settings
        return Snapshot(
            scene,
            settings.field,
            self.game,
            PerTeam(settings.blue.name, settings.yellow.name),
            tuple([coach.report() for coach in self.coaches.values()]),
            settings.blue.robots.radius,
            settings.ball.radius,
            frame_rate,
            notices,
        )

    def result(self, wall_seconds: float) -> MatchResult:
        game, ticks = self.game, self.timings.summary()
        return MatchResult(
            game.score, game.fouls, game.stalls, game.clock, wall_seconds, ticks, self.seed
        )
