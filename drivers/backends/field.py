"""A real field: SSL-Vision in, radio out."""

from contextlib import ExitStack, closing

from coach.match.observation import Observation
from coach.model.geometry import wrap
from coach.safety.geometry import disagreement
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.linked import LinkedBackend, no_vision, open_vision, vision_address
from drivers.link.link import Link
from drivers.link.radio import RadioTransmitter
from drivers.match.options import MatchOptions
from drivers.radio.roster import rosters
from drivers.terminal_text import tell

_ADVICE = (
    "SSL-Vision runs and sends there (--vision), that this machine is on its network "
    "(--interface), and that no firewall drops UDP"
)


class FieldBackend(LinkedBackend):
    real = True

    def __init__(self, options: MatchOptions, settings: Settings, stack: ExitStack) -> None:
        ports = rosters(settings, options.teams, options.serial or "")
        address = vision_address(options, settings)
        vision = open_vision(options, settings)
        stack.callback(vision.close)
        transmitters = [RadioTransmitter(name, roster, settings) for name, roster in ports.items()]
        link = stack.enter_context(
            closing(Link(transmitters, settings, options.teams, latching=True))
        )
        link.wait_until_open()
        super().__init__(settings, vision, link, no_vision(options, settings, _ADVICE))
        tell(f"vision on {address}")
        for name, roster in ports.items():
            ids = ", ".join(f"{team}{n} is {key}" for key, (team, n) in roster.robots.items())
            tell(f"radio on {name}, {roster.radio.codec_name} at {roster.radio.baud} baud: {ids}")
        self._other_field = ""  # how vision's last geometry differs from the settings
        self._offsets = {
            (team, number): correction.heading_offset
            for team in Team
            for number, correction in settings.team(team).radio.corrections.items()
        }

    def observe(self) -> Observation:
        seen = super().observe()
        if seen.geometry:
            self._other_field = disagreement(self.settings.field, seen.geometry)
        if self._other_field:
            seen = seen._replace(faults=(self._other_field, *seen.faults))
        if not self._offsets:
            return seen
        frames = [
            frame._replace(
                robots=[
                    (team, number, x, y, wrap(heading + self._offsets.get((team, number), 0.0)))
                    for team, number, x, y, heading in frame.robots
                ]
            )
            for frame in seen.frames
        ]
        return seen._replace(frames=frames)
