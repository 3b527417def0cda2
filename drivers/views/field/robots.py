"""Robots, with their ids, targets and roles."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from math import acos, tau

from coach.model.drawing import Line
from coach.model.geometry import Vec
from coach.model.mirror import mirror_point
from coach.model.scene import Robot
from coach.snapshot import RobotReport, Snapshot, TeamReport
from coach.teams import Team
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.layout import Layout
from drivers.views.paint import Colour, disc, faded, glow, mixed, pill, put, smooth, text

HEADINGS = 120  # pictures of a robot in one turn
FRONT = 0.78  # from the centre to the flat face, in radii
GHOST_AFTER = 0.25  # seconds unseen
LARGE_ROBOT = 16  # a robot this many pixels in radius has room for its state beside its role


def draw_robots(surface: pygame.Surface, layout: Layout, snapshot: Snapshot) -> None:
    radius = layout.robot_radius(snapshot.robot_radius)
    shadow = glow(radius, faded(theme.BLACK, 0.42), max(radius // 4, 2))
    seen = [robot for robot in snapshot.scene.robots if robot.unseen < GHOST_AFTER]
    for robot in seen:
        x, y = layout.point(robot.position)
        put(surface, shadow, center=(x + radius * 0.14, y + radius * 0.24))
    for robot in snapshot.scene.robots:
        step = round(robot.heading / tau * HEADINGS) % HEADINGS
        body = _body(robot.team, radius, step, robot.has_ball)
        if robot.unseen >= GHOST_AFTER:
            body = body.copy()
            body.set_alpha(90)
        centre = put(surface, body, center=layout.point(robot.position)).center
        size = round(max(radius * 0.8, min(radius * 1.15, 12)))
        number = text(str(robot.id), size, theme.ON_TEAM[robot.team])
        put(surface, number, center=centre)


def draw_targets(
    surface: pygame.Surface,
    layout: Layout,
    snapshot: Snapshot,
    teams: Sequence[TeamReport],
    layers: Set[str],
) -> None:
    """A ring on each target, and dots that lead there unless a drawn path does."""
    path_ends = {
        mirror_point(Vec(*shape.points[-1]), snapshot.game.side_of(team.team))
        for team in teams
        for shape in team.shapes
        if isinstance(shape, Line) and shape.points and shape.layer == "paths" and "paths" in layers
    }
    radius = layout.robot_radius(snapshot.robot_radius)
    ring = round(max(radius * 0.3, 4))
    for robot, report in _reported(snapshot, teams):
        if report.target is None:
            continue
        start, end = Vec(*layout.point(robot.position)), Vec(*layout.point(report.target))
        gap = start.distance(end)
        if not gap > radius:
            continue
        colour = theme.TEAM_ON_TURF[robot.team]
        pygame.draw.aacircle(surface, colour, end, ring, layout.px(2))
        if any(report.target.distance(at) < snapshot.robot_radius for at in path_ends):
            continue
        dot = disc(layout.px(3), faded(colour, 0.75))
        # Counted from the target, so that the dots stand still as the robot moves.
        spacing = layout.px(10)
        along = (start - end) / gap
        offsets = range(ring + spacing // 2, round(gap - radius), spacing)
        surface.fblits((dot, (end.x + along.x * d - 1, end.y + along.y * d - 1)) for d in offsets)


def draw_roles(
    surface: pygame.Surface, layout: Layout, snapshot: Snapshot, teams: Sequence[TeamReport]
) -> None:
    radius = layout.robot_radius(snapshot.robot_radius)
    large = radius >= LARGE_ROBOT
    size = max(layout.px(13 if large else 10), 9)
    taken = [
        pygame.Rect(x - radius, y - radius, 2 * radius, 2 * radius)
        for x, y in (layout.point(robot.position) for robot in snapshot.scene.robots)
    ]
    taken.append(pygame.Rect(layout.point(snapshot.scene.ball.position), (0, 0)).inflate(12, 12))
    for robot, report in _reported(snapshot, teams):
        if not report.role:
            continue
        words = f"{report.role} · {report.state}" if large and report.state else report.role
        tag = pill(words[:40], size, theme.TEAM_ON_TURF[robot.team], faded(theme.BACKGROUND, 0.66))
        x, y = layout.point(robot.position)
        gap = radius + layout.px(4)
        places = (tag.get_rect(midtop=(x, y + gap)), tag.get_rect(midbottom=(x, y - gap)))
        place = min(places, key=lambda place: len(place.collidelistall(taken)))
        if surface.get_rect().collidepoint(x, y):  # it may be out of a zoomed view
            surface.blit(tag, place.clamp(surface.get_rect()))
        taken.append(place)


def _reported(
    snapshot: Snapshot, teams: Sequence[TeamReport]
) -> Iterator[tuple[Robot, RobotReport]]:
    reports = {(team.team, report.id): report for team in teams for report in team.robots}
    for robot in snapshot.scene.robots:
        if report := reports.get((robot.team, robot.id)):
            yield robot, report


@lru_cache(maxsize=4 * HEADINGS)
def _body(team: Team, radius: int, step: int, has_ball: bool) -> pygame.Surface:
    heading = -step * tau / HEADINGS  # y points down
    colour = theme.TEAM[team]
    rim = mixed(theme.BACKGROUND, colour, 0.14)

    def draw(large: pygame.Surface, zoom: int) -> None:
        centre, size = Vec(*large.get_rect().center), radius * zoom

        def hull(tint: Colour, reach: float, front: float, shift: float = 0.0) -> None:
            first = acos(front / reach)
            angles = (heading + first + (tau - 2 * first) * n / 40 for n in range(41))
            middle = centre + Vec(0.5, 1) * (shift * size)
            pygame.draw.polygon(large, tint, [middle + Vec.polar(a, reach * size) for a in angles])

        corners = ((0.6, -0.42), (0.89, -0.42), (0.89, 0.42), (0.6, 0.42))
        roller = [centre + Vec(*corner).rotated(heading) * size for corner in corners]
        pygame.draw.polygon(large, theme.BALL if has_ball else theme.TEXT, roller)
        hull(rim, 1.0, FRONT)
        hull(mixed(colour, theme.WHITE, 0.45), 0.88, FRONT - 0.12)
        hull(mixed(colour, theme.BLACK, 0.25), 0.86, FRONT - 0.14, 0.025)
        hull(colour, 0.82, FRONT - 0.18, -0.012)

    return smooth((2 * radius + 2, 2 * radius + 2), rim, draw)
