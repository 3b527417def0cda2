"""The strip under the field: the clock, a bar with the goals marked, and the keys."""

from coach.model.geometry import clamp
from drivers.replay.player import Player
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.paint import panel, put, text

HEIGHT = 62
KEYS = (
    "Space pause  ·  Left, Right 5 s (Shift 60 s)  ·  Comma, Period one frame  ·  "
    "Up, Down speed  ·  PgUp, PgDn goals  ·  Q quit"
)


class Timeline:
    def __init__(self) -> None:
        self.button = pygame.Rect()
        self.bar = pygame.Rect()

    def share_at(self, x: float) -> float:
        return clamp((x - self.bar.left) / max(self.bar.width, 1), 0.0, 1.0)

    def draw(self, surface: pygame.Surface, player: Player) -> None:
        width, top = surface.get_width(), surface.get_height() - HEIGHT
        y, index = top + 24, player.index
        surface.fill(theme.CARD, (0, top, width, HEIGHT))
        self.button = pygame.Rect(10, y - 15, 30, 30)
        self.bar = pygame.Rect(58, y - 3, max(width - 250, 10), 6)
        self._draw_button(surface, player.paused)

        def x_of(position: float) -> int:
            return self.bar.left + round(self.bar.width * min(position / (index.duration or 1), 1))

        played = x_of(player.position)
        surface.blit(panel(self.bar.width, 6, theme.RAISED, 3), self.bar)
        surface.blit(panel(played - self.bar.left, 6, theme.GO, 3), self.bar)
        for goal in index.goals:
            put(surface, panel(5, 20, theme.TEAM[goal.team], 2), center=(x_of(goal.position), y))
        pygame.draw.aacircle(surface, theme.TEXT, (played, y), 7)
        length = _clock(index.duration)[:-3] + ("" if index.complete else "…")
        reading = f"{_clock(player.position)} / {length}   {player.speed:g}x"
        put(surface, text(reading, 14, theme.TEXT), midright=(width - 14, y))
        put(surface, text(KEYS, 11, theme.MUTED, width - 72), midleft=(58, top + 48))

    def _draw_button(self, surface: pygame.Surface, paused: bool) -> None:
        x, y = self.button.center
        if paused:
            pygame.draw.polygon(surface, theme.TEXT, [(x - 6, y - 8), (x - 6, y + 8), (x + 8, y)])
        else:
            surface.fill(theme.TEXT, (x - 6, y - 8, 5, 16))
            surface.fill(theme.TEXT, (x + 2, y - 8, 5, 16))


def _clock(seconds: float) -> str:
    minutes, hundredths = divmod(int(seconds * 100), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}"
