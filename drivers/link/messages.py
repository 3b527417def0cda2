"""What the link tells the control process."""

from typing import NamedTuple

from coach.codec import Reply


class LinkReport(NamedTuple):
    faults: tuple[str, ...] = ()  # commands may not be reaching the robots
    notices: tuple[str, ...] = ()
    replies: tuple[tuple[str, Reply], ...] = ()  # the newest from each robot, by its name
    starting: tuple[str, ...] = ()  # ports whose board is absent, or needs silence to boot
