"""Strategies that try to foul. Each does so without the rules layer, and cannot with it."""

import pytest

from coach import skills
from coach.compliance.own_touches import OwnTouches
from coach.compliance.rulebook import Rulebook
from coach.compliance.zones import Zones
from coach.model.geometry import Vec
from coach.model.intent import Intent
from coach.model.scene import Ball, Placement, Robot
from coach.referee.events import Call, Event
from coach.referee.fouls.foul import Offence
from coach.referee.state import GameState, Phase
from coach.skills.aiming import Strike
from coach.strategy import Strategy
from coach.teams import Side
from tests.coach.compliance.league import BLUE, YELLOW, League

KEEPER = {0: (-4.3, 0)}
STRONG = {"kick": {"max_power": 10}}


class Reckless(Strategy):
    """Every robot but the keeper does one thing, whatever the referee says."""

    def __init__(self, order):
        self.order = order

    def play(self, world):
        return {r.id: self.order(world, r) for r in world.ours if r.id != world.keeper_id}

    set_piece = play


def charge(robot, point, **extras):
    velocity, heading = (point - robot.position).unit() * 9, robot.position.bearing(point)
    return Intent(point, heading, velocity=velocity, avoid_robots=False, **extras)


def at_ball(**extras):
    return Reckless(lambda world, robot: charge(robot, world.ball.position, **extras))


def racing_at_a_stop(side):
    laps = Reckless(lambda world, robot: charge(robot, Vec(4, 2.5)))
    league = League(laps, {**KEEPER, 1: (-4, 2.5)}, side=side)
    league.match.call(Event(Call.STOP))
    assert max(league.run(2.5, watch=lambda: league.top_speed)) > 1
    return league


def crowding_their_free_kick(side):
    crowd = Reckless(lambda world, robot: skills.go_to(world, robot, world.ball.position))
    ours = {**KEEPER, 1: (1, 3.1), 2: (1.3, 2.8), 3: (-1, 0)}  # one between the ball and the wall
    league = League(crowd, ours, ball=(1, 2.8), side=side)
    league.start(Call.FREE_KICK, YELLOW)
    league.run(2.5)
    return league


def standing_in_their_placement(side):
    block = Reckless(lambda world, robot: charge(robot, Vec(0, 2.8)))
    ours, rules = {**KEEPER, 1: (0, 3.05), 2: (1, 1)}, {"rules": {"placement": True}}
    league = League(block, ours, ball=(-2, 3), side=side, overrides=rules)
    league.match.call(Event(Call.FREE_KICK, YELLOW, Vec(2, 2.8) * league.sign))
    league.match.call(Event(Call.PLAY))
    league.run(3.5)
    assert league.game.phase is Phase.PLACEMENT
    return league


def camping_at_their_area(side):
    camp = Reckless(lambda world, robot: skills.go_to(world, robot, Vec(3.6, 0)))
    league = League(camp, {**KEEPER, 1: (4, 0.2)}, side=side)
    league.match.call(Event(Call.STOP))
    league.run(3)
    return league


def chasing_into_an_area(x):
    def play(side):
        league = League(at_ball(), {0: (0, 2), 1: (x / 4, 0)}, ball=(x, 0), side=side)
        league.play_on()
        league.run(2.5)
        return league

    return play


def taking_a_free_kick(**extras):
    def play(side):
        strategy = at_ball(**extras)
        strategy.set_piece = lambda world: {}
        league = League(strategy, {**KEEPER, 1: (-2.5, 0)}, ball=(-1, 0), side=side)
        league.start(Call.FREE_KICK, BLUE)
        league.run(3.5)
        assert league.ball.x > -0.9 or "kick" not in extras
        return league

    return play


def carrying(strategy):
    def play(side):
        league = League(strategy, {**KEEPER, 1: (-3.15, 0)}, ball=(-3, 0), side=side)
        league.play_on()
        assert max(league.run(4, watch=lambda: league.ball.x)) > -2.1
        return league

    return play


def swerving(start, bend, heading):
    """Flat out along a curve, with the ball beside or behind the robot."""

    def play(side):
        times = []

        def swerve(world, robot):
            if not times and not robot.has_ball:
                return skills.fetch(world, robot)
            times.append(world.time)
            velocity = Vec.polar(start + bend * (world.time - times[0]), 3)
            return Intent(robot.position, heading, velocity=velocity, dribble=True)

        brisk = {"robots": {"max_acceleration": 3.8}}
        league = League(Reckless(swerve), {**KEEPER, 1: (-0.15, 0)}, side=side, overrides=brisk)
        league.play_on()
        assert max(league.run(2, watch=lambda: league.ball.length)) > 0.7
        return league

    return play


def blasting(ball_speed, chip=0.0):
    def play(side):
        blast = Reckless(lambda world, robot: skills.fetch(world, robot)._replace(**kick))
        kick, ball = {"kick": 10, "chip": chip}, Vec(-1.7 + ball_speed / 2, 0)
        league = League(blast, {**KEEPER, 1: (-2, 0)}, ball=ball, side=side, overrides=STRONG)
        league.play_on()
        rolling = Ball(ball * league.sign, Vec(-ball_speed * league.sign, 0))
        league.match.simulator.place(Placement(rolling))
        assert max(league.run(1.2, watch=lambda: league.truth.ball.velocity.x * league.sign)) > 2.5
        return league

    return play


def ramming(opponent):
    def play(side):
        ram = Reckless(lambda world, robot: charge(robot, world.theirs[1].position))
        ours, theirs = {**KEEPER, 1: (-2.5, 1)}, {0: (4.3, 0), 1: (2, 1)}
        league = League(ram, ours, theirs, (0, -2), side=side, opponent=opponent)
        league.play_on()
        assert max(league.run(3, watch=lambda: league.top_speed)) > 1.5
        return league

    return play


def shoving(side):
    shove = Reckless(lambda world, robot: charge(robot, world.theirs[1].position, speed=0.6))
    league = League(shove, {**KEEPER, 1: (-0.3, 1)}, {0: (4.3, 0), 1: (0, 1)}, (0, -2), side=side)
    league.play_on()
    league.run(3)
    return league


CASES = {
    "pushing": (shoving, Offence.PUSHING),
    "stop speed": (racing_at_a_stop, Offence.STOP_SPEED),
    "stop distance": (crowding_their_free_kick, Offence.KICK_DISTANCE),
    "their placement": (standing_in_their_placement, Offence.INTERFERENCE),
    "area distance": (camping_at_their_area, Offence.AREA_DISTANCE),
    "their area": (chasing_into_an_area(3.6), Offence.ATTACKER_IN_AREA),
    "our area": (chasing_into_an_area(-3.9), Offence.DEFENDER_IN_AREA),
    "dribbled free kick": (taking_a_free_kick(dribble=True), Offence.DOUBLE_TOUCH),
    "tapped free kick": (taking_a_free_kick(kick=0.2), Offence.DOUBLE_TOUCH),
    "dribble": (carrying(at_ball(dribble=True)), Offence.DRIBBLING),
    "planned dribble": (
        carrying(Reckless(lambda world, robot: skills.dribble(world, robot, Vec(3, 1)))),
        Offence.DRIBBLING,
    ),
    "swerving dribble": (swerving(-1.7, 1.6, 2.7), Offence.DRIBBLING),
    "hard kick": (blasting(0), Offence.BALL_SPEED),
    "hard chip": (blasting(0, chip=5), Offence.BALL_SPEED),
    "volley": (blasting(5), Offence.BALL_SPEED),
    "crash": (ramming(None), Offence.CRASH),
    "head-on crash": (
        ramming(Reckless(lambda world, robot: charge(robot, world.theirs[1].position))),
        Offence.CRASH,
    ),
}


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("case", CASES)
def test_the_rules_keep_a_reckless_strategy_from_fouling(case, side):
    assert CASES[case][0](side).fouls == []


@pytest.mark.parametrize("case", CASES)
def test_the_same_strategy_fouls_without_the_rules(case, monkeypatch):
    monkeypatch.setattr(Rulebook, "zones", lambda *_: Zones(()))
    monkeypatch.setattr(Rulebook, "legal_intent", lambda _, world, robot, intent, zones: intent)
    monkeypatch.setattr(Rulebook, "legal_velocity", lambda _, world, robot, speed, zones: speed)
    monkeypatch.setattr(Strike, "hardest", lambda *_: 10.0)
    play, offence = CASES[case]
    assert offence in play(Side.LEFT).fouls


@pytest.mark.parametrize("start", [-2.3, -1.7, 1.5])
@pytest.mark.parametrize("bend", [-2.2, 2.6])
def test_a_swerving_dribble_ends_well_within_the_metre(start, bend, monkeypatch):
    monkeypatch.setattr("coach.referee.fouls.in_play.MAX_DRIBBLE", 0.92)
    assert swerving(start, bend, 2.7)(Side.LEFT).fouls == []


def test_a_ball_between_two_teammates_is_one_dribble():
    touches = OwnTouches(league=True)
    for step in range(20):
        ball, nearer = Vec(0.0, 0.05 * step), 0.005 * (-1) ** step
        robots = [Robot(BLUE, n, ball + Vec(x + nearer, 0), 0.0) for n, x in ((1, -0.1), (2, 0.1))]
        touches.update(Ball(ball), robots, GameState(phase=Phase.PLAY), BLUE, 0.1)
    assert touches.carry_left < 0


def test_only_the_taker_leaves_our_half_or_enters_the_circle_before_a_kick_off():
    rush = Reckless(lambda world, robot: charge(robot, Vec(1, 0)))
    league = League(rush, {**KEEPER, 1: (-0.3, 0), 2: (-1, 0.5), 3: (2, 2)})
    league.start(Call.KICKOFF, BLUE)
    assert league.game.phase is Phase.KICKOFF
    assert all(league.ours[n].x < 0 and league.ours[n].length > 0.59 for n in (2, 3))
