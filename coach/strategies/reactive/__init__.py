"""What the teams from the Soccerbots game share: each player decides alone, every tick."""

from coach.strategies.reactive.player import Player
from coach.strategies.reactive.team import ReactiveTeam

__all__ = ["Player", "ReactiveTeam"]
