"""The parameters of the `modern` strategy. A worth is counted in goals."""

from coach.settings.parameters import Parameters, parameter


class ModernParameters(Parameters):
    # Attack, with three robots or more.
    possession: float = parameter(0.11, 0, 0.3, "worth", "Of just having the ball, with room")
    progress: float = parameter(0.12, 0, 0.5, "worth", "Of having it before their goal")
    territory: float = parameter(0.12, 0, 0.3, "worth", "Of losing it at their end, not ours")
    anticipation: float = parameter(0.55, 0, 1, "share", "Of our turn that they use to cut a pass")
    covering: float = parameter(0.7, 0, 1, "share", "Of a pass's time that they use to cover goal")
    crossing: float = parameter(1.4, 0, 6, "factor", "On the worth of a place for a pass back")
    spacing: float = parameter(0.55, 0.1, 0.8, "half widths", "That supporters keep from the ball")
    carry_room: float = parameter(0.3, 0, 0.7, "m", "Of the allowed dribble, kept to stop and turn")
    first_touch: float = parameter(0.42, 0, 1, "chance", "For which a receiver shoots at once")
    pass_speed: float = parameter(4.5, 0.8, 5, "m/s", "At the receiver: safer, but harder to take")
    # Attack, with two.
    pair_possession: float = parameter(0.22, 0, 0.7, "worth", "A lost ball leaves our goal empty")
    pair_anticipation: float = parameter(0.45, 0, 1, "share", "A keeper has one pass to watch")
    pair_covering: float = parameter(0.7, 0, 1, "share", "And one shooter to cover")
    pair_crossing: float = parameter(4.3, 0, 6, "factor", "That is how two open a closed goal")
    pair_first_touch: float = parameter(0.522, 0, 1, "chance", "A saved shot starts a counter")
    pair_pass_speed: float = parameter(2.1, 0.8, 5, "m/s", "Passes are short on a small field")
    pair_exposure: float = parameter(
        0.934, 0, 1, "share", "Of a supporter's worth, lost if it leaves the goal open"
    )
    pair_siege: float = parameter(
        7, 0, 120, "s", "Without a threat to our goal, for each bolder step"
    )
    pair_boldness: float = parameter(0.543, 0, 1, "share", "Of its caution that it drops at each")
    # Attack, with any number.
    blocking: float = parameter(0.6, 0, 1.2, "share", "Of their agility that meets our shots")
    alertness: float = parameter(
        0.04, -0.05, 0.15, "s", "By which they are quicker to a shot than to a pass"
    )
    feint: float = parameter(0.2, 0, 0.7, "worth", "Of carrying across a closed goal")
    run_up: float = parameter(
        0.33, 0.2, 1.5, "s", "Of speeding up, that a pass or a carry counts on"
    )
    settling: float = parameter(0.03, 0, 0.6, "s", "That a receiver needs once it has arrived")
    chip_trust: float = parameter(0.85, 0, 1, "chance", "That a well-placed chip is controlled")
    wariness: float = parameter(0.15, 0, 0.8, "s", "By which a carry must beat an opponent")
    lob_wait: float = parameter(3, 2, 15, "s", "After a restart, before a lob is tried")
    patience: float = parameter(3.5, 0.5, 10, "s", "After which carrying on is worth nothing")
    loyalty: float = parameter(1.25, 1, 2, "factor", "By which a new plan must beat the last")
    # Defence, with three robots or more.
    staying_back: float = parameter(0.4, 0, 0.9, "share", "Of the outfield, at most, in attack")
    shooting_range: float = parameter(
        1.1, 0.2, 1.2, "half lengths", "Within which shots are blocked"
    )
    stepping_out: float = parameter(
        0.95, 0, 1, "share", "Of the way from the area to a marked robot"
    )
    keeper_advance: float = parameter(
        0.6, 0.3, 1, "area depths", "By which it comes out against a close shooter"
    )
    keeper_range: float = parameter(2.2, 1, 4, "area depths", "Within which a shooter is close")
    keeper_reading: float = parameter(0.15, 0, 1, "share", "Of trust in where a shooter faces")
    # Defence, with two.
    pair_stand_off: float = parameter(
        0.4, 0.15, 1, "m", "From the ball, for a keeper that comes out"
    )
    pair_stepping_out: float = parameter(1, 0, 1, "share", "Of the way from the area to the mark")
    pair_patience: float = parameter(
        4, 0, 10, "s", "That a carrier keeps the ball, before the marker goes for it"
    )
    pair_pressing: float = parameter(
        0.05, 0, 2, "s", "From the ball, at which the marker goes for it"
    )
    # Defence, with any number.
    foresight: float = parameter(0.15, 0, 0.5, "s", "By which markers run ahead of their robots")
    following: float = parameter(0.55, 0, 1, "share", "Of a shooter's speed that is matched")
    chaser_credit: float = parameter(0.4, 0, 1, "s", "By which another must be quicker to the ball")
    clear_lead: float = parameter(0.25, -0.5, 1, "s", "To a loose ball, that lets the team move up")
