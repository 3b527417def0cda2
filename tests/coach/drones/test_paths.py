from hypothesis import given
from hypothesis import strategies as st

from coach.drones.astar import find_route
from coach.drones.bots.planner import Planner
from coach.drones.flood import FAR, DistanceMap, by_distance
from coach.drones.grid import Heading, all_cells, cell_at
from coach.drones.knowledge import Knowledge, Mark
from coach.drones.settings import DroneSettings, PlannerSettings
from tests.coach.drones.grounds import HERE, at_home


def route(goal, marks=(), unsafe=()):
    known = at_home(Planner).knowledge
    for place, mark in dict(marks).items():
        known.mark(cell_at(*place), mark)
    start, risky = (HERE, Heading.NORTH), {cell_at(*place) for place in unsafe}
    legs = find_route(known.marks, start, cell_at(*goal), risky, PlannerSettings())
    return legs and "".join(leg.action for leg in legs)


def test_turning_round_pays_only_on_a_long_way_back():
    assert route((10, 13)) == "sss"
    assert route((10, 15)) in ("aawwwww", "ddwwwww")


def test_unvisited_cells_are_cheaper():
    walls = {(10, 9): Mark.WALL}
    for x, turn in ((9, "a"), (11, "d")):
        unvisited = {(x, y): Mark.UNVISITED for y in (10, 9, 8)}
        assert route((10, 8), walls | unvisited)[:2] == turn + "w"


def test_unsafe_cells_are_avoided_unless_there_is_no_other_way():
    assert len(route((10, 8), unsafe=[(10, 9)])) == 7
    walls = {(x, 9): Mark.WALL for x in range(21) if x != 10}
    assert route((10, 8), walls, unsafe=[(10, 9)]) == "ww"


def test_only_cells_known_to_be_safe_are_entered():
    for mark in (Mark.UNKNOWN, Mark.SUSPECT, Mark.WALL):
        assert route((10, 8), {(x, 9): mark for x in range(21)}) is None


CELLS = all_cells(6, 6)


@given(
    st.sets(st.sampled_from(CELLS), max_size=12), st.sampled_from(CELLS), st.sampled_from(Heading)
)
def test_the_flood_agrees_with_a_star_at_equal_costs(walls, goal, heading):
    known, start = Knowledge(DroneSettings()), CELLS[8]
    for cell in set(CELLS) - walls | {start, goal}:
        known.mark(cell, Mark.FREE)
    legs = find_route(known.marks, (start, heading), goal, set(), PlannerSettings(backward_cost=1))
    length = FAR if legs is None else len(legs)
    assert DistanceMap(known.passable, goal).distance(start, heading) == length
    assert next(by_distance(known.passable, start, heading, 1 << goal), (FAR,))[0] == length
