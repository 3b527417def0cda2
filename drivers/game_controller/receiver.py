"""Listening to the league's game controller."""

from coach.referee.controller import ControllerMessage
from drivers.game_controller.codec import decode
from drivers.udp import Listener


class ControllerReceiver:
    def __init__(self, address: str, interface: str | None = None) -> None:
        self._listener = Listener(address, interface)

    @property
    def port(self) -> int:
        return self._listener.port

    def receive(self) -> list[ControllerMessage]:
        """The sound messages that have arrived, oldest first, for a `Follower`. Never waits."""
        arrived = [(decode(datagram), sender) for datagram, sender in self._listener.receive()]
        return [message._replace(sender=sender) for message, sender in arrived if message]

    def close(self) -> None:
        self._listener.close()
