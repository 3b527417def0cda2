"""From a snapshot to the arguments of a scenario that starts there."""

from collections.abc import Mapping
from typing import Any

from coach.errors import CoachError
from coach.model.mirror import mirror_point, mirror_scene
from coach.model.scene import Robot
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.teams import PerTeam, Side, Team
from drivers.config.strategy_source import Player
from drivers.match.match import Match
from drivers.match.scenario import Scenario

GONE_AFTER = 0.5  # seconds unseen
MOST_ROBOTS, HIGHEST_ID = 11, 15
_RESTARTS = (Phase.KICKOFF, Phase.FREE_KICK, Phase.PENALTY)


def match_from(
    snapshot: Snapshot, settings: Settings, seed: int, players: Mapping[Team, Player]
) -> Match:
    """A simulated match that goes on from a tracked scene, with the score and the restart."""
    names = {team.value: {"name": snapshot.names.of(team)[:40] or team.value} for team in Team}
    try:
        match = Scenario(
            players[Team.BLUE],
            opponent=players[Team.YELLOW],
            config=settings.replaced(field=snapshot.field),
            overrides=names,
            game=snapshot.game._replace(over=False),
            seed=seed,
            umpire=True,
            watched=True,
            **places(snapshot, Team.BLUE, Side.LEFT),
        ).match
    except ValueError as error:  # a log may hold anything
        raise CoachError(f"the simulator cannot take up this scene: {error}") from error
    for report in snapshot.teams:
        match.tick.coaches[report.team].stance = report.stance
    return match


def places(snapshot: Snapshot, ours: Team, side: Side) -> dict[str, Any]:
    """Where everything is and how it moves, as seen by a team that defends `side`."""
    scene, field = mirror_scene(snapshot.scene, side), snapshot.field

    def present(team: Team) -> list[Robot]:
        seen = [r for r in scene.robots if r.team is team and r.unseen < GONE_AFTER]
        inside = [r for r in seen if field.contains(r.position, field.margin + field.goal_depth)]
        return [robot for robot in inside if 0 <= robot.id <= HIGHEST_ID][:MOST_ROBOTS]

    def within_walls(x: float, y: float) -> tuple[float, float]:
        length = max(field.wall_x, field.half_length + field.goal_depth) - 0.001
        width = field.wall_y - 0.001
        return max(min(x, length), -length), max(min(y, width), -width)

    ball, found = scene.ball, dict[str, Any]()
    for name, moving, team in (("ours", "our", ours), ("theirs", "their", ours.other)):
        robots = present(team)
        found[name] = {r.id: _rounded(*within_walls(*r.position), r.heading) for r in robots}
        found[f"{moving}_velocities"] = {r.id: _rounded(*r.velocity, r.spin) for r in robots}
    flying = ball.height > 0.005 or ball.climb > 0.1
    found["ball"] = _rounded(*within_walls(*ball.position), *[ball.height] * flying)
    found["ball_velocity"] = _rounded(*ball.velocity, *[ball.climb] * flying)
    if ball.sliding > 0.15 * ball.velocity.length > 0:
        found["just_kicked"] = True
    return found


def game_for(game: GameState, ours: Team) -> GameState:
    """The keepers and the restart that is due, with `ours` as blue, attacking +x."""
    keepers = PerTeam(game.keepers.of(ours), game.keepers.of(ours.other))
    phase, taker = (game.next_phase, game.next_taker) if game.next_phase else game[:2]
    if phase not in _RESTARTS or taker is None:
        return GameState(Phase.PLAY, keepers=keepers)
    spot = game.spot and mirror_point(game.spot, game.side_of(ours))
    return GameState(phase, Team.BLUE if taker is ours else Team.YELLOW, spot, keepers=keepers)


def _rounded(*numbers: float) -> tuple[float, ...]:
    return tuple(round(float(number), 3) + 0.0 for number in numbers)  # the sum turns -0.0 into 0.0
