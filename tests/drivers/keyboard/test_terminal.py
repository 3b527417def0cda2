"""The console in a real pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

termios = pytest.importorskip("termios")

PROGRAM = f"'{sys.executable}' -m tests.drivers.keyboard.echo_console"
IN_A_TERMINAL = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)  # tests that run in the background inherit it ignored
os.login_tty(0)
os.execvp("sh", ["sh", "-c", sys.argv[1]])
"""


class Shell:
    def __init__(self, script):
        self.master, self.slave = os.openpty()
        self.normal, self.text = self.mode(), ""
        self.process = subprocess.Popen(
            [sys.executable, "-c", IN_A_TERMINAL, f"trap : INT; {script}; echo ended; read line"],
            stdin=self.slave,
            cwd=Path(__file__).parents[3],
            env={**os.environ, "TERM": "xterm"},
        )

    def mode(self):
        return termios.tcgetattr(self.slave)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not (found := condition()):
            assert time.monotonic() < deadline, self.text
            if select.select([self.master], [], [], 0.02)[0]:
                self.text += os.read(self.master, 65536).decode(errors="replace")
        return found

    def expect(self, pattern):
        return self.until(lambda: re.search(pattern, self.text))

    def pid(self, which):
        return int(self.expect(r"processes (?P<match>\d+) (?P<console>\d+)\.")[which])


@pytest.fixture
def shell():
    shells = []
    yield lambda script: shells.append(Shell(script)) or shells[-1]
    for one in shells:
        if "ended" not in one.text:
            with suppress(ProcessLookupError):
                os.kill(one.pid("match"), signal.SIGKILL)
        one.process.kill()
        os.close(one.master)
        os.close(one.slave)
        one.process.wait()


def test_keys_work_beside_the_status_view_and_the_terminal_is_restored(shell):
    terminal = shell(f"{PROGRAM} status")
    terminal.type("1\n")  # too early to be meant for the match
    terminal.expect("Keeper")
    for keys, answer in (
        (" ", "heard halt"),
        ("\x1a\x13\x1b[C", r"heard ShiftStance\(team=None, step=1\)"),  # after Ctrl-Z and Ctrl-S
        ("h", "Dropped ball"),
        ("q", "Press Q again"),
    ):
        terminal.type(keys)
        terminal.expect(answer)
    terminal.type("qq")
    terminal.expect("ended")
    assert terminal.mode() == terminal.normal
    assert not re.search("heard (goal|play)", terminal.text)
    assert terminal.text.rfind("\x1b[?25h") > terminal.text.rfind("\x1b[?25l")  # the cursor shows


@pytest.mark.parametrize("ending", ["interrupt", "match", "console"])
def test_the_terminal_is_restored_after_ctrl_c_and_after_either_process_is_killed(shell, ending):
    terminal = shell(f"{PROGRAM} log")
    terminal.expect("Keeper")
    assert terminal.mode() != terminal.normal
    if ending == "interrupt":
        terminal.type("\x03")
    else:
        os.kill(terminal.pid(ending), signal.SIGKILL)
    terminal.expect("ended")
    terminal.until(lambda: terminal.mode() == terminal.normal)


@pytest.mark.parametrize("script", ["set -m; {} log & wait", "{} log < /dev/null"])
def test_a_job_that_does_not_own_the_terminal_leaves_it_alone(shell, script):
    terminal = shell(script.format(PROGRAM))
    terminal.expect("Keeper")
    assert terminal.mode() == terminal.normal


def test_keys_start_working_when_the_job_comes_to_the_foreground(shell):
    terminal = shell(f"set -m; {PROGRAM} log & read line; fg")
    terminal.expect("Keeper")
    terminal.type("\n")
    terminal.until(lambda: terminal.mode() != terminal.normal)
    terminal.until(lambda: terminal.type("s") or time.sleep(0.1) or "heard stop" in terminal.text)
    terminal.type("qq")
    terminal.expect("ended")
    assert terminal.mode() == terminal.normal


def test_keys_work_on_a_terminal_that_does_not_control_the_job(shell):
    detach = "import os, sys; os.setsid(); os.execv(sys.argv[1], sys.argv[1:])"
    terminal = shell(f"'{sys.executable}' -c '{detach}' {PROGRAM} log")
    terminal.expect("Keeper")
    terminal.type(" qq")
    terminal.expect(r"heard halt[\s\S]*ended")
    assert terminal.mode() == terminal.normal
