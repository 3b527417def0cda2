"""Turning our referee's state into Referee messages."""

from coach.referee.controller.meaning import command_for
from coach.referee.controller.message import ControllerCommand, ControllerMessage, Stage, TeamInfo
from coach.referee.controller.message_filter import COUNTER_RANGE
from coach.referee.restart import PREPARATIONS
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.teams import Side, Team

EXPIRED = -0.001
SOURCE_PREFIX = "coach-"  # tells a follower that an umpire gives some of the commands


class Publisher:
    """Ask for a message at every change of phase, and about every 25 ms between."""

    def __init__(self, settings: Settings, source_identifier: str) -> None:
        """`source_identifier` should differ from run to run, as a UUID does."""
        self._settings = settings
        self._source = SOURCE_PREFIX + source_identifier
        self._previous = GameState()
        self._command = ControllerCommand.HALT
        self._counter = 0
        self._given: float | None = None
        self._kicked_off = False

    def message(self, state: GameState, unix_time: float) -> ControllerMessage:
        previous, self._previous = self._previous, state
        # The league has no command for a kick that puts the ball in play.
        played_on = state.phase is Phase.PLAY and (
            previous.phase in (Phase.KICKOFF, Phase.FREE_KICK, Phase.PLAY)
        )
        command = self._command if played_on else command_for(state.phase, state.taker)
        if command is not self._command or self._given is None:
            self._counter = (self._counter + (command is not self._command)) % COUNTER_RANGE
            self._command, self._given = command, unix_time
        if state.half != previous.half or state.clock < previous.clock:
            self._kicked_off = False
        self._kicked_off |= state.phase in (Phase.KICKOFF, Phase.PLAY)
        half_length = (state.clock + state.time_left) / self._settings.rules.halves
        remaining = None if state.deadline is None else state.deadline - state.clock
        return ControllerMessage(
            stage=self._stage(state),
            command=command,
            command_counter=self._counter,
            packet_timestamp=unix_time,
            command_timestamp=self._given,
            blue=self._team_info(Team.BLUE, state),
            yellow=self._team_info(Team.YELLOW, state),
            stage_time_left=half_length * state.half - state.clock,
            designated_position=state.spot,
            blue_team_on_positive_half=state.blue_side is Side.RIGHT,
            next_command=_next_command(state),
            current_action_time_remaining=EXPIRED if played_on else remaining,
            source_identifier=self._source,
            status_message=state.reason,
        )

    def _stage(self, state: GameState) -> Stage:
        if state.over:
            return Stage.POST_GAME
        if state.half == 1:
            return Stage.NORMAL_FIRST_HALF if self._kicked_off else Stage.NORMAL_FIRST_HALF_PRE
        return Stage.NORMAL_SECOND_HALF if self._kicked_off else Stage.NORMAL_SECOND_HALF_PRE

    def _team_info(self, team: Team, state: GameState) -> TeamInfo:
        squad, keeper = self._settings.team(team), state.keepers.of(team)
        return TeamInfo(
            name=squad.name,
            score=state.score.of(team),
            goalkeeper=min(squad.ids) if keeper is None else keeper,
            foul_counter=state.fouls.of(team),
            yellow_cards=state.yellow_cards.of(team),
            red_cards=state.red_cards.of(team),
            max_allowed_bots=state.allowed.of(team),
            yellow_card_times=state.card_times.of(team),
        )


def _next_command(state: GameState) -> ControllerCommand | None:
    coming = state.next_phase
    if coming is None:
        return None
    if PREPARATIONS.get(coming) is not state.phase:
        coming = PREPARATIONS.get(coming, coming)
    return command_for(coming, state.next_taker)
