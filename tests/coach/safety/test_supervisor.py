from math import hypot, isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.commands import STOP, Command
from coach.match.supervisor import VISION_LOST, Supervisor
from coach.model.detections import Geometry
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.safety.geometry import disagreement
from coach.safety.wire import safe_command
from coach.teams import Team
from drivers.config.strategy_file import load_strategy
from drivers.match.simulated import SimulatedMatch

BLUE, TICK = Team.BLUE, 1 / 60
ZERO, ONE = Robot(BLUE, 0, Vec(0, 0)), Robot(BLUE, 1, Vec(-1, 0.5))
AHEAD = Command(0.6)


class Watched:
    def __init__(self, settings, *robots):
        self.supervisor, self.now = Supervisor(settings, [BLUE], real=True), 0.0
        self.see(0.5, *robots)
        self.supervisor.arm(resumed=True)

    def see(self, seconds, *robots, command=lambda tick: STOP, ball=(1, -0.5)):
        for tick in range(round(seconds / TICK)):
            self.now += TICK
            scene = Scene(self.now, Ball(Vec(*ball)), robots)
            self.reason = self.supervisor.watch(scene, self.now, self.now, ())
            self.supervisor.check_obedience(scene, {BLUE: {0: command(tick)}})
        return set(self.supervisor.benched(BLUE))


def test_a_robot_put_down_during_play_waits_for_the_referee(settings):
    field = Watched(settings, ZERO)
    assert field.see(1, ZERO, ONE) == {1}
    field.supervisor.arm(resumed=True)
    assert field.see(1, ZERO, ONE) == set()


def test_a_short_gap_in_vision_is_no_robots_fault(settings):
    field = Watched(settings, ZERO, ONE)
    field.now += 0.7
    field.see(2 * TICK, ZERO, ONE._replace(unseen=0.7))  # missed by the first frames
    assert (field.see(1, ZERO, ONE), field.reason) == (set(), "")
    field.now += 1.0
    field.see(TICK, ZERO, ONE)
    assert field.reason == VISION_LOST


@pytest.mark.parametrize("command", [AHEAD, Command(turn=3)])
def test_a_robot_that_does_not_obey_is_benched_until_play_is_called(settings, command):
    field = Watched(settings, ZERO, ONE)
    assert field.see(1.8, ZERO, ONE, command=lambda _: command) == set()
    assert field.see(0.4, ZERO, ONE, command=lambda _: command) == {0}
    field.supervisor.arm(resumed=False)
    assert field.see(1, ZERO, ONE) == {0}
    field.supervisor.arm(resumed=True)
    assert field.see(1, ZERO, ONE) == set()


def test_pushing_creeping_and_trembling_are_no_jam(settings):
    field, rival = Watched(settings, ZERO, ONE), Robot(Team.YELLOW, 0, Vec(0.21, 0))
    assert field.see(9, ZERO, ONE, rival, command=lambda _: AHEAD) == set()
    assert field.see(9, ZERO, ONE, command=lambda _: Command(0.1)) == set()
    assert field.see(9, ZERO, ONE, command=lambda tick: Command(0.6 * (-1) ** tick)) == set()
    cornered = ZERO._replace(position=Vec(1.52, 1))
    assert field.see(9, cornered, ONE, command=lambda _: AHEAD, ball=(1.62, 1)) == set()
    assert field.see(3, ZERO, ONE, rival, command=lambda _: Command(-0.6)) == {0}


def benched_in_a_match(settings, seconds, seed=1):
    match = SimulatedMatch(settings, {team: load_strategy("classic") for team in Team}, seed)
    session, supervisor = match.session, Supervisor(match.session.settings, list(Team), real=True)
    while match.simulator.time < seconds:
        match.step()
        scene, now = session.tracker.estimate(), match.simulator.time
        supervisor.watch(scene, session.tracker.last_frame, now, ())
        if now < 0.5:
            supervisor.arm(resumed=True)
        reports = {team: coach.report().robots for team, coach in session.coaches.items()}
        commands = {team: {r.id: r.command for r in robots} for team, robots in reports.items()}
        supervisor.check_obedience(scene, commands)
    return [f"{team}{number}" for team in Team for number in supervisor.benched(team)]


def test_a_match_raises_no_false_alarm_but_a_dead_robot_is_found(settings):
    assert benched_in_a_match(settings, 40) == []
    assert benched_in_a_match(settings.overridden({"simulator": {"dead": ["blue1"]}}), 10) == [
        "blue1"
    ]


@given(st.builds(Command, *[st.floats()] * 5, st.booleans()))
def test_nothing_unsafe_passes_the_last_check(settings, command):
    safe, team = safe_command(command, settings.blue), settings.blue
    assert all(map(isfinite, safe))
    assert hypot(safe.forward, safe.left) <= team.robots.max_speed + 1e-9
    assert abs(safe.turn) <= team.robots.max_turn_rate
    assert min(safe.kick, safe.chip) >= 0
    assert hypot(safe.kick, safe.chip) <= team.kick.max_power + 1e-9


def test_a_legal_command_passes_unchanged(settings):
    command = Command(0.5, -0.5, 3, 2, 2.5, True)
    assert safe_command(command, settings.blue) == command


def test_only_real_differences_of_geometry_count(settings):
    def differing(**sizes):
        return disagreement(settings.field, Geometry({"length": 2.71, "width": 2.0} | sizes, {}))

    assert differing(margin=0.5) == ""
    assert "margin 0.1 m, not 0.3" in differing(margin=0.1)
    assert "goal_width 1 m, not 0.35" in differing(goal_width=1.0)
