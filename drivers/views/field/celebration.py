"""A banner and confetti when a goal is scored."""

import random
from math import exp, pi, sin

from coach.model.geometry import Vec
from coach.snapshot import Snapshot
from coach.teams import Side, Team
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.layout import Layout
from drivers.views.paint import mixed, panel, put, text

SECONDS = 2.0
PIECES = 90
SEEK = 2.0  # a longer step between snapshots is a jump in a replay, not a goal


class Celebration:
    """Runs on the snapshots' clock, so that it looks the same live, replayed and in a GIF."""

    def __init__(self) -> None:
        self._last: Snapshot | None = None
        self._goal: tuple[float, Team] | None = None

    def follow(self, snapshot: Snapshot) -> None:
        last, self._last, now = self._last, snapshot, snapshot.scene.time
        if last is None or not 0 <= now - last.scene.time < SEEK:
            self._goal = None
            return
        for team in Team:
            gained = snapshot.game.score.of(team) - last.game.score.of(team)
            if gained:
                self._goal = (now, team) if gained > 0 else None
        if self._goal and now - self._goal[0] >= SECONDS:
            self._goal = None

    def draw(self, surface: pygame.Surface, layout: Layout, snapshot: Snapshot) -> None:
        if self._goal is None:
            return
        since, team = self._goal
        age = snapshot.scene.time - since
        _confetti(surface, layout, team, snapshot.game.side_of(team), age)
        px = layout.px
        banner = panel(px(340), px(116), theme.TEAM[team], px(22)).copy()
        put(banner, text("GOAL!", px(64), theme.ON_TEAM[team]), center=(px(170), px(48)))
        scorer = text(snapshot.names.of(team), px(19), theme.ON_TEAM[team], px(300))
        put(banner, scorer, center=(px(170), px(94)))
        banner.set_alpha(round(255 * min(1.0, 0.2 + age * 8, (SECONDS - age) * 4)))
        x, y = layout.area().move(0, px(66)).midtop
        put(surface, banner, center=(x, y + px(40) * exp(-age * 9)))


def _confetti(surface: pygame.Surface, layout: Layout, team: Team, side: Side, age: float) -> None:
    chance = random.Random(0)  # the same pieces in every frame
    goal = layout.field.their_goal if side is Side.LEFT else layout.field.our_goal
    origin, inwards = Vec(*layout.point(goal)), pi if side is Side.LEFT else 0.0
    for _ in range(PIECES):
        throw = Vec.polar(inwards + chance.gauss(0, 0.65), layout.px(chance.uniform(40, 380)))
        at = origin + throw * (1 - exp(-age * 3.5))
        size = layout.px(chance.uniform(3, 7)) * min(1.0, (SECONDS - age) * 1.5)
        turn = chance.uniform(0, pi) + age * chance.uniform(-9, 9)
        long, short = Vec.polar(turn, size), Vec.polar(turn + pi / 2, size * 0.6 * sin(turn * 2))
        colour = mixed(theme.TEAM[team], theme.WHITE, chance.random() ** 2)
        corners = [at + long + short, at + long - short, at - long - short, at - long + short]
        pygame.draw.polygon(surface, colour, corners)
        pygame.draw.aalines(surface, colour, True, corners)
