"""The loop of a run that people watch or that moves robots."""

import gc
from collections.abc import Callable, Sequence
from time import perf_counter

from coach.commands import Command
from coach.errors import CoachError
from coach.failure import describe_failure
from coach.match.supervisor import Supervisor
from coach.model.inputs import (
    Drive,
    GamepadPresence,
    Input,
    Quit,
    SetStance,
    ShiftStance,
    SwitchRobot,
)
from coach.model.scene import Placement, Scene
from coach.referee.events import Event
from coach.strategy import StrategyError
from coach.teams import Team
from drivers.backends.backend import Sight, Venue
from drivers.link.messages import LinkReport
from drivers.match.driver import Driver
from drivers.match.interruption import Interrupted, Interruption
from drivers.match.outputs import Outputs
from drivers.match.result import MatchResult
from drivers.match.session import Session
from drivers.match.whistle import Whistle
from drivers.views.console import Console, InlineConsole

_RATE_WINDOW = 1.0  # seconds over which camera rounds are counted
_FROZEN = "the keys and gamepad did not answer"


class LiveMatch:
    """Made by `open_match`. Commands leave first in a tick; whatever can wait comes after."""

    def __init__(
        self,
        venue: Venue,
        session: Session,
        whistle: Whistle,
        console: Console | InlineConsole,
        outputs: Outputs,
        driver: Driver | None,
        interruption: Interruption,
    ) -> None:
        self.venue, self.session, self.whistle = venue, session, whistle
        self.console, self.outputs, self.driver = console, outputs, driver
        self.supervisor = Supervisor(venue.settings, session.coaches, venue.real)
        self.scene = session.tracker.estimate()  # as the referee last saw it
        self.report = LinkReport()
        self.notices: Sequence[str] = ()  # the caller's own, shown with the rest
        self.failure: CoachError | None = None  # what went wrong, even if play went on
        self.finished = False  # it ran to its end, and was not cut short
        self._interruption, self._quit = interruption, False
        self._strategy_fault = ""
        self._rounds, self._counted_since, self._frame_rate = 0, perf_counter(), 0.0

    def wait_for_console(self, deadline: float) -> None:
        """No robot moves before somebody can halt it. Of early inputs only a gamepad's counts."""
        while self.console.alive and not self.console.ready:
            if perf_counter() > deadline:
                raise CoachError("the view did not open; try another --view")
            for asked in self.console.inputs(0.1):
                if isinstance(asked, GamepadPresence | Quit):
                    self._obey(asked, 0.0)

    def run(self, until: Callable[[], object] = lambda: False) -> MatchResult:
        """Tick until full time, `until()`, Quit, a signal or an error, kept in `failure`."""
        interruption, started = self._interruption, perf_counter()
        gc.freeze()  # a full collection of all that was imported would cost several ticks
        try:
            interruption.ticking, self.finished = True, False
            while not (self._quit or self.finished or interruption.signal):
                self._tick()
                self.finished = self.session.game.over or bool(until())
            if interruption.signal:
                self.failure = self.failure or CoachError(f"stopped by {interruption.signal}")
        except Interrupted as error:
            self.failure = CoachError(
                f"stopped during a tick that hung:\n{describe_failure(error)}"
            )
        except CoachError as error:
            self.failure = error
        finally:
            interruption.ticking, interruption.closing = False, bool(interruption.signal)
            self.venue.send({}, perf_counter(), halted=True)
            self.outputs.announce_halt()
            gc.unfreeze()
        return self.session.result(perf_counter() - started)

    def _tick(self) -> None:
        session, venue = self.session, self.venue
        sight = venue.look(session.game.halted)
        if sight.geometry:
            session.tracker.set_geometry(sight.geometry)
        session.observe(sight.frames)
        scene = self.scene = sight.truth or session.tracker.estimate()
        self._referee(scene, sight.now)
        commands = self._decide(sight.now)
        venue.send(commands, sight.now, session.game.halted)
        self.supervisor.check_obedience(scene, commands)
        self._publish(sight, scene)

    def _referee(self, scene: Scene, now: float) -> None:
        """Safety speaks last, so that no call of this tick can lift its halt."""
        whistle, supervisor = self.whistle, self.supervisor
        whistle.listen(now)
        for asked in (*self.outputs.inputs(), *self.console.inputs()):
            self._obey(asked, now)
        if not self.console.alive:
            raise CoachError("the view, keys and gamepad are gone: their process has ended")
        if placement := self.session.referee.update(scene, now):
            self._place(placement)
        self.report = self.venue.report()
        last_frame = self.session.tracker.last_frame
        faults = (*self.report.faults, *[_FROZEN] * self.console.frozen)
        whistle.enforce(supervisor.watch(scene, last_frame, now, faults))
        resumed = whistle.take_resumption()
        if resumed or self.session.game.halted:
            supervisor.arm(resumed)
        if resumed:
            self._strategy_fault = ""

    def _obey(self, asked: Input, now: float) -> None:
        match asked:
            case Event():
                self.whistle.call(asked)
            case GamepadPresence():
                self.whistle.gamepad(asked.connected)
            case SetStance() | ShiftStance():
                self.session.change_stance(asked)
            case Placement() if not self.venue.real:
                self._place(asked)
            case Drive() if self.driver:
                self.driver.steer(asked, now)
            case SwitchRobot() if self.driver:
                self.driver.switch(self.session.coaches[self.driver.team].playing)
            case Quit():
                self._quit = True

    def _place(self, placement: Placement) -> None:
        self.venue.place(placement)
        self.session.tracker.placed(placement)

    def _decide(self, now: float) -> dict[Team, dict[int, Command]]:
        try:
            return {team: self._command(team, now) for team in self.session.coaches}
        except StrategyError as error:
            if not self.venue.real:
                raise
            # Ending here would lose a real match to one bad tick. The referee may try again.
            self.failure = error
            self._strategy_fault = " ".join(str(error).replace("^", "").split())
            self.whistle.halt("the strategy failed")
            return {team: self._command(team, now) for team in self.session.coaches}

    def _command(self, team: Team, now: float) -> dict[int, Command]:
        driver = self.driver
        driven = (driver.number, driver.sticks(now)) if driver and driver.team is team else None
        return self.session.decide(team, now, self.supervisor.benched(team), driven)

    def _publish(self, sight: Sight, scene: Scene) -> None:
        self._rounds += bool(sight.frames)
        if (counted := perf_counter() - self._counted_since) >= _RATE_WINDOW:
            self._frame_rate = self._rounds / counted
            self._rounds, self._counted_since = 0, self._counted_since + counted
        notices = (
            *self.report.faults,
            *self.report.notices,
            *([self._strategy_fault] if self._strategy_fault else ()),
            *self.supervisor.notices(),
            *self._gamepad_notices(),
            *self.outputs.notices(),
            *self.notices,
        )
        snapshot = self.session.snapshot(scene, self._frame_rate, notices)
        self.console.show(snapshot)
        self.outputs.publish(sight, snapshot)

    def _gamepad_notices(self) -> list[str]:
        if not self.driver or self.whistle.has_gamepad:
            return []
        return [f"connect a gamepad to drive {self.driver.team}{self.driver.number}"]
