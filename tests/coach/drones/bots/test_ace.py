from statistics import fmean

from coach.drones.bots import BUILT_IN
from coach.drones.bots.ace import Ace
from coach.drones.bots.tour import Spot, best_tour
from coach.drones.grid import Action, Heading, cell_at
from coach.drones.knowledge import Mark
from coach.drones.settings import DroneSettings
from drivers.batch.sport import Job
from drivers.batch.turns import Turns
from drivers.drones.sport import DroneSport
from tests.coach.drones.grounds import arena_of, at_home, fresh, reaction


def alone(text, ticks):
    arena, drone = arena_of(text, (0, 0, Heading.EAST))
    bot = fresh(Ace, map={"width": arena.map.width, "height": arena.map.height})
    for arena.tick in range(ticks):
        if action := bot.step(arena.observe(drone)):
            arena.resolve({drone: action})
    return drone, bot


def test_it_takes_nearly_every_respawn():
    drone, bot = alone(".....C .#.... R...#. ...C..", 1500)
    assert drone.score > 0.9 * 10 * 2500
    assert sorted(bot.values.values()) == [495, 995, 995]


def test_it_explores_until_it_is_time_to_leave_for_the_gold():
    def state(tick):
        bot = at_home(Ace)
        bot.knowledge.gold[cell_at(10, 5)] = 100
        bot.knowledge.mark(cell_at(10, 11), Mark.UNVISITED)
        return reaction(bot, tick=tick)[0]

    assert [state(80), state(94)] == ["explore", "collect"]


def test_a_tour_passes_by_gold_that_is_not_yet_back():
    spots = {1: Spot(1000, ready_in=60, distance=5), 2: Spot(1000, ready_in=0, distance=20)}
    assert best_tour(spots, {1: {2: 25}, 2: {1: 25}}, horizon=100) == (2, 1)


def test_it_leaves_by_a_teleporter_but_never_risks_a_pit():
    assert alone(".T#....C", 200)[0].score > 0
    assert alone(".P.C ....", 200)[0].score == 0


def test_it_trades_shots_only_while_it_is_not_behind():
    assert reaction(at_home(Ace), enemy=3, damaged=True, hit=True, energy=90)[0] == "attack"
    bot = at_home(Ace)
    assert reaction(bot, enemy=3, damaged=True, energy=90)[0] == "attack"
    assert reaction(bot, enemy=3, damaged=True, hit=True, energy=80) == ("evade", Action.RIGHT)
    side_on = {"heading": Heading.EAST, "energy": 70}
    assert reaction(bot, tick=1, damaged=True, **side_on) == ("evade", Action.BACKWARD)
    assert reaction(bot, tick=2, cell=cell_at(9, 10), **side_on) == ("ambush", None)


def test_it_outscores_the_others_and_keeps_out_of_pits():
    game = DroneSport(DroneSettings(), None, {name: name for name in BUILT_IN})
    results = [game.play(Job(tuple(BUILT_IN), seed), Turns(), set()) for seed in range(8)]
    ace, *others = map(fmean, zip(*(result["scores"] for result in results), strict=True))
    assert ace > max(others)
    assert not any("pit" in result["fates"][:2] for result in results)
