"""What one robot can do. Each skill looks at the world and returns this tick's intent."""

from coach.skills.approach import fetch, get_behind
from coach.skills.duel import tackle
from coach.skills.keeping import keep_goal
from coach.skills.kicking import chip_to, kick, lob, pass_to, pivot, shoot
from coach.skills.moving import dribble, go_to
from coach.skills.receiving import receive

__all__ = [
    "chip_to",
    "dribble",
    "fetch",
    "get_behind",
    "go_to",
    "keep_goal",
    "kick",
    "lob",
    "pass_to",
    "pivot",
    "receive",
    "shoot",
    "tackle",
]
