"""The words that every view uses for the state of a match."""

from math import ceil

from coach.referee.state import GameState, Phase
from coach.snapshot import Snapshot, TeamReport
from coach.teams import Stance, Team

# Play lets the taker kick in these phases, whatever comes next.
_AFTER_PREPARING = {Phase.PREPARE_KICKOFF: Phase.KICKOFF, Phase.PREPARE_PENALTY: Phase.PENALTY}


def clock(game: GameState) -> str:
    return "{:02}:{:02}".format(*divmod(int(game.clock), 60))


def minutes(seconds: float) -> str:
    """Time that is running out, such as 1:05."""
    return "{}:{:02}".format(*divmod(ceil(max(seconds, 0.0)), 60))


def timestamp(seconds: float) -> str:
    """A position in a recording, such as 1:05.25."""
    whole, hundredths = divmod(round(seconds * 100), 6000)
    return f"{whole}:{hundredths / 100:05.2f}"


def timeouts(game: GameState, team: Team) -> str:
    """Nothing unless a game controller counts them."""
    if (left := game.timeouts.of(team)) is None:
        return ""
    return f"{left} time-out{'s' * (left != 1)}, {minutes(game.timeout_time.of(team))}"


def squad(game: GameState, team: Team) -> str:
    """A team's cards, time-outs, keeper and robots called off, on one line."""
    yellow, red, coming = game.yellow_cards.of(team), game.red_cards.of(team), game.next_keepers
    clocks = " ".join(minutes(left) for left in sorted(game.card_times.of(team)))
    parts = (
        (yellow or clocks) and f"{yellow} yellow" + f" ({clocks})" * bool(clocks),
        red and f"{red} red",
        timeouts(game, team),
        game.keepers.of(team) is not None and f"keeper {game.keepers.of(team)}",
        coming.of(team) is not None and f"next keeper {coming.of(team)}",
        *(f"{number} called off" for number in game.called_off.of(team)),
    )
    return "; ".join(part for part in parts if isinstance(part, str) and part)


def event(snapshot: Snapshot) -> str:
    """The latest game event, unless it is already given as why play stopped."""
    latest = snapshot.game.event
    return f"last: {latest}" if latest and latest != snapshot.game.reason else ""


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
