"""The automatic referee: finds goals, balls out, stalls and fouls in each scene."""

from typing import NamedTuple

from coach.analysis.touches import Touches
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Scene
from coach.referee import spots
from coach.referee.events import Call, Event
from coach.referee.fouls import in_play, stopped
from coach.referee.fouls.foul import Foul, FoulRule, Offence
from coach.referee.lines import Crossing, Lines
from coach.referee.restart import PENALTY_TIME
from coach.referee.stalls import StallDetector
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.teams import Team

NO_PROGRESS = "no progress"
HIGHEST_SCORING_BALL = 0.15
PENALTY_RETREAT = 0.2  # a ball that comes this far back from the goal ends the attempt

PLAY_RULES = (
    in_play.DefenderInArea,
    in_play.AttackerInArea,
    in_play.DoubleTouch,
    in_play.Dribbling,
    in_play.BallSpeed,
)
STOPPAGE_RULES = (
    stopped.StopSpeed,
    stopped.StopDistance,
    stopped.AreaDistance,
    stopped.PlacementInterference,
)


class Ruling(NamedTuple):
    event: Event | None  # None: play goes on
    fouls: tuple[Foul, ...] = ()


class Umpire:
    """Takes a scene and the game state, and returns rulings. The `Referee` applies them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._league = settings.rules.league
        self.touches = Touches(settings)
        self._lines = Lines(settings)
        self._stalls = StallDetector(settings.rules)
        self.play_stopped()
        self.play_started(GameState())

    def play_stopped(self) -> None:
        self._stoppage_rules = [rule(self._settings, self.touches) for rule in STOPPAGE_RULES]

    def play_started(self, state: GameState) -> None:
        """Forget the ball's past, since it may have been moved by hand."""
        if state.spot is not None:
            self.touches.reset()
        self._lines.reset()
        self._stalls.reset()
        self._held = in_play.BallHeld(self._settings, self.touches)
        self._play_rules: list[FoulRule] = [
            *(rule(self._settings, self.touches) for rule in PLAY_RULES),
            self._held,
        ]
        self._crash = in_play.Crash(self._settings, self.touches)
        self._taker = state.taker
        self._started = state.clock
        self._furthest = -self._settings.field.length
        self._too_high: set[Team] = set()

    def watch_stoppage(self, scene: Scene, state: GameState) -> tuple[Foul, ...]:
        if not self._league:
            return ()
        rules = (*self._stoppage_rules, self._crash)
        return tuple(foul for rule in rules for foul in rule.check(scene, state))

    def watch_play(self, scene: Scene, state: GameState) -> Ruling | None:
        self.touches.update(scene)
        fouls: tuple[Foul, ...] = ()
        if self._league:
            self._note_height(scene)
            if state.phase is Phase.PLAY:
                fouls = tuple(self._crash.check(scene, state))
            else:
                fouls = self.watch_stoppage(scene, state)
            for rule in self._play_rules:
                for foul in rule.check(scene, state):
                    return Ruling(_restart_for(foul), (*fouls, foul))
        event = None
        if crossing := self._lines.watch(scene):
            event = self._crossed(crossing, state)
        elif state.phase is Phase.PLAY:
            ball = scene.ball.position
            stalled = self._stalls.stalled(ball, self.touches.gap, state.clock)
            # In the league, a ball that lies in an area is its keeper's fault instead.
            if stalled and not self._held.counting:
                spot = ZERO if self._settings.field.walled else ball
                event = Event(Call.DROPPED_BALL, None, spot, NO_PROGRESS)
        elif state.phase is Phase.PENALTY and state.taker:
            event = self._penalty_missed(scene.ball.position, state.taker, state)
        return Ruling(event, fouls) if event or fouls else None

    def _note_height(self, scene: Scene) -> None:
        """Keep track of the teams since whose last touch the ball has flown too high to score."""
        if scene.ball.height > HIGHEST_SCORING_BALL:
            self._too_high.update(Team)
        elif self.touches.current:
            self._too_high.discard(self.touches.current.team)

    def _crossed(self, crossing: Crossing, state: GameState) -> Event:
        point, last = crossing.point, self.touches.last
        defender = state.defender_at(point.x)
        if crossing.goal and defender.other in self._too_high:
            return self._goal_kick(defender, point, "no goal: the ball flew too high")
        if crossing.goal:
            return Event(Call.GOAL, defender.other)
        if self._settings.field.walled:
            return Event(Call.DROPPED_BALL, None, ZERO, "ball over the wall")
        if state.phase is Phase.PENALTY and state.taker:
            return self._penalty_over(state.taker, point, state)
        culprit = last.team if last else self._taker
        taker = culprit.other if culprit else defender
        if crossing.over_goal_line:
            point = spots.goal_line_spot(point, taker is defender, self._settings)
        return Event(Call.FREE_KICK, taker, point, "ball out")

    def _penalty_missed(self, ball: Vec, taker: Team, state: GameState) -> Event | None:
        advance = ball.x * state.attack_sign(taker)
        self._furthest = max(self._furthest, advance)
        if state.clock - self._started > PENALTY_TIME or advance < self._furthest - PENALTY_RETREAT:
            return self._penalty_over(taker, ball, state)
        return None

    def _penalty_over(self, taker: Team, ball: Vec, state: GameState) -> Event:
        end = Vec(self._settings.field.half_length * state.attack_sign(taker), ball.y)
        return self._goal_kick(taker.other, end, "penalty missed")

    def _goal_kick(self, team: Team, point: Vec, reason: str) -> Event:
        spot = spots.goal_line_spot(point, True, self._settings)
        return Event(Call.FREE_KICK, team, spot, reason)


def _restart_for(foul: Foul) -> Event:
    if foul.rule is Offence.DEFENDER_IN_AREA:
        return Event(Call.PENALTY, foul.team.other, None, str(foul))
    return Event(Call.FREE_KICK, foul.team.other, foul.spot, str(foul))
