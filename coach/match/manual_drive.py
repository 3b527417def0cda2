"""A person who drives one robot with the gamepad."""

from collections.abc import Sequence
from math import inf

from coach.errors import InputError
from coach.model.geometry import ZERO
from coach.model.inputs import Drive
from coach.settings import Settings
from coach.teams import Team

HANDS_OFF = Drive(ZERO, 0.0, kick=False, dribble=False)
_STALE = 0.15  # seconds without news from the pad, as when its process is held up


class ManualDrive:
    """Which robot the gamepad steers, and where its sticks are."""

    def __init__(self, team: Team, number: int, settings: Settings) -> None:
        ids = settings.team(team).ids
        if number not in ids:
            names = ", ".join(f"{team}{own}" for own in ids)
            raise InputError(f"--drive: there is no {team}{number}; choose from {names}")
        self.team, self.number = team, number
        self._drive, self._heard = HANDS_OFF, -inf

    def steer(self, drive: Drive, now: float) -> None:
        self._drive, self._heard = drive, now

    def switch(self, playing: Sequence[int]) -> None:
        later = [number for number in playing if number > self.number]
        self.number = (*later, *playing, self.number)[0]

    def sticks(self, now: float) -> Drive:
        return self._drive if now - self._heard < _STALE else HANDS_OFF
