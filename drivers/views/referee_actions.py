"""What a key or a gamepad button can ask for, by the name that settings use."""

from coach.model.inputs import Input, Quit, ShiftStance
from coach.referee.events import Call, Event
from coach.teams import Team

FOR_A_TEAM = {
    "goal": Call.GOAL,
    "kickoff": Call.KICKOFF,
    "free_kick": Call.FREE_KICK,
    "penalty": Call.PENALTY,
    "timeout": Call.TIMEOUT,
}

_FOR_SOMEBODY = (*FOR_A_TEAM.values(), Call.SUBSTITUTE, Call.KEEPER)

ACTIONS: dict[str, Input] = {
    **{call.name.lower(): Event(call) for call in Call if call not in _FOR_SOMEBODY},
    **{f"{name}_{team}": Event(call, team) for name, call in FOR_A_TEAM.items() for team in Team},
    "more_defensive": ShiftStance(None, -1),
    "more_offensive": ShiftStance(None, 1),
    "quit": Quit(),
}

# These cannot be undone, so they take a held button or a repeated key.
NEEDS_CONFIRMING = {"new_match": "start a new match", "quit": "quit"}
