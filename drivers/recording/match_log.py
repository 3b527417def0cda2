"""Writing a match's ticks into a log. In live play this runs in the recorder's own process."""

import errno
import shutil
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from coach.errors import CoachError
from coach.model.detections import CameraFrame, Geometry
from drivers.channel import Channel
from drivers.game_controller.announcer import Announcer
from drivers.plain_data import plain
from drivers.recording import snapshots, spare
from drivers.recording.log_file import Kind, LogWriter, Record
from drivers.recording.setup import Setup, TickInput, input_data
from drivers.recording.thinning import SECOND, Thinning, Tick, news
from drivers.vision import codec

GEOMETRY_INTERVAL = SECOND
HALTED_INTERVAL = SECOND // 10  # between snapshots in a halt, and in the spare file
LEFT_FREE, LEFT_FREE_SHARE = 200_000_000, 0.05  # of the disk: the smaller of the two
MOST_INPUTS = 500  # in one snapshot; any more go into the next

Cameras = Mapping[int, tuple[float, float, float]]


class MatchLog:
    """Never raises. While it cannot write, `fault` says why and the spare file keeps the score."""

    def __init__(self, path: Path, setup: Setup, vision_kind: Kind, cameras: Cameras) -> None:
        self.fault = ""
        self._path, self._vision_kind, self._cameras = path, vision_kind, cameras
        self._announcer = Announcer(setup.settings, interval=0.1)
        self._thinning = Thinning()
        self._setup = plain(setup, exact=True)
        self._inputs: list[TickInput] = []  # not yet written
        self._newest: Tick | None = None
        self._news: object = None
        self._geometry_due = self._snapshot_due = -inf
        self._writer: LogWriter | None = None
        try:
            self._writer = LogWriter(path)
        except (OSError, CoachError) as error:
            self.fault = _reason(error)

    def write(self, tick: Tick, inputs: Sequence[TickInput] = ()) -> None:
        self._newest = tick
        self._inputs += inputs
        for kept in self._thinning.keep(tick):
            self._store(kept)

    def sync(self) -> None:
        """Wait for the disk, so that a power cut loses nothing that has been written."""
        if self._writer:
            with suppress(OSError):
                self._writer.sync()

    def close(self, complete: bool = True) -> None:
        """`complete` says that the match ended with the last tick given, which is then marked."""
        if not self._writer:
            return
        for held in self._thinning.rest():
            self._store(held)
        if self._newest:
            last = self._newest._replace(time=self._newest.time + 1000, vision=())
            while len(self._inputs) > MOST_INPUTS and not self.fault:
                self._store(last, forced=True)
            self._store(last, forced=True, last=complete)
        with suppress(OSError):  # every tick has been flushed, or its failure reported
            self._writer.close()
        self._writer = None
        if not self.fault:
            spare.remove(self._path)
        if complete and not self._newest and self._path.is_file():
            self._path.unlink()  # the match never began, so this is no recording

    def _store(self, tick: Tick, forced: bool = False, last: bool = False) -> None:
        if not self._writer:
            return
        snapshot, notes = tick.snapshot, {"tick": tick.number} | ({"last": True} if last else {})
        thinned = snapshot.game.halted or self.fault
        before, self._news = self._news, thinned and news(snapshot)
        due = forced or not thinned or self._news != before or tick.time >= self._snapshot_due
        if due:
            self._snapshot_due = tick.time + HALTED_INTERVAL
        try:
            self._writer.flush()  # of what a full disk refused
            self._check_room()
            for record in self._records(tick, notes if due else None):
                self._writer.write(record)
            self._writer.flush()
            self.fault = ""
        except OSError as error:
            self.fault = _reason(error)
            if due:
                payload = snapshots.encode(snapshot._replace(teams=()), notes)
                spare.write(self._path, Record(tick.time, Kind.BLANK, payload))

    def _check_room(self) -> None:
        """The rest of the disk is left to the system and the user."""
        if self._path.is_file():
            total, _, free = shutil.disk_usage(self._path)
            if free < min(LEFT_FREE, LEFT_FREE_SHARE * total):
                raise OSError(errno.ENOSPC, "the disk is nearly full")

    def _records(self, tick: Tick, notes: dict[str, Any] | None) -> list[Record]:
        """Without notes, the snapshot is left out."""
        payloads = [(self._vision_kind, self._datagram(packet, tick)) for packet in tick.vision]
        if call := self._announcer.packet(tick.snapshot.game, tick.time / 1e9):
            payloads.append((Kind.REFEREE, call))
        if notes is not None:
            inputs = [asked for asked in self._inputs[:MOST_INPUTS] if asked.tick <= tick.number]
            del self._inputs[: len(inputs)]
            more = {"setup": self._setup, "inputs": list(map(input_data, inputs))}
            notes = notes | {key: value for key, value in more.items() if value}
            payloads.append((Kind.BLANK, snapshots.encode(tick.snapshot, notes)))
            self._setup = None
        return [Record(tick.time, kind, payload) for kind, payload in payloads]

    def _datagram(self, packet: bytes | CameraFrame, tick: Tick) -> bytes:
        if isinstance(packet, bytes):
            return packet
        if tick.time < self._geometry_due:
            return codec.encode(packet)
        self._geometry_due = tick.time + GEOMETRY_INTERVAL
        sizes = tick.snapshot.field.model_dump(exclude_none=True)
        return codec.encode(packet, Geometry(sizes, self._cameras))


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


def run(channel: Channel, path: Path, setup: Setup, vision_kind: Kind, cameras: Cameras) -> None:
    """Takes (tick, inputs) pairs and at last None, and answers with each change of its fault."""
    log = MatchLog(path, setup, vision_kind, cameras)
    reported, ended, newest, synced = "", False, 0, 0
    while not channel.closed:
        for message in channel.receive(1.0):
            if ended := message is None:
                break
            log.write(*message)
            newest = message[0].time
        if newest > synced + SECOND:
            synced = newest
            log.sync()
        if log.fault != reported and channel.send(log.fault):
            reported = log.fault
    # A match that was killed while we lagged behind took its newest ticks with it.
    log.close(complete=ended or time.time_ns() - newest < SECOND)
