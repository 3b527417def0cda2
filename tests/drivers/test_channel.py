import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from drivers.channel import Channel, Child
from tests.drivers.channel_children import deaf, echo


def test_a_child_echoes_in_order_and_has_the_last_word():
    child = Child("tests.drivers.channel_children:echo")
    messages = [1, "two", b"3" * 600_000, {"four": 4}]
    assert all(child.send(message) for message in messages)
    heard = []
    while len(heard) < len(messages):
        heard += child.receive(20)
    assert heard == messages
    assert child.finish(20) == ["goodbye"]
    assert child.process.exitcode == 0
    assert not child.send("too late")


def test_a_slow_peer_loses_whole_messages_and_never_blocks_the_sender():
    sender, reader = (Channel(end, backlog=10_000) for end in socket.socketpair())
    accepted = [n for n in range(3000) if sender.send((n, bytes(1000)))]
    assert sender.dropped == 3000 - len(accepted) > 0
    heard = []
    while len(heard) < len(accepted):
        sender.flush(0)
        heard += [n for n, _ in reader.receive(1)]
    assert heard == accepted
    sender.close()
    assert reader.receive(5) == []
    assert reader.closed
    reader.close()


def test_a_dead_child_is_noticed():
    with Child(echo) as child:
        child.process.kill()
        assert child.receive(20) == []
        assert child.closed


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_a_child_ignores_the_terminal_and_is_killed_if_it_will_not_end():
    child = Child(deaf)
    for expected in (["ready"], []):  # while it starts, and once it runs
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            os.kill(child.process.pid, number)
        assert child.receive(20 if expected else 0.1) == expected
    child.close(0.3)
    assert child.process.exitcode == -signal.SIGKILL


def test_a_script_needs_no_main_guard_and_may_sit_beside_its_own_packages(tmp_path):
    for name in ("drivers", "tools"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    (tmp_path / "script.py").write_text(
        "import sys\n"
        "from drivers.channel import Child\n"
        "sys.path.insert(0, '')\n"
        "print('ran', Child('tests.drivers.channel_children:echo').finish(20))\n"
    )
    root = str(Path(__file__).parents[2])
    said = subprocess.check_output(
        [sys.executable, "-P", "script.py"], cwd=tmp_path, env={**os.environ, "PYTHONPATH": root}
    )
    assert said.split() == [b"ran", b"['goodbye']"]
