"""Helpers for tests that use real sockets and files."""

import socket
import time
from pathlib import Path

from coach.model.detections import CameraFrame
from coach.teams import Team

# The first three seconds of the real grSim, with noise: 180 rounds of four cameras.
GRSIM_LOG = Path(__file__).parent / "vision" / "grsim-2v2.log.gz"


def frame(camera=0, number=1, received=None, x=0.5):
    captured = number / 60
    arrival = captured if received is None else received
    robots = [(Team.BLUE, 3, -1.0, 0.25, 1.5)]
    return CameraFrame(camera, number, captured, captured, arrival, [(x, -0.25)], robots)


def send(port, *datagrams):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        for datagram in datagrams:
            sender.sendto(datagram, ("127.0.0.1", port))


def eventually(probe, seconds=30):
    """The probe's first true answer."""
    deadline = time.monotonic() + seconds
    while not (answer := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return answer


def heard(listener):
    """The next datagrams to arrive."""
    return [datagram for datagram, _ in eventually(listener.receive)]
