"""Keeping to one sender for each camera, tracker or game controller on a shared network."""

from collections import OrderedDict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

HANDOVER = 0.2  # seconds that a restarted program must send alone before it is followed
GONE_AFTER = 1.0  # seconds of silence after which a sender no longer counts
MAX_SENDERS = 24
REMEMBERED_PACKETS = 8192


class Source(NamedTuple):
    """Who sent a packet. `name` and `uuid` are what the packet says of its sender, if anything."""

    host: str
    port: int
    name: str = ""
    uuid: str = ""

    def is_among(self, choices: Collection[str]) -> bool:
        names = self.host, f"{self.host}:{self.port}", self.name, self.uuid
        return any(choice.casefold() == name.casefold() for choice in choices for name in names)

    def __str__(self) -> str:
        name = "".join(filter(str.isprintable, (self.name or self.uuid)[:40]))
        return f"{self.host}:{self.port}" + f" ({name})" * bool(name)


@dataclass(eq=False, slots=True)
class _Program:
    """One running program, which may be heard through several networks."""

    source: Source
    first: float  # when it was first and last heard
    last: float
    ours: bool = False
    stranger: bool = False  # it has sent alongside ours, so it is not ours restarted
    channels: set[int] = field(default_factory=set)


class Sources:
    """Says whose packets to use, when that is unclear, and who is being ignored.

    Until `confirm`, any sender will do, unless two send on one channel (a camera's id). From
    then on only the same senders do, or their successors on the same computers.
    """

    def __init__(self, what: str, how: str, chosen: Sequence[str] = ()) -> None:
        """Messages call the senders `what`, and name `how` as the way to set `chosen`."""
        self._what, self._how, self._chosen = what, how, chosen
        self._programs: dict[Source, _Program] = {}
        self._senders: OrderedDict[int, Source] = OrderedDict()  # by the hash of a packet
        self.confirmed = False
        self._now = 0.0

    def accepts(
        self, source: Source, now: float, packet: bytes | None = None, channel: int | None = 0
    ) -> bool:
        """Whether to use a packet. Any number of senders may share the channel None.

        Senders of the same `packet` are one program, and both copies are accepted. Give it only
        if no other program could make the same bytes.
        """
        self._now = now
        program = self._programs.get(source) or self._meet(source, now)
        if packet is not None:
            program = self._merge_copies(source, hash(packet))
        program.last = now
        if channel is not None and channel not in program.channels:
            if program.ours and (not program.channels or self._holders({channel})):
                program.ours, program.first = False, now
            program.channels.add(channel)
        if self._chosen and not source.is_among(self._chosen):
            return False
        if self.confirmed:
            return program.ours or self._admit(program)
        return len(self._programs) == 1 or not self._rivals(now)

    def confirm(self) -> None:
        """Play is on, so the senders in use are ours."""
        if self.confirmed or self._rivals(self._now):
            return
        if found := [p for p in self._candidates(self._now) if p.channels]:
            self.confirmed = True
            for program in self._programs.values():
                program.ours = program in found or (self._allowed(program) and not program.channels)

    def faults(self, now: float) -> tuple[str, ...]:
        if self.confirmed or not (rivals := self._rivals(now)):
            return ()
        return (f"unclear which {self._what} is ours, {_either(rivals)}: choose with {self._how}",)

    def notices(self, now: float) -> tuple[str, ...]:
        others = [p for p in self._live(now) if not p.ours]
        if not self.confirmed:
            others = [p for p in others if not self._allowed(p)]
        if not others:
            return ()
        return (f"ignoring the {self._what} at {_either(others)}; if it is ours, use {self._how}",)

    def _live(self, now: float) -> list[_Program]:
        return [p for p in dict.fromkeys(self._programs.values()) if now - p.last < GONE_AFTER]

    def _allowed(self, program: _Program) -> bool:
        sources = (source for source, p in self._programs.items() if p is program)
        return not self._chosen or any(source.is_among(self._chosen) for source in sources)

    def _candidates(self, now: float) -> list[_Program]:
        """Those that could be ours. One that fell silent as another began has been replaced."""
        live = [p for p in self._live(now) if self._allowed(p)]
        return [p for p in live if not any(_succeeds(other, p) for other in live)]

    def _rivals(self, now: float) -> list[_Program]:
        found = self._candidates(now)
        return [p for p in found if any(p is not q and p.channels & q.channels for q in found)]

    def _holders(self, channels: set[int]) -> list[_Program]:
        return [p for p in self._programs.values() if p.ours and p.channels & channels]

    def _admit(self, program: _Program) -> bool:
        """Take in a newcomer during play: one of ours restarted, or a further camera of ours."""
        holders = self._holders(program.channels)
        program.stranger |= any(p.last > program.first + HANDOVER for p in holders)
        hosts = {source.host for source, p in self._programs.items() if p.ours}
        known = bool(self._chosen) or program.source.host in hosts
        if program.stranger or not known or program.last - program.first < HANDOVER:
            return False
        if all(_succeeds(program, holder) for holder in holders):
            program.ours = True
            for holder in holders:
                holder.ours = False
        return program.ours

    def _meet(self, source: Source, now: float) -> _Program:
        programs = self._programs
        spare = [key for key, p in programs.items() if not (p.ours and p.source == key)]
        if len(spare) >= MAX_SENDERS:
            del programs[min(spare, key=lambda key: programs[key].last)]
        programs[source] = _Program(source, now, now)
        return programs[source]

    def _merge_copies(self, source: Source, packet: int) -> _Program:
        program = self._programs[source]
        original = self._programs.get(self._senders.setdefault(packet, source), program)
        if len(self._senders) > REMEMBERED_PACKETS:
            self._senders.popitem(last=False)
        if original is not program:
            original.ours |= program.ours
            original.channels |= program.channels
            for key, known in self._programs.items():
                self._programs[key] = original if known is program else known
        return original


def _succeeds(new: _Program, old: _Program) -> bool:
    """Whether `new` has been sending in the place of `old`, which has said nothing meanwhile."""
    return bool(new.channels & old.channels) and new.last - max(old.last, new.first) >= HANDOVER


def _either(programs: Sequence[_Program]) -> str:
    return " or ".join(sorted(str(program.source) for program in programs[:4]))
