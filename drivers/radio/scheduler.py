"""Deciding which frames go on a slow wire, and when."""

from collections.abc import Mapping
from math import inf

from coach.codec import Codec
from coach.commands import STOP, Command
from coach.safety.relay import TICK  # the most that is ever queued
from drivers.radio.delays import Delays

BITS_PER_BYTE = 10  # 8N1
_SPARE_SHARE = 0.7  # of a tick that copies may fill, so that the next tick finds the wire free
_REFILL = 0.002  # seconds before the wire falls idle


class Scheduler:
    """Only each robot's newest command: new stops first, then whoever has waited longest."""

    def __init__(self, codec: Codec, delays: Delays) -> None:
        self._codec, self._delays = codec, delays
        self._byte_time = BITS_PER_BYTE / codec.radio.baud
        self._waiting: dict[int, Command] = {}
        self._last: dict[int, Command] = {}
        self._served: dict[int, float] = {}  # when each robot's last frame ends
        self._frame_time = 0.0
        self._after_cut = False
        self._busy_until = self._updated = self._spare_until = -inf

    def update(self, commands: Mapping[int, Command], now: float) -> None:
        """A tick's commands by radio id. They replace any that are still waiting."""
        self._waiting = dict(commands)
        self._spare_until = now + min(now - self._updated, TICK) * _SPARE_SHARE
        self._updated = now

    def restart(self) -> None:
        """Start afresh on a wire whose last frame may have been cut short."""
        self._busy_until, self._after_cut = -inf, True

    def due(self) -> float:
        """When `take` may next have something to give."""
        return self._busy_until - _REFILL if self._waiting else inf

    def take(self, now: float, queued: int = 0) -> bytes:
        """Whole frames to write now. `queued` bytes are known to be still on their way."""
        self._busy_until = max(self._busy_until, now + queued * self._byte_time)
        frames = []
        for radio_id in sorted(self._waiting, key=self._priority):
            backlog = self._busy_until - now
            if backlog > _REFILL and backlog + self._frame_time > TICK:
                break
            self._delays.sent(radio_id, self._busy_until)
            frames.append(self._encode(radio_id, self._waiting.pop(radio_id)))
        lead = b""
        if frames and self._after_cut:  # a cut frame may take the next with it, so that goes twice
            lead, self._after_cut = (self._codec.after_cut or b"") + frames[0], False
            self._busy_until += len(lead) * self._byte_time
        for frame in [] if self._waiting else frames * (self._codec.radio.copies - 1):
            duration = len(frame) * self._byte_time
            if self._busy_until + duration > self._spare_until:
                break
            self._busy_until += duration
            frames.append(frame)
        return lead + b"".join(frames)

    def _priority(self, radio_id: int) -> tuple[bool, float]:
        new_stop = self._waiting[radio_id] == STOP and self._last.get(radio_id) != STOP
        return not new_stop, self._served.get(radio_id, -inf)

    def _encode(self, radio_id: int, command: Command) -> bytes:
        frame = self._codec.encode(radio_id, command)
        self._frame_time = len(frame) * self._byte_time
        self._busy_until += self._frame_time
        self._served[radio_id] = self._busy_until
        self._last[radio_id] = command
        return frame
