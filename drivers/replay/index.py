"""A recording's bookmarks and goals, built in small steps so that the window stays responsive."""

from bisect import bisect_right
from collections.abc import Iterator
from math import inf
from time import perf_counter
from typing import NamedTuple

from coach.teams import PerTeam, Team
from drivers.game_controller import codec
from drivers.recording.log_file import Kind, LogReader, Record

SPACING = 1.0  # seconds between bookmarks
LONGEST_GAP = 5.0  # a longer silence, or a jump of the recorder's clock, is shortened to this
REFEREE_INTERVAL = 0.09  # how often the score is looked at


class Bookmark(NamedTuple):
    position: float  # seconds into the recording, of the record before `offset`
    offset: int
    stamp: int | None  # that record's time, in nanoseconds


class Goal(NamedTuple):
    position: float
    team: Team


def read_from(reader: LogReader, bookmark: Bookmark) -> Iterator[tuple[float, Record]]:
    """Records with their positions, which never go back and are the same from any bookmark."""
    position, stamp = bookmark.position, bookmark.stamp
    reader.seek(bookmark.offset)
    for record in reader:
        if stamp is not None and record.time > stamp:
            position += min((record.time - stamp) / 1e9, LONGEST_GAP)
        # Streams are stamped apart, and so slightly out of order. Only a real step back counts.
        if stamp is None or not 0 < stamp - record.time < 1e8:
            stamp = record.time
        yield position, record._replace(time=stamp) if stamp != record.time else record


class Index:
    def __init__(self, reader: LogReader) -> None:
        self.duration = 0.0  # so far
        self.complete = False
        self.goals: list[Goal] = []
        self._reader = reader
        self._bookmarks = [Bookmark(0.0, reader.offset, None)]
        self._records = read_from(reader, self._bookmarks[0])
        self._score: PerTeam[int] | None = None
        self._score_read = -inf
        self._source = ""

    def extend(self, seconds: float) -> None:
        """Index more of the file, for about `seconds` of wall time."""
        deadline = perf_counter() + seconds
        for count, (position, record) in enumerate(self._records):
            self.duration = position
            if position >= self._bookmarks[-1].position + SPACING:
                self._bookmarks.append(Bookmark(position, self._reader.offset, record.time))
            if record.kind == Kind.REFEREE:
                self._read_score(position, record.payload)
            if count % 64 == 63 and perf_counter() > deadline:
                return
        self.complete = True

    def bookmark_before(self, position: float) -> Bookmark:
        after = bisect_right(self._bookmarks, position, key=lambda bookmark: bookmark.position)
        return self._bookmarks[max(after - 1, 0)]

    def _read_score(self, position: float, datagram: bytes) -> None:
        since = position - self._score_read
        if since < REFEREE_INTERVAL or not (message := codec.decode(datagram)):
            return
        if message.source_identifier != self._source:
            if since < LONGEST_GAP:  # another field's controller
                return
            self._source, self._score = message.source_identifier, None
        before, self._score_read = self._score, position
        self._score = PerTeam(message.blue.score, message.yellow.score)
        for team in Team:
            gained = self._score.of(team) - before.of(team) if before else 0
            if gained > 0:
                self.goals.append(Goal(position, team))
            elif gained < 0:
                taken_back = [goal for goal in self.goals if goal.team is team][gained:]
                self.goals = [goal for goal in self.goals if goal not in taken_back]
