"""When robots are stopped."""

from pydantic import Field

from coach.settings.section import Section


class SafetySettings(Section):
    """Seconds. Raising a time-out lets robots run blind for that much longer."""

    vision_timeout: float = Field(default=0.2, ge=0.05, le=1)  # without any camera frame
    robot_timeout: float = Field(default=0.2, ge=0.05, le=1)  # without seeing one robot
    command_timeout: float = Field(default=0.2, ge=0.1, le=1)  # without a tick, as in a hang
    jam_time: float = Field(default=0.8, ge=0.5, le=60)  # told to move, without moving
