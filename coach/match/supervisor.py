"""Decides, each tick, whether robots may move at all."""

from collections.abc import Collection, Mapping, Sequence, Set
from math import inf

from coach.commands import Commands
from coach.model.scene import Scene
from coach.safety.lineup import Lineup
from coach.settings import Settings
from coach.teams import Team

VISION_LOST = "vision was lost"
LONGEST_VISION_GAP = 1.0  # seconds; after a longer one only a referee resumes


class Supervisor:
    """With simulated robots only lost vision matters: nobody's hands are near them."""

    def __init__(self, settings: Settings, teams: Collection[Team], real: bool) -> None:
        self.blind = True  # vision is lost, so every robot gets zeros
        self._real, self._timeout = real, settings.safety.vision_timeout
        self._lineups = {team: Lineup(settings, team) for team in teams if real}
        self._squads = {t: {*settings.team(t).ids, *settings.team(t).spares} for t in teams}
        self._last_frame = self._cameras_since = -inf
        self._dt = 0.0

    def watch(self, scene: Scene, last_frame: float, now: float, faults: Sequence[str]) -> str:
        """The reason to halt the game, if there is one. `scene` is as of the last frame."""
        previous, self._last_frame = self._last_frame, last_frame
        gap = last_frame - previous if last_frame > previous else 0.0
        self.blind = now - last_frame >= self._timeout
        self._dt = gap if gap < self._timeout else 0.0
        if gap >= self._timeout:
            self._cameras_since = last_frame
        for lineup in self._lineups.values():
            lineup.look(scene, last_frame - self._cameras_since)
        starting = previous == -inf and not self._real
        if max(gap, now - last_frame) >= LONGEST_VISION_GAP and not starting:
            return VISION_LOST
        return faults[0] if faults and self._real else ""

    def arm(self, resumed: bool) -> None:
        """For each halted tick, and with `resumed` when a referee has just called for play."""
        for lineup in self._lineups.values():
            lineup.arm(retry=resumed)

    def benched(self, team: Team) -> Set[int]:
        if self.blind:
            return self._squads[team]
        return self._lineups[team].benched if self._real else frozenset()

    def check_obedience(self, scene: Scene, commands: Mapping[Team, Commands]) -> None:
        for team, lineup in self._lineups.items():
            lineup.check_obedience(scene, commands[team], self._dt)

    def notices(self) -> list[str]:
        if self.blind:
            return []
        return [notice for lineup in self._lineups.values() for notice in lineup.notices()]
