import shutil
import subprocess
import traceback
import uuid
from contextlib import closing

import pytest
from argon2 import PasswordHasher
from hypothesis import given
from hypothesis import strategies as st

from coach.codec import Reply
from coach.errors import CoachError, InputError
from coach.referee.events import Call, Event
from coach.settings.mqtt import MqttSettings
from coach.snapshot import RobotStatus
from coach.teams import PerTeam, Team
from drivers.mqtt.broker import PASSWORD_VARIABLE, parse_broker
from drivers.mqtt.connection import check_broker
from drivers.mqtt.telemetry import Telemetry
from drivers.mqtt.topics import COMMANDS, read_command
from tests.drivers.mqtt.local_broker import Watcher, broker_on, free_port
from tests.drivers.views.snapshots import snapshot_of
from tests.drivers.wire import eventually


@pytest.fixture(scope="module")
def port():
    with broker_on(port := free_port()):
        yield port


@pytest.fixture
def prefix():
    return f"lab/{uuid.uuid4().hex}"


def telemetry_for(settings, port, **mqtt):
    return closing(Telemetry(f"mqtt://127.0.0.1:{port}", settings.overridden({"mqtt": mqtt})))


def test_topics_are_published_and_the_final_state_is_retained(settings, port, prefix):
    with closing(Watcher(port, prefix)) as live, telemetry_for(settings, port, prefix=prefix) as us:
        us.publish(snapshot_of(settings))
        assert live.wait_for("world")["ball"]["position"] == [0.2, 0.1]
        live.wait_for("status", online=True, version=1)
        live.command('{"command": "play"}')
        live.wait_for("health", frame_rate=60, notices=[])
        for goals in range(4):
            us.publish(snapshot_of(settings, score=PerTeam(goals, 1)))
    assert (us.inputs(), us.notices) == ([], ())
    with closing(Watcher(port, prefix)) as late:
        late.wait_for("status", online=False)
        late.wait_for("score", blue=3, yellow=1)
        late.wait_for("referee", phase="play", clock=83)
        assert late.wait_for("roles")["blue"]["robots"][0]["role"] == "Keeper"
        assert "world" not in late.seen


def test_what_robots_report_is_published(settings, port, prefix):
    fleet = (
        RobotStatus(Team.BLUE, 0, reply=Reply(7, battery=11.84, has_ball=True, charge=0.5)),
        RobotStatus(Team.BLUE, 1, "stalled", cut_off=True),
    )
    with closing(Watcher(port, prefix)) as live, telemetry_for(settings, port, prefix=prefix) as us:
        us.publish(snapshot_of(settings)._replace(fleet=fleet))
        rows = [tuple(robot.values()) for robot in live.wait_for("fleet")["robots"]]
    assert rows == [
        ("blue", 0, "", False, True, 11.8, 0.5, True),
        ("blue", 1, "stalled", True, False, None, None, None),
    ]


def test_commands_are_obeyed_unless_retained_and_death_leaves_a_will(settings, port, prefix):
    with closing(Watcher(port, prefix)) as watcher:
        watcher.command('{"command": "play"}', retain=True)
        with telemetry_for(settings, port, prefix=prefix, commands=True) as us:
            watcher.wait_for("status", online=True)
            for text in ("junk", '{"command": "quit"}', '{"command": "GOAL_blue"}'):
                watcher.command(text)
            assert eventually(us.inputs) == [Event(Call.GOAL, Team.BLUE)]
            us._child.process.kill()
            watcher.wait_for("status", online=False)
            assert "process ended" in eventually(lambda: us.notices)[0]


def test_a_command_retained_while_we_listen_is_not_obeyed(settings, port, prefix):
    with (
        closing(Watcher(port, prefix)) as watcher,
        telemetry_for(settings, port, prefix=prefix, commands=True) as us,
    ):
        watcher.wait_for("status", online=True)
        watcher.command('{"command": "play"}', retain=True)
        eventually(lambda: watcher.cleared)
        heard = []

        def a_goal_is_heard():  # commands right behind a retained one are dropped with it
            watcher.command('{"command": "goal_blue"}')
            heard.extend(us.inputs())
            return heard

        assert set(eventually(a_goal_is_heard)) == {Event(Call.GOAL, Team.BLUE)}


def test_an_absent_or_dead_broker_is_reported_and_rejoined(settings, prefix):
    port = free_port()
    with telemetry_for(settings, port, prefix=prefix) as us:
        us.publish(snapshot_of(settings, score=PerTeam(5, 0)))
        for _ in range(2):
            assert f"127.0.0.1:{port}" in eventually(lambda: us.notices)[0]
            with broker_on(port), closing(Watcher(port, prefix)) as watcher:
                watcher.wait_for("score", blue=5)
                eventually(lambda: not us.notices)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_credentials_and_tls(tmp_path, monkeypatch):
    key, certificate, passwords = (str(tmp_path / name) for name in ("key", "cert", "passwords"))
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    (tmp_path / "passwords").write_text("ref:" + PasswordHasher(1, 8, 1).hash("s3/cret"))
    port, trusting = free_port(), MqttSettings(ca_file=certificate)
    place = f"127.0.0.1:{port}"
    with broker_on(port, passwords, ssl=True, certfile=certificate, keyfile=key):
        assert check_broker(f"mqtts://ref:s3%2Fcret@{place}", trusting) == place
        monkeypatch.setenv(PASSWORD_VARIABLE, "s3/cret")
        assert check_broker(f"mqtts://ref@{place}", trusting) == place
        with pytest.raises(CoachError, match="certificate"):
            check_broker(f"mqtts://ref@{place}", MqttSettings())
        with pytest.raises(CoachError, match="cannot log in") as refusal:
            check_broker(f"mqtts://ref:hunter2@{place}", trusting)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "form",
    [
        "u:{}@host",
        "http://u:{}@host",
        "mqtt://u:{}/x@host",
        "mqtt://u:12/{}@host",
        "mqtt://u:{}#@host",
        "mqtt://u:[{}]@host",
        "mqtt://u:{}@",
        "mqtt://u:{}@host:99999",
    ],
)
def test_a_bad_address_never_shows_its_password(form):
    with pytest.raises(InputError, match="mqtt://HOST") as refusal:
        parse_broker(form.format("hunter" * 2), MqttSettings())
    assert "hunterhunter" not in "".join(traceback.format_exception(refusal.value))


def test_a_broker_prints_without_its_password():
    broker = parse_broker("MQTTS://u:p@ss@Host/", MqttSettings())
    assert (str(broker), broker.password) == ("host:8883", "p@ss")
    assert "p@ss" not in repr(broker)


@given(st.binary() | st.sampled_from([b"[]", b"1", b'{"command": 1}', b"[" * 199, b"{}"]))
def test_any_payload_is_a_command_or_nothing(payload):
    assert read_command(payload) in (None, *COMMANDS.values())
