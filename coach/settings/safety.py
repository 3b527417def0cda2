"""When robots are stopped."""

from coach.settings.section import Section


class SafetySettings(Section):
    vision_timeout: float = 0.2
    robot_timeout: float = 0.2
