"""The phases of a restart: stop, ball placement, preparation and the kick."""

from collections import deque

from coach.model.scene import Placement, Scene
from coach.referee import spots
from coach.referee.placement import TIME_ALLOWED, TOLERANCE, PlacementJudge, PlacementResult
from coach.referee.preparation import Preparation
from coach.referee.restart import PLAY_ON, PREPARATIONS, PendingKick, Restart, time_allowed
from coach.referee.state import GameState, Phase
from coach.settings import Settings

REMEMBERED_PLACEMENTS = 200


class RestartSequence:
    """Leads each restart through its phases. Methods take the state and return the next one."""

    def __init__(self, settings: Settings, can_place: bool) -> None:
        self._settings = settings
        self._can_place = can_place
        self.placements: deque[PlacementResult] = deque(maxlen=REMEMBERED_PLACEMENTS)
        self.held = True  # only a person lets the restart go ahead
        self._preparation = Preparation(PLAY_ON, settings, can_place)
        self._line_up = False
        self._teams_place = False
        self._judge: PlacementJudge | None = None
        self._kick: PendingKick | None = None

    @property
    def restart(self) -> Restart:
        return self._preparation.restart

    @property
    def needs_person(self) -> bool:
        """Whether only a person can bring the ball to the restart."""
        return not (self._can_place or self._teams_place)

    def award(self, restart: Restart, state: GameState, line_up: bool = False) -> GameState:
        """Set what comes next, without starting it."""
        self._preparation = Preparation(restart, self._settings, self._can_place)
        self._line_up = self._can_place and (line_up or (self._line_up and restart.on_mark))
        placeable = restart.spot is not None and not restart.on_mark
        self._teams_place = self._settings.rules.placement and placeable
        self._judge = None
        return self._with_next_restart(state)

    def hold(self, state: GameState) -> GameState:
        """Wait for a person, in the halt, time-out or stop that `state` is in."""
        self.held = True
        self._judge = None
        return self._with_next_restart(state)

    def release(self, state: GameState) -> GameState:
        if not self.held and self._judge is None:
            self._preparation.hurry()
        return self.begin(state) if self.held else state

    def begin(self, state: GameState) -> GameState:
        self.held = False
        self._preparation.restart_wait()
        if self.restart.spot is None:
            return self._start(state)
        phase = PREPARATIONS.get(self.restart.phase, Phase.STOP)
        taker = None if phase is Phase.STOP else self.restart.taker
        return self._with_next_restart(state._replace(phase=phase, taker=taker))

    def prepare(
        self, scene: Scene, state: GameState, now: float, elapsed: float
    ) -> tuple[GameState, Placement | None]:
        """One tick of a stoppage. Also returns what a simulator should teleport."""
        preparation, spot = self._preparation, self.restart.spot
        if self._line_up and spot is not None:
            self._line_up = False
            robots = spots.line_up(self._settings, state, self.restart.taker)
            if present := {robot.name for robot in scene.robots}:  # switch no absent robot on
                robots = tuple(robot for robot in robots if robot.name in present)
            return state, Placement(preparation.teleport(spot, now), robots)
        if self._teams_place:
            return (state if self.held else self._judge_placement(scene, state, elapsed)), None
        ball = preparation.ball_teleport(scene, now, self.held)
        if self.restart.spot != spot:
            state = self._with_next_restart(state)
        if ball is not None or self.held:
            return state, Placement(ball) if ball else None
        if preparation.ready(scene, state, elapsed):
            return self.follow_kick(scene, self._start(state)), None
        stranded = preparation.overdue and not self._can_place
        if stranded and not spots.on_field(scene.ball.position, self._settings):
            return self._ask_for_ball(state, "put the ball on the field"), None
        return state, None

    def follow_kick(self, scene: Scene, state: GameState) -> GameState:
        """One tick of a kick-off or a free kick."""
        if self._kick is None or not self._kick.in_play(scene.ball, state):
            return state
        self.award(PLAY_ON, state)
        return self._start(state)._replace(reason="")

    def _judge_placement(self, scene: Scene, state: GameState, elapsed: float) -> GameState:
        phase, taker, spot = self.restart
        ball = scene.ball.position
        assert spot is not None
        if self._judge is None:
            if ball.distance(spot) <= TOLERANCE or not spots.within_reach(ball, self._settings):
                self._teams_place = False  # no need to fetch it, or no way to
                return state
            team = taker or state.defender_at(spot.x)
            self._judge = PlacementJudge(team, spot, team is taker, self._settings)
            return state._replace(
                phase=Phase.PLACEMENT, taker=team, deadline=state.clock + TIME_ALLOWED
            )
        result = self._judge.watch(scene, elapsed, overdue=state.clock >= (state.deadline or 0.0))
        if result is None:
            return state
        self.placements.append(result)
        if result.succeeded:
            state = self.award(Restart(phase, taker, ball), state)
        else:
            state = self.award(Restart(phase, taker and taker.other, spot), state)
            state = state._replace(reason=f"{result.team} failed to place the ball")
        self._teams_place = False
        if result.succeeded or self._can_place:
            return self.begin(state)
        return self._ask_for_ball(state, state.reason)

    def _ask_for_ball(self, state: GameState, reason: str) -> GameState:
        return self.hold(state._replace(phase=Phase.HALT, taker=None, reason=reason))

    def _with_next_restart(self, state: GameState) -> GameState:
        phase, taker, spot = self.restart
        return state._replace(spot=spot, next_phase=phase, next_taker=taker, deadline=None)

    def _start(self, state: GameState) -> GameState:
        phase, taker, spot = self.restart
        state = state._replace(phase=phase, taker=taker, next_phase=None, next_taker=None)
        self._kick = None
        if phase is Phase.PLAY:
            self.award(PLAY_ON, state)
            return state._replace(spot=None, reason="", deadline=None)
        if phase is not Phase.PENALTY:
            self._kick = PendingKick()
        return state._replace(
            spot=spot, deadline=state.clock + time_allowed(phase, self._settings.rules)
        )
