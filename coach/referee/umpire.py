"""The automatic referee: finds goals, balls out, stalls and fouls in each scene."""

from math import inf
from typing import NamedTuple

from coach.analysis.touches import Touches
from coach.model.geometry import ZERO, Vec
from coach.model.scene import Ball, Robot, Scene
from coach.referee import spots
from coach.referee.events import Call, Event
from coach.referee.fouls import in_play, stopped
from coach.referee.fouls.contact import Contact
from coach.referee.fouls.foul import FREE_KICK_FOULS, NON_STOPPING, Foul, FoulRule, Offence, foul_by
from coach.referee.lines import Crossing, Lines
from coach.referee.restart import PENALTY_TIME, PREPARATIONS
from coach.referee.stalls import StallDetector
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.teams import Team

NO_PROGRESS = "no progress"
HIGHEST_SCORING_BALL = 0.15
PENALTY_RETREAT = 0.2  # a ball that comes this far back from the goal ends the attempt
GOAL_ANNULLED_FOR = 2.0  # seconds after a foul that does not stop play
AIMLESS_FROM = 0.2  # how far in its own half a kick must start, so that no kick-off is aimless

PLAY_RULES = (
    in_play.DefenderInArea,
    in_play.AttackerInArea,
    in_play.DoubleTouch,
    in_play.Dribbling,
    in_play.BallSpeed,
    in_play.TooManyRobots,
)
STOPPAGE_RULES = (
    stopped.StopSpeed,
    stopped.KickDistance,
    stopped.AreaDistance,
    stopped.PlacementInterference,
)


class Ruling(NamedTuple):
    event: Event | None  # None: play goes on
    fouls: tuple[Foul, ...] = ()
    remove: Robot | None = None  # to be carried off the field before play goes on


class Umpire:
    """Takes a scene and the game state, and returns rulings. The `Referee` applies them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._league = settings.rules.league
        self.touches = Touches(settings)
        self._lines = Lines(settings)
        self._stalls = StallDetector(settings.rules)
        self._contact = Contact(settings, self.touches)
        self._near_area: set[Team] = set()  # blamed for it since the ball was last in play
        self._last_foul = dict.fromkeys(Team, -inf)  # of those that do not stop play
        self._touched_at = ZERO
        self.play_stopped()
        self.play_started(GameState())

    def play_stopped(self) -> None:
        self._stoppage_rules: list[FoulRule] = [
            rule(self._settings, self.touches) for rule in STOPPAGE_RULES
        ]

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
        self._taker = state.taker
        self._started = state.clock
        self._furthest = -self._settings.field.length
        self._too_high: set[Team] = set()

    def watch_stoppage(self, scene: Scene, state: GameState) -> Ruling | None:
        return self._judge_fouls(self._stoppage_rules, scene, state) if self._league else None

    def watch_play(self, scene: Scene, state: GameState) -> Ruling | None:
        self.touches.update(scene)
        ruling = None
        if self._league:
            self._note_ball(scene)
            rules = self._play_rules
            if state.phase is Phase.PLAY:
                self._near_area.clear()
            else:
                rules = [*self._stoppage_rules, *rules]
            ruling = self._judge_fouls(rules, scene, state)
            if ruling and ruling.event:
                return ruling
        event, fouls = None, ruling.fouls if ruling else ()
        if crossing := self._lines.watch(scene):
            if foul := self._over_the_wall(crossing, scene, state):
                return Ruling(self._restart_for(foul, state), (*fouls, foul))
            event = self._crossed(crossing, scene, state)
        elif state.phase is Phase.PLAY:
            ball = scene.ball.position
            stalled = self._stalls.stalled(ball, self.touches.gap, state.clock)
            # In the league, a ball that lies in an area is its keeper's fault instead.
            if stalled and not self._held.counting:
                spot = ZERO if self._settings.field.walled else ball
                event = Event(Call.DROPPED_BALL, None, spot, NO_PROGRESS)
        elif state.phase is Phase.PENALTY and state.taker:
            event = self._penalty_missed(scene.ball, state.taker, state)
        return Ruling(event, fouls) if event or fouls else None

    def _judge_fouls(self, rules: list[FoulRule], scene: Scene, state: GameState) -> Ruling | None:
        fouls = [foul for rule in (self._contact, *rules) for foul in rule.check(scene, state)]
        event = remove = None
        for foul in fouls:
            event = event or self._restart_for(foul, state)
            if foul.rule in NON_STOPPING:
                self._last_foul[foul.team] = state.clock
            again = foul.rule is Offence.AREA_DISTANCE and foul.team in self._near_area
            if again or foul.rule is Offence.TOO_MANY_ROBOTS:
                remove = next(r for r in scene.robots if (r.team, r.id) == (foul.team, foul.robot))
            if foul.rule is Offence.AREA_DISTANCE:
                self._near_area.add(foul.team)
        return Ruling(event, tuple(fouls), remove) if fouls else None

    def _restart_for(self, foul: Foul, state: GameState) -> Event | None:
        """What the book gives for a foul, besides counting it."""
        rule, wronged, reason = foul.rule, foul.team.other, str(foul)
        if rule is Offence.TOO_MANY_ROBOTS:
            return Event(Call.DROPPED_BALL, None, foul.spot, reason)
        if state.phase is Phase.PENALTY:
            if wronged is state.taker:
                return Event(Call.GOAL, wronged)
            return self._penalty_over(foul.team, foul.spot, state)
        if rule is Offence.DEFENDER_IN_AREA:
            return Event(Call.PENALTY, wronged, None, reason)
        if rule is Offence.AREA_DISTANCE and state.phase is Phase.STOP:
            # A kick-off, a penalty or the wronged team's own free kick still comes next.
            stays = state.next_phase in PREPARATIONS or state.next_taker is wronged
            return None if stays else Event(Call.FREE_KICK, wronged, state.spot, reason)
        return (
            Event(Call.FREE_KICK, wronged, foul.spot, reason) if rule in FREE_KICK_FOULS else None
        )

    def _note_ball(self, scene: Scene) -> None:
        """Remember where the ball was last touched, and who may not score since it flew high."""
        if toucher := self.touches.current:
            self._touched_at = scene.ball.position
            self._too_high.discard(toucher.team)
        if scene.ball.height > HIGHEST_SCORING_BALL:
            self._too_high.update(Team)

    def _over_the_wall(self, crossing: Crossing, scene: Scene, state: GameState) -> Foul | None:
        kicker = self.touches.last
        if not (self._league and kicker) or crossing.goal:
            return None
        over = in_play.clears_wall(scene.ball, self._settings.field)
        return foul_by(kicker, Offence.BOUNDARY_CROSSING, state, crossing.point) if over else None

    def _crossed(self, crossing: Crossing, scene: Scene, state: GameState) -> Event:
        point, last, reason = crossing.point, self.touches.last, "ball out"
        defender = state.defender_at(point.x)
        if crossing.goal:
            objection = self._objection_to_goal(defender.other, scene, state)
            if not objection:
                return Event(Call.GOAL, defender.other)
            reason = f"no goal: {objection}"
        if self._settings.field.walled:
            return Event(Call.DROPPED_BALL, None, ZERO, "ball over the wall")
        if state.phase is Phase.PENALTY and state.taker:
            return self._penalty_over(state.taker, point, state)
        culprit = last.team if last else self._taker
        taker = culprit.other if culprit else defender
        if crossing.over_goal_line:
            from_afar = self._touched_at.x * state.attack_sign(defender) > AIMLESS_FROM
            if last and taker is defender and from_afar and self._settings.rules.aimless_kick:
                reason = reason if crossing.goal else f"{last.name}: aimless kick"
                return Event(Call.FREE_KICK, taker, self._touched_at, reason)
            point = spots.goal_line_spot(point, taker is defender, self._settings)
        return Event(Call.FREE_KICK, taker, point, reason)

    def _objection_to_goal(self, scorer: Team, scene: Scene, state: GameState) -> str:
        if not self._league or state.phase is Phase.PENALTY:
            return ""
        if scorer in self._too_high:
            return "the ball flew too high"
        if state.clock - self._last_foul[scorer] < GOAL_ANNULLED_FOR:
            return f"{scorer} had just committed a foul"
        surplus = in_play.surplus_robots(scorer, scene, state, self._settings)
        return f"{scorer} has too many robots" if surplus else ""

    def _penalty_missed(self, ball: Ball, taker: Team, state: GameState) -> Event | None:
        sign, last = state.attack_sign(taker), self.touches.last
        advance = ball.position.x * sign
        self._furthest = max(self._furthest, advance)
        saved = last is not None and last.team is not taker and ball.velocity.x * sign <= 0
        late = state.clock - self._started > PENALTY_TIME
        if saved or late or advance < self._furthest - PENALTY_RETREAT:
            return self._penalty_over(taker, ball.position, state)
        return None

    def _penalty_over(self, taker: Team, ball: Vec, state: GameState) -> Event:
        end = Vec(self._settings.field.half_length * state.attack_sign(taker), ball.y)
        spot = spots.goal_line_spot(end, True, self._settings)
        return Event(Call.FREE_KICK, taker.other, spot, "penalty missed")
