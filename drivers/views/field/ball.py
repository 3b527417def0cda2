"""The ball, its height and its trail."""

from collections import deque
from functools import lru_cache
from itertools import pairwise

from coach.model.geometry import Vec
from coach.model.scene import Ball, Scene
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.layout import Layout
from drivers.views.paint import Point, faded, glow, mixed, pill, put, smooth

TRAIL_SECONDS = 0.8
FADE_STEPS = 24
MOST_DOTS = 400
TELEPORT_SPEED = 12.0  # no kick is this fast
LIFT = 0.6  # a ball in the air is drawn this share of its height above its shadow
AIRBORNE = 0.03
HIDDEN_AFTER = 0.25


class Trail:
    """Where the ball has just been."""

    def __init__(self) -> None:
        self._past: deque[tuple[float, Ball]] = deque(maxlen=120)

    def follow(self, scene: Scene) -> None:
        if self._past:
            then, last = self._past[-1]
            if scene.time == then:
                return
            moved = last.position.distance(scene.ball.position)
            if moved > TELEPORT_SPEED * (scene.time - then):  # also when time runs backwards
                self._past.clear()
        self._past.append((scene.time, scene.ball))
        while self._past[0][0] < scene.time - TRAIL_SECONDS:
            self._past.popleft()

    def draw(self, surface: pygame.Surface, layout: Layout, ball_radius: float) -> None:
        """Draw dots along the ball's path, smaller and fainter with age."""
        radius = layout.ball_radius(ball_radius)
        spacing = max(radius / 2.5, 2)
        path = [(time, Vec(*_lifted(layout, ball))) for time, ball in reversed(self._past)]
        dots: list[tuple[pygame.Surface, Point]] = []
        ahead = spacing
        for (time, start), (_, end) in pairwise(path):
            fresh = 1 - (path[0][0] - time) / TRAIL_SECONDS
            dot = _trail_dot(round(radius), round(fresh * FADE_STEPS))
            corner = start - Vec(*dot.get_size()) / 2 + Vec(0.5, 0.5)
            length, along = start.distance(end), (end - start).unit()
            while ahead < length and len(dots) < MOST_DOTS:
                dots.append((dot, corner + along * ahead))
                ahead += spacing
            ahead -= length
        surface.fblits(dots)


def draw_ball(surface: pygame.Surface, layout: Layout, ball: Ball, ball_radius: float) -> None:
    radius = layout.ball_radius(ball_radius)
    x, y = layout.point(ball.position)
    if ball.unseen > HIDDEN_AFTER:
        pygame.draw.aacircle(surface, theme.BALL, (x, y), radius + 1, layout.px(2))
        return
    shadow = glow(round(radius), faded(theme.BLACK, 0.5), max(round(radius / 3), 1))
    put(surface, shadow, center=(x + radius * 0.25, y + radius * 0.4))
    at = _lifted(layout, ball)
    grown = radius * (1 + min(max(ball.height, 0.0) * 1.5, 1.0))
    halo = glow(round(radius * 1.7), (255, 205, 150, 60), round(radius))
    put(surface, halo, center=at)
    put(surface, _sphere(round(2 * grown)), center=at)
    if ball.height > AIRBORNE:
        size = max(layout.px(11), 9)
        tag = pill(f"{ball.height * 100:.0f} cm", size, theme.TEXT, faded(theme.BACKGROUND, 0.66))
        put(surface, tag, midbottom=(at[0], at[1] - grown - 4))


def _lifted(layout: Layout, ball: Ball) -> Point:
    return layout.point(ball.position + Vec(0.0, ball.height * LIFT))


@lru_cache(maxsize=2 * FADE_STEPS)
def _trail_dot(radius: int, step: int) -> pygame.Surface:
    fresh = step / FADE_STEPS
    colour = faded(mixed(theme.WHITE, (255, 190, 110), fresh), 0.02 + 0.24 * fresh**1.5)
    size = 2 * radius + 2

    def draw(large: pygame.Surface, zoom: int) -> None:
        reach = radius * zoom * (0.3 + 0.6 * fresh)
        pygame.draw.circle(large, colour, large.get_rect().center, reach)

    return smooth((size, size), colour, draw)


@lru_cache(maxsize=64)
def _sphere(diameter: int) -> pygame.Surface:
    edge = mixed(theme.BALL, theme.BLACK, 0.35)

    def draw(large: pygame.Surface, zoom: int) -> None:
        radius = diameter * zoom / 2
        pygame.draw.circle(large, edge, (radius, radius), radius)
        for ring in range(8):
            inwards = ring / 8
            centre = radius * (0.96 - 0.3 * inwards)
            colour = mixed(theme.BALL, (255, 238, 205), inwards**2)
            pygame.draw.circle(large, colour, (centre, centre), radius * 0.88 * (1 - inwards))

    return smooth((diameter, diameter), edge, draw)
