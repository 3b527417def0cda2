"""What happens in a match, read from its scenes: touches, kicks, passes, shots and possession."""

from coach.analysis.analysis import Analysis
from coach.analysis.kicks import Kick, Outcome
from coach.analysis.statistics import Goal, Statistics, Tally

__all__ = ["Analysis", "Goal", "Kick", "Outcome", "Statistics", "Tally"]
