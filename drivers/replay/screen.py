"""The replay's window."""

from contextlib import closing, suppress
from math import inf
from pathlib import Path

from coach.errors import CoachError
from coach.settings import Settings
from drivers.replay.player import Player
from drivers.replay.timeline import HEIGHT, Timeline
from drivers.sdl import pygame
from drivers.terminal_text import printable
from drivers.views.field.renderer import FieldRenderer
from drivers.views.options import has_display
from drivers.views.window import Window

SHORT_JUMP, LONG_JUMP = 5.0, 60.0
INDEXING = 0.01  # seconds of each picture's time, until the whole file has been read
LONGEST_FRAME = 0.1  # so that one slow picture does not make the next slower


def watch(path: Path, settings: Settings) -> None:
    with closing(Player(path, settings)) as player:
        if not has_display():
            raise CoachError("there is no display for the replay's window; --csv OUT needs none")
        with Window(printable(f"coach: {path.name}")) as window, suppress(KeyboardInterrupt):
            pygame.key.set_repeat(300, 40)
            screen = ReplayScreen(player)
            while not window.closed and not screen.quit:
                for event in window.events():
                    screen.handle(event)
                screen.draw(window.surface)
                window.flip()
                player.index.extend(INDEXING)
                screen.advance(min(window.pace(), LONGEST_FRAME))


class ReplayScreen:
    def __init__(self, player: Player) -> None:
        self.quit = False
        self.timeline = Timeline()
        self._player = player
        self._renderer = FieldRenderer()
        self._dragging = False
        self._dragged_to: float | None = None

    def handle(self, event: pygame.Event) -> None:
        if self._renderer.layers.handle(event):
            return
        if event.type == pygame.KEYDOWN:
            self._press(event.key, bool(event.mod & pygame.KMOD_SHIFT))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = self.timeline.bar.inflate(16, 28).collidepoint(event.pos)
            if self.timeline.button.collidepoint(event.pos):
                self._player.toggle_pause()
        if self._dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self._dragged_to = self.timeline.share_at(event.pos[0]) * self._player.index.duration

    def advance(self, seconds: float) -> None:
        if self._dragged_to is not None:  # once a picture, however often the mouse reports
            self._player.seek(self._dragged_to)
            self._dragged_to = None
        elif not self._dragging:
            self._player.advance(seconds)

    def draw(self, surface: pygame.Surface) -> None:
        width, height = surface.get_size()
        hint = "the recording is cut short" if self._player.cut_short else ""
        field = surface.subsurface((0, 0, width, max(height - HEIGHT, 1)))
        self._renderer.draw(field, self._player.snapshot, hint)
        self.timeline.draw(surface, self._player)

    def _press(self, key: int, shift: bool) -> None:
        player, jump = self._player, LONG_JUMP if shift else SHORT_JUMP
        match key:
            case pygame.K_SPACE:
                player.toggle_pause()
            case pygame.K_LEFT | pygame.K_RIGHT:
                player.seek(player.position + (jump if key == pygame.K_RIGHT else -jump))
            case pygame.K_COMMA | pygame.K_PERIOD:
                player.step(forwards=key == pygame.K_PERIOD)
            case pygame.K_DOWN | pygame.K_UP:
                player.change_speed(1 if key == pygame.K_UP else -1)
            case pygame.K_PAGEUP | pygame.K_PAGEDOWN:
                player.seek_goal(forwards=key == pygame.K_PAGEDOWN)
            case pygame.K_HOME | pygame.K_END:
                player.seek(inf if key == pygame.K_END else 0.0)
            case pygame.K_q | pygame.K_ESCAPE:
                self.quit = True
