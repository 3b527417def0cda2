"""The embedded simulator and its cameras."""

from pydantic import Field

from coach.settings.section import Section


class SimulatorSettings(Section):
    rate: float = Field(default=60, ge=10, le=240)  # steps a second
