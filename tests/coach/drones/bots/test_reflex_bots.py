import pytest

from coach.drones.bots.camper import Camper
from coach.drones.bots.roamer import Roamer
from coach.drones.grid import Action, cell_at, neighbours, xy
from coach.drones.knowledge import Mark
from tests.coach.drones.grounds import HERE, at_home, fresh, reaction

AHEAD, RIGHT, BEHIND, LEFT = neighbours(HERE)
both = pytest.mark.parametrize("kind", [Roamer, Camper])


def states(bot, ticks, **percept):
    return [reaction(bot, tick=tick, **percept)[0] for tick in ticks]


def surveyed():
    bot = at_home(Roamer)
    bot.knowledge.gold = {cell_at(10, 9): 999, cell_at(10, 5): 0, cell_at(1, 1): 0}
    return bot


@pytest.mark.parametrize(("kind", "limit"), [(Roamer, 100), (Camper, 80)])
def test_1_items_underfoot(kind, limit):
    assert reaction(fresh(kind), gold=True, breeze=True)[1] is Action.PICK_UP
    assert reaction(fresh(kind), power_up=True, energy=limit - 1)[1] is Action.PICK_UP
    assert reaction(fresh(kind), power_up=True, energy=limit)[1] is not Action.PICK_UP


@both
@pytest.mark.parametrize("warning", ["breeze", "flash"])
def test_2_a_hazard_makes_it_turn_about(kind, warning):
    bot = fresh(kind)
    actions = [reaction(bot, **{warning: True})[1] for _ in range(3)]
    actions.append(reaction(bot, cell=cell_at(30, 30))[1])
    assert "".join(actions) == "aaww"
    assert reaction(bot, cell=cell_at(30, 31))[0] == "explore"


@both
def test_3_damage_makes_it_wander_for_eight_further_ticks(kind):
    bot = at_home(kind)
    assert states(bot, [0], damaged=True) + states(bot, range(1, 10)) == ["wander"] * 9 + [
        "explore"
    ]


@pytest.mark.parametrize(("energy", "state"), [(71, "attack"), (70, "wander")])
def test_3_the_roamer_stands_its_ground_while_it_hits(energy, state):
    assert reaction(at_home(Roamer), damaged=True, hit=True, enemy=2, energy=energy)[0] == state


def test_4_a_weak_roamer_seeks_the_nearest_power_up():
    bot = at_home(Roamer)
    bot.knowledge.power_ups = {cell_at(14, 10): 0, cell_at(1, 10): 0}
    assert reaction(bot, energy=49, enemy=1) == ("recharge", Action.RIGHT)
    assert reaction(bot, energy=50)[0] == "explore"
    assert reaction(fresh(Roamer), energy=49) == ("recharge", Action.FORWARD)


def test_4_a_weak_camper_wanders():
    assert [reaction(at_home(Camper), energy=e)[0] for e in (49, 50)] == ["wander", "explore"]


@pytest.mark.parametrize(("kind", "misses"), [(Roamer, 10), (Camper, 1)])
def test_5_it_shoots_until_it_has_missed_too_often(kind, misses):
    assert states(at_home(kind), range(misses + 1), enemy=3) == ["attack"] * misses + ["explore"]
    assert set(states(at_home(kind), range(20), enemy=3, hit=True)) == {"attack"}
    assert states(at_home(kind), [0], enemy=3, energy=50) == ["explore"]


def test_6_the_roamer_explores_until_three_spots_or_300_actions():
    bot = at_home(Roamer)
    bot.knowledge.gold[AHEAD] = 0
    assert states(bot, range(301)) == ["explore"] * 300 + ["collect"]
    assert states(surveyed(), [0]) == ["collect"]


def test_7_a_roamer_stuck_on_one_target_wanders():
    assert states(surveyed(), range(96)) == ["collect"] * 55 + ["wander"] * 40 + ["collect"]


def test_8_the_roamer_approaches_the_nearest_respawned_gold():
    bot = surveyed()
    reaction(bot)
    assert xy(bot.target) == (10, 5)
    bot.knowledge.gold = dict.fromkeys(bot.knowledge.gold, 999)
    bot.knowledge.mark(LEFT, Mark.UNVISITED)
    assert reaction(bot)[1] is Action.LEFT


def test_6_and_7_the_camper_explores_until_it_has_a_spot_to_stand_on():
    bot = at_home(Camper)
    assert reaction(bot)[0] == "explore"
    bot.knowledge.gold[AHEAD] = 999
    assert reaction(bot) == ("camp", Action.FORWARD)
    assert {reaction(bot, tick=tick, cell=AHEAD) for tick in range(120)} == {("camp", None)}


@pytest.mark.parametrize(
    ("marks", "actions"),
    [
        ({AHEAD: "?", LEFT: "?"}, "w"),
        ({RIGHT: "?"}, "d"),
        ({LEFT: "?", RIGHT: "?"}, "ad"),
        ({}, "w"),
        ({AHEAD: "W"}, "ad"),
    ],
)
def test_exploring(marks, actions):
    bot = at_home(Roamer)
    for cell, mark in marks.items():
        bot.knowledge.mark(cell, Mark(mark))
    assert {reaction(bot)[1] for _ in range(30)} == set(actions)


@pytest.mark.parametrize(
    ("goal", "walls", "action"),
    [((5, 5), [], "w"), ((5, 5), [AHEAD], "a"), ((10, 15), [], "s"), ((10, 5), [AHEAD, LEFT], "d")],
)
def test_approaching_is_greedy(goal, walls, action):
    bot = at_home(Camper)
    bot.knowledge.gold[cell_at(*goal)] = 0
    for cell in walls:
        bot.knowledge.mark(cell, Mark.WALL)
    assert reaction(bot)[1] == action


@pytest.mark.parametrize(
    ("kind", "ahead", "share"), [(Roamer, ".", 0.75), (Roamer, "W", 0), (Camper, "W", 0.75)]
)
def test_wandering_heeds_the_map_only_in_the_roamer(kind, ahead, share):
    bot = at_home(kind)
    bot.knowledge.mark(AHEAD, Mark(ahead))
    actions = [reaction(bot, damaged=True)[1] for _ in range(400)]
    assert actions.count(Action.FORWARD) / 400 == pytest.approx(share, abs=0.06)
