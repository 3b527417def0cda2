"""Which file a match is recorded to, and taking a match up from one."""

from itertools import count
from pathlib import Path

from coach.errors import InputError
from coach.referee.state import GameState
from drivers.match.messages import tell
from drivers.match.options import AUTOMATIC, MatchOptions
from drivers.recording.archive import default_recording_path, last_game_state, latest_recording


def recording_path(options: MatchOptions) -> Path:
    if options.record in (None, AUTOMATIC):
        return default_recording_path()
    return _parts(options.record)[-1] if options.resume else options.record


def interrupted_game(options: MatchOptions) -> GameState:
    """From the file named, or else the one that `--record` names, or else the newest."""
    path = options.resume
    if path in (None, AUTOMATIC):
        if options.record in (None, AUTOMATIC):
            path = latest_recording()
        else:
            path = [options.record, *_parts(options.record)[:-1]][-1]
    game = last_game_state(path)
    if game.over:
        raise InputError(f"the match in {path} was played to its end: there is nothing to resume")
    tell(f"resuming {path} at {game.score.blue} : {game.score.yellow}, after {game.clock:.0f} s")
    return game


def _parts(first: Path) -> list[Path]:
    """A recording, its continuations `NAME-2.log`, ..., and last the first name that is free."""
    parts = [first]
    name, dot, suffixes = first.name.partition(".")
    numbers = count(2)
    while parts[-1].is_file() and parts[-1].stat().st_size:
        parts.append(first.with_name(f"{name}-{next(numbers)}{dot}{suffixes}"))
    return parts
