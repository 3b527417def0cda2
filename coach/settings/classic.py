"""The figures of the classic strategy."""

from coach.settings.section import Section


class ClassicSettings(Section):
    shot_speed: float = 5.0
