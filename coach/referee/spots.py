"""Where the ball and the robots are put for a restart."""

from collections.abc import Iterator
from math import copysign, pi, tau

from coach.model.geometry import ZERO, Vec, distance_to_segment
from coach.model.scene import Robot, Scene
from coach.referee.state import GameState
from coach.settings import Settings
from coach.teams import Team

LINE_CLEARANCE = 0.2
AREA_CLEARANCE = 0.45  # room for a keeper between the ball and the area
LEAGUE_AREA_CLEARANCE = 1.0
LEAGUE_GOAL_KICK_DEPTH = 1.0
ROBOT_CLEARANCE = 0.06
WALL_ROOM = 0.03
BRAKING_TIME = 0.3  # a moving robot also blocks the way ahead of it

# Five a side between walls, as shares of the half length and half width, keeper first.
WALLED_KICKING = ((0.876, 0.0), (0.365, 0.0), (0.11, 0.656), (0.11, 0.0), (0.11, -0.656))
WALLED_RECEIVING = ((0.876, 0.0), (0.365, 0.328), (0.11, 0.656), (0.365, -0.328), (0.11, -0.656))


def on_field(ball: Vec, settings: Settings) -> bool:
    return settings.field.contains(ball, settings.ball.radius)


def within_reach(ball: Vec, settings: Settings) -> bool:
    """Inside the walls, and not shut in behind a goal, whose sides run on to the wall."""
    field = settings.field
    shut_in = abs(ball.x) > field.half_length + field.goal_depth
    shut_in = shut_in and abs(ball.y) < field.goal_width / 2
    return field.inside_walls(ball) == ball and not shut_in


def playable(point: Vec, settings: Settings) -> Vec:
    """The nearest point where a robot can get round the ball without entering an area."""
    field = settings.field
    clearance = LEAGUE_AREA_CLEARANCE if settings.rules.league else AREA_CLEARANCE
    clearance = min(clearance, field.half_length - field.area_depth)
    spot = field.outside_areas(field.inside(point, LINE_CLEARANCE), clearance)
    return field.inside(spot, LINE_CLEARANCE)


def goal_line_spot(crossed: Vec, goal_kick: bool, settings: Settings) -> Vec:
    """The league takes corners and goal kicks by the touch line; others where the ball left."""
    if not settings.rules.league:
        return crossed
    field = settings.field
    x = field.half_length - (LEAGUE_GOAL_KICK_DEPTH if goal_kick else 0.0)
    return Vec(copysign(x, crossed.x), copysign(field.half_width, crossed.y))


def penalty_mark(taker: Team, state: GameState, settings: Settings) -> Vec:
    """Two thirds of the field's length from the goal that is attacked."""
    return Vec(-state.attack_sign(taker) * settings.field.length / 6, 0.0)


def sidelined(robot: Robot, settings: Settings) -> bool:
    """Whether a robot is wholly outside the lines, and not in a goal."""
    field, radius = settings.field, settings.team(robot.team).robots.radius
    return (
        not field.contains(robot.position, radius) and abs(robot.position.y) > field.goal_width / 2
    )


def substitution_spot(settings: Settings, radius: float, rank: int, side: float) -> Vec:
    """Where a robot waits to be taken off, for a team that defends -x. `rank` counts from 0.

    The game controller does not count robots in the strip behind their own goal line. Without
    that strip, the place from which a robot may be taken during play is by the halfway line.
    """
    field, step = settings.field, 2.3 * radius
    nearest = max(field.wall_x - field.substitution_width, field.half_length) + radius
    furthest = field.wall_x - radius - WALL_ROOM
    if settings.rules.league and furthest - nearest > WALL_ROOM:
        y = field.area_width / 2 + 3.5 * radius + rank * step
        return Vec(-(nearest + furthest) / 2, copysign(min(y, field.half_width), side))
    return Vec(-(rank + 1) * step, radius + (0 if field.walled else 1.5 * WALL_ROOM) - field.wall_y)


def blocked(spot: Vec, scene: Scene, settings: Settings, gap: float = 0.01) -> bool:
    """Whether a ball put there would hit a robot."""
    return any(
        distance_to_segment(spot, robot.position, robot.position + robot.velocity * BRAKING_TIME)
        < settings.team(robot.team).robots.radius + settings.ball.radius + gap
        for robot in scene.robots
    )


def clear_of_robots(wanted: Vec, scene: Scene, settings: Settings) -> Vec:
    """A playable point with room for the ball, as near as there is one."""
    wanted = playable(wanted, settings)
    spots = (playable(point, settings) for point in _around(wanted))
    return next((s for s in spots if not blocked(s, scene, settings, ROBOT_CLEARANCE)), wanted)


def _around(centre: Vec) -> Iterator[Vec]:
    yield centre
    inwards = centre.bearing(ZERO)
    for ring in range(1, 13):
        for step in (0, 1, -1, 2, -2, 3, -3, 4):
            yield centre + Vec.polar(inwards + step * tau / 8, 0.08 * ring)


def line_up(settings: Settings, state: GameState, kicking: Team | None) -> tuple[Robot, ...]:
    """Both teams in their own halves, facing the other goal, with spares by the touch line."""
    robots: list[Robot] = []
    for team in Team:
        squad, sign = settings.team(team), state.attack_sign(team)
        places = [*_formation(settings, team, team is kicking), *_bench(settings, team)]
        robots += (
            Robot(team, number, Vec(-sign * depth, y), 0.0 if sign > 0 else pi)
            for number, (depth, y) in zip((*sorted(squad.ids), *squad.spares), places, strict=True)
        )
    return tuple(robots)


def _formation(settings: Settings, team: Team, kicking: bool) -> list[Vec]:
    """Places as (distance from the halfway line, y), keeper first."""
    field, squad = settings.field, settings.team(team)
    radius, count = squad.robots.radius, len(squad.ids)
    if field.walled and count == len(WALLED_KICKING):
        shares = WALLED_KICKING if kicking else WALLED_RECEIVING
        return [Vec(x * field.half_length, y * field.half_width) for x, y in shares]
    back = field.half_length - field.area_depth - 2 * radius
    front = min(max(field.centre_radius, settings.rules.stop_distance) + 2 * radius, back / 2)
    keeper = Vec(field.half_length - 2 * radius if settings.rules.league else back, 0.0)
    striker = Vec(front, 0.0)
    if count == 1:
        return [keeper if settings.rules.league else striker]
    # The others stand in one row between those two.
    spacing = field.width / (count - 1)
    row = [Vec((front + back) / 2, spacing * i - field.half_width) for i in range(1, count - 1)]
    return [keeper, striker, *row]


def _bench(settings: Settings, team: Team) -> list[Vec]:
    field, squad = settings.field, settings.team(team)
    step = 2.5 * squad.robots.radius
    y = field.wall_y - step / 2
    return [Vec(step * (i + 1), y) for i in range(len(squad.spares))]
