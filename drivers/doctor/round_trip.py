"""Measuring how long each robot takes to answer a frame, and how many go unanswered."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import cycle
from math import inf

from coach.codec import Codec
from coach.commands import STOP
from coach.model.geometry import clamp
from coach.safety.relay import TICK
from drivers.radio.port import Port
from drivers.radio.scheduler import BITS_PER_BYTE

_DURATION, _FEWEST_FRAMES, _MOST_FRAMES = 2.0, 20, 100
_UNNUMBERED_PERIOD = 0.1  # a reply without a sequence number is taken to answer the last frame
_WIRE_SHARE = 0.5  # the rest is left to replies, as many radios cannot do both at once
_LONGEST_TRIP = 0.5


class RoundTrips:
    """Sends zeros to one robot at a time. Call `step` often, until it returns False.

    `codec` must be new, so that its frames count from 0. `frame_size` is in bytes.
    """

    def __init__(
        self, port: Port, codec: Codec, radio_ids: Sequence[int], frame_size: float, numbered: bool
    ) -> None:
        self.sent: Counter[int] = Counter()  # by radio id
        self.times: dict[int, list[float]] = defaultdict(list)  # of the frames that were answered
        self._port, self._codec, self._turns = port, codec, cycle(radio_ids)
        wire = len(radio_ids) * frame_size * BITS_PER_BYTE / codec.radio.baud
        period = max(TICK if numbered else _UNNUMBERED_PERIOD, wire / _WIRE_SHARE)
        self._left = int(clamp(_DURATION / period, _FEWEST_FRAMES, _MOST_FRAMES)) * len(radio_ids)
        self._gap, self._last = period / len(radio_ids), -inf
        self._waiting: dict[tuple[int, int], float] = {}  # when sent, by radio id and sequence

    def step(self, now: float) -> bool:
        data = self._port.read(now)
        for reply in self._codec.decode_replies(data) if data else ():
            key = reply.radio_id
            sequence = self.sent[key] - 1 if reply.sequence is None else reply.sequence
            if (key, sequence) in self._waiting:
                self.times[key].append(now - self._waiting.pop((key, sequence)))
        if self._left and now - self._last >= self._gap:
            key, self._last = next(self._turns), now
            self._waiting[key, self.sent[key]] = now
            self.sent[key] += 1
            self._left -= 1
            self._port.write(self._codec.encode(key, STOP))
        return bool(self._left or (self._waiting and now - self._last < _LONGEST_TRIP))
