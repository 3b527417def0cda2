"""A refereed match on the served simulator, with our strategy playing against the clients."""

from collections.abc import Callable, Mapping, Sequence
from math import inf

from coach.model.detections import CameraFrame
from coach.referee.events import Call
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.embedded import EmbeddedBackend
from drivers.game_controller.announcer import RefereePublisher
from drivers.match.match import Match
from drivers.match.peripherals import RefereeOutput
from drivers.simulator.serving.server import SimulatorServer

BREAK = 10.0  # seconds between full time and the next match


class Sparring:
    """Give `step` to the server's `run`. `tell` gets a line at each start and full time."""

    def __init__(
        self,
        server: SimulatorServer,
        settings: Settings,
        strategies: Mapping[Team, str],
        publisher: RefereePublisher,
        seed: int,
        tell: Callable[[str], object],
    ) -> None:
        self.match = Match(
            backend=EmbeddedBackend(settings, server.simulator),
            team="both" if len(strategies) > 1 else next(iter(strategies)).value,
            blue=strategies.get(Team.BLUE),
            yellow=strategies.get(Team.YELLOW),
            seed=seed,
            peripherals=[RefereeOutput(publisher)],
        )
        self._server, self._tell = server, tell
        self._joined = False
        self._next_match = inf

    def step(self) -> Sequence[CameraFrame]:
        """One tick of the match, which steps the simulator. Returns what the cameras saw."""
        match, now = self.match, self._server.simulator.time
        if self._server.has_client and not self._joined:
            self._joined = True
            self._start("a client has joined: kick-off")
        elif now >= self._next_match:
            self._start("next match: kick-off")
        match.advance()
        if match.game.over and self._next_match == inf:
            self._next_match = now + BREAK
            self._tell(f"full time: {self.score}")
        return match.seen.frames

    @property
    def score(self) -> str:
        score = self.match.game.score
        return f"blue {score.blue} : {score.yellow} yellow"

    def _start(self, news: str) -> None:
        # The halt makes the kick-off a new command, also if one was being prepared.
        self.match.call(Call.HALT)
        self.match.advance()
        self.match.call(Call.NEW_MATCH)
        self.match.call(Call.PLAY)
        self._next_match = inf
        self._tell(news)
