"""What stands beside the tick: it gives inputs, or takes each tick's snapshot."""

from collections.abc import Iterable
from math import inf
from time import perf_counter, sleep
from typing import TYPE_CHECKING

from coach.errors import CoachError
from coach.match.observation import Observation
from coach.match.tick import Tick
from coach.model.inputs import GamepadPresence, Input, Quit
from coach.referee.state import Phase
from coach.settings.parameters import Described, describe
from coach.snapshot import Snapshot
from coach.teams import Team
from coach.tracking import Tracker
from drivers.terminal_text import tell
from drivers.views.graphs import GraphHistory
from drivers.views.messages import Bench, Mode
from drivers.views.requests import Press, Request

if TYPE_CHECKING:  # each driver is imported only if it is asked for, to keep the start quick
    from drivers.game_controller.announcer import RefereePublisher
    from drivers.mqtt.telemetry import Telemetry
    from drivers.views.console import Console, InlineConsole
    from drivers.vision.tracked import TrackedPublisher

_CONSOLE_START = 30.0  # seconds
_LONGEST_CATCH_UP = 0.1  # seconds; time lost beyond this is not made up for
_MOST_TOLD = 100  # lines, so that a pipe which nobody reads never fills
_NEWS_SECONDS = 3.0
_STAYS_LIVE = "This picture stays live. Space halts; coach replay can go back in a recording"


class Peripheral:
    """Does nothing. No method of one beside real robots may wait."""

    def before_tick(self) -> None:
        """Called before the cameras are asked."""

    def inputs(self) -> Iterable[Input]:
        """What has been asked since the last tick."""
        return ()

    def heard(self, inputs: Iterable[Input], between: bool = False) -> None:
        """All inputs of the tick that is published next; `between` if a script gave them."""

    def faults(self) -> Iterable[str]:
        """Reasons to halt real robots now."""
        return ()

    def notices(self) -> Iterable[str]:
        return ()

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        """Called after each tick's commands have left."""

    def pause(self) -> None:
        """Called when the match stops ticking."""


class Pacer(Peripheral):
    """Holds the embedded simulator to the wall clock: if `fast`, only in a halt."""

    def __init__(self, period: float, fast: bool) -> None:
        self._period, self._fast, self._due = period, fast, -inf

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        if snapshot.game.halted or not self._fast:
            now = perf_counter()
            self._due = (now if now - self._due > _LONGEST_CATCH_UP else self._due) + self._period
            sleep(max(self._due - now, 0.0))


class Controls(Peripheral):
    """The view, the keys and the gamepad. No robot moves before somebody can halt it."""

    def __init__(
        self,
        console: "Console | InlineConsole",
        unwatched: bool = False,
        tunable: Tick | None = None,
    ) -> None:
        """The window may change the parameters of `tunable`'s strategies."""
        self._tunable = tunable
        self.console, self._unwatched = console, unwatched
        self._early: list[Input | Request] = []
        self._graphs = GraphHistory()
        self._refused_until = -inf
        self._told: set[str] = set()
        deadline = perf_counter() + _CONSOLE_START
        while console.alive and not console.ready:
            if perf_counter() > deadline:
                raise CoachError("the view did not open; try another --view")
            self._early += [i for i in console.inputs(0.1) if isinstance(i, GamepadPresence | Quit)]

    def listen(self, timeout: float = 0.0) -> list[Input | Request]:
        """Waits up to `timeout` for the first."""
        asked, self._early = self._early + self.console.inputs(timeout), []
        if not self.console.alive:
            raise CoachError("the view, keys and gamepad are gone: their process has ended")
        return asked

    def inputs(self) -> Iterable[Input]:
        heard = self.listen()
        if any(isinstance(asked, Request) and asked is not Press.BACK for asked in heard):
            self._refused_until = perf_counter() + _NEWS_SECONDS
        return [asked for asked in heard if not isinstance(asked, Request)]

    def faults(self) -> Iterable[str]:
        return ("the keys and gamepad did not answer",) * self.console.frozen

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        self._graphs.add(snapshot)
        self.console.show(snapshot, self._bench)
        game = snapshot.game
        halt = [f"halted: {game.reason}"] if game.halted and game.reason and not game.over else []
        for news in (*snapshot.notices, *halt) if self._unwatched else ():
            if news not in self._told and len(self._told) < _MOST_TOLD:
                self._told.add(news)
                tell(news)

    def _bench(self) -> Bench:
        graphs = self._graphs.until(self._graphs.newest)
        parameters = parameters_of(self._tunable) if self._tunable else ()
        news = _STAYS_LIVE if perf_counter() < self._refused_until else ""
        return Bench(Mode.LIVE, graphs, parameters, news=news)


def parameters_of(tick: Tick) -> tuple[tuple[Team, tuple[Described, ...]], ...]:
    coaches = tick.coaches.items()
    return tuple((team, tuple(describe(coach.strategy.parameters))) for team, coach in coaches)


class Mqtt(Peripheral):
    def __init__(self, telemetry: "Telemetry") -> None:
        self._telemetry = telemetry

    def inputs(self) -> Iterable[Input]:
        return self._telemetry.inputs()

    def notices(self) -> Iterable[str]:
        return self._telemetry.notices

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        self._telemetry.publish(snapshot)


class RefereeOutput(Peripheral):
    def __init__(self, publisher: "RefereePublisher") -> None:
        self._publisher = publisher
        self._last: Snapshot | None = None

    def notices(self) -> Iterable[str]:
        return self._publisher.notices

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        self._last = snapshot
        self._publisher.publish(snapshot.game)

    def pause(self) -> None:
        """Stop whoever follows our referee now, and not only after their time-out."""
        if self._last:
            self._publisher.publish(self._last.game._replace(phase=Phase.HALT, taker=None))


class TrackedOutput(Peripheral):
    def __init__(self, publisher: "TrackedPublisher", tracker: Tracker) -> None:
        self._publisher, self._tracker = publisher, tracker
        self._published = -inf

    def notices(self) -> Iterable[str]:
        return self._publisher.notices

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        if self._tracker.last_frame > self._published:  # else vision is silent, or not trusted
            self._published = self._tracker.last_frame
            self._publisher.publish(self._tracker.estimate())
