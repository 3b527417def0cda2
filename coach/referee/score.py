"""The score. A goal that both the umpire and a person report counts once."""

from coach.referee.state import GameState
from coach.teams import Team

CONFIRMATION_TIME = 5.0  # of the match clock, which stands still during a halt


class ScoreKeeper:
    def __init__(self) -> None:
        self._scorers: list[Team] = []
        self._unconfirmed: tuple[Team, float] | None = None

    def award(self, team: Team, state: GameState, by_umpire: bool) -> GameState:
        self._scorers.append(team)
        self._unconfirmed = (team, state.clock) if by_umpire else None
        return state._replace(score=state.score.changed(team, state.score.of(team) + 1))

    def confirms(self, team: Team, state: GameState, kick_off_pending: bool) -> bool:
        """Whether a person's call is for the goal that the umpire has just given."""
        if self._unconfirmed is None or self._unconfirmed[0] is not team:
            return False
        age, self._unconfirmed = state.clock - self._unconfirmed[1], None
        return kick_off_pending or age < CONFIRMATION_TIME

    def close(self) -> None:
        """From now on, a goal that a person calls is a new one."""
        self._unconfirmed = None

    def undo(self, team: Team | None, state: GameState) -> GameState:
        """Take back a team's last goal, or the last of all."""
        if team is None:
            # After a resumed match the order is unknown, which matters only if both have scored.
            scored = [each for each in Team if state.score.of(each)]
            team = self._scorers[-1] if self._scorers else scored[0] if len(scored) == 1 else None
        if team is None or state.score.of(team) == 0:
            return state
        if team in self._scorers:
            del self._scorers[-1 - self._scorers[::-1].index(team)]
        self.close()
        return state._replace(score=state.score.changed(team, state.score.of(team) - 1))
