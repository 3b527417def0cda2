"""Sorting Referee messages into new commands, repeats and other controllers' messages."""

from enum import Enum, auto
from typing import NamedTuple

from coach.referee.controller.message import ControllerMessage

HANDOVER_TIME = 0.25  # ten of a controller's packets
MAX_STRANGERS = 16


class MessageKind(Enum):
    IGNORED = auto()  # overtaken, or from another controller
    REPEATED = auto()
    NEW = auto()  # a command given while we were listening
    STANDING = auto()  # a command that was given before we heard this controller
    RESTARTED = auto()  # the first word of a controller that has just replaced ours


class Stranger(NamedTuple):
    first_heard: float
    first_message: ControllerMessage


class SourceFilter:
    """Stays with the first controller heard, for as long as it speaks."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self.heard: float | None = None  # None while we follow nobody
        self._latest: ControllerMessage | None = None
        self._strangers: dict[str, Stranger] = {}

    def fell_silent(self, now: float) -> bool:
        """True once, when our controller has passed its time-out."""
        if self.heard is None or now - self.heard <= self._timeout:
            return False
        self.heard = self._latest = None
        self._strangers.clear()
        return True

    def classify(self, message: ControllerMessage, now: float) -> MessageKind:
        latest = self._latest
        if latest is None or self.heard is None:
            kind = MessageKind.STANDING
        elif message.source_identifier != latest.source_identifier:
            kind = self._classify_stranger(message, now, self.heard)
        elif _order(message) < _order(latest):
            kind = MessageKind.IGNORED
        else:
            kind = MessageKind.NEW if _differ(message, latest) else MessageKind.REPEATED
        if kind is not MessageKind.IGNORED:
            self._latest, self.heard = message, now
        return kind

    def _classify_stranger(
        self, message: ControllerMessage, now: float, heard: float
    ) -> MessageKind:
        source = message.source_identifier
        if source not in self._strangers and len(self._strangers) >= MAX_STRANGERS:
            return MessageKind.IGNORED
        stranger = self._strangers.setdefault(source, Stranger(now, message))
        # One that spoke while ours still did referees another match.
        if stranger.first_heard < heard or now - heard < HANDOVER_TIME:
            return MessageKind.IGNORED
        del self._strangers[source]
        return (
            MessageKind.NEW if _differ(message, stranger.first_message) else MessageKind.RESTARTED
        )


def _order(message: ControllerMessage) -> tuple[float, int]:
    return message.packet_timestamp, message.command_counter


def _differ(one: ControllerMessage, other: ControllerMessage) -> bool:
    return one.command_counter != other.command_counter or one.command is not other.command
