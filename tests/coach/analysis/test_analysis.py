import copy

import pytest

from coach.analysis import Analysis, Outcome
from coach.analysis.statistics import share
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee.state import GameState, Phase
from coach.teams import PerTeam, Side, Team

BLUE, YELLOW = Team
PERIOD = 1 / 60
REACH = 0.1


class Script:
    """A ball at constant speed among standing robots. Blue attacks +x, to a goal 0.4 m wide."""

    def __init__(self, settings, statistics=None):
        self.analysis = Analysis(settings, statistics)
        self.state, self.ball, self.robots = GameState(Phase.PLAY), Ball(Vec(0.0, 0.9)), {}
        self.finished = []
        self.run(PERIOD)

    def run(self, seconds):
        for _ in range(round(seconds / PERIOD)):
            self.ball = self.ball._replace(
                position=self.ball.position + self.ball.velocity * PERIOD
            )
            self.state = self.state._replace(clock=self.state.clock + PERIOD)
            scene = Scene(self.state.clock, self.ball, tuple(self.robots.values()))
            self.finished += filter(None, [self.analysis.observe(scene, self.state)])
        return self

    def stand(self, name, facing):
        """Put a robot against the ball."""
        position = self.ball.position - Vec(*facing).unit() * REACH
        self.robots[name] = Robot(Team(name[:-1]), int(name[-1]), position, Vec(*facing).angle)

    def kick(self, name, position, velocity, seconds):
        self.ball = Ball(Vec(*position))
        self.stand(name, velocity)
        self.run(0.1).ball = Ball(Vec(*position), Vec(*velocity))
        return self.run(seconds)

    def meet(self, name, rebound=ZERO):
        self.stand(name, -self.ball.velocity)
        self.ball = Ball(self.ball.position)
        self.run(PERIOD).ball = Ball(self.ball.position, Vec(*rebound))
        return self.run(0.2)

    def referee(self, phase, score=None):
        self.state = self.state._replace(phase=phase, score=PerTeam(*score or self.state.score))
        return self.run(PERIOD)

    def counts(self, team):
        tally = self.analysis.statistics.teams.of(team)
        return tally.kicks, tally.shots, tally.passes, tally.saves


@pytest.fixture
def play(settings):
    return Script(settings.overridden({"field": {"goal_width": 0.4}}))


def test_possession_is_the_last_touchers_and_territory_is_where_the_ball_is(play):
    play.kick("blue0", (0.5, 0), (0, 0.1), 2.9).kick("yellow0", (0.5, -0.5), (0, 0.1), 0.9)
    statistics = play.referee(Phase.STOP).run(5).analysis.statistics
    assert share(statistics.possession, BLUE) == pytest.approx(0.75, abs=0.01)
    assert share(statistics.territory, BLUE) == 1


@pytest.mark.parametrize(
    ("receiver", "outcome"),
    [("blue1", Outcome.RECEIVED), ("blue0", Outcome.KEPT), ("yellow0", Outcome.INTERCEPTED)],
)
def test_a_pass_is_completed_by_a_teammate(play, receiver, outcome):
    play.kick("blue0", (0, -0.5), (0, 2), 0.5).meet(receiver).run(4)
    (kick,) = play.finished
    assert (kick.robot.name, kick.outcome, kick.receiver.name) == ("blue0", outcome, receiver)
    assert kick.velocity == pytest.approx((0, 2))
    assert play.counts(BLUE) == (1, 0, outcome is Outcome.RECEIVED, 0)


def test_a_bounce_off_a_kicker_is_no_kick_but_a_first_touch_kick_is(play):
    twin = copy.deepcopy(play)
    play.kick("blue0", (0, -0.5), (0, 2), 0.5).meet("blue1", (0, -1.1))
    twin.kick("blue0", (0, -0.5), (0, 2), 0.5).meet("blue1", (0, -2.5))
    assert (play.counts(BLUE), twin.counts(BLUE)) == ((1, 0, 1, 0), (2, 0, 1, 0))


@pytest.mark.parametrize(("y", "speed", "shots"), [(0, 4, 1), (0.25, 4, 1), (0.7, 4, 0), (0, 1, 0)])
def test_a_shot_would_reach_the_goal_or_go_just_wide(play, y, speed, shots):
    play.kick("blue0", (0.3, y), (speed, 0), 0.3).referee(Phase.STOP)
    assert play.counts(BLUE) == (1, shots, 0, 0)


def test_shots_follow_a_change_of_ends(play):
    play.state = play.state._replace(blue_side=Side.RIGHT)
    assert play.kick("blue0", (0.3, 0), (4, 0), 0.2).counts(BLUE) == (1, 0, 0, 0)
    assert play.kick("blue1", (-0.3, 0), (-4, 0), 0.2).counts(BLUE)[1] == 1


@pytest.mark.parametrize(("y", "goals", "saves"), [(0, 0, 1), (0.25, 0, 0), (0, 1, 0)])
def test_a_save_keeps_a_shot_on_target_out(play, y, goals, saves):
    play.kick("blue0", (0, y), (4, 0), 0.25).meet("yellow0", (0, 1))
    play.referee(Phase.STOP, (goals, 0))
    assert (play.counts(BLUE), play.counts(YELLOW)) == ((1, 1, 0, 0), (0, 0, 0, saves))


def test_a_late_goal_belongs_to_its_shot_and_not_to_a_kick_after_the_rebound(play):
    play.kick("blue0", (0.3, 0), (4, 0), 0.3).kick("yellow0", (1, 0), (-2, 1), 0.5)
    play.referee(Phase.HALT).run(20).referee(Phase.STOP, (1, 0)).referee(Phase.KICKOFF)
    assert [(kick.robot.name, kick.outcome) for kick in play.finished] == [("blue0", Outcome.GOAL)]


def test_goals_follow_the_score_and_are_taken_back(play):
    for score in [(1, 0), (1, 1), (2, 1), (2, 0)]:
        play.run(1).referee(Phase.STOP, score)
    goals = play.analysis.statistics.goals
    assert [(round(goal.time), goal.team) for goal in goals] == [(1, BLUE), (3, BLUE)]


@pytest.mark.parametrize("score", [(3, 1), (1, 0)])
def test_the_score_of_a_match_that_was_joined_late_is_no_goal(play, score):
    first = GameState(Phase.HALT, score=PerTeam(*score))
    play.analysis.observe(Scene(0.0, play.ball, ()), first)
    assert play.analysis.statistics.goals == ()


def test_statistics_resume_and_a_new_match_clears_them(play, settings):
    play.kick("blue0", (0, -0.5), (0, 2), 0.5).meet("blue1").referee(Phase.STOP, (0, 1))
    resumed = Script(settings, play.analysis.statistics)
    assert resumed.analysis.statistics == play.analysis.statistics
    resumed.kick("blue0", (0, -0.5), (0, 2), 0.5).meet("blue1")
    assert resumed.counts(BLUE) == (2, 0, 2, 0)
    resumed.state = GameState()
    assert resumed.run(PERIOD).analysis.statistics == Analysis(settings).statistics


@pytest.mark.parametrize(("x", "shots"), [(-2.0, 1), (-3.5, 0)])
def test_a_kick_at_the_goal_from_the_far_end_is_a_clearance(settings, x, shots):
    play = Script(settings.overridden({"field": {"length": 9, "width": 6}}))
    assert play.kick("blue0", (x, 0), (6, 0), 0.8).meet("yellow0").counts(BLUE) == (1, shots, 0, 0)
