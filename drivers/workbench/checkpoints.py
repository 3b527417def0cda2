"""Copies of a simulated match and its inputs, from which any later tick can be had again."""

from collections.abc import Sequence

from coach.model.scene import Placement, Scene
from coach.referee.events import Event
from drivers.match.match import Match
from drivers.plain_data import plain
from drivers.recording.setup import TickInput
from drivers.workbench.timeline import NotExactError

MOST_COPIES = 32


class Checkpoints:
    def __init__(self) -> None:
        self.inputs: dict[int, list[TickInput]] = {}  # by tick
        self._copies: dict[int, Match] = {}  # by the number of ticks played

    def keep(self, match: Match) -> None:
        """Copy a match. If that fails, the checkpoints are only sparser."""
        try:
            self._copies[match.ticks] = copy_of(match)
        except NotExactError:
            return
        if len(self._copies) > MOST_COPIES:
            del self._copies[min(self._copies)]

    def latest(self, ticks: int) -> Match | None:
        """A copy of the last one that had played at most so many ticks."""
        found = self._latest(ticks)
        return None if found is None else copy_of(self._copies[found])

    def forget_before(self, ticks: int) -> None:
        """Drop what is not needed to reach this tick or a later one."""
        first = self._latest(ticks)
        first = ticks if first is None else first
        self._copies = {at: match for at, match in self._copies.items() if at >= first}
        self.inputs = {at: asked for at, asked in self.inputs.items() if at >= first}

    def forget_copies(self) -> None:
        self._copies.clear()

    def add_inputs(self, inputs: Sequence[TickInput]) -> None:
        for asked in inputs:
            self.inputs.setdefault(asked.tick, []).append(asked)

    def advance(self, match: Match) -> None:
        """Play a copy's next tick with the inputs that the original had."""
        inputs = self.inputs.get(match.ticks, ())
        for _, asked, between in inputs:
            if between and isinstance(asked, Event):
                match.call(asked)
            elif between and isinstance(asked, Placement):
                match.place(asked)
        match.advance([asked for _, asked, between in inputs if not between])

    def _latest(self, ticks: int) -> int | None:
        return max((at for at in self._copies if at <= ticks), default=None)


def copy_of(match: Match) -> Match:
    try:
        return match.copy()
    except Exception as error:  # a user's strategy may hold anything, such as an open file
        raise NotExactError("a strategy cannot be copied") from error


def same_scene(one: Scene, other: Scene) -> bool:
    """As exactly as a recording keeps it."""
    return bool(plain((one.ball, one.robots)) == plain((other.ball, other.robots)))
