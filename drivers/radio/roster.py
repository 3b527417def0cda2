"""Which robot answers to which radio id, on which port."""

from collections.abc import Iterable
from typing import NamedTuple

from coach.codec import Codec
from coach.errors import InputError
from coach.settings import Settings
from coach.settings.radio import RadioSettings
from coach.teams import Team
from drivers.radio.codecs import load_codec

_PER_TEAM = {"port", "ids", "low_battery", "corrections"}  # may differ between teams on one port


class Roster(NamedTuple):
    """The robots on one port."""

    radio: RadioSettings
    robots: dict[int, tuple[Team, int]]  # team and vision's id, by radio id

    def codec(self, settings: Settings) -> Codec:
        """A new codec that knows each robot's wheels."""
        codec = load_codec(self.radio)
        codec.wheels = {
            radio_id: settings.team(team).robots.of(number).wheels
            for radio_id, (team, number) in self.robots.items()
        }
        return codec


def roster(settings: Settings, teams: Iterable[Team]) -> Roster:
    """For teams that share a port. Refuses two robots with one radio id."""
    teams = list(teams)
    radio = settings.team(teams[0]).radio
    codec = load_codec(radio)
    robots: dict[int, tuple[Team, int]] = {}
    for team in teams:
        own = settings.team(team)
        for key, value in own.radio.model_dump(exclude=_PER_TEAM).items():
            if value != getattr(radio, key):
                raise InputError(
                    f"the teams share a radio but differ in radio.{key}. "
                    f"Make it the same, or set {team}.radio.port to a second radio."
                )
        for number in own.squad:
            radio_id = own.radio.ids.get(number, codec.default_id(team, number))
            if radio_id in robots:
                other_team, other = robots[radio_id]
                raise InputError(
                    f"{other_team}{other} and {team}{number} both have radio id {radio_id}. "
                    f"Give each its own in the settings: under [{team}.radio], "
                    f"ids = {{ {number} = {max(robots) + 1} }}"
                )
            robots[radio_id] = team, number
    return Roster(radio, robots)


def listeners(settings: Settings, team: Team) -> Roster:
    """A team's robots, and the other's too if the settings let them share a radio."""
    try:
        return roster(settings, (team, team.other))
    except InputError:
        return roster(settings, (team,))


def rosters(settings: Settings, teams: Iterable[Team], default_port: str) -> dict[str, Roster]:
    """By port: a team's own if its settings name one, else the default."""
    sharing: dict[str, list[Team]] = {}
    for team in teams:
        sharing.setdefault(settings.team(team).radio.port or default_port, []).append(team)
    return {port: roster(settings, on_it) for port, on_it in sharing.items()}
