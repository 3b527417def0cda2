"""Our own referee: people's calls and the umpire's rulings become the state of the game."""

from collections import deque
from collections.abc import Sequence

from coach.model.geometry import ZERO, Vec
from coach.model.mirror import mirror_point
from coach.model.scene import Ball, Placement, Robot, Scene
from coach.referee import spots
from coach.referee.events import Call, Event
from coach.referee.fouls import cards
from coach.referee.fouls.foul import Foul, Offence
from coach.referee.placement import PlacementResult
from coach.referee.restart import PLAY_ON, Restart, time_allowed
from coach.referee.restart_sequence import RestartSequence
from coach.referee.score import ScoreKeeper
from coach.referee.squads import Squads
from coach.referee.state import LIVE_PHASES, GameState, Phase
from coach.referee.umpire import NO_PROGRESS, Ruling, Umpire
from coach.settings import Settings
from coach.teams import PerTeam, Side, Team

AWARDS = {Phase.KICKOFF: Call.KICKOFF, Phase.FREE_KICK: Call.FREE_KICK, Phase.PENALTY: Call.PENALTY}
REMEMBERED_FOULS = 200
INTERFERENCE_TIME = 10.0  # added to a placement's time
ROUNDING = 1e-6  # the clock is a sum of many ticks


class Referee:
    """Keeps the `GameState`. With `automatic` the umpire restarts play, otherwise a person.

    With `can_place`, a simulator teleports whatever `update` returns. Nothing but a person's
    "play" or "stop" ever lifts a halt.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        blue_side: Side = Side.LEFT,
        duration: float | None = None,
        automatic: bool,
        can_place: bool,
    ) -> None:
        self.automatic = automatic
        self._settings = settings
        self._first_side = blue_side
        self._can_place = can_place
        self._halves = settings.rules.halves
        self._duration = settings.rules.match_duration if duration is None else duration
        self._restarts = RestartSequence(settings, can_place)
        self._scene = Scene(0.0, Ball(ZERO), ())
        self._now: float | None = None
        self._live = False
        self._carried_off: tuple[Robot, ...] = ()
        self._reset(GameState())
        if automatic:
            self.state: GameState = self._restarts.begin(self.state)

    @property
    def recent_fouls(self) -> Sequence[Foul]:
        return self._fouls

    @property
    def placements(self) -> Sequence[PlacementResult]:
        return self._restarts.placements

    def restore(self, game: GameState) -> None:
        """Take up an interrupted match, halted, with the restart that was still to be taken."""
        self._reset(GameState())
        clock = min(game.clock, self._duration)
        fresh, self.state = self.state, game
        if not self._settings.rules.league or None in game.keepers:
            self.state = game._replace(keepers=fresh.keepers, allowed=fresh.allowed)
        if self._settings.rules.league:
            self.state = cards.restored(self.state, self._settings)
        self.state = self._restarts.award(PLAY_ON, self._at(clock))
        self._hold(Phase.HALT, "match resumed")
        if call := AWARDS.get(game.next_phase or game.phase):
            taker = game.next_taker if game.next_phase else game.taker
            self._apply(Event(call, taker, game.spot, self.state.reason))

    def call(self, event: Event) -> None:
        call, team, reason = event.call, event.team, event.reason
        if call is Call.HALT:
            self._hold(Phase.HALT, reason or (self.state.reason if self.state.halted else ""))
        elif call is Call.NEW_MATCH:
            self._reset(self.state)
            self._stop_for(self._restarts.restart, "new match", line_up=True)
        elif call is Call.UNDO_GOAL:
            self._undo_goal(team)
        elif call is Call.GOAL and team:
            if not self._score.confirms(team, self.state, self._kick_off_is_for(team.other)):
                self._goal(team, by_umpire=False)
        elif event.robot is not None:
            self.state = self._squads.call(event, self.state)
        elif not self.state.over:
            self._apply(event)
        self._sync_umpire()

    def update(self, scene: Scene, now: float) -> Placement | None:
        self._scene = scene
        state, before = self.state, self._now
        elapsed = 0.0
        if state.halted:
            self._now = None
        else:
            self._now = now
            elapsed = now - before if before is not None and now > before else 0.0
            self.state = state = self._at(state.clock + elapsed)
            if self._live:
                self._watch_play(scene, state, elapsed)
            elif ruling := self._umpire.watch_stoppage(scene, state):
                self._enforce(ruling)
            if state.clock >= self._duration * state.half / self._halves - ROUNDING:
                self._end_half()
        self.state = self._squads.review(scene, self.state, now)
        if self._live or self.state.over:
            return None
        self._change_keepers()
        self.state, placement = self._restarts.prepare(scene, self.state, now, elapsed)
        self._sync_umpire()
        if self._carried_off:
            placement = Placement(placement.ball if placement else None, self._carried_off)
            self._carried_off = ()
        return placement

    def _at(self, clock: float) -> GameState:
        return self.state._replace(clock=clock, time_left=self._duration - clock)

    def _watch_play(self, scene: Scene, state: GameState, elapsed: float) -> None:
        ruling = self._umpire.watch_play(scene, state)
        if any(state.card_times):
            self.state = cards.serve(state, elapsed, self._settings)
        if ruling is not None:
            self._enforce(ruling)
        if state.taker is not None and not (ruling and ruling.event):
            self.state = self._restarts.follow_kick(scene, self.state)

    def _enforce(self, ruling: Ruling) -> None:
        for foul in ruling.fouls:
            self._book(foul)
        event = ruling.event
        if event and event.call is Call.GOAL and event.team:
            self._goal(event.team, by_umpire=True)
        elif event:
            self.state = self.state._replace(
                stalls=self.state.stalls + (event.reason == NO_PROGRESS)
            )
            self._apply(event)
        if ruling.remove:
            self._carry_off(ruling.remove)

    def _apply(self, event: Event) -> None:
        """Apply a call that changes the phase or the next restart, but not the score."""
        call, team, spot, reason = event.call, event.team, event.spot, event.reason
        if call is Call.PLAY:
            if self._restarts.held:
                self._score.close()
            if not self._live:
                self.state = self._restarts.release(self.state)
        elif call is Call.STOP:
            self._hold(Phase.STOP, reason)
        elif call is Call.TIMEOUT:
            self._hold(Phase.TIMEOUT, reason or "time-out", team)
        elif call is Call.CHANGE_ENDS:
            self._change_ends(reason or "change of ends")
        elif call is Call.DROPPED_BALL:
            self._stop_for(Restart(Phase.PLAY, None, self._spot_near(spot)), reason or call)
        elif call is Call.FREE_KICK and team:
            self._stop_for(Restart(Phase.FREE_KICK, team, self._spot_near(spot)), reason or call)
        elif call is Call.KICKOFF and team:
            self._stop_for(Restart(Phase.KICKOFF, team, ZERO), reason or call)
        elif call is Call.PENALTY and team:
            mark = spots.penalty_mark(team, self.state, self._settings)
            self._stop_for(Restart(Phase.PENALTY, team, mark), reason or call)

    def _stop_for(self, restart: Restart, reason: str, line_up: bool = False) -> None:
        state = self._restarts.award(restart, self.state, line_up)
        self.state = state._replace(reason=str(reason), event=str(reason))
        if self.state.halted:
            return
        if not self.automatic or self._restarts.needs_person:
            self._hold(Phase.HALT, self.state.reason)
        elif not self._restarts.held:
            self.state = self._restarts.begin(self.state)
            self._sync_umpire()

    def _hold(self, phase: Phase, reason: str, taker: Team | None = None) -> None:
        self.state = self._restarts.hold(
            self.state._replace(phase=phase, taker=taker, reason=reason)
        )
        if self.state.over:
            self.state = self.state._replace(spot=None, next_phase=None, next_taker=None)
        if self.state.halted:
            self._now = None
        self._sync_umpire()

    def _sync_umpire(self) -> None:
        """Tell the umpire when play has started or stopped."""
        live = self.state.phase in LIVE_PHASES
        if live and not self._live:
            self._umpire.play_started(self.state)
        elif self._live and not live:
            self._umpire.play_stopped()
        self._live = live

    def _goal(self, team: Team, by_umpire: bool) -> None:
        self.state = self._score.award(team, self.state, by_umpire)
        if not self.state.over:
            kick_off = Restart(Phase.KICKOFF, team.other, ZERO)
            self._stop_for(kick_off, f"goal for {team}", line_up=self._settings.field.walled)

    def _undo_goal(self, team: Team | None) -> None:
        before, self.state = self.state.score, self._score.undo(team, self.state)
        for scorer in Team:
            taken_back = self.state.score.of(scorer) < before.of(scorer)
            if taken_back and self._kick_off_is_for(scorer.other) and not self.state.over:
                self._stop_for(Restart(Phase.PLAY, None, ZERO), "goal taken back")

    def _kick_off_is_for(self, team: Team) -> bool:
        return self._restarts.restart == Restart(Phase.KICKOFF, team, self._restarts.restart.spot)

    def _book(self, foul: Foul) -> None:
        self._fouls.append(foul)
        state = cards.book(foul, self.state, self._settings)
        deadline = state.deadline
        if foul.rule is Offence.KICK_DISTANCE:
            deadline = state.clock + time_allowed(state.phase, self._settings.rules)
        elif deadline and foul.rule in (Offence.INTERFERENCE, Offence.INTERFERED_AGAIN):
            deadline += INTERFERENCE_TIME
        self.state = state._replace(deadline=deadline, event=str(foul))

    def _carry_off(self, robot: Robot) -> None:
        """In a simulator, do what a robot handler would. On a field, halt for one."""
        if not self._can_place:
            self._hold(Phase.HALT, f"{self.state.event}; take it off the field")
            return
        settings = self._settings
        rank = sum(
            r.team is robot.team and spots.sidelined(r, settings) for r in self._scene.robots
        )
        spot = spots.substitution_spot(settings, settings.team(robot.team).robots.radius, rank, -1)
        spot = mirror_point(spot, self.state.side_of(robot.team))
        self._carried_off = (Robot(robot.team, robot.id, spot),)

    def _change_keepers(self) -> None:
        """At a stop, as in the league. During a halt robots are still being put on the field."""
        for team in Team:
            state = self.state
            if (keeper := state.next_keepers.of(team)) is not None and not state.halted:
                self.state = state._replace(
                    keepers=state.keepers.changed(team, keeper),
                    next_keepers=state.next_keepers.changed(team, None),
                    event=f"{team}{keeper} keeps goal",
                )

    def _end_half(self) -> None:
        if self.state.half < self._halves:
            self.state = self.state._replace(half=self.state.half + 1)
            self._change_ends("half-time")
        else:
            self.state = self._at(self._duration)._replace(over=True)
            self._hold(Phase.HALT, "full time")

    def _change_ends(self, reason: str) -> None:
        self.state = self.state._replace(blue_side=self.state.blue_side.other)
        self._stop_for(self._opening(), reason, line_up=True)

    def _opening(self) -> Restart:
        """The team on the left kicks off, so each has one half's."""
        return Restart(Phase.KICKOFF, self.state.defender_at(-1.0), ZERO)

    def _spot_near(self, spot: Vec | None) -> Vec:
        wanted = self._scene.ball.position if spot is None else spot
        return spots.clear_of_robots(wanted, self._scene, self._settings)

    def _reset(self, old: GameState) -> None:
        """Reset score, clock and fouls. Whether play is halted does not change."""
        settings = self._settings
        self._umpire = Umpire(settings)
        self._score = ScoreKeeper()
        self._squads = Squads(settings)
        self._fouls: deque[Foul] = deque(maxlen=REMEMBERED_FOULS)
        self._restarts.placements.clear()
        self.state = GameState(old.phase, time_left=self._duration, blue_side=self._first_side)
        if settings.rules.league:
            keepers = PerTeam[int | None](min(settings.blue.ids), min(settings.yellow.ids))
            self.state = cards.serve(self.state._replace(keepers=keepers), 0.0, settings)
        self.state = self._restarts.award(self._opening(), self.state, line_up=True)
