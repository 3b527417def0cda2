"""The words that every view uses for the state of a match."""

from coach.referee.state import GameState, Phase
from coach.snapshot import Snapshot, TeamReport
from coach.teams import Stance, Team

# Play lets the taker kick in these phases, whatever comes next.
_AFTER_PREPARING = {Phase.PREPARE_KICKOFF: Phase.KICKOFF, Phase.PREPARE_PENALTY: Phase.PENALTY}


def clock(game: GameState) -> str:
    minutes, seconds = divmod(int(game.clock), 60)
    return f"{minutes:02}:{seconds:02}"


def period(game: GameState) -> str:
    return "full time" if game.over else "shoot-out" if game.shootout else f"half {game.half}"


def phase(snapshot: Snapshot) -> str:
    game = snapshot.game
    return "full time" if game.over else _with_taker(snapshot, game.phase, game.taker)


def reason(snapshot: Snapshot) -> str:
    """Why play stopped, unless the phase says so already."""
    why = snapshot.game.reason
    return "" if phase(snapshot).startswith(why) else why


def upcoming(snapshot: Snapshot) -> str:
    """What Play will start, or nothing while it has nothing to start."""
    game = snapshot.game
    if game.over:
        return ""
    if game.phase in _AFTER_PREPARING:
        return _with_taker(snapshot, _AFTER_PREPARING[game.phase], game.taker)
    if game.next_phase is None:
        return ""
    if game.next_phase is Phase.PLAY:
        return "open play"
    return _with_taker(snapshot, game.next_phase, game.next_taker)


def referee(snapshot: Snapshot) -> str:
    """The phase, its reason and what comes next, on one line."""
    why, coming = reason(snapshot), upcoming(snapshot)
    line = f"{phase(snapshot)} ({why})" if why else phase(snapshot)
    return f"{line}; Play starts: {coming}" if coming else line


def stance(report: TeamReport) -> str:
    return f"auto ({report.playing_stance})" if report.stance is Stance.AUTO else report.stance


def _with_taker(snapshot: Snapshot, shown: Phase, taker: Team | None) -> str:
    if taker is None or shown in (Phase.HALT, Phase.STOP, Phase.PLAY):
        return shown
    return f"{shown} for {snapshot.names.of(taker)}"
