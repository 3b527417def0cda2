"""Multicast, in a network namespace that holds only cables of the test's own making."""

import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from drivers import udp
from drivers.udp import Listener, Sender
from tests.drivers.wire import eventually, heard

GROUP, OTHER = ("224.5.23.2", 10006), ("224.5.23.9", 10006)
ISOLATED = ["unshare", "--map-root-user", "--net"]


def ip(commands):
    for command in commands.split(";"):
        subprocess.run(["ip", *command.split()], check=True)


def plug(name, address):
    ip(f"link add name {name} type veth peer name {name}far; addr add {address}/24 dev {name}")
    ip(f"link set {name} up; link set {name}far up")


def listen(group, interface=None):
    return Listener("{}:{}".format(*group), interface)


def only_the_chosen_group_and_interface_are_heard():
    plug("wifi", "10.1.0.2")
    plug("cable", "10.2.0.2")
    ours, viewers = listen(GROUP, "10.2.0.2"), [listen(GROUP), listen(OTHER)]
    Sender("10.1.0.2").send(b"other interface", GROUP)
    Sender("10.2.0.2").send(b"other group", OTHER)
    Sender().send(b"unicast", ("127.0.0.1", 10006))
    Sender("10.2.0.2").send(b"ours", GROUP)
    assert heard(viewers[1]) == [b"other group"]
    assert heard(ours) == [b"ours"]


def adapters_come_and_go():
    udp.ADAPTER_CHECK = 0
    listener = listen(GROUP)
    plug("cable", "10.2.0.2")
    chosen, sender = listen(GROUP, "10.2.0.2"), Sender("10.2.0.2")
    for replug in range(22):  # a socket can hold 20 memberships
        for each in listener, chosen:
            each.receive()
        for _ in range(2):  # the first finds the adapter gone
            sender.send(b"%d" % replug, GROUP)
        assert heard(listener)[0] == heard(chosen)[0] == b"%d" % replug
        ip("link del cable")
        plug("cable", "10.2.0.2")


def local_multicast_stays_here():
    alone, sender = listen(GROUP), Sender(local=True)
    sender.send(b"without a network", GROUP)
    assert heard(alone) == [b"without a network"]
    alone.close()
    plug("wifi", "10.1.0.2")
    ip("route add default via 10.1.0.1")
    far = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(0x0800))
    far.bind(("wififar", 0x0800))
    far.settimeout(30)
    sender = Sender(local=True)
    sender.send(b"secret", GROUP)
    client = listen(GROUP, "10.1.0.2")
    sender.send(b"secret", GROUP)
    assert heard(client) == [b"secret"]
    Sender().send(b"asked", GROUP)
    while not (packet := far.recv(2000)).endswith(b"asked"):
        assert b"secret" not in packet


CHECKS = [
    only_the_chosen_group_and_interface_are_heard,
    adapters_come_and_go,
    local_multicast_stays_here,
]


@pytest.mark.parametrize("check", [check.__name__ for check in CHECKS])
def test_multicast(check):
    probe = " ".join([*ISOLATED, "ip link add name near type veth peer name far"])
    if subprocess.run(probe, shell=True, capture_output=True).returncode:
        pytest.skip("needs Linux's network namespaces and `ip`")
    script = f"from tests.drivers.test_udp import *; ip('link set lo up'); {check}()"
    root = Path(__file__).parents[2]
    subprocess.run([*ISOLATED, sys.executable, "-c", script], cwd=root, check=True)


def test_each_datagram_comes_with_its_sender():
    with closing(Listener("127.0.0.1:0")) as listener, socket.socket(type=socket.SOCK_DGRAM) as out:
        out.sendto(b"hello", ("127.0.0.1", listener.port))
        assert eventually(listener.receive) == [(b"hello", ("127.0.0.1", out.getsockname()[1]))]
