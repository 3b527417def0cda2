"""The state of the game, whoever referees it."""

from enum import StrEnum
from typing import NamedTuple

from coach.model.geometry import Vec
from coach.teams import PerTeam, Side, Team


class Phase(StrEnum):
    HALT = "halt"  # nothing moves
    TIMEOUT = "time-out"  # nothing moves
    STOP = "stop"  # slowly, and away from the ball
    PREPARE_KICKOFF = "prepare kick-off"
    KICKOFF = "kick-off"  # the taker may kick; ends when the ball is in play
    PREPARE_PENALTY = "prepare penalty"
    PENALTY = "penalty"  # lasts until the attempt is over
    FREE_KICK = "free kick"  # the taker may kick; ends when the ball is in play
    PLACEMENT = "ball placement"
    PLAY = "play"


LIVE_PHASES = frozenset((Phase.PLAY, Phase.KICKOFF, Phase.FREE_KICK, Phase.PENALTY))
_HALTED = frozenset((Phase.HALT, Phase.TIMEOUT))


class GameState(NamedTuple):
    phase: Phase = Phase.HALT
    taker: Team | None = None  # whose restart, placement or time-out this is
    spot: Vec | None = None  # where the ball belongs for this restart or the next
    next_phase: Phase | None = None  # what "play" will start: KICKOFF, FREE_KICK, PENALTY or PLAY
    next_taker: Team | None = None
    reason: str = ""  # why play stopped, for people
    score: PerTeam[int] = PerTeam(0, 0)
    fouls: PerTeam[int] = PerTeam(0, 0)
    stalls: int = 0
    clock: float = 0.0  # seconds played
    time_left: float = 0.0  # in the whole match
    half: int = 1
    blue_side: Side = Side.LEFT
    over: bool = False
    keepers: PerTeam[int | None] = PerTeam(None, None)  # None where any robot may keep goal
    allowed: PerTeam[int | None] = PerTeam(None, None)  # how many robots may play
    yellow_cards: PerTeam[int] = PerTeam(0, 0)  # in the whole match
    shootout: bool = False  # only the game controller starts one
    card_times: PerTeam[tuple[float, ...]] = PerTeam((), ())  # seconds left on each yellow card
    red_cards: PerTeam[int] = PerTeam(0, 0)
    deadline: float | None = None  # on `clock`: when the time for this kick or placement is up
    event: str = ""  # the latest game event, in words
    called_off: PerTeam[tuple[int, ...]] = PerTeam((), ())  # robots that leave to be substituted
    next_keepers: PerTeam[int | None] = PerTeam(None, None)  # to replace `keepers` at a stop
    # Only a game controller knows the rest.
    names: PerTeam[str] = PerTeam("", "")
    timeouts: PerTeam[int | None] = PerTeam(None, None)  # how many are left
    timeout_time: PerTeam[float] = PerTeam(0.0, 0.0)  # seconds left for them

    @property
    def halted(self) -> bool:
        return self.phase in _HALTED

    def side_of(self, team: Team) -> Side:
        return self.blue_side if team is Team.BLUE else self.blue_side.other

    def attack_sign(self, team: Team) -> float:
        """1 if the team attacks +x in vision's axes, otherwise -1."""
        return 1.0 if self.side_of(team) is Side.LEFT else -1.0

    def defender_at(self, x: float) -> Team:
        """The team in whose half `x` lies."""
        return Team.BLUE if (x < 0) == (self.blue_side is Side.LEFT) else Team.YELLOW
