"""Which file a match is recorded to, and taking a match up from one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count, islice, takewhile
from pathlib import Path
from typing import NamedTuple

from coach.errors import InputError
from coach.match.observation import Observation
from coach.snapshot import Snapshot
from drivers.match.options import AUTOMATIC, MatchOptions
from drivers.match.peripherals import Peripheral
from drivers.recording import archive
from drivers.recording.setup import first_notes
from drivers.terminal_text import tell


class Doubt(Peripheral):
    """Keeps a warning about the resumed score on screen until play starts."""

    def __init__(self, warning: str) -> None:
        self._warnings = [warning] if warning else []

    def notices(self) -> Iterable[str]:
        return self._warnings

    def publish(self, seen: Observation, snapshot: Snapshot) -> None:
        if not snapshot.game.halted:
            self._warnings = []


class Resumed(NamedTuple):
    path: Path
    snapshot: Snapshot
    doubt: str  # why the match may have gone on after the snapshot, if it may


def recording_path(options: MatchOptions) -> Path:
    if options.record in (None, AUTOMATIC):
        return archive.default_recording_path()
    if not options.resume:
        return options.record
    return next(path for path in _names(options.record) if not path.exists())


def interrupted_match(options: MatchOptions) -> Resumed:
    """From the file named, or else the one that `--record` names, or else the newest."""
    paths = _candidates(options)
    for path in reversed(paths):
        if ending := archive.read_ending(path):
            break
    else:
        raise _no_state(paths[-1])
    game, doubt = ending.snapshot.game, ""
    if game.over and path != paths[-1]:
        raise _no_state(paths[-1])
    if game.over:
        raise InputError(f"the match in {path} was played to its end: there is nothing to resume")
    if path != paths[-1]:
        doubt = f"the later {paths[-1].name} is empty, as after a full disk"
    elif not ending.complete:
        doubt = "the recording may have stopped early"
    when = ""
    with suppress(ValueError, OverflowError, OSError):  # a damaged stamp
        when = f"{datetime.fromtimestamp(ending.time / 1e9):, as of %d %b %H:%M:%S}"
    score = f"{game.score.blue} : {game.score.yellow}"
    tell(f"resuming {path} at {score}, after {game.clock:.0f} s{when}")
    if doubt:
        doubt = f"{score} may not be the last score: {doubt}. Check it before Play."
        tell(doubt)
    return Resumed(path, ending.snapshot, doubt)


def _candidates(options: MatchOptions) -> list[Path]:
    """The recordings in which the match may last have been, oldest first."""
    record = None if options.record in (None, AUTOMATIC) else options.record
    if options.resume in (None, AUTOMATIC):
        paths = _parts(record) if record else archive.recordings()
        if not paths:
            raise InputError(f"there is no recording in {archive.recordings_folder()}")
    else:
        paths = [options.resume]
    # The match may have been resumed before, and have gone on in another file.
    others = {*archive.recordings(), *_parts(paths[-1]), *(_parts(record) if record else ())}
    with suppress(OSError):
        since = paths[-1].stat().st_mtime
        later = [path for path in others - {*paths} if path.stat().st_mtime >= since]
        for path in sorted(later, key=lambda path: path.stat().st_mtime):
            if _resumed_from(path) == str(paths[-1].resolve()):
                paths.append(path)
    return paths


def _resumed_from(path: Path) -> object:
    """The recording that one continues: "" if it began a match, None if it does not say."""
    with suppress(InputError, AttributeError):
        return first_notes(path).get("setup", {}).get("resumed_from")
    return None


def _parts(first: Path) -> list[Path]:
    """A recording, and those of its continuations that exist."""
    later = takewhile(Path.exists, islice(_names(first), 1, None))
    return [first, *(path for path in later if _resumed_from(path) != "")]


def _names(first: Path) -> Iterator[Path]:
    """NAME.log, NAME-2.log, and so on."""
    yield first
    name, dot, suffixes = first.name.partition(".")
    yield from (first.with_name(f"{name}-{number}{dot}{suffixes}") for number in count(2))


def _no_state(path: Path) -> InputError:
    return InputError(f"{path} holds no match state that this version of coach can read")
