"""The console as a match uses it."""

import pickle
import re
import socket
import sys
import threading
import time
from functools import partial

import numpy as np
import psutil
import pytest

from coach.model.drawing import Shading
from coach.model.inputs import GamepadPresence
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.teams import PerTeam
from drivers.channel import Channel
from drivers.config.user_code import load_class
from drivers.gamepad.device import SETTLE_SECONDS
from drivers.views.console import Console, ConsoleOptions, InlineConsole, View, bind
from drivers.views.messages import Update
from drivers.views.pickling import picklable
from drivers.views.process import run_console
from tests.drivers.gamepad.virtual_pad import VirtualPad
from tests.drivers.views.snapshots import snapshot_of

PATIENCE = 30


def until(condition, step=lambda: time.sleep(0.01)):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        step()


def started(options):
    console = Console(options)
    until(lambda: console.ready, partial(console.inputs, 0.1))
    return console


@pytest.mark.parametrize("kind", [Console, InlineConsole])
def test_the_log_misses_no_role_change_and_leaves_stdout_to_json(settings, capfd, kind):
    with kind(ConsoleOptions(View.LOG, use_stderr=True)) as console:
        until(lambda: console.ready, partial(console.inputs, 0.1))
        for tick in range(1500):
            console.show(snapshot_of(settings, role=f"role{tick}"))
    out, err = capfd.readouterr()
    changes = [line.split(None, 2)[2] for line in err.splitlines() if "yellow1" in line]
    assert changes == ["role0", *(f"role{tick} -> role{tick + 1}" for tick in range(1499))]
    assert out == ""


@pytest.mark.parametrize("view", [View.LOG, View.STATUS])
def test_names_and_roles_stay_text(settings, capfd, view):
    snapshot = snapshot_of(settings, role="[red]\x1b[2J", score=PerTeam(3, 1))
    with InlineConsole(ConsoleOptions(view)) as console:
        console.show(snapshot_of(settings))
        console.show(snapshot._replace(names=PerTeam("[/b]", "\x07"), notices=("radio lost",)))
    out = capfd.readouterr().out
    assert not {"\x1b", "\x07"} & set(out)
    for expected in ("[red]", "[/b]", "3 - 1", "radio lost", "auto (normal)"):
        assert expected in out


def test_a_reason_is_shown_unless_it_repeats_the_phase(settings, capfd):
    with InlineConsole(ConsoleOptions(View.LOG)) as console:
        console.show(snapshot_of(settings, phase=Phase.HALT, reason="ball out"))
        console.show(snapshot_of(settings, phase=Phase.HALT, reason="full time", over=True))
    calls = re.findall("referee +(.*)", capfd.readouterr().out)
    assert calls == ["halt (ball out)", "full time"]


def test_a_frozen_window_costs_snapshots_and_a_dead_one_is_noticed(settings):
    with started(ConsoleOptions(View.FIELD)) as console:
        process = psutil.Process(console._child.process.pid)
        process.suspend()
        snapshot = snapshot_of(settings, role="long" * 50_000)
        until(lambda: console._child.dropped, lambda: time.sleep(0.02) or console.show(snapshot))
        assert console.alive
        process.kill()
        until(lambda: not console.alive, partial(console.inputs, 0.1))


def test_the_window_samples_a_shading_from_a_users_file(settings, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine(Exception):\n"
        "    def heat(mark, x, y):\n"
        "        mark.touch()\n"
        "        return x\n"
    )
    heat, mark = load_class(f"{tmp_path}/mine.py:Mine", Exception).heat, tmp_path / "sampled"
    snapshot = snapshot_of(settings, shapes=(Shading(partial(heat, mark), "rating"),))
    pickled = pickle.dumps(picklable(snapshot))
    del sys.modules[heat.__module__]  # as in the window's process
    assert pickle.loads(pickled).teams[0].shapes[0].sample(np.ones(2), np.ones(2)).sum() == 2
    assert mark.exists()


def test_without_a_display_the_field_view_gives_way(capfd, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("other systems always have a display")
    for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    with started(ConsoleOptions(View.FIELD)) as console:
        assert console.view is View.LOG
    assert "cannot open a window" in capfd.readouterr().err


def test_halt_and_unplugging_go_out_while_a_drawing_hangs(settings, monkeypatch):
    drawing, may_finish = threading.Event(), threading.Event()
    monkeypatch.setattr(
        "drivers.views.screen.Screen.draw", lambda *_: drawing.set() or may_finish.wait(PATIENCE)
    )
    ours, theirs = map(Channel, socket.socketpair())
    pad, heard = VirtualPad(), []

    def hear(asked):
        until(lambda: asked in heard, lambda: heard.extend(filter(None, ours.receive(0.1))))

    def match():
        try:
            hear(View.NONE)
            ours.send(Update(None, (), 0, {}))
            drawing.wait(PATIENCE)
            time.sleep(SETTLE_SECONDS)
            ours.send(Update(None, (), 1, {}))
            until(lambda: pad.rumbles)
            pad.set("circle", True)
            hear(Event(Call.HALT))
            pad.unplug()
            hear(GamepadPresence(False, "Test pad"))
        finally:
            may_finish.set()
            ours.close()

    thread = threading.Thread(target=match)
    thread.start()
    run_console(theirs, ConsoleOptions(View.NONE, bind(settings.gamepad)))
    thread.join()
    theirs.close()
    pad.unplug()
    plugged, unplugged = GamepadPresence(True, "Test pad"), GamepadPresence(False, "Test pad")
    assert heard == [plugged, View.NONE, Event(Call.HALT), unplugged]
