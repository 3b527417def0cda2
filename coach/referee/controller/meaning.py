"""What the controller's commands mean in our phases."""

from coach.referee.controller.message import ControllerCommand
from coach.referee.restart import PREPARATIONS
from coach.referee.state import Phase
from coach.teams import Team

_PHASE_BY_NAME = {
    "HALT": Phase.HALT,
    "STOP": Phase.STOP,
    "FORCE_START": Phase.PLAY,
    "NORMAL_START": Phase.PLAY,  # unless a kick-off or a penalty was prepared
    "PREPARE_KICKOFF": Phase.PREPARE_KICKOFF,
    "PREPARE_PENALTY": Phase.PREPARE_PENALTY,
    "DIRECT_FREE": Phase.FREE_KICK,
    "INDIRECT_FREE": Phase.FREE_KICK,
    "TIMEOUT": Phase.TIMEOUT,
    "GOAL": Phase.STOP,  # the goal itself is read from the scores
    "BALL_PLACEMENT": Phase.PLACEMENT,
}

MEANINGS = {
    command: _PHASE_BY_NAME[command.name.removesuffix("_BLUE").removesuffix("_YELLOW")]
    for command in ControllerCommand
}
STARTS = {preparation: phase for phase, preparation in PREPARATIONS.items()}


def command_for(phase: Phase, team: Team | None) -> ControllerCommand:
    """The command that begins a phase. A time-out that is nobody's is a halt."""
    if phase in PREPARATIONS:
        return ControllerCommand.NORMAL_START
    if phase is Phase.PLAY:
        return ControllerCommand.FORCE_START
    matches = (c for c, meaning in MEANINGS.items() if meaning is phase and c.team in (team, None))
    return next(matches, ControllerCommand.HALT)
