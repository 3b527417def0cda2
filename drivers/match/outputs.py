"""Where each tick goes besides the view: a recording, MQTT and other teams' programs."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from coach.errors import CoachError
from coach.referee.events import Event
from coach.referee.state import Phase
from coach.snapshot import Snapshot
from coach.tracking import Tracker
from drivers.backends.backend import Sight, Venue
from drivers.match.messages import tell
from drivers.match.options import MatchOptions
from drivers.views.options import View

if TYPE_CHECKING:
    from drivers.game_controller.announcer import RefereePublisher
    from drivers.mqtt.telemetry import Telemetry
    from drivers.recording.recorder import Recorder
    from drivers.vision.tracked import TrackedPublisher

_MOST_TOLD = 100  # lines, so that a pipe which nobody reads never fills


class Outputs:
    """Each driver is imported only if it is asked for, to keep the start quick."""

    def __init__(
        self, options: MatchOptions, venue: Venue, tracker: Tracker, view: View, stack: ExitStack
    ) -> None:
        self.recorder: Recorder | None = None
        self._telemetry: Telemetry | None = None
        self._referee: RefereePublisher | None = None
        self._tracked: TrackedPublisher | None = None
        self._tracker = tracker
        self._last: Snapshot | None = None
        self._told: set[str] = set()
        self._unwatched = view is View.NONE
        settings, network = venue.settings, venue.settings.network
        if options.mqtt is not None:
            from drivers.mqtt import telemetry

            self._telemetry = telemetry.Telemetry(options.mqtt, settings)
            stack.enter_context(closing(self._telemetry))
        if options.publish_tracked:
            from drivers.vision import tracked

            self._tracked = tracked.TrackedPublisher(network.tracked_vision, options.interface)
            stack.enter_context(closing(self._tracked))
        if options.publish_referee:
            from drivers.game_controller import announcer

            address = options.gc or network.game_controller
            self._referee = announcer.RefereePublisher(address, settings, options.interface)
            stack.enter_context(closing(self._referee))

    def record(self, path: Path, options: MatchOptions, venue: Venue, stack: ExitStack) -> None:
        from drivers.recording import recorder

        try:
            self.recorder = recorder.Recorder(
                path,
                venue.settings,
                fast=options.fast,
                geometry=venue.geometry,
                tracked=options.tracked_vision,
            )
        except CoachError as error:
            if options.record:
                raise
            tell(f"not recording: {error}")  # nobody asked for it, so the match goes ahead
            return
        stack.enter_context(closing(self.recorder))
        tell(f"recording to {path}")

    def inputs(self) -> list[Event]:
        return self._telemetry.inputs() if self._telemetry else []

    def notices(self) -> list[str]:
        outputs = self.recorder, self._telemetry, self._referee, self._tracked
        return [notice for output in outputs if output for notice in output.notices]

    def publish(self, sight: Sight, snapshot: Snapshot) -> None:
        self._last = snapshot
        if self._referee:
            self._referee.publish(snapshot.game)
        if self._tracked and sight.frames:
            self._tracked.publish(self._tracker.estimate())
        if self.recorder:
            self.recorder.record(sight.packets, snapshot)
        if self._telemetry:
            self._telemetry.publish(snapshot)
        if self._unwatched and len(self._told) < _MOST_TOLD:
            self._tell_news(snapshot)

    def announce_halt(self) -> None:
        """Stop whoever follows our referee now, and not only after their time-out."""
        if self._referee and self._last:
            self._referee.publish(self._last.game._replace(phase=Phase.HALT, taker=None))

    def _tell_news(self, snapshot: Snapshot) -> None:
        game = snapshot.game
        halt = [f"halted: {game.reason}"] if game.halted and game.reason and not game.over else []
        for news in (*snapshot.notices, *halt):
            if news not in self._told:
                self._told.add(news)
                tell(news)
