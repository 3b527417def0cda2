"""Turning the game controller's messages into the state of the game."""

from math import inf

from coach.model.scene import Scene
from coach.referee.controller.meaning import MEANINGS, STARTS
from coach.referee.controller.message import ControllerCommand, ControllerMessage, Stage
from coach.referee.controller.message_filter import MessageFilter, MessageKind
from coach.referee.controller.publisher import SOURCE_PREFIX
from coach.referee.events import Call, Event
from coach.referee.restart import PLAY_ON, PendingKick, Restart, time_allowed
from coach.referee.squads import Squads
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.teams import PerTeam, Side

WAITING = "waiting for a new command from the game controller"
LAST_MATCH = "the game controller still shows the last match"
STOPPAGES = (Phase.HALT, Phase.TIMEOUT, Phase.STOP, Phase.PLACEMENT)
TIMED = (Phase.KICKOFF, Phase.FREE_KICK, Phase.PENALTY, Phase.PLACEMENT)
FIRST_HALVES = (Stage.NORMAL_FIRST_HALF_PRE, Stage.NORMAL_FIRST_HALF)


class Follower:
    """Obeys the league's game controller, but never a command that was already standing.

    Give it every message with `receive`. `duration`, if given, ends the match after that
    much play, whatever the controller says. With `real` robots, another coach's umpire lifts
    no halt of ours.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        blue_side: Side = Side.LEFT,
        duration: float | None = None,
        real: bool = False,
    ) -> None:
        self._rules, self._real = settings.rules, real
        self._duration = inf if duration is None else duration
        self._filter = MessageFilter(settings)
        self._squads = Squads(settings)
        self._half_length = self._rules.half_duration
        self._stage: Stage | None = None
        self._begun = False  # the controller has shown a match that was not over
        self._prepared = PLAY_ON  # what NORMAL_START will start
        self._kick: PendingKick | None = None
        self._now: float | None = None
        self._own_halt: str | None = "waiting for the game controller"
        # What the controller orders, before our own halt is applied.
        self._ordered = GameState(blue_side=blue_side, time_left=self._rules.match_duration)
        self._update_state()

    @property
    def controller(self) -> ControllerMessage | None:
        """The latest message of our controller, while we hear it."""
        return self._filter.latest

    @property
    def controller_host(self) -> str:
        """One address of our controller's, though its messages may come from several."""
        return self._filter.followed.source.host if self._filter.followed else ""

    @property
    def notices(self) -> tuple[str, ...]:
        """Names the other controllers that are heard."""
        return self._filter.sources.notices(self._now or 0.0)

    def receive(self, message: ControllerMessage, now: float) -> bool:
        """Whether it brought a referee's new command. `now` is on the clock of `update`."""
        self._check_controller(now)
        kind = self._filter.classify(message, now)
        if kind is MessageKind.IGNORED:
            return False
        called = kind is MessageKind.NEW and not (self._real and self._may_be_umpires(message))
        if kind is MessageKind.STANDING:
            self._own_halt = WAITING
        elif kind is MessageKind.RESTATED and self.state.halted:
            self._own_halt = self._own_halt or WAITING
        elif called:
            self._own_halt = None
        goal_in_halt = message.command.is_goal and self._ordered.halted
        if kind is not MessageKind.REPEATED and not goal_in_halt:
            self._obey(message.command)
        self._read_stage(message)
        self._read_teams(message)
        self._read_restart(message)
        self._update_state()
        return called

    def call(self, event: Event) -> None:
        """Halt halts here, and play returns control to the controller.

        Of the other calls, only those about a team's own robots are ours to make.
        """
        if event.call is Call.HALT:
            self._own_halt = event.reason or "halted here"
        elif event.call is Call.PLAY and self.controller is not None:
            self._own_halt = None
        self._ordered = self._squads.call(event, self._ordered)
        self._update_state()

    def update(self, scene: Scene, now: float) -> None:
        self._check_controller(now)
        if self._now is not None and now > self._now and not self.state.halted:
            clock = min(self._ordered.clock + now - self._now, self._duration)
            self._ordered = self._ordered._replace(clock=clock)
        if self._kick is not None and self._kick.in_play(scene.ball, self._ordered):
            self._ball_in_play()
        self._ordered = self._squads.review(scene, self._ordered, now)
        self._now = now
        self._update_state()

    def _may_be_umpires(self, message: ControllerMessage) -> bool:
        """Whether another coach's umpire, and no person, may have given this command."""
        return message.source_identifier.startswith(SOURCE_PREFIX) and not self._ordered.halted

    def _check_controller(self, now: float) -> None:
        if fault := self._filter.check(now):
            self._own_halt = fault
            self._update_state()

    def _obey(self, command: ControllerCommand) -> None:
        phase, taker = MEANINGS[command], command.team
        if command is ControllerCommand.NORMAL_START:
            phase, taker = self._prepared.phase, self._prepared.taker
        elif phase in STARTS:
            self._prepared = Restart(STARTS[phase], taker)
        elif phase is not Phase.HALT:
            self._prepared = PLAY_ON
        pending = phase is Phase.KICKOFF or phase is Phase.FREE_KICK
        self._kick = PendingKick() if pending else None
        deadline = self._ordered.clock + time_allowed(phase, self._rules) if pending else None
        taker = None if phase is Phase.STOP else taker
        self._ordered = self._ordered._replace(phase=phase, taker=taker, deadline=deadline)

    def _ball_in_play(self) -> None:
        self._kick, self._prepared = None, PLAY_ON
        self._ordered = self._ordered._replace(
            phase=Phase.PLAY, taker=None, spot=None, deadline=None
        )

    def _read_restart(self, message: ControllerMessage) -> None:
        remaining = message.current_action_time_remaining
        if remaining and remaining < 0 and self._kick is not None:
            self._ball_in_play()
        elif remaining and self._ordered.phase in TIMED:  # a foul can set the time back
            self._ordered = self._ordered._replace(deadline=self._ordered.clock + remaining)
        phase, coming = self._ordered.phase, message.next_command
        next_phase = next_taker = None
        if phase in STARTS:
            next_phase, next_taker = STARTS[phase], self._ordered.taker
        elif coming is not None and phase in STOPPAGES:
            next_phase, next_taker = STARTS.get(MEANINGS[coming], MEANINGS[coming]), coming.team
            if MEANINGS[coming] in STARTS:  # in case every packet of the preparation is lost
                self._prepared = Restart(next_phase, next_taker)
        self._ordered = self._ordered._replace(
            # The controller leaves the last position in its messages during play.
            spot=None if phase is Phase.PLAY else message.designated_position,
            next_phase=next_phase,
            next_taker=next_taker,
        )

    def _read_stage(self, message: ControllerMessage) -> None:
        state, stage, left = self._ordered, message.stage, message.stage_time_left
        if stage is Stage.NORMAL_FIRST_HALF_PRE and self._stage is not stage:
            state = state._replace(clock=0.0)
            self._half_length = left if left and left > 0 else self._rules.half_duration
        self._stage = stage
        self._begun |= stage is not Stage.POST_GAME
        if stage is Stage.POST_GAME:
            state = state._replace(time_left=0.0)
        elif stage is Stage.NORMAL_HALF_TIME:  # the time left is the break's
            state = state._replace(time_left=self._half_length)
        elif left is not None:
            to_come = self._half_length * (self._rules.halves - 1) if stage in FIRST_HALVES else 0
            state = state._replace(time_left=max(left, 0.0) + to_come)
        if (positive := message.blue_team_on_positive_half) is not None:
            state = state._replace(blue_side=Side.RIGHT if positive else Side.LEFT)
        self._ordered = state._replace(
            reason=message.status_message,
            event=str(message.game_events[-1]) if message.game_events else state.event,
            half=self._half_of(stage),
            shootout=stage is Stage.PENALTY_SHOOTOUT,
        )

    def _read_teams(self, message: ControllerMessage) -> None:
        state, blue, yellow = self._ordered, message.blue, message.yellow
        keepers: PerTeam[int | None] = PerTeam(blue.goalkeeper, yellow.goalkeeper)
        self._ordered = state._replace(
            names=PerTeam(blue.name, yellow.name),
            keepers=keepers if self._rules.league else state.keepers,
            score=PerTeam(blue.score, yellow.score),
            fouls=PerTeam(blue.foul_counter, yellow.foul_counter),
            yellow_cards=PerTeam(blue.yellow_cards, yellow.yellow_cards),
            card_times=PerTeam(blue.yellow_card_times, yellow.yellow_card_times),
            red_cards=PerTeam(blue.red_cards, yellow.red_cards),
            allowed=PerTeam(blue.max_allowed_bots, yellow.max_allowed_bots),
            timeouts=PerTeam(blue.timeouts, yellow.timeouts),
            timeout_time=PerTeam(blue.timeout_time, yellow.timeout_time),
        )

    def _half_of(self, stage: Stage) -> int:
        """Extra time is halves 3 and 4."""
        if stage > Stage.EXTRA_SECOND_HALF:
            return max(self._ordered.half, self._rules.halves)
        starts = (Stage.NORMAL_HALF_TIME, Stage.EXTRA_TIME_BREAK, Stage.EXTRA_HALF_TIME)
        return 1 + sum(stage >= start for start in starts)

    def _update_state(self) -> None:
        state = self._ordered
        if self._stage is Stage.POST_GAME and not self._begun:
            state = state._replace(phase=Phase.HALT, taker=None, reason=LAST_MATCH)
        elif self._stage is Stage.POST_GAME or state.clock >= self._duration:
            state = state._replace(phase=Phase.HALT, taker=None, reason="full time", over=True)
        elif self._own_halt is not None and not (state.halted and self._own_halt == WAITING):
            state = state._replace(phase=Phase.HALT, taker=None, reason=self._own_halt)
        self.state: GameState = state
        if not state.halted:
            self._filter.sources.confirm()
