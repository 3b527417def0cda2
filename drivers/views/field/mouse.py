"""The mouse on the field: choosing a robot, moving things, zooming and panning."""

from math import radians

from coach.model.geometry import Vec, wrap
from coach.model.scene import Ball, Placement, Robot
from coach.snapshot import Snapshot
from drivers.keyboard.squad import Chosen
from drivers.sdl import pygame
from drivers.views.field.layout import Camera, Layout

BALL_REACH = 12  # pixels
CLICK_SLACK = 4  # pixels that the pointer may move in a click
WHEEL_TURN = radians(15)
WHEEL_ZOOM = 1.25
HOLD_PERIOD = 0.03  # what is held is placed again this often, or it would drive off


class FieldMouse:
    """A click changes nothing in the match. A drag moves what is under it, or else the view."""

    def __init__(self) -> None:
        self.camera = Camera()
        self._pointer = Vec(0.0, 0.0)
        self._pressed_at: Vec | None = None
        self._dragging = False
        self._held: Ball | Robot | None = None
        self._grip = Vec(0.0, 0.0)  # from the pointer to the centre of what it holds
        self._next = 0.0

    def handle(
        self, event: pygame.Event, layout: Layout, snapshot: Snapshot, can_place: bool
    ) -> Placement | Chosen | None:
        layout = layout.through(self.camera)  # which may have moved since the last picture
        before, self._pointer = self._pointer, Vec(*getattr(event, "pos", self._pointer))
        at, button = layout.position(self._pointer), getattr(event, "button", None)
        if event.type == pygame.MOUSEBUTTONDOWN and button == pygame.BUTTON_LEFT:
            self._pressed_at, self._held = self._pointer, _nearest(at, layout, snapshot)
            self._grip = self._held.position - at if self._held else self._grip
        elif event.type == pygame.MOUSEBUTTONDOWN and button == pygame.BUTTON_RIGHT:
            if can_place and layout.area(snapshot.field.margin).collidepoint(self._pointer):
                return _placement(_moved(Ball(at), at, snapshot))
        elif event.type == pygame.MOUSEWHEEL:
            if can_place and isinstance(self._held, Robot):
                heading = wrap(self._held.heading + event.y * WHEEL_TURN)
                self._held, self._dragging = self._held._replace(heading=heading), True
            else:
                self.camera = layout.zoomed(WHEEL_ZOOM**event.y, self._pointer)
        elif event.type == pygame.MOUSEMOTION and self._pressed_at is not None:
            self._dragging |= self._pointer.distance(self._pressed_at) > CLICK_SLACK
            if self._dragging and self._held and can_place:
                self._held = _moved(self._held, at + self._grip, snapshot)
            elif self._dragging:
                self._held, self.camera = None, layout.panned(self._pointer - before)
        elif event.type == pygame.WINDOWFOCUSLOST or (
            event.type == pygame.MOUSEBUTTONUP and button == pygame.BUTTON_LEFT
        ):
            return self._let_go(can_place)
        return None

    def holding(self, now: float) -> Placement | None:
        """Where the thing in hand is, every so often."""
        if not (self._dragging and self._held) or now < self._next:
            return None
        self._next = now + HOLD_PERIOD
        return _placement(self._held)

    def _let_go(self, can_place: bool) -> Placement | Chosen | None:
        held, dragged = self._held, self._dragging
        self._held, self._pressed_at, self._dragging = None, None, False
        if dragged:
            return _placement(held) if held and can_place else None
        return Chosen(held.team, held.id) if isinstance(held, Robot) else None


def _nearest(at: Vec, layout: Layout, snapshot: Snapshot) -> Ball | Robot | None:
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
    return nearest if share <= 1 else None


def _moved(thing: Ball | Robot, position: Vec, snapshot: Snapshot) -> Ball | Robot:
    radius = snapshot.ball_radius if isinstance(thing, Ball) else snapshot.robot_radius
    return thing._replace(position=snapshot.field.inside(position, radius - snapshot.field.margin))


def _placement(thing: Ball | Robot) -> Placement:
    return Placement(thing) if isinstance(thing, Ball) else Placement(None, (thing,))
