"""The walls behind the goals, which vision may announce further out than the settings have them."""

import pytest

from coach.model.detections import Geometry
from coach.model.geometry import Vec
from coach.model.scene import Ball, Placement
from coach.safety.geometry import disagreement, usable_field
from drivers.backends.embedded import EmbeddedBackend
from drivers.settings_file import load_settings
from drivers.simulator import Simulator
from tests.coach.compliance.league import Controlled

DIVISION_B = load_settings("division-b")
STATED = DIVISION_B.field
WIDE = DIVISION_B.overridden({"field": {"end_margin": 0.6}}).field


def announced(**sizes):
    return Geometry(STATED.model_dump() | sizes, {})


class Announcing(EmbeddedBackend):
    def observe(self):
        return super().observe()._replace(geometry=self.geometry)


def test_a_ball_is_placed_from_room_that_only_vision_knows_of():
    league, spot = Controlled("modern", {0: (-4, 0), 1: (3, 2)}), Vec(4.3, 2.8)
    hall = Simulator(league.settings.overridden({"field": {"end_margin": 0.6}}), 0)
    while hall.time < league.match.simulator.time:
        hall.step()
    league.match.backend = Announcing(league.settings, hall)
    league.match.place(Placement(Ball(Vec(4.95, 2)), league.match.tick.scene.robots))
    league.run(1)
    league.command("BALL_PLACEMENT_BLUE", designated_position=spot)
    league.run(15, until=lambda: league.ball.distance(spot) < 0.1)


def test_a_wall_moves_out_only_in_a_halt_and_comes_nearer_at_once():
    def wall(in_use, room, halted):
        return usable_field(STATED, in_use, announced(end_margin=room), halted).wall_x

    assert wall(STATED, 0.6, halted=False) == pytest.approx(4.8)
    assert wall(STATED, 0.6, halted=True) == pytest.approx(5.1)
    assert wall(WIDE, 0.6, halted=False) == pytest.approx(5.1)
    assert wall(WIDE, 0.45, halted=False) == pytest.approx(4.95)
    assert wall(WIDE, 0.3, halted=False) == pytest.approx(4.8)


@pytest.mark.parametrize(
    ("stated", "sizes"),
    [
        ({"end_margin": 0.3}, {"end_margin": 0.6}),
        ({}, {"end_margin": 0.9}),
        ({}, {"end_margin": 0.6, "length": 12}),
        ({"margin": 0}, {"end_margin": 0.6}),
    ],
)
def test_more_room_is_not_taken_against_the_settings_or_the_rule_book(stated, sizes):
    field = DIVISION_B.overridden({"field": stated}).field
    assert usable_field(field, field, announced(**sizes), halted=True) is field


def test_less_room_behind_the_goals_is_another_field():
    assert "end_margin 0.3 m, not 0.6" in disagreement(WIDE, announced(end_margin=0.3))
