"""Our referee's state as Referee packets, for recordings and for other teams."""

import time
import uuid
from math import inf

from coach.referee.controller import Publisher
from coach.referee.state import GameState
from coach.settings import Settings
from drivers.game_controller.codec import encode
from drivers.udp import Sender, parse_address

LEAGUE_INTERVAL = 0.025


class Announcer:
    """Makes a packet when a command or the score changes, and every `interval` between."""

    def __init__(self, settings: Settings, interval: float) -> None:
        self._publisher = Publisher(settings, str(uuid.uuid4()))
        self._interval = interval
        self._made = -inf
        self._news: object = None

    def packet(self, game: GameState, unix_time: float) -> bytes | None:
        news = (game.phase, game.taker, game.score, game.over)
        if news == self._news and 0 <= unix_time - self._made < self._interval:
            return None
        self._news, self._made = news, unix_time
        return encode(self._publisher.message(game, unix_time))


class RefereePublisher:
    """Call `publish` on every tick."""

    def __init__(
        self, address: str, settings: Settings, interface: str | None = None, local: bool = False
    ) -> None:
        """With `local`, multicast stays on this machine."""
        self._address = parse_address(address)
        self._announcer = Announcer(settings, LEAGUE_INTERVAL)
        self._sender = Sender(interface, local)
        # Followers drop a packet stamped before its predecessor, so our stamps never go back.
        self._epoch = time.time() - time.perf_counter()

    @property
    def notices(self) -> tuple[str, ...]:
        return (f"referee packets: {self._sender.fault}",) if self._sender.fault else ()

    def publish(self, game: GameState) -> None:
        if packet := self._announcer.packet(game, self._epoch + time.perf_counter()):
            self._sender.send(packet, self._address)

    def close(self) -> None:
        self._sender.close()
