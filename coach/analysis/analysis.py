"""Follows a match scene by scene: each kick to its outcome, possession, territory and goals."""

from math import dist

from coach.analysis import outcomes
from coach.analysis.kicks import Kick, KickDetector, Outcome
from coach.analysis.statistics import Goal, Statistics, counted
from coach.analysis.touches import Touches
from coach.model.scene import Scene
from coach.referee.state import LIVE_PHASES, GameState
from coach.settings import Settings
from coach.teams import PerTeam, Team

EVENTFUL = 0.2  # m/s of change in the ball's velocity from one scene to the next
LONGEST_SKIP = 0.09  # seconds
REFEREE_DELAY = 3.0  # seconds that a referee may take to stop play for a goal


class Analysis:
    """Call `observe` once a tick, under any referee. `statistics` resumes an interrupted match."""

    def __init__(self, settings: Settings, statistics: Statistics | None = None) -> None:
        self._settings = settings
        self.touches = Touches(settings)
        self._detector = KickDetector(settings)
        self._previous: tuple[Scene, GameState] | None = None
        self._watched = 0.0  # the clock of the last scene that was looked at closely
        self._live = False
        self._start_from(statistics or Statistics())

    @property
    def statistics(self) -> Statistics:
        """The totals so far, with the latest kick as it stands."""
        possession, territory = PerTeam(*self._possession), PerTeam(*self._territory)
        return Statistics(self._teams, possession, territory, self._goals)

    def observe(self, scene: Scene, state: GameState) -> Kick | None:
        """Take in one tick, after the referee. Returns a kick once its outcome is final."""
        previous, before = self._previous or (scene, state)
        self._previous = scene, state
        was_live, self._live = self._live, state.phase in LIVE_PHASES
        finished = None
        if state.clock < before.clock:
            self._start_from(Statistics())
            before, self._watched = state, state.clock
        elif was_live:
            # Every touch changes the ball's velocity, so most scenes need no closer look.
            if not self._live or dist(scene.ball.velocity, previous.ball.velocity) > EVENTFUL:
                self._eventful_until = state.clock + LONGEST_SKIP
                if before.clock > self._watched:
                    finished = self._watch(previous, before)
                # Play that has just ended was played towards the old ends.
                last = state if self._live else before._replace(clock=state.clock)
                finished = self._watch(scene, last) or finished
            elif not self._eventful_until < state.clock < self._watched + LONGEST_SKIP:
                finished = self._watch(scene, state)
        elif self._live:  # the ball may have been moved by hand
            self.touches.reset()
            self._detector.reset()
            self._watched, self._in_goal_until = state.clock, 0.0
            finished = self._follow(None)
        if state.score != before.score:
            self._note_score(before.score, state)
        return finished

    def _start_from(self, statistics: Statistics) -> None:
        self.kick: Kick | None = None  # the latest, while its outcome may change
        self._teams = self._earlier = statistics.teams  # with that kick, and without
        self._possession = list(statistics.possession)
        self._territory = list(statistics.territory)
        self._goals = statistics.goals
        self._decided_at = self._in_goal_until = self._eventful_until = 0.0

    def _watch(self, scene: Scene, state: GameState) -> Kick | None:
        ball, touches, now = scene.ball, self.touches, state.clock
        elapsed, self._watched = now - self._watched, now
        touches.update(scene)
        if touches.last is not None:
            self._possession[touches.last.team is Team.YELLOW] += elapsed
            self._territory[state.defender_at(ball.position.x) is Team.BLUE] += elapsed

        if now < self._in_goal_until:  # it may have bounced out again, but is not in play
            return None
        if outcomes.in_goal(ball.position, self._settings):
            self._in_goal_until = now + REFEREE_DELAY

        kick = self.kick
        if new := self._detector.update(ball, touches.near, now):
            if kick and kick.outcome is Outcome.OPEN:  # played on with a first touch
                self._revise(outcomes.touched(kick, new.robot, new.origin, state))
            return self._follow(outcomes.aimed(new, ball, state, self._settings))
        if kick is None:
            return None
        if kick.outcome is Outcome.OPEN:
            self._decided_at = now
            self._revise(outcomes.followed(kick, ball, touches.current, state, self._settings))
        elif kick.receiver and not touches.near and outcomes.on_course(kick, ball):
            # It only grazed that robot, or flew over it.
            self._revise(kick._replace(outcome=Outcome.OPEN, receiver=None))
        elif now - self._decided_at > REFEREE_DELAY:
            return self._follow(None)
        return None

    def _follow(self, kick: Kick | None) -> Kick | None:
        """Turn to the next kick, and return the one before."""
        finished, self._earlier = self.kick, self._teams
        self._revise(kick)
        return finished

    def _revise(self, kick: Kick | None) -> None:
        if kick is not self.kick:
            self.kick, self._teams = kick, counted(self._earlier, kick)

    def _note_score(self, before: PerTeam[int], state: GameState) -> None:
        gained = {team: state.score.of(team) - before.of(team) for team in Team}
        for team, goals in gained.items():
            kick = self.kick if self.kick and self.kick.robot.team is team else None
            # Several at once, or any before play, are the score of a match joined late.
            if goals == 1 and gained[team.other] <= 0 and state.clock > 0:
                self._goals += (Goal(state.clock, team),)
                if kick and kick.outcome not in (Outcome.RECEIVED, Outcome.KEPT):
                    self._revise(kick._replace(outcome=Outcome.GOAL))
            elif goals < 0:
                taken_back = [n for n, goal in enumerate(self._goals) if goal.team is team][goals:]
                self._goals = tuple(g for n, g in enumerate(self._goals) if n not in taken_back)
                if kick and kick.outcome is Outcome.GOAL:
                    self._revise(kick._replace(outcome=Outcome.OUT))
