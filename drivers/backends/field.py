"""A real field: SSL-Vision in, radio out."""

from contextlib import ExitStack, closing

from coach.model.geometry import wrap
from coach.safety.geometry import disagreement
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.backend import Sight
from drivers.backends.linked import LinkedVenue, no_vision, vision_address
from drivers.link.link import Link
from drivers.link.messages import LinkReport
from drivers.link.radio import RadioTransmitter
from drivers.match.options import MatchOptions
from drivers.radio.roster import Roster, rosters
from drivers.vision.receiver import VisionReceiver

_ADVICE = (
    "SSL-Vision runs and sends there (--vision), that this machine is on its network "
    "(--interface), and that no firewall drops UDP"
)


class FieldVenue(LinkedVenue):
    real = True

    def __init__(self, options: MatchOptions, settings: Settings, stack: ExitStack) -> None:
        ports = rosters(settings, options.teams, options.serial or "")
        address = vision_address(options, settings)
        vision = VisionReceiver(address, options.interface, options.tracked_vision)
        stack.callback(vision.close)
        transmitters = [RadioTransmitter(name, roster, settings) for name, roster in ports.items()]
        link = stack.enter_context(
            closing(Link(transmitters, settings, options.teams, latching=True))
        )
        link.wait_until_open()
        super().__init__(settings, vision, link, no_vision(options, settings, _ADVICE))
        radios = [_describe(name, roster) for name, roster in ports.items()]
        self.introduction = (f"vision on {address}", *radios)
        self._offsets = {
            (team, number): correction.heading_offset
            for team in Team
            for number, correction in settings.team(team).radio.corrections.items()
        }

    def look(self, halted: bool) -> Sight:
        sight = super().look(halted)
        if not self._offsets:
            return sight
        frames = [
            frame._replace(
                robots=[
                    (team, number, x, y, wrap(heading + self._offsets.get((team, number), 0.0)))
                    for team, number, x, y, heading in frame.robots
                ]
            )
            for frame in sight.frames
        ]
        return sight._replace(frames=frames)

    def report(self) -> LinkReport:
        report = super().report()
        if self.geometry and (fault := disagreement(self.settings.field, self.geometry)):
            return report._replace(faults=(fault, *report.faults))
        return report


def _describe(port: str, roster: Roster) -> str:
    radio = roster.radio
    ids = ", ".join(f"{team}{number} is {key}" for key, (team, number) in roster.robots.items())
    return f"radio on {port}, {radio.codec_name} at {radio.baud} baud: {ids}"
