"""The delays that the tracker makes up for."""

from pydantic import Field

from coach.settings.section import Section


class LatencySettings(Section):
    vision: float = Field(default=0.035, ge=0, le=0.5)  # from a frame being sent to its arrival
    command: float = Field(default=0.01, ge=0, le=0.5)  # from a command being sent to its effect

    @property
    def total(self) -> float:
        return self.vision + self.command
