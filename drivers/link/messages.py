"""What passes between the control process and the link."""

from typing import NamedTuple

from coach.codec import Reply
from coach.safety.relay import Orders

__all__ = ["LinkReport", "Orders"]


class LinkReport(NamedTuple):
    faults: tuple[str, ...] = ()  # commands may not be reaching the robots
    notices: tuple[str, ...] = ()
    replies: tuple[tuple[str, Reply], ...] = ()  # the newest from each robot, by its name
