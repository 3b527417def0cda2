import pytest

from coach.drones.grid import Action, Heading, xy
from coach.drones.maps import Tile
from tests.coach.drones.grounds import arena_of

N, E, S, W = Heading


def play(arena, drone, letters):
    for letter in letters:
        arena.resolve({drone: Action(letter)})
        arena.tick += 1


def test_moves_and_turns_cost_one_each():
    arena, drone = arena_of("... ... ...", (1, 1, N))
    play(arena, drone, "wds")
    assert (xy(drone.cell), drone.heading, drone.score) == ((0, 0), E, -3)
    play(arena, drone, "aa")
    assert drone.heading is W


@pytest.mark.parametrize("move", "ws")
def test_a_wall_or_the_edge_blocks_until_the_next_action(move):
    arena, drone = arena_of(".#", (0, 0, E))
    play(arena, drone, move)
    assert (xy(drone.cell), drone.score) == ((0, 0), -1)
    assert [arena.observe(drone).blocked for _ in range(2)] == [True, True]
    play(arena, drone, "a")
    assert not arena.observe(drone).blocked


@pytest.mark.parametrize(("letter", "value"), [("C", 1000), ("R", 500)])
def test_gold_is_back_after_150_ticks(letter, value):
    arena, drone = arena_of(f".{letter}", (1, 0, E))
    assert arena.observe(drone).gold
    play(arena, drone, "tt")
    assert drone.score == value - 10
    arena.tick = 149
    assert not arena.observe(drone).gold
    arena.tick = 150
    assert arena.observe(drone).gold


@pytest.mark.parametrize(("letter", "after"), [("1", 70), ("2", 80), ("5", 100)])
def test_power_ups_give_energy_up_to_the_cap(letter, after):
    arena, drone = arena_of(f".{letter}", (1, 0, E))
    drone.energy = 60
    assert arena.observe(drone).power_up
    play(arena, drone, "t")
    assert (drone.energy, drone.score) == (after, -5)


def test_a_pit_ends_the_match_for_a_drone():
    arena, drone = arena_of(".P", (0, 0, E))
    play(arena, drone, "ww")
    assert (drone.fate, drone.score, arena.alive) == ("pit", -1001, [])


def test_a_teleporter_leads_to_any_plain_floor():
    landings = set()
    for seed in range(30):
        arena, drone = arena_of(".TC#.P", (0, 0, E), seed=seed)
        play(arena, drone, "w")
        landings.add(xy(drone.cell))
    assert landings == {(0, 0), (4, 0)}


@pytest.mark.parametrize(
    ("x", "y", "warnings"), [(1, 0, (True, True)), (0, 1, (True, False)), (1, 1, (False, False))]
)
def test_hazards_warn_only_orthogonally(x, y, warnings):
    arena, drone = arena_of("P.T ...", (x, y, N))
    percept = arena.observe(drone)
    assert (percept.breeze, percept.flash) == warnings


@pytest.mark.parametrize(
    ("x", "steps", "enemy"), [(0, 1, 0), (2, 1, 2), (3, 0, 3), (10, 0, 10), (11, 0, 0)]
)
def test_enemies_are_heard_and_seen(x, steps, enemy):
    arena, drone, _ = arena_of("." * 12, (0, 0, E), (x, 0, N))
    percept = arena.observe(drone)
    assert (percept.steps, percept.enemy) == (steps, enemy)


def test_walls_stop_sight_and_shots():
    arena, drone, other = arena_of(".#.", (0, 0, E), (2, 0, N))
    play(arena, drone, "e")
    assert (arena.observe(drone).enemy, other.energy, drone.score) == (0, 100, -10)


def test_a_shot_lands_on_the_first_drone_however_far():
    arena, drone, far, near = arena_of(".P" + "." * 20, (0, 0, E), (20, 0, N), (15, 0, N))
    play(arena, drone, "e")
    assert (near.energy, far.energy) == (90, 100)
    assert [arena.observe(drone).hit for _ in range(2)] == [True, False]
    assert [arena.observe(near).damaged for _ in range(2)] == [True, False]


def test_the_last_hit_earns_the_kill():
    arena, first, victim, last = arena_of("...", (0, 0, E), (1, 0, N), (2, 0, W))
    play(arena, first, "e" * 9)
    play(arena, last, "e")
    assert (first.score, last.score, victim.score, victim.fate) == (-90, 990, -10, "shot")


def test_the_order_within_a_tick_follows_the_seed():
    def winner(seed):
        arena, *drones = arena_of(".C", (1, 0, N), (1, 0, N), seed=seed)
        arena.resolve(dict.fromkeys(drones, Action.PICK_UP))
        return [drone.score for drone in drones].index(995)

    winners = [winner(seed) for seed in range(20)]
    assert set(winners) == {0, 1}
    assert winners == [winner(seed) for seed in range(20)]


def test_points_are_settings():
    arena, drone = arena_of(".C", (1, 0, N), points={"coin": 7, "pick_up": 0, "observe": -1})
    assert arena.item_at(drone.cell) is Tile.COIN
    play(arena, drone, "t")
    assert arena.observe(drone).score == 6
