import pytest

from coach.drones.bots.inference import Inference
from coach.drones.grid import Action, cell_at, neighbours
from coach.drones.knowledge import Knowledge, Mark
from coach.drones.settings import DroneSettings
from tests.coach.drones.grounds import HERE, sees


def after(kind, visits):
    known = kind(DroneSettings())
    for place, warning in visits.items():
        known.learn(sees(cell=cell_at(*place), **({warning: True} if warning else {})), None)
    return known


def test_a_warning_makes_suspects_and_a_quiet_cell_clears_them():
    known = after(Knowledge, {(10, 10): "breeze", (11, 9): None})
    assert "".join(known.marks[cell] for cell in neighbours(HERE)) == "??!!"


@pytest.mark.parametrize(("action", "y"), [(Action.FORWARD, 9), (Action.BACKWARD, 11)])
def test_blocked_marks_a_wall(action, y):
    known = after(Knowledge, {(10, 10): None})
    known.learn(sees(blocked=True), action)
    assert [c for c in neighbours(HERE) if known.marks[c] is Mark.WALL] == [cell_at(10, y)]


def test_item_spots_keep_their_respawn_time():
    known = Knowledge(DroneSettings())
    known.learn(sees(tick=5, gold=True), None)
    known.learn(sees(tick=6), Action.PICK_UP)
    known.learn(sees(tick=100), None)
    assert known.gold == {HERE: 155}
    known.learn(sees(tick=200), Action.FORWARD)  # another drone has been here
    assert known.gold == {HERE: 349}


def test_a_cell_between_a_breeze_and_a_flash_is_inferred_safe():
    visits = {(10, 10): "breeze", (12, 10): "flash"}
    assert after(Knowledge, visits).marks[cell_at(11, 10)] is Mark.SUSPECT
    assert after(Inference, visits).marks[cell_at(11, 10)] is Mark.UNVISITED


@pytest.mark.parametrize(("warning", "mark"), [("breeze", Mark.PIT), ("flash", Mark.TELEPORTER)])
def test_the_last_suspect_is_the_hazard(warning, mark):
    known = after(Inference, {(10, 10): warning, (11, 9): None})
    assert known.marks[cell_at(9, 10)] is Mark.SUSPECT
    known.learn(sees(cell=cell_at(11, 11)), None)
    assert known.marks[cell_at(9, 10)] is mark


def test_an_enemy_stands_on_no_pit():
    known = Inference(DroneSettings())
    known.learn(sees(breeze=True, enemy=1), None)
    assert "".join(known.marks[cell] for cell in neighbours(HERE)) == "?!!!"
