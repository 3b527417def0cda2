"""The back end that `coach doctor --move` drives through: a match's, slower and with dropouts."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from math import inf

from coach.codec import Abilities
from coach.commands import STOP, Commands
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.backend import Backend
from drivers.backends.linked import LinkedBackend
from drivers.doctor.mover import SILENT_AFTER, SPEED, TURN_RATE
from drivers.link.link import Link
from drivers.link.messages import LinkReport
from drivers.link.radio import RadioTransmitter
from drivers.radio.roster import Roster
from drivers.vision.receiver import VisionReceiver


class DropoutTransmitter(RadioTransmitter):
    """Sends nothing once a move has lasted long, as if out of range. Zeros always go out."""

    _resting = _dropout_began = _dropout_ended = -inf

    def send(self, commands: Mapping[Team, Commands], now: float) -> None:
        if all(command == STOP for own in commands.values() for command in own.values()):
            self._resting = now
        if now - self._resting < SILENT_AFTER:
            super().send(commands, now)
        else:
            self._dropout_began, self._dropout_ended = self._resting + SILENT_AFTER, now

    def report(self, now: float) -> LinkReport:
        """Until replies can be back, as of the last frame: our silence is no fault of the radio."""
        return super().report(self._dropout_began if now - self._dropout_ended < 0.5 else now)


@contextmanager
def connect(
    vision: VisionReceiver, port: str, roster: Roster, settings: Settings
) -> Iterator[Backend]:
    """On leaving, it sends zeros until the robots are at rest."""
    teams = sorted({team for team, _ in roster.robots.values()})
    creeping = Abilities(max_speed=SPEED, max_turn_rate=TURN_RATE)
    slow = settings.overridden({team.value: creeping.narrow(settings.team(team)) for team in teams})
    with closing(Link([DropoutTransmitter(port, roster, slow)], slow, teams, True)) as link:
        link.wait_until_booted()
        yield LinkedBackend(slow, vision, link, "")
