"""What users import from `coach` although it lives in `drivers`, as it touches the outside."""

from drivers.match.match import Match
from drivers.match.moment import Moment
from drivers.match.scenario import Scenario

__all__ = ["Match", "Moment", "Scenario"]
