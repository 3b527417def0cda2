"""The learned positioning agents."""

from coach.settings.section import Section


class PositioningSettings(Section):
    one_move_at_a_time: bool = False
