"""Reads a log once, from start to end, and gives the report on its longest match."""

from collections.abc import Iterator
from pathlib import Path

from google.protobuf.message import DecodeError

from coach.errors import InputError
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.generated import referee_pb2
from drivers.recording.log_file import Kind, LogReader, Record
from drivers.replay.contents import Contents, read_contents
from drivers.replay.index import Bookmark, read_from
from drivers.replay.moments import Reconstruction, recorded
from drivers.replay.tracking import announced_field
from drivers.report.cameras import Cameras
from drivers.report.match_report import MatchReport
from drivers.report.skimming import skimmed, unpacked
from drivers.report.stand_in import StandIn
from drivers.settings_file import load_settings, nearest_preset

REFEREE_PERIOD = 0.2
AWAITED = 5.0  # seconds for which scenes are passed over until the first referee packet


def read_match(path: Path, config: str | None = None, number: int | None = None) -> MatchReport:
    """`config` is what the tracker assumes: by default, the preset nearest to the log's field.

    `number` counts the log's matches from 1.
    """
    contents = read_contents(path)
    settings = load_settings(config or nearest_preset(contents.geometry))
    if contents.geometry:
        field = announced_field(settings.field, contents.geometry)
        settings = settings.model_copy(update={"field": field})
    chosen, count = None, 0
    with LogReader(path) as reader:
        for count, report in enumerate(_Reading(reader, contents, settings).matches(), 1):
            longest = chosen is None or report.seconds_in_play > chosen.seconds_in_play
            if count == number or (number is None and longest):
                chosen, report.number = report, count
    if chosen is None:
        holds = f"{count} match{'es' * (count > 1)}" if count else "nothing to report on"
        raise InputError(f"{path} holds {holds}")
    chosen.matches_in_log, chosen.cut_short = count, reader.cut_short
    return chosen


class _Reading:
    def __init__(self, reader: LogReader, contents: Contents, settings: Settings) -> None:
        self._reader, self._contents, self._settings = reader, contents, settings
        self._cameras = Cameras()
        self._stand_in = StandIn(settings)
        self._news: object = None
        self._stamp = 0

    def matches(self) -> Iterator[MatchReport]:
        report = None
        for position, snapshot in self._snapshots():
            if report and report.is_over_at(snapshot.game):
                yield report.finish()
                report, self._cameras = None, Cameras()
            report = report or MatchReport(self._settings, snapshot, self._cameras, self._stamp)
            report.refereed = self._contents.has_snapshots or self._stand_in.refereed
            report.add(position, snapshot)
            self._cameras.follow(snapshot.game, self._stamp / 1e9, position)
        if report:
            self._cameras.pause(self._stamp / 1e9, position)
            yield report.finish()

    def _snapshots(self) -> Iterator[tuple[float, Snapshot]]:
        if self._contents.has_snapshots:
            for position, snapshot in skimmed(recorded(self._records())):
                yield position, _timed(snapshot, position)
            return
        reconstruction = Reconstruction(self._settings, self._contents.source)
        for position, snapshot in unpacked(reconstruction.moments(self._records())):
            if self._stand_in.refereed or not self._contents.has_referee or position > AWAITED:
                yield position, self._stand_in.complete(_timed(snapshot, position))

    def _records(self) -> Iterator[tuple[float, Record]]:
        """Without the packets that the tracker and the referee can spare."""
        reader, source = self._reader, self._contents.source
        for position, record in read_from(reader, Bookmark(0.0, reader.offset, None)):
            self._stamp = record.time
            if record.kind == source:
                wanted = self._cameras.add(position, record)
            else:
                wanted = record.kind != Kind.REFEREE or self._is_news(position, record.payload)
            if wanted:
                yield position, record

    def _is_news(self, position: float, datagram: bytes) -> bool:
        """Whether a referee packet has a new call or score, or is the first for a while."""
        try:
            packet = referee_pb2.Referee.FromString(datagram)
        except (DecodeError, UnicodeDecodeError):
            return False
        score = packet.blue.score, packet.yellow.score
        news = (position // REFEREE_PERIOD, packet.command_counter, packet.stage, score)
        before, self._news = self._news, news
        if news != before and packet.IsInitialized():
            self._stand_in.refereed = True
            self._stand_in.ends_announced = packet.HasField("blue_team_on_positive_half")
        return news != before


def _timed(snapshot: Snapshot, position: float) -> Snapshot:
    return snapshot._replace(scene=snapshot.scene._replace(time=position))
