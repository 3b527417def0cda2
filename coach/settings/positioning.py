"""The learned positioning agents."""

from coach.settings.section import Section


class PositioningSettings(Section):
    one_move_at_a_time: bool = False  # aim at the next cell and look again, not at the final cell
    exact_search: bool = False  # use the exact solution in place of the agents
    # Files from `coach positioning train`. Empty means the weights that ship with the coach.
    shoot_weights: str = ""
    support_weights: str = ""
