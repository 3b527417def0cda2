"""Noticing, from robots' replies, that a radio holds commands back in a buffer of its own."""

from collections import Counter
from math import inf

LATE = 0.3  # seconds from a frame to its reply
_IN_A_ROW = 5  # late replies from one robot
_LASTS = 0.5
_SEQUENCES = 256


class Delays:
    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()
        self._waiting: dict[tuple[int, int], float] = {}  # when sent, by radio id and sequence
        self._streaks: dict[int, int] = {}
        self._last_late = -inf

    def sent(self, radio_id: int, now: float) -> None:
        self._waiting[radio_id, self._counts[radio_id] % _SEQUENCES] = now
        self._counts[radio_id] += 1

    def answered(self, radio_id: int, sequence: int, now: float) -> None:
        """Only the first reply to a frame counts: a robot out of range repeats an old number."""
        if (sent := self._waiting.pop((radio_id, sequence), None)) is None:
            return
        if now - sent < LATE:
            self._streaks[radio_id] = 0
        elif radio_id in self._streaks:  # one that was never on time may not echo our numbers
            self._streaks[radio_id] += 1
            if self._streaks[radio_id] >= _IN_A_ROW:
                self._last_late = now

    def late(self, now: float) -> bool:
        return now - self._last_late < _LASTS
