from math import hypot, isfinite

from hypothesis import given
from hypothesis import strategies as st

from coach.commands import Command
from coach.model.detections import Geometry
from coach.safety.geometry import disagreement
from coach.safety.wire import safe_command


@given(st.builds(Command, *[st.floats()] * 5, st.booleans()))
def test_nothing_unsafe_passes_the_last_check(settings, command):
    safe, team = safe_command(command, settings.blue, 0), settings.blue
    assert all(map(isfinite, safe))
    assert hypot(safe.forward, safe.left) <= team.robots.max_speed + 1e-9
    assert abs(safe.turn) <= team.robots.max_turn_rate
    assert min(safe.kick, safe.chip) >= 0
    assert hypot(safe.kick, safe.chip) <= team.kick.max_power + 1e-9


def test_a_legal_command_passes_unchanged(settings):
    command = Command(0.5, -0.5, 3, 2, 2.5, True)
    assert safe_command(command, settings.blue, 0) == command


def test_only_real_differences_of_geometry_count(settings):
    def differing(**sizes):
        return disagreement(settings.field, Geometry({"length": 2.71, "width": 2.0} | sizes, {}))

    assert differing(margin=0.5) == ""
    assert "margin 0.1 m, not 0.3" in differing(margin=0.1)
    assert "goal_width 1 m, not 0.35" in differing(goal_width=1.0)
