"""A real field: SSL-Vision in, radio out."""

from contextlib import ExitStack, closing
from time import perf_counter

from coach.match.observation import Observation
from coach.model.geometry import wrap
from coach.safety.geometry import disagreement, unused_end_margin
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.linked import LinkedBackend, no_vision, open_vision, vision_address
from drivers.link.link import Link
from drivers.link.radio import RadioTransmitter
from drivers.match.messages import tell
from drivers.match.options import MatchOptions
from drivers.radio.roster import rosters

_ADVICE = (
    "SSL-Vision runs and sends there (--vision), that this machine is on its network "
    "(--interface), and that no firewall drops UDP"
)
_FRAME_WAIT = 0.3  # seconds; without a frame by then, vision is not running yet
_GEOMETRY_WAIT = 3.5  # SSL-Vision announces its field every 3 s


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
        self._offsets = {
            (team, number): correction.heading_offset
            for team in Team
            for number, correction in settings.team(team).radio.corrections.items()
        }
        if settings.rules.league and settings.field.end_margin is None:
            self._find_end_walls()

    def _find_end_walls(self) -> None:
        """League fields differ behind the goals. Once the match has begun, no wall moves out."""
        started, patience = perf_counter(), _FRAME_WAIT
        while not self.geometry and perf_counter() - started < patience:
            frames, self.geometry, _ = self._vision.wait_round(_FRAME_WAIT)
            patience = _GEOMETRY_WAIT if frames else patience
        if not self.geometry or self._vision.faults:
            return
        if margin := unused_end_margin(self.settings.field, self.geometry):
            self.settings = self.settings.overridden({"field": {"end_margin": margin}})
            tell(f"the walls are {margin:g} m behind the goal lines, as vision announces")

    def observe(self) -> Observation:
        seen = super().observe()
        if self.geometry and (fault := disagreement(self.settings.field, self.geometry)):
            seen = seen._replace(faults=(fault, *seen.faults))
        elif self.geometry and (margin := unused_end_margin(self.settings.field, self.geometry)):
            notice = f"to use the room behind the goal lines, set field.end_margin = {margin:g}"
            seen = seen._replace(notices=(*seen.notices, notice))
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
