"""The embedded simulator, which stands in for a field, its cameras and its robots."""

from drivers.simulator.simulator import Simulator, warm_up
from drivers.simulator.truth import informed, true_physics

__all__ = ["Simulator", "informed", "true_physics", "warm_up"]
