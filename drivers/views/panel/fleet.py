"""The panel's fleet page: who is seen, armed and answering."""

from coach.model.scene import Robot
from coach.snapshot import RobotStatus, Snapshot
from drivers.keyboard.squad import Chosen
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.robots import GHOST_AFTER
from drivers.views.paint import Colour, disc, put
from drivers.views.panel.column import Column
from drivers.views.panel.controls import Control

# The middle of each column, as a share of the panel's width.
COLUMNS = {"seen": 0.39, "armed": 0.505, "radio": 0.62, "volts": 0.735, "kick": 0.85, "ball": 0.96}


def draw_fleet(column: Column, snapshot: Snapshot) -> None:
    robots = {(robot.team, robot.id): robot for robot in snapshot.scene.robots}
    if not snapshot.fleet:
        column.heading("Fleet")
        column.paragraph("This recording holds nothing that robots reported.", theme.MUTED)
    for report in snapshot.teams if snapshot.fleet else ():
        team, roles = report.team, {robot.id: robot.role for robot in report.robots}
        column.heading(snapshot.names.of(team), theme.TEAM_ON_TURF[team])
        row = column.row(16)
        for name in COLUMNS:
            column.write(name, 10, theme.DIM, center=_cell(row, name))
        for status in (status for status in snapshot.fleet if status.team is team):
            leaving = status.id in snapshot.game.called_off.of(team)
            role = "called off" if leaving else roles.get(status.id, "spare")
            _robot(column, status, robots.get((team, status.id)), role)
    if snapshot.latency:
        column.heading("Timing")
        column.pair("Latency", f"{1000 * snapshot.latency:.0f} ms")
        column.pair("Tick", f"{1000 * snapshot.tick_time:.0f} ms")


def draw_badge(column: Column, chosen: Chosen, row: pygame.Rect, size: float) -> pygame.Rect:
    """A robot's id on its team's colour, at the left of a row."""
    place = put(column.surface, disc(column.px(size), theme.TEAM[chosen.team]), midleft=row.midleft)
    column.write(str(chosen.id), size * 0.58, theme.ON_TEAM[chosen.team], center=place.center)
    return place


def _robot(column: Column, status: RobotStatus, robot: Robot | None, role: str) -> None:
    row, reply, chosen = column.row(25), status.reply, Chosen(status.team, status.id)
    column.controls.append(Control.button(row, chosen))
    left = draw_badge(column, chosen, row, 19).right + column.px(6)
    room = round(row.left + row.width * 0.36 - left)
    column.write(role, 12, theme.TEXT, room, midleft=(left, row.centery))

    def lamp(name: str, on: bool, colour: Colour = theme.GO, off: Colour = theme.ALARM) -> None:
        image = disc(column.px(10), colour if on else off, full=on)  # hollow, for the colour-blind
        put(column.surface, image, center=_cell(row, name))

    halted = status.stopped.startswith("halted")
    lamp("seen", robot is not None and robot.unseen < GHOST_AFTER)
    lamp("armed", not status.stopped, off=theme.DIM if halted else theme.ALARM)
    lamp("radio", reply is not None, off=theme.DIM)
    if reply and reply.battery is not None:
        column.write(f"{reply.battery:.1f}", 11, theme.TEXT, center=_cell(row, "volts"))
    if reply and reply.charge is not None:
        gauge = pygame.Rect(0, 0, column.px(26), column.px(6))
        gauge.center = _cell(row, "kick")
        column.bar(gauge, reply.charge, theme.GO if reply.charge > 0.8 else theme.WARNING)
    if reply and reply.has_ball is not None:
        lamp("ball", reply.has_ball, theme.BALL, theme.DIM)
    if status.stopped and not halted:
        column.paragraph(status.stopped, theme.ALARM if status.cut_off else theme.WARNING, 11)


def _cell(row: pygame.Rect, name: str) -> tuple[int, int]:
    return row.left + round(row.width * COLUMNS[name]), row.centery
