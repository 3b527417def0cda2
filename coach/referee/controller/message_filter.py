"""Sorting Referee messages into new commands, repeats, copies and other controllers' messages."""

from collections import OrderedDict
from dataclasses import dataclass
from enum import Enum, auto

from coach.referee.controller.message import ControllerCommand, ControllerMessage
from coach.safety.sources import HANDOVER, MAX_SENDERS, Source, Sources
from coach.settings import Settings

SILENT = "the game controller is silent"
COUNTER_RANGE = 2**32
REMEMBERED_MESSAGES = 30_000  # over ten minutes of them; an older copy has an older counter
# How far a controller that gives no identifier may jump, and still be taken for the same one.
MOST_MISSED_COMMANDS = 3
LONGEST_CLOCK_JUMP = 1.0


class MessageKind(Enum):
    IGNORED = auto()  # a copy, overtaken, or from another controller
    REPEATED = auto()
    NEW = auto()  # a command that the referee gave while we were listening
    STANDING = auto()  # a command that was given before we heard this controller
    RESTATED = auto()  # a change that no referee called for: a goal's report, or a restart


@dataclass(eq=False, slots=True)
class Stream:
    """The messages of one run of one controller, which sends on each of its networks."""

    source: Source
    senders: set[tuple[str, int]]
    latest: ControllerMessage
    heard: float

    def goes_on_with(self, message: ControllerMessage, now: float) -> bool:
        """The counter decides. Clocks can be set, so a halt counts whatever its time stamp."""
        latest, halt = self.latest, message.command is ControllerCommand.HALT
        step = (message.command_counter - latest.command_counter) % COUNTER_RANGE
        later = message.packet_timestamp - latest.packet_timestamp
        if message.source_identifier != latest.source_identifier or step > COUNTER_RANGE // 2:
            return False
        if message.source_identifier:
            return step == 0 or later >= 0 or halt
        known = message.sender in self.senders
        if step == 0 and message.command is latest.command:
            return known or message.command_timestamp == latest.command_timestamp
        on_time = abs(later - (now - self.heard)) < LONGEST_CLOCK_JUMP
        return known and step <= MOST_MISSED_COMMANDS and (on_time or halt)

    def has_passed(self, message: ControllerMessage) -> bool:
        latest = self.latest
        return (
            message.source_identifier == latest.source_identifier
            and (message.source_identifier != "" or message.sender in self.senders)
            and message.command_counter <= latest.command_counter
            and message.packet_timestamp < latest.packet_timestamp
        )


class MessageFilter:
    """Drops copies and tells controllers apart. `sources` then says which of them is ours."""

    def __init__(self, settings: Settings) -> None:
        self._chosen = settings.network.game_controller_from
        self.sources = Sources("game controller", "--gc-from", self._chosen)
        self.latest: ControllerMessage | None = None  # None while we follow nobody
        self._timeout = settings.rules.controller_timeout
        self._streams: list[Stream] = []  # the one heard last comes first
        self._seen: OrderedDict[int, Stream] = OrderedDict()  # by the hash of a message
        self.followed: Stream | None = None
        self._heard = 0.0

    def check(self, now: float) -> str:
        """Why nobody can be followed: for as long as that is unclear, and once for silence."""
        fault = "".join(self.sources.faults(now))
        if not fault and self.followed is not None and now - self._heard > self._timeout:
            fault = SILENT
        if fault:
            self.followed = self.latest = None
        return fault

    def classify(self, message: ControllerMessage, now: float) -> MessageKind:
        stream = self._stream_with_news(message, now)
        if stream is None or not self.sources.accepts(stream.source, now):
            return MessageKind.IGNORED
        followed, previous = self.followed, self.latest
        self.followed, self.latest, self._heard = stream, message, now
        if previous is None:
            return MessageKind.STANDING
        counted = message.command_counter != previous.command_counter
        if stream is followed and not counted and message.command is previous.command:
            return MessageKind.REPEATED
        # The controller reports a goal as a command, and then repeats the one before it.
        about_goal = message.command.is_goal or (previous.command.is_goal and not counted)
        return MessageKind.NEW if stream is followed and not about_goal else MessageKind.RESTATED

    def _stream_with_news(self, message: ControllerMessage, now: float) -> Stream | None:
        """The stream that a message brings forward. None for a copy or an overtaken message."""
        content = hash(message._replace(sender=("", 0)))
        if original := self._seen.get(content):
            self._add_sender(original, message)
            return None
        stream = next((each for each in self._streams if each.goes_on_with(message, now)), None)
        if stream is None:
            if any(each.has_passed(message) for each in self._streams):
                return None
            stream = self._new_stream(message, now)
        self._seen[content] = stream
        if len(self._seen) > REMEMBERED_MESSAGES:
            self._seen.popitem(last=False)
        self._add_sender(stream, message)
        # If only earlier stamps keep coming, the controller's clock has been set back.
        if stream.has_passed(message) and now - stream.heard < HANDOVER:
            return None
        stream.latest, stream.heard = message, now
        self._streams.sort(key=lambda each: -each.heard)
        return stream

    def _new_stream(self, message: ControllerMessage, now: float) -> Stream:
        source = Source(*message.sender, uuid=message.source_identifier)
        if any(each.source == source for each in self._streams):
            source = source._replace(name=f"first heard at command {message.command_counter}")
        if len(self._streams) >= MAX_SENDERS:
            self._streams.remove([each for each in self._streams if each is not self.followed][-1])
        self._streams.append(Stream(source, set(), message, now))
        return self._streams[-1]

    def _add_sender(self, stream: Stream, message: ControllerMessage) -> None:
        """Any of a controller's addresses may be the one by which it was chosen."""
        if message.sender not in stream.senders and len(stream.senders) < MAX_SENDERS:
            stream.senders.add(message.sender)
            source = stream.source._replace(host=message.sender[0], port=message.sender[1])
            if source.is_among(self._chosen) and not stream.source.is_among(self._chosen):
                stream.source = source
