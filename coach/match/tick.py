"""The one tick of every match: track, referee, supervise, then let each team decide."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from coach.analysis import Analysis
from coach.commands import Commands
from coach.match.manual_drive import ManualDrive
from coach.match.observation import Observation
from coach.match.supervisor import Supervisor
from coach.match.team_coach import STALE_REPLY, TeamCoach
from coach.match.timings import Timings
from coach.model.detections import Geometry
from coach.model.inputs import Drive, Input, SetParameter, SetStance, ShiftStance, SwitchRobot
from coach.model.scene import Placement
from coach.referee.official import Official
from coach.safety.geometry import usable_field
from coach.safety.vision import VisionCheck
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.strategy import StrategyError
from coach.teams import PerTeam, Team
from coach.tracking import Tracker


class Tick:
    """Turns observations into commands. `stopwatch` only measures: no decision reads it."""

    def __init__(
        self,
        settings: Settings,
        vision: VisionCheck,
        tracker: Tracker,
        referee: Official,
        supervisor: Supervisor,
        analysis: Analysis,
        coaches: Mapping[Team, TeamCoach],
        manual: ManualDrive | None,
        stopwatch: Callable[[], float],
    ) -> None:
        self.settings, self.vision, self.tracker, self.referee = settings, vision, tracker, referee
        self.supervisor, self.analysis, self.coaches = supervisor, analysis, coaches
        self.scene = tracker.estimate()  # as the referee last saw it
        self.field = settings.field  # with the end walls where vision announces them
        self.timings = Timings()
        self._manual, self._stopwatch = manual, stopwatch
        self._placements: list[Placement] = []
        self._times: list[float] = []  # that the teams took, until `review` counts them
        self._seen, self._faults, self._took = Observation(0.0), tuple[str, ...](), 0.0

    def run(
        self, seen: Observation, inputs: Iterable[Input] = (), faults: Sequence[str] = ()
    ) -> tuple[dict[Team, Commands], list[Placement]]:
        """Each team's commands, and what a simulator should teleport before it obeys them."""
        now, started = seen.now, self._stopwatch()
        if seen.geometry:
            self.tracker.set_geometry(seen.geometry)
            self._find_walls(seen.geometry)
        self.tracker.hear(seen.replies, now)
        self.tracker.observe(self.vision.admit(seen.frames, now))
        tracking_time = self._stopwatch() - started
        scene = self.scene = seen.truth or self.tracker.estimate()

        self._placements = []
        for asked in inputs:
            self._obey(asked, now)
        if placement := self.referee.update(scene, now):
            self._place(placement)
        # Safety speaks last, so that no call of this tick can lift its halt.
        self._seen, self._faults = seen, (*seen.faults, *faults)
        blind = self.vision.lost(now)
        self.supervisor.check(scene, self.tracker.last_frame, now, self._faults, blind)

        try:
            commands = {team: self._decide(team, now, tracking_time) for team in self.coaches}
        except StrategyError as error:
            self.supervisor.strategy_failed(error)
            commands = {team: self._decide(team, now, tracking_time) for team in self.coaches}
        self._took = self._stopwatch() - started
        return commands, self._placements

    def review(self, commands: Mapping[Team, Commands]) -> None:
        """The part of a tick that can wait until its commands have left."""
        for team, own in commands.items():
            self.tracker.record(team, own, self._seen.now)
        self.tracker.learn()
        for team, coach in self.coaches.items():
            coach.believe(self.tracker.estimates(team))
        while self._times:
            self.timings.add(self._times.pop())
        self.vision.commanded(commands)
        self.supervisor.check_obedience(self.scene, commands)
        self.analysis.observe(self.scene, self.referee.state)

    def snapshot(self, frame_rate: float = 0.0, notices: Iterable[str] = ()) -> Snapshot:
        """The last tick, for views, recordings and telemetry."""
        settings, manual = self.settings, self._manual
        notices = (*self.supervisor.notices(), *self.vision.notices(), *notices)
        if manual and not self.supervisor.has_gamepad:
            notices += (f"connect a gamepad to drive {manual.team}{manual.number}",)
        since = self._seen.now - STALE_REPLY
        answering = {name: one for name, one in self._seen.replies.items() if one.received > since}
        return Snapshot(
            self.scene,
            self.field,
            self.referee.state,
            PerTeam(*[self.referee.state.names.of(t) or settings.team(t).name for t in Team]),
            tuple([coach.report() for coach in self.coaches.values()]),
            settings.blue.robots.radius,
            settings.ball.radius,
            frame_rate,
            notices,
            self.analysis.statistics,
            tuple(self.supervisor.fleet(answering)),
            PerTeam(*[self.tracker.estimates(t) if t in self.coaches else None for t in Team]),
            self._faults,
            max(map(self.tracker.delay, self.coaches)),
            self._took,
        )

    def _find_walls(self, geometry: Geometry) -> None:
        if self.settings.rules.league:
            field = usable_field(
                self.settings.field, self.field, geometry, self.referee.state.halted
            )
            if field.wall_x != self.field.wall_x:
                self.field = field
                for coach in self.coaches.values():
                    coach.move_walls(field)

    def _obey(self, asked: Input, now: float) -> None:
        match asked:
            case SetStance() | ShiftStance():
                for team, coach in self.coaches.items():
                    if asked.team in (None, team):
                        coach.change_stance(asked)
            case SetParameter(team, name, value) if not self.supervisor.real:
                if team in self.coaches:
                    self.coaches[team].set_parameter(name, value)
            case Placement() if not self.supervisor.real:
                self._place(asked)
            case Drive() if self._manual:
                self._manual.steer(asked, now)
            case SwitchRobot() if self._manual:
                self._manual.switch(self.coaches[self._manual.team].playing)
            case _:
                self.supervisor.hear(asked, now)

    def _place(self, placement: Placement) -> None:
        self.tracker.placed(placement)
        self._placements.append(placement)

    def _decide(self, team: Team, now: float, tracking_time: float) -> Commands:
        started, game, manual = self._stopwatch(), self.referee.state, self._manual
        driven = (manual.number, manual.sticks(now)) if manual and manual.team is team else None
        scene, benched = self.tracker.view(team, now), self.supervisor.benched(team)
        commands = self.coaches[team].tick(scene, game, benched, driven, self._seen.replies)
        if not game.halted:  # halted ticks run no strategy, and would flatter the figure
            self._times.append(self._stopwatch() - started + tracking_time)
        return commands
