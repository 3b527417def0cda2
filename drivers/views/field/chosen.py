"""The robot that a person has chosen: finding it, and marking it and its options on the field."""

from math import isfinite

from coach.model.geometry import Vec
from coach.model.mirror import mirror_point
from coach.model.scene import Robot
from coach.snapshot import RobotReport, Snapshot
from drivers.keyboard.squad import Chosen
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.layout import Layout
from drivers.views.paint import faded, mixed, pill, put, stroke


def robot_of(snapshot: Snapshot, chosen: Chosen) -> Robot | None:
    return next((robot for robot in snapshot.scene.robots if robot[:2] == chosen), None)


def report_of(snapshot: Snapshot, chosen: Chosen) -> RobotReport | None:
    own = (robot for team in snapshot.teams if team.team is chosen.team for robot in team.robots)
    return next((robot for robot in own if robot.id == chosen.id), None)


def draw_chosen(
    surface: pygame.Surface, layout: Layout, snapshot: Snapshot, chosen: Chosen
) -> None:
    robot, report = robot_of(snapshot, chosen), report_of(snapshot, chosen)
    if robot is None:
        return
    radius = layout.robot_radius(snapshot.robot_radius) + layout.px(5)
    centre, side = Vec(*layout.point(robot.position)), snapshot.game.side_of(chosen.team)
    options = sorted(report.thoughts.options, key=lambda option: option.chosen) if report else []
    for label, rating, point, taken in options:
        if point is not None and isfinite(sum(point)):
            colour = theme.WHITE if taken else mixed(theme.WHITE, theme.TURF, 0.5)
            end = layout.point(mirror_point(Vec(*point), side))
            stroke(
                surface,
                colour,
                (centre.towards(Vec(*end), radius), end),
                layout.px(2 if taken else 1),
            )
            pygame.draw.aacircle(surface, colour, end, layout.px(4))
            colours = (
                (theme.BACKGROUND, theme.GO)
                if taken
                else (theme.TEXT, faded(theme.BACKGROUND, 0.7))
            )
            tag = pill(f"{label[:30]}: {rating:.2g}", max(layout.px(11), 9), *colours)
            put(surface, tag, midbottom=(end[0], end[1] - layout.px(7)))
    pygame.draw.aacircle(surface, theme.WHITE, centre, radius, layout.px(2))
