"""Plays and seeks in a recording. It needs no window, and never holds the file in memory."""

from collections.abc import Iterator
from math import inf
from pathlib import Path

from coach.errors import InputError
from coach.model.geometry import clamp
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.recording.log_file import LogReader
from drivers.replay.contents import read_contents
from drivers.replay.index import Index, read_from
from drivers.replay.moments import Moment, Reconstruction, recorded
from drivers.replay.tracking import announced_field

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
TRACKER_WARM_UP = 0.4  # seconds that the tracker gets to settle after a jump
LONGEST_READ_AHEAD = 1.5  # beyond this many seconds ahead, jumping is quicker than reading on
GOAL_LEAD = 5.0  # seconds of play shown before a goal
INSTANT = 1e-7


class Player:
    _moments: Iterator[Moment]
    _next: Moment | None  # the first moment after the one shown

    def __init__(self, path: Path, settings: Settings) -> None:
        self.position, self.speed, self.paused = 0.0, 1.0, False
        self._contents = read_contents(path)
        if geometry := self._contents.geometry:
            field = announced_field(settings.field, geometry)
            settings = settings.model_copy(update={"field": field})
        self._settings = settings
        self._scanner = LogReader(path)
        self._reader = LogReader(path, twin=self._scanner)
        self.index = Index(self._scanner)
        self.index.extend(0.05)
        self._restart(0.0)
        first = self._next and self._next.snapshot()
        if not self._next or not first:
            self.close()
            raise InputError(f"{path} holds nothing to show")
        self._start = self._shown_at = self.position = self._next.position
        self.snapshot: Snapshot = first
        self.seek(self._start)

    @property
    def cut_short(self) -> bool:
        return self._scanner.cut_short

    @property
    def ended(self) -> bool:
        return self._next is None

    def advance(self, seconds: float) -> None:
        """Play on for `seconds` of wall time, at the chosen speed."""
        if not self.paused:
            self.seek(self.position + seconds * self.speed)
            self.paused = self.ended

    def toggle_pause(self) -> None:
        if self.ended:
            self.seek(0.0)
        self.paused = not self.paused

    def change_speed(self, step: int) -> None:
        self.speed = SPEEDS[int(clamp(SPEEDS.index(self.speed) + step, 0, len(SPEEDS) - 1))]

    def step(self, forwards: bool) -> None:
        """Pause, and go one frame forwards or back."""
        self.paused = True
        if not forwards:
            self.seek(self._shown_at - INSTANT)
        elif self._next:
            self.seek(self._next.position)
        self.position = self._shown_at

    def seek_goal(self, forwards: bool) -> None:
        starts = [max(goal.position - GOAL_LEAD, self._start) for goal in self.index.goals]
        if forwards:
            self.seek(min((at for at in starts if at > self.position), default=self.position))
        else:
            self.seek(max((at for at in starts if at < self.position - 1), default=0.0))

    def seek(self, position: float) -> None:
        """Show the last frame at or before a position, within what the index has reached."""
        reached = self.index.duration
        self.position = position = clamp(position, self._start, max(reached, self._start))
        if not self._shown_at <= position <= self._next_position + LONGEST_READ_AHEAD:
            self._restart(position)
        moment = None
        while self._next and self._next.position <= position:
            moment, self._next = self._next, next(self._moments, None)
        if moment:
            self._shown_at = moment.position
            if snapshot := moment.snapshot():
                scene = snapshot.scene._replace(time=moment.position)
                self.snapshot = snapshot._replace(scene=scene)

    def close(self) -> None:
        self._reader.close()
        self._scanner.close()

    @property
    def _next_position(self) -> float:
        return self._next.position if self._next else inf

    def _restart(self, position: float) -> None:
        """Read from early enough to find a frame at or before `position`, across any gap."""
        back = TRACKER_WARM_UP
        while True:
            bookmark = self.index.bookmark_before(position - back)
            records = read_from(self._reader, bookmark)
            if self._contents.has_snapshots:
                self._moments = recorded(records)
            else:
                self._moments = Reconstruction(self._settings, self._contents.source).moments(
                    records
                )
            self._next = next(self._moments, None)
            if self._next_position <= position or bookmark.stamp is None:
                return
            back *= 4
