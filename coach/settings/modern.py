"""The parameters of the `modern` strategy."""

from coach.settings.parameters import Parameters, parameter


class ModernParameters(Parameters):
    loyalty: float = parameter(1.25, 1, 2, "factor", "By which a new plan must beat the last")
