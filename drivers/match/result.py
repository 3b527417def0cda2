"""How a match ended."""

from typing import Any, NamedTuple

from coach.teams import PerTeam
from drivers.match.timings import Milliseconds


class MatchResult(NamedTuple):
    score: PerTeam[int]
    fouls: PerTeam[int]
    stalls: int
    game_seconds: float
    wall_seconds: float
    tick_ms: Milliseconds  # one team, from detections to commands
    seed: int

    def as_json(self) -> dict[str, Any]:
        return {
            "score": self.score._asdict(),
            "fouls": self.fouls._asdict(),
            "stalls": self.stalls,
            "game_seconds": round(self.game_seconds, 3),
            "wall_seconds": round(self.wall_seconds, 3),
            "tick_ms": {key: round(value, 4) for key, value in self.tick_ms._asdict().items()},
            "seed": self.seed,
        }
