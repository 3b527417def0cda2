"""Recording, resuming, MQTT and the packets for other teams, from a match on the field."""

from contextlib import closing

from coach.referee.controller import ControllerCommand
from coach.teams import Side
from drivers.game_controller.receiver import ControllerReceiver
from drivers.recording.archive import read_ending
from drivers.vision.receiver import VisionReceiver
from tests.drivers.mqtt import local_broker
from tests.tools.match.rig import SETTINGS, Field, free_port, wait_for

PLAY = '{"command": "play"}'


def test_a_killed_match_was_recorded_by_default_and_resumes_halted(new_field):
    field = new_field()
    coach = field.start("--duration", "100", record=True)
    field.play()
    coach.press("2e")
    coach.says("change of ends")
    children = coach.children()
    coach.process.kill()
    wait_for(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))
    (recording,) = field.folder.rglob("*.log")
    assert f"recording to {recording}" in coach.said
    before = read_ending(recording).snapshot.game

    coach = field.start("--resume", record=True)
    field.radio.check_still()
    coach.press("qq")
    assert coach.result()["score"] == {"blue": 0, "yellow": 1}
    (second,) = set(field.folder.rglob("*.log")) - {recording}
    after = read_ending(second).snapshot.game
    assert (after.clock, after.blue_side) == (before.clock, Side.RIGHT)
    assert after.clock > 0
    assert round(after.clock + after.time_left) == 100


def test_mqtt_referee_packets_and_tracked_vision_follow_the_match(new_field, stack):
    tracked = stack.enter_context(closing(VisionReceiver("127.0.0.1:0", tracked=True)))
    follower = stack.enter_context(closing(ControllerReceiver("127.0.0.1:0")))
    port = local_broker.free_port()
    stack.enter_context(local_broker.broker_on(port))
    watcher = stack.enter_context(closing(local_broker.Watcher(port, "coach")))
    keys = f'mqtt.commands = true\nnetwork.tracked_vision = "127.0.0.1:{tracked.port}"'
    field = new_field(SETTINGS + keys)
    coach = field.start(
        *("--mqtt", f"mqtt://127.0.0.1:{port}", "--publish-tracked"),
        *("--publish-referee", "--gc", f"127.0.0.1:{follower.port}"),
    )
    commands = []

    def published():
        commands.extend(message.command for message in follower.receive())
        return commands[-1]

    watcher.wait_for("referee", phase="halt")
    assert published() is ControllerCommand.HALT
    wait_for(lambda: published() is not ControllerCommand.HALT, lambda: watcher.command(PLAY))
    wait_for(lambda: any(len(frame.robots) == 2 for frame in tracked.wait_round(1).frames))
    coach.quit()
    assert published() is ControllerCommand.HALT


def test_a_match_can_run_on_another_programs_tracked_vision(new_field, stack):
    port = free_port()
    source = new_field(f'network.tracked_vision = "127.0.0.1:{port}"')
    source.start("--publish-tracked")
    (source.folder / "follower").mkdir()
    field = Field(source.folder / "follower", stack)
    field.start("--tracked-vision", "--vision", f"127.0.0.1:{port}")
    field.play()
    source.camera.on = False
    field.coach.says(f"no vision on 127.0.0.1:{port}")
    assert not field.radio.moving()
