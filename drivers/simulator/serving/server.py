"""Serving one simulator to any number of clients."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from ipaddress import IPv4Address
from math import inf
from threading import Event
from typing import NamedTuple

from google.protobuf.message import DecodeError

from coach.errors import InputError
from coach.model.detections import CameraFrame
from coach.model.geometry import ZERO
from coach.model.scene import Ball, Placement
from coach.referee.lines import Lines
from coach.settings import Settings
from coach.teams import Team
from drivers.simulator.serving.broadcast import VisionBroadcast
from drivers.simulator.serving.grsim_protocol import GrSimProtocol
from drivers.simulator.serving.league_protocol import control_robots, control_simulator
from drivers.simulator.serving.remote import Remote
from drivers.simulator.serving.terminal import RadioTerminal
from drivers.simulator.simulator import Simulator
from drivers.udp import LARGEST_DATAGRAM, Address, Listener, parse_address, resolve

DATAGRAMS_PER_STEP = 32  # on each port; a flood waits or is dropped
MAX_DATAGRAM = 4096  # bytes; sixteen robots need under half of it
FETCH_AFTER = 2.0  # seconds that the ball lies outside the field
_FETCH_INSET = 0.2
_LONGEST_CATCH_UP = 0.1  # seconds; after a longer hold-up, the lost time is not made good

Step = Callable[[], Sequence[CameraFrame]]  # moves the simulator on, and gives its cameras' frames


class Ports(NamedTuple):
    """Where the server listens. 0 asks for any free port."""

    control: int = 0
    blue: int = 0
    yellow: int = 0
    grsim: int = 0


class SimulatorServer:
    """Call `run` for real time, perhaps on a thread, or `tick` for one step. Then `close`.

    `status_port` gets blue's status in grSim's own protocol, and the next port yellow's; 0 sends
    none. With `fetch_ball`, a ball that has left the field is put back, as a person would.
    Clients cannot drive the teams that are `taken`.
    """

    def __init__(
        self,
        settings: Settings,
        vision: str,
        ports: Ports = Ports(),  # noqa: B008
        *,
        seed: int = 0,
        host: str = "127.0.0.1",
        status_port: int = 0,
        serial: bool = False,
        fetch_ball: bool = False,
        taken: Collection[Team] = (),
    ) -> None:
        self.host = resolve(host)
        if IPv4Address(self.host).is_multicast:
            raise InputError(f"cannot listen on {host}: give an address of this machine")
        self.simulator = simulator = Simulator(settings, seed)
        self._field, self._fetch_ball, self._lines = settings.field, fetch_ball, Lines(settings)
        self._left_at, self._return_spot = inf, ZERO
        self._remote = remote = Remote(simulator, settings, taken)
        self._grsim = GrSimProtocol(remote)
        self._status_port, self._status_host = status_port, ""
        with ExitStack() as opened:
            self._listeners = [
                opened.enter_context(closing(Listener(f"{self.host}:{port}"))) for port in ports
            ]
            self._vision = opened.enter_context(
                closing(VisionBroadcast(parse_address(vision), self.host, simulator.geometry()))
            )
            self.terminals = {
                team: opened.enter_context(closing(RadioTerminal(simulator, settings, team)))
                for team in Team
                if serial and team not in taken
            }
            self._opened = opened.pop_all()
        self.ports = Ports(*(listener.port for listener in self._listeners))
        self._handlers: list[Callable[[bytes], bytes | None]] = [
            partial(control_simulator, remote),
            partial(control_robots, remote, Team.BLUE),
            partial(control_robots, remote, Team.YELLOW),
            self._grsim.obey,
        ]

    @property
    def has_client(self) -> bool:
        """Whether a robot has been commanded over the network."""
        return self._remote.has_client

    def run(
        self, stop: Event | None = None, duration: float = inf, step: Step | None = None
    ) -> None:
        """Keep pace with the wall clock until `stop` is set or simulated time is `duration`."""
        due = time.perf_counter()
        while self.simulator.time < duration and not (stop and stop.is_set()):
            self.tick(step)
            now = time.perf_counter()
            due = (now if now - due > _LONGEST_CATCH_UP else due) + self.simulator.period
            time.sleep(max(due - now, 0.0))

    def tick(self, step: Step | None = None) -> None:
        """Obey what has arrived, step once, and send what the cameras saw."""
        for listener, handler in zip(self._listeners, self._handlers, strict=True):
            self._serve(listener, handler)
        self._remote.flush()
        for terminal in self.terminals.values():
            terminal.serve()
        self._vision.send((step or self._step)())
        if self._status_port and self._status_host:
            for port, team in enumerate(Team, self._status_port):
                if status := self._grsim.status(team):
                    _send(self._listeners[-1], status, (self._status_host, port))
        if self._fetch_ball:
            self._fetch()

    def close(self) -> None:
        self._opened.close()

    def _step(self) -> Sequence[CameraFrame]:
        self.simulator.step()
        return self.simulator.frames()

    def _serve(self, listener: Listener, handler: Callable[[bytes], bytes | None]) -> None:
        for _ in range(DATAGRAMS_PER_STEP):
            try:
                datagram, sender = listener.socket.recvfrom(LARGEST_DATAGRAM)
            except ConnectionError:  # Windows reports here that an earlier reply found nobody
                continue
            except OSError:
                return
            if len(datagram) <= MAX_DATAGRAM:
                with suppress(DecodeError):
                    reply = handler(datagram)
                    if reply is None:
                        self._status_host = sender[0]
                    else:
                        _send(listener, reply, sender)

    def _fetch(self) -> None:
        scene = self.simulator.truth()
        crossing, ball = self._lines.watch(scene), scene.ball.position
        if crossing and self._left_at == inf:
            self._left_at = scene.time
            self._return_spot = ZERO if crossing.goal else self._field.inside(ball, _FETCH_INSET)
        elif not crossing and (self._return_spot != ZERO or abs(ball.x) < self._field.length / 4):
            self._left_at = inf  # it is back in play, and is no goal that has bounced out
        elif scene.time - self._left_at > FETCH_AFTER:
            self.simulator.place(Placement(Ball(self._return_spot)))
            self._left_at = inf


def _send(listener: Listener, datagram: bytes, address: Address) -> None:
    with suppress(OSError):
        listener.socket.sendto(datagram, address)
