"""The embedded simulator, which stands in for a field, its cameras and its robots."""

from drivers.simulator.simulator import Simulator, warm_up

__all__ = ["Simulator", "warm_up"]
