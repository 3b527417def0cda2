"""A team's coach shown hand-made scenes, with no physics: for testing single decisions."""

from coach.match.team_coach import TeamCoach
from coach.model.geometry import Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee.state import GameState, Phase
from coach.strategy import Strategy
from coach.teams import Stance, Team
from drivers.config.strategy_file import load_strategy

TICK = 1 / 60
CONTACT = 0.1015  # from the centre of a 2v2 robot to a ball on its kicker
PLAY = GameState(Phase.PLAY, time_left=300)


class Doing(Strategy):
    """Every robot follows `skill(world, robot, *arguments)`, with a built-in's navigation."""

    def __init__(self, skill, *arguments, navigation="classic"):
        self.skill, self.arguments, self.navigation = skill, arguments, navigation

    def play(self, world):
        return {robot.id: self.skill(world, robot, *self.arguments) for robot in world.ours}

    def navigator(self, settings):
        return load_strategy(self.navigation).navigator(settings)


def ours(number, x, y, heading=0.0, **more):
    return Robot(Team.BLUE, number, Vec(float(x), float(y)), float(heading), **more)


def theirs(number, x, y, heading=0.0, **more):
    return Robot(Team.YELLOW, number, Vec(float(x), float(y)), float(heading), **more)


def held_by(robot):
    return Ball(robot.position + Vec.polar(robot.heading, CONTACT))


def behind(ball, aim, distance=CONTACT):
    """The pose of a robot that faces `aim` across the ball."""
    ball, aim = Vec(*ball), Vec(*aim)
    return (*ball.towards(aim, -distance), ball.bearing(aim))


class Board:
    def __init__(self, strategy, settings, stance=Stance.NORMAL, seed=0):
        strategy = load_strategy(strategy) if isinstance(strategy, str) else strategy
        self.coach = TeamCoach(Team.BLUE, strategy, settings, seed, stance, watched=True)
        self.time = 0.0

    def show(self, ball, *robots, ticks=1, game=PLAY, benched=frozenset()):
        """Each robot's report after the same scene has been shown for some ticks."""
        for _ in range(ticks):
            self.time += TICK
            self.commands = self.coach.tick(Scene(self.time, ball, robots), game, benched)
        return {report.id: report for report in self.coach.report().robots}

    def roles(self, ball, *robots, **more):
        return {n: report.role for n, report in self.show(ball, *robots, **more).items()}
