"""Saving a strategy's file during a match."""

import pytest

from coach import Match, Team
from coach.referee.controller import ControllerCommand, ControllerMessage, Follower, Stage
from drivers.match.reloading import Reloader
from tests.coach.match.field import Field

TEAM = """
from coach import Intent, Strategy, Vec
import names

class Mine(Strategy):
    def play(self, world):
        return {r.id: Intent(Vec(-0.7, -0.4 * r.id), 0, role=names.ROLE) for r in world.ours}

    set_piece = play
"""


@pytest.fixture
def team(tmp_path, monkeypatch):
    monkeypatch.setattr("drivers.match.reloading.LOOK_EVERY", 0.0)
    (tmp_path / "team.py").write_text(TEAM)
    (tmp_path / "names.py").write_text("ROLE = 'old'")
    return tmp_path / "team.py"


def playing(team):
    match = Match(blue=f"{team}:Mine", yellow="idle", seed=1)
    match.peripherals.append(Reloader(match))
    match.run(1)
    return match


def test_a_module_beside_the_file_is_reloaded_and_the_scene_stays(team):
    match = playing(team)
    twin = match.copy()
    team.with_name("names.py").write_text("ROLE = 'newer'")
    now = match.run(0.05)
    assert (now.roles[0], now.snapshot.notices) == ("newer", ("reloaded team.py:Mine",))
    assert now.ours[0].position == pytest.approx(twin.run(0.05).ours[0].position, abs=0.005)


@pytest.mark.parametrize(
    ("broken", "said"),
    [
        (TEAM + "def (", "SyntaxError"),
        (TEAM.replace("Mine", "Other"), "has no class Mine"),
        (TEAM + "    def prepare(self, settings): raise SystemExit", "SystemExit"),
        (TEAM.replace("names.ROLE", "1 / 0"), "line 7"),
        (TEAM.replace("return {", "return 3 or {"), "must return a dict"),
    ],
    ids=["syntax", "class", "prepare", "play", "answer"],
)
def test_an_error_is_shown_and_the_old_code_plays_on_until_it_is_mended(team, broken, said):
    match = playing(team)
    team.write_text(broken)
    now = match.run(0.1)
    (notice,) = now.snapshot.notices
    assert (now.roles[0], said in notice) == ("old", True)
    team.write_text(TEAM.replace("names.ROLE", "'mended'"))
    now = match.run(0.1)
    assert (now.roles[0], now.snapshot.notices) == ("mended", ("reloaded team.py:Mine",))


def test_real_robots_get_new_code_only_in_a_halt_which_only_a_person_lifts(team, settings):
    field = Field(f"{team}:Mine", referee=Follower(settings, real=True))
    match, counter = field.match, 0
    match.peripherals.append(Reloader(match))

    def controller(command):
        """The role of a robot after half a second of this command."""
        nonlocal counter
        counter += 1
        for _ in range(30):
            message = ControllerMessage(Stage.NORMAL_FIRST_HALF, command, counter)
            match.advance([message._replace(packet_timestamp=match.seen.now)])
        return match.now.roles.get(0, "")

    controller(ControllerCommand.HALT)
    controller(ControllerCommand.STOP)
    match.call("play")
    assert controller(ControllerCommand.STOP) == "old"
    team.write_text(TEAM.replace("names.ROLE", "'new'"))
    assert controller(ControllerCommand.FORCE_START) == "old"
    controller(ControllerCommand.HALT)
    controller(ControllerCommand.STOP)
    assert match.tick.supervisor.why_stopped(Team.BLUE, 0) == "halted: a strategy was reloaded"
    match.call("play")
    assert controller(ControllerCommand.FORCE_START) == "new"


def test_new_code_that_fails_beside_real_robots_halts_them(team):
    field = Field(f"{team}:Mine")
    field.match.peripherals.append(Reloader(field.match))
    team.write_text(TEAM.replace("names.ROLE", "1 / 0"))
    field.run(0.1)
    assert (field.play(0.5), field.why(0)) == (set(), "halted: the reloaded strategy failed")
    assert field.play(0.5) == {0, 1}
