"""What a team wants done with its own robots: which leave the field, and which keeps goal."""

from math import inf

from coach.model.scene import Robot, Scene
from coach.referee.events import Call, Event
from coach.referee.state import GameState
from coach.settings import Settings
from coach.teams import Team

GONE_AFTER = 1.0  # seconds out of sight, after which a robot has been taken off
REVIEW_EVERY = 0.2


class Squads:
    """Keeps `called_off` and `next_keepers`. Whoever referees then changes the keeper."""

    def __init__(self, settings: Settings) -> None:
        self._ids = {team: settings.team(team).squad for team in Team}
        self._chosen: dict[Team, int] = {}  # the keepers that a person has asked for
        self._last_seen: dict[tuple[Team, int], float] = {}
        self._reviewed = -inf

    def call(self, event: Event, state: GameState) -> GameState:
        """Apply a call about a robot. Any other changes nothing."""
        team, number = event.team, event.robot
        if team is None or number is None or number not in self._ids[team]:
            return state
        self._reviewed = -inf
        if event.call is Call.KEEPER:
            self._chosen[team] = number
        elif event.call is Call.SUBSTITUTE:
            leaving = tuple(sorted(set(state.called_off.of(team)) ^ {number}))
            return state._replace(called_off=state.called_off.changed(team, leaving))
        return state

    def review(self, scene: Scene, state: GameState, now: float) -> GameState:
        """Forget the robots that have been taken off, and find a keeper for a team without one."""
        if 0 <= now - self._reviewed < REVIEW_EVERY or not scene.robots:
            return state
        self._reviewed = now
        for robot in scene.robots:
            self._last_seen[robot.team, robot.id] = scene.time - robot.unseen
        for team, ids in self._ids.items():
            since = scene.time - GONE_AFTER
            present = {n for n in ids if self._last_seen.get((team, n), -inf) > since}
            leaving = tuple(n for n in state.called_off.of(team) if n in present)
            staying = present.difference(leaving)
            robots = [robot for robot in scene.robots if robot.team is team and robot.id in staying]
            keeper = self._next_keeper(team, staying, robots, state)
            if leaving != state.called_off.of(team) or keeper != state.next_keepers.of(team):
                state = state._replace(
                    called_off=state.called_off.changed(team, leaving),
                    next_keepers=state.next_keepers.changed(team, keeper),
                )
        return state

    def _next_keeper(
        self, team: Team, staying: set[int], robots: list[Robot], state: GameState
    ) -> int | None:
        keeper, chosen = state.keepers.of(team), self._chosen.get(team)
        if keeper is not None and chosen != keeper and chosen in staying:
            return chosen
        self._chosen.pop(team, None)
        if keeper is None or keeper in staying or not robots:
            return None
        if state.next_keepers.of(team) in staying:
            return state.next_keepers.of(team)
        return min(robots, key=lambda robot: robot.position.x * state.attack_sign(team)).id
