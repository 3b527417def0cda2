import re
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from coach.commands import Command
from coach.settings.network import NetworkSettings
from coach.teams import Team
from drivers.grsim.client import GrSimClient
from drivers.udp import Listener
from drivers.vision.codec import decode
from tests.drivers.wire import eventually

FREE_PORTS = [f"--{name}-port=0" for name in ("control", "blue", "yellow", "grsim", "status")]
SIM = [sys.executable, "-m", "tools", "sim", *FREE_PORTS]
# A background job inherits an ignored SIGINT, and preexec_fn is unsafe once JAX has threads.
WITH_CTRL_C = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs pseudo-terminals and SIGINT")
def test_a_client_drives_a_robot_and_ctrl_c_ends_the_server():
    with closing(Listener("127.0.0.1:0")) as vision:
        arguments = [*SIM, "--serial", "--vision", f"127.0.0.1:{vision.port}", "--duration=100"]
        with subprocess.Popen(
            [sys.executable, "-c", WITH_CTRL_C, *arguments], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                said = ""
                while "Ready" not in said and (line := server.stdout.readline()):
                    said += line
                assert len(re.findall(r"radio: /dev/", said)) == 2
                port = int(re.search(r"blue: 127.0.0.1:(\d+)", said)[1])
                with closing(GrSimClient("127.0.0.1", NetworkSettings(blue_port=port))) as client:

                    def crossed():
                        client.send(Team.BLUE, {0: Command(0.9)})
                        frames = [decode(datagram, 0)[0] for datagram, _ in vision.receive()]
                        seen = [robot for frame in frames for robot in frame.robots]
                        return any(robot[:2] == (Team.BLUE, 0) and robot[2] > 0 for robot in seen)

                    eventually(crossed)
            finally:
                server.send_signal(signal.SIGINT)
            assert server.wait(30) == 0


def test_a_bad_address_is_explained():
    result = subprocess.run([*SIM, "--vision", "10020"], capture_output=True, text=True)
    assert result.returncode == 2
    assert "is not ADDR:PORT" in result.stderr
