"""Who may halt play and who may resume it: people, the game controller and the safety checks."""

from typing import TYPE_CHECKING

from coach.referee.controller import Follower
from coach.referee.events import Call, Event
from coach.referee.official import Official
from coach.referee.referee import Referee

if TYPE_CHECKING:
    from drivers.game_controller.receiver import ControllerReceiver


class Whistle:
    def __init__(
        self, official: Official, real: bool, controller: "ControllerReceiver | None" = None
    ) -> None:
        self.official = official
        self.has_gamepad = False
        self._real, self._controller = real, controller
        self._umpire = official if isinstance(official, Referee) and official.automatic else None
        self._resumed = self._paused = False

    def call(self, event: Event) -> None:
        """A person's call."""
        was_halted = self.official.state.halted
        self.official.call(event)
        self._paused = False
        if not self.official.state.halted and (was_halted or event.call is Call.PLAY):
            self._resumed = True

    def listen(self, now: float) -> None:
        """Hear the game controller, if we follow one."""
        official = self.official
        if not (self._controller and isinstance(official, Follower)):
            return
        for message in self._controller.receive():
            before = official.state.phase
            called = official.receive(message, now)
            if called and official.state.phase is not before and not official.state.halted:
                self._resumed = True

    def gamepad(self, connected: bool) -> None:
        """A gamepad starts play in place of the umpire."""
        self.has_gamepad = connected
        if self._umpire:
            self._umpire.automatic = not connected
            if connected and self._umpire.state.clock == 0:
                self.halt("the gamepad starts play")
        if not connected and self._real and not self._controller:
            self.halt("the gamepad was unplugged")

    def halt(self, reason: str) -> None:
        self.official.call(Event(Call.HALT, reason=reason))

    def enforce(self, fault: str) -> None:
        """Hold the game for as long as there is a fault. An unattended simulation then goes on."""
        if fault and not self.official.state.halted:
            self.halt(fault)
            attended = self.has_gamepad or not (self._umpire or self._controller)
            self._paused = not (self._real or attended)
        elif self._paused and not fault:
            self.call(Event(Call.PLAY))

    def take_resumption(self) -> bool:
        """Whether a referee has called for play since this was last asked."""
        resumed, self._resumed = self._resumed, False
        return resumed and not self.official.state.halted
