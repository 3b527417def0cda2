"""Moving the ball and the robots with the mouse."""

from math import radians

from coach.model.geometry import Vec, wrap
from coach.model.scene import Ball, Placement, Robot
from coach.snapshot import Snapshot
from drivers.sdl import pygame
from drivers.views.field.layout import Layout

BALL_REACH = 12  # pixels
WHEEL_STEP = radians(15)
HOLD_PERIOD = 0.03  # what is held is placed again this often, or it would drive off


class Drag:
    def __init__(self) -> None:
        self._held: Ball | Robot | None = None
        self._grip = Vec(0.0, 0.0)  # from the pointer to the centre of what it holds
        self._next = 0.0

    def placement(
        self, events: list[pygame.Event], layout: Layout, snapshot: Snapshot, now: float
    ) -> Placement | None:
        dropped = None
        for event in events:
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._grab(layout.position(event.pos), layout, snapshot)
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
                if layout.area(snapshot.field.margin).collidepoint(event.pos):
                    dropped = _moved(Ball(self._grip), layout.position(event.pos), snapshot)
            elif self._held is None:
                continue
            elif event.type == pygame.MOUSEMOTION:
                self._held = _moved(self._held, layout.position(event.pos) + self._grip, snapshot)
            elif event.type == pygame.MOUSEWHEEL and isinstance(self._held, Robot):
                heading = wrap(self._held.heading + event.y * WHEEL_STEP)
                self._held = self._held._replace(heading=heading)
            elif event.type == pygame.WINDOWFOCUSLOST or (
                event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
            ):
                dropped, self._held = self._held, None
        if dropped is None and self._held is not None and now >= self._next:
            dropped, self._next = self._held, now + HOLD_PERIOD
        if dropped is None:
            return None
        return Placement(dropped) if isinstance(dropped, Ball) else Placement(None, (dropped,))

    def _grab(self, at: Vec, layout: Layout, snapshot: Snapshot) -> None:
        scene = snapshot.scene
        reach = layout.robot_radius(snapshot.robot_radius) / layout.scale
        ball_reach = max(layout.ball_radius(snapshot.ball_radius), BALL_REACH) / layout.scale
        # By the share of each one's reach, so that a ball against a robot can still be had.
        choices: list[tuple[float, Ball | Robot]] = [
            (at.distance(r.position) / reach, Robot(r.team, r.id, r.position, r.heading))
            for r in scene.robots
        ]
        choices.append((at.distance(scene.ball.position) / ball_reach, Ball(scene.ball.position)))
        share, nearest = min(choices, key=lambda choice: choice[0])
        if share <= 1:
            self._held, self._grip = nearest, nearest.position - at


def _moved(thing: Ball | Robot, position: Vec, snapshot: Snapshot) -> Ball | Robot:
    radius = snapshot.ball_radius if isinstance(thing, Ball) else snapshot.robot_radius
    return thing._replace(position=snapshot.field.inside(position, radius - snapshot.field.margin))
