"""The promises of docs/safety.md, with the real program between a socket and a terminal."""

import os
import signal
import time
from math import hypot

import pytest

from coach.codec import Reply
from coach.commands import STOP
from coach.model.detections import Geometry
from coach.referee.controller import ControllerCommand, ControllerMessage, Stage
from coach.teams import Team
from drivers.game_controller.codec import encode
from tests.tools.match.rig import SAFETY, SETTINGS, free_port, wait_for

BLUE0, BLUE1, BLUE2 = ((Team.BLUE, number) for number in range(3))
LIVE = ("kick-off", "free kick", "play")


def test_it_starts_halted_and_waits_for_a_person_after_every_stoppage(new_field):
    brisk = "stall_time = 4, kickoff_time = 0.2, free_kick_time = 0.2, prepare_time = 0"
    field = new_field(f"{SAFETY}rules = {{ {brisk} }}")
    coach = field.start("--referee", "auto")
    field.radio.check_still()  # STOP also has kicker and dribbler off

    def rolls(*places):
        for field.camera.ball in places:
            time.sleep(0.02)

    for stoppage, path in (
        ("goal for blue", [(x / 20, 0.0) for x in range(30)]),
        ("ball out", [(0.0, y / 20) for y in range(24)]),
        ("no progress", []),
    ):
        rolls(*[(0.0, 0.0)] * 15)
        wait_for(lambda: coach.call.startswith(LIVE), lambda: coach.press("\n"))
        rolls(*path)
        wait_for(lambda: coach.call.startswith("halt"))
        assert coach.call.startswith(f"halt ({stoppage})")
        field.camera.ball = (0.0, 0.0)
        field.radio.check_still()
    assert coach.quit()["score"]["blue"] >= 1


def test_half_time_waits_for_a_person_and_the_match_then_ends_by_itself(new_field):
    field = new_field()
    coach = field.start("--duration", "2")
    field.play()
    wait_for(lambda: "half-time" in coach.said)
    field.radio.check_still()
    wait_for(lambda: coach.process.poll() is not None, lambda: coach.press("\n"))
    assert coach.result()["game_seconds"] == 2


def test_lost_vision_stops_all_until_it_is_back_and_a_person_calls(new_field):
    field = new_field()
    coach, radio, camera = field.start(), field.radio, field.camera
    start, camera.on = field.play(), False
    coach.says("halt (vision was lost)")
    coach.says(f"no vision on 127.0.0.1:{camera.port}")
    radio.check_stop(start)
    coach.press("\n")
    radio.check_still()
    camera.on = True
    radio.check_still()
    field.play()


def test_a_robot_that_was_picked_up_waits_for_the_referee(new_field):
    field = new_field()
    coach, radio, robots = field.start(), field.radio, field.camera.robots
    start, place = field.play(), robots.pop(BLUE1)
    radio.check_stop(start, ids=[1], lasting=1.2)
    robots[BLUE1] = place
    coach.says("blue1 was out of sight")
    radio.check_still(ids=[1])
    assert radio.moving(0)
    field.play()


def test_a_strategy_that_raises_or_hangs_leaves_the_match_halted(new_field):
    field = new_field()
    coach = field.start()
    for fault in ("raise", "loop", "gil"):
        field.play()
        start = field.misbehave(fault)
        field.radio.check_stop(start)
        if fault == "loop":
            coach.press("\n")  # lies in wait while the coach hangs, and must not count
            time.sleep(0.2)
        field.fault.unlink(missing_ok=True)
        field.radio.check_still(frames=60)
    assert "ValueError: as ordered" in coach.said
    assert "the coach stalled" in coach.said

    field.play()
    field.misbehave("loop")
    coach.says("no commands are coming")
    coach.press("\x03")
    assert not coach.result(status=1)["finished"]
    assert "restless.py" in coach.said.split("a tick that hung")[1]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_signals_stop_the_robots(new_field, name):
    field = new_field()
    coach = field.start()
    children, start = coach.children(), field.play()
    # A terminal signals the whole group. Nothing survives that with SIGKILL.
    (os.kill if name == "SIGKILL" else os.killpg)(coach.process.pid, getattr(signal, name))
    field.radio.check_stop(start)
    if name != "SIGKILL":
        coach.result(status=1)
        assert f"stopped by {name}" in coach.said
    wait_for(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))


def test_the_robots_stop_if_the_console_is_killed(new_field):
    field = new_field()
    coach = field.start(record=True)
    victim, start = coach.children()[0], field.play()
    victim.kill()
    field.radio.check_stop(start)
    coach.result(status=1)
    assert "keys and gamepad are gone" in coach.said.splitlines()[-1]


def test_a_link_that_freezes_is_replaced_and_play_waits_for_the_referee(new_field):
    field = new_field()
    coach = field.start()
    link, start = coach.children()[1], field.play()
    link.suspend()
    field.radio.check_stop(start)
    coach.says("is being replaced")
    wait_for(lambda: len(coach.children()) == 2 and link not in coach.children())
    field.radio.check_still(frames=60)
    field.play()


def test_a_frozen_console_halts_play_and_its_old_keys_start_nothing(new_field):
    field = new_field()
    coach = field.start()
    console = coach.children()[0]
    field.play()
    console.suspend()
    wait_for(lambda: not field.radio.moving(), patience=10)
    coach.press("\n")
    console.resume()
    coach.says("halt (the keys and gamepad did not answer)")
    field.radio.check_still()
    field.play()


def test_a_gamepad_referees_and_drives_and_halts_all_when_unplugged(new_field):
    field = new_field()
    pad, radio = field.folder / "pad", field.radio
    pad.touch()
    coach = field.start("--drive", "blue1", pad=pad)

    def tap(button):
        for held in (button, ""):
            pad.write_text(held)
            time.sleep(0.1)

    wait_for(radio.moving, lambda: tap("cross"))
    radio.check_still(ids=[1])
    pad.write_text("right")
    wait_for(lambda: radio.moving(1))
    driven = radio.since(0, 1)[-1].command
    assert driven.forward > 0
    assert not driven.dribble

    start = field.play()
    pad.unlink()
    radio.check_stop(start)
    coach.says("halt (the gamepad was unplugged)")
    pad.touch()
    radio.check_still()
    wait_for(radio.moving, lambda: tap("cross"))


def test_the_game_controller_starts_play_only_by_a_new_command(new_field):
    field = new_field(SETTINGS + "rules.controller_timeout = 1")
    port, radio, counter = free_port(), field.radio, [7]

    def announce():
        stage, command = Stage.NORMAL_FIRST_HALF, ControllerCommand.FORCE_START
        message = ControllerMessage(stage, command, counter[0], time.time())
        field.camera.socket.sendto(encode(message), ("127.0.0.1", port))

    def command_anew():
        counter[0] += 1

    field.camera.also = [announce]
    coach = field.start("--referee", "gc", "--gc", f"127.0.0.1:{port}")
    coach.says("waiting for a new command")
    radio.check_still()
    wait_for(radio.moving, command_anew)

    field.camera.also = []
    radio.check_stop(time.monotonic())
    coach.says("the game controller is silent")
    field.camera.also = [announce]
    radio.check_still()
    wait_for(radio.moving, command_anew)


def test_no_strategy_gets_past_the_limits(new_field):
    field = new_field(SETTINGS + "kick = { cooldown = 0.5, max_power = 3 }")
    radio, camera, limits = field.radio, field.camera, field.settings.blue.robots
    camera.robots = {BLUE0: (-0.1, 0.0, 0.0), BLUE1: (-0.6, 1.19, 0.0)}  # at the ball; at the wall
    field.start()
    field.misbehave("1e9")

    def kicks():
        heard = radio.since(0, 0)
        return [
            n for n in range(1, len(heard)) if heard[n].command.kick > heard[n - 1].command.kick
        ]

    wait_for(lambda: len(kicks()) >= 2, field.play)
    field.misbehave("nan")
    wait_for(lambda: not radio.moving())
    radio.check_still()

    at_ball, at_wall = ([heard.command for heard in radio.since(0, key)] for key in (0, 1))
    assert max(hypot(c.forward, c.left) for c in at_ball) <= limits.max_speed
    assert max(abs(c.turn) for c in at_ball) == limits.max_turn_rate
    assert max(c.kick for c in at_ball) == 3
    first, second = (radio.since(0, 0)[n].time for n in kicks()[:2])
    assert second - first > 0.5
    assert not any(c.kick for c in at_wall)
    assert max(c.left for c in at_wall) < 0.05


def test_a_dead_robot_is_reported_and_cut_off_and_a_spare_stands_in(new_field):
    field = new_field(SAFETY.replace("60", "0.5") + "blue = { ids = [0], spares = [2] }")
    field.camera.robots = {BLUE0: (-0.6, -0.4, 0.0), BLUE2: (-0.6, 0.4, 0.0)}
    field.camera.also = [lambda: field.camera.robots.update({BLUE2: (-0.6, 0.4, time.time() % 6)})]
    coach, radio = field.start(), field.radio
    field.play(ids=[0])
    assert {heard.command for heard in radio.since(0, 2)[:5]} == {STOP}
    wait_for(lambda: radio.moving(2))
    coach.says("blue0 does not move when told to")
    radio.check_still(ids=[0])


def test_a_field_that_differs_from_the_settings_does_not_arm(new_field):
    field = new_field()
    field.camera.geometry = Geometry({"length": 9.0, "width": 6.0}, {})
    coach = field.start()
    coach.says("length 9 m, not 2.7")
    time.sleep(0.3)
    coach.press("\n")
    field.radio.check_still()
    field.camera.geometry = Geometry(field.settings.field.model_dump(), {})
    field.play()


def test_a_radio_that_is_unplugged_or_unread_is_reported_and_taken_up_again(new_field):
    field = new_field(SETTINGS + "radio = { baud = 3000000, copies = 10, low_battery = 14 }\n")
    coach, radio = field.start(), field.radio
    field.play()
    radio.unplug()
    coach.says("is unplugged")
    radio.plug_in()
    radio.check_still()

    field.play()
    radio.reading = False
    coach.says("takes no more bytes")
    coach.press("1")
    coach.says("1 - 0")  # the loop still runs
    radio.reading = True
    field.play()

    os.write(radio.ours, b"noise\0" + radio.codec.encode_reply(Reply(1, battery=13.5)))
    coach.says("blue1's battery is under 14 V")
    coach.quit()
    assert "batteries: blue1 13.5 V" in coach.said
