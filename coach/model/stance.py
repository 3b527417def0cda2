"""Choosing a stance."""

from coach.referee.state import GameState
from coach.teams import Stance, Team

_ORDER = (Stance.DEFENSIVE, Stance.NORMAL, Stance.OFFENSIVE)
_SECONDS_PER_GOAL = 60.0


def playing_stance(stance: Stance, game: GameState, team: Team) -> Stance:
    """Resolve `auto`: once there is under a minute left per goal of difference, act on it."""
    if stance is not Stance.AUTO:
        return stance
    lead = game.score.of(team) - game.score.of(team.other)
    if game.time_left >= abs(lead) * _SECONDS_PER_GOAL or lead == 0:
        return Stance.NORMAL
    return Stance.DEFENSIVE if lead > 0 else Stance.OFFENSIVE


def shifted(stance: Stance, step: int) -> Stance:
    return _ORDER[min(max(_ORDER.index(stance) + step, 0), len(_ORDER) - 1)]
