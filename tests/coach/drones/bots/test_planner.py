import pytest

from coach.drones.bots.planner import Planner
from coach.drones.grid import Action, cell_at, neighbours, xy
from coach.drones.knowledge import Mark
from tests.coach.drones.grounds import HERE, at_home, fresh, reaction


@pytest.fixture
def bot():
    return at_home(Planner)


def test_1_gold_here_comes_before_a_fight(bot):
    assert reaction(bot, gold=True, enemy=2, damaged=True) == ("pick up", Action.PICK_UP)


@pytest.mark.parametrize(("energy", "state"), [(99, "pick up"), (100, "explore")])
def test_2_a_power_up_here_is_taken_if_it_helps(bot, energy, state):
    assert reaction(bot, power_up=True, energy=energy)[0] == state


def test_3_a_flight_lasts_five_further_ticks(bot):
    reaction(bot, damaged=True)
    states = [reaction(bot, tick=tick, enemy=3)[0] for tick in range(1, 7)]
    assert states == ["flee"] * 5 + ["attack"]


def test_4_it_shoots_ten_times_running(bot):
    shots = [reaction(bot, tick=tick, enemy=3)[1] is Action.SHOOT for tick in range(11)]
    assert shots == [True] * 10 + [False]


def test_4_it_holds_fire_when_weak_or_behind_a_known_wall(bot):
    assert reaction(bot, enemy=3, energy=31)[0] == "attack"
    assert reaction(bot, enemy=3, energy=30)[0] != "attack"
    bot.knowledge.mark(cell_at(10, 8), Mark.WALL)
    assert reaction(bot, enemy=3)[0] != "attack"


def test_5_damage_from_nowhere_makes_it_flee_sideways(bot):
    assert reaction(bot, damaged=True)[0] == "flee"
    assert xy(bot.target) in [(8, 10), (12, 10)]
    assert set(bot.unsafe) == {HERE, *neighbours(HERE)}
    reaction(bot, tick=8)
    assert not bot.unsafe


def test_5_with_no_way_out_it_shoots():
    assert reaction(fresh(Planner), damaged=True, breeze=True) == ("flee", Action.SHOOT)


def test_6_when_weak_it_flees_from_enemies_and_turns_at_steps():
    assert reaction(at_home(Planner), enemy=4, energy=29)[0] == "flee"
    assert reaction(at_home(Planner), steps=True, energy=29) == ("flee", Action.LEFT)
    assert reaction(at_home(Planner), steps=True, energy=30)[0] == "recharge"


def test_7_recharging_comes_before_gold(bot):
    bot.knowledge.power_ups[cell_at(10, 5)] = bot.knowledge.gold[cell_at(10, 11)] = 0
    assert reaction(bot, energy=79) == ("recharge", Action.FORWARD)
    assert reaction(bot, energy=80) == ("collect", Action.BACKWARD)


def test_7_it_explores_around_a_power_up_that_is_not_back(bot):
    bot.knowledge.power_ups[cell_at(19, 10)] = 100
    for x in (7, 17):
        bot.knowledge.mark(cell_at(x, 10), Mark.UNVISITED)
    assert reaction(bot, energy=50)[0] == "recharge"
    assert xy(bot.target) == (17, 10)


def test_8_it_keeps_to_the_nearest_gold_that_was_ready(bot):
    bot.knowledge.gold = {cell_at(10, 9): 1, cell_at(10, 5): 0, cell_at(10, 1): 0}
    for tick in (0, 1):
        assert reaction(bot, tick=tick)[0] == "collect"
        assert xy(bot.target) == (10, 5)


def test_8_it_idles_when_the_gold_cannot_be_reached(bot):
    bot.knowledge.gold[cell_at(40, 10)] = 0
    assert reaction(bot) == ("collect", None)


@pytest.mark.parametrize(("gold", "chosen"), [([], 7), ([(18, 4), (18, 16)], 17)])
def test_9_it_explores_around_its_gold_or_its_spawn(bot, gold, chosen):
    bot.knowledge.gold = {cell_at(*place): 100 for place in gold}
    for x in (7, 17):
        bot.knowledge.mark(cell_at(x, 10), Mark.UNVISITED)
    assert reaction(bot)[0] == "explore"
    assert xy(bot.path()[-1]) == (chosen, 10)


def test_thresholds_are_settings():
    assert reaction(at_home(Planner, planner={"attack_above": 90}), enemy=1, energy=90)[1] is None
