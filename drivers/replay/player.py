"""Seeks in a recording. It needs no window, and never holds the file in memory."""

from collections.abc import Iterator
from math import inf
from pathlib import Path

from coach.errors import InputError
from coach.model.geometry import clamp
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.recording import snapshots
from drivers.recording.log_file import LogReader
from drivers.replay.contents import read_contents
from drivers.replay.index import Index, read_from
from drivers.replay.moments import Moment, Reconstruction, recorded
from drivers.replay.tracking import announced_field

TRACKER_WARM_UP = 0.4  # seconds that the tracker gets to settle after a jump
LONGEST_READ_AHEAD = 1.5  # beyond this many seconds ahead, jumping is quicker than reading on
RECENT_RATE = 20
INSTANT = 1e-7


class Player:
    _moments: Iterator[Moment]
    _next: Moment | None  # the first moment after the one shown

    def __init__(self, path: Path, settings: Settings) -> None:
        self._payload = b""  # of the shown snapshot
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
        self.start = self._shown_at = self.position = self._next.position
        self.snapshot: Snapshot = first
        self.seek(self.start)

    @property
    def cut_short(self) -> bool:
        return self._scanner.cut_short

    @property
    def ended(self) -> bool:
        return self._next is None

    @property
    def tick(self) -> int | None:
        """The number of the shown tick, if the recording says."""
        number = snapshots.notes_in(self._payload).get("tick")
        return number if isinstance(number, int) else None

    def recent(self, seconds: float) -> Iterator[Snapshot]:
        """Some snapshots of each second, up to the shown one. It seeks, so read them all."""
        end = self.position
        for step in range(round(seconds * RECENT_RATE), -1, -1):
            self.seek(end - step / RECENT_RATE)
            yield self.snapshot

    def step(self, forwards: bool) -> None:
        """Go one frame forwards or back."""
        if not forwards:
            self.seek(self._shown_at - INSTANT)
        elif self._next:
            self.seek(self._next.position)
        self.position = self._shown_at

    def seek(self, position: float) -> None:
        """Show the last frame at or before a position, within what the index has reached."""
        reached = self.index.duration
        self.position = position = clamp(position, self.start, max(reached, self.start))
        if not self._shown_at <= position <= self._next_position + LONGEST_READ_AHEAD:
            self._restart(position)
        moment = None
        while self._next and self._next.position <= position:
            moment, self._next = self._next, next(self._moments, None)
        if moment:
            self._shown_at = moment.position
            if snapshot := moment.snapshot():
                scene = snapshot.scene._replace(time=moment.position)
                self.snapshot, self._payload = snapshot._replace(scene=scene), moment.payload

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
