"""A resizable window, for any picture."""

import os
from contextlib import AbstractContextManager

from coach.errors import CoachError
from drivers.sdl import pygame
from drivers.views.options import NO_SCREEN

SMALLEST = (480, 360)


class Window(AbstractContextManager["Window"]):
    """Each frame: read `events()`, draw on `surface`, then `flip()` and `pace()`."""

    def __init__(self, title: str, size: tuple[int, int]) -> None:
        try:
            pygame.display.init()
            if pygame.display.get_driver() in NO_SCREEN and not os.environ.get("SDL_VIDEODRIVER"):
                pygame.display.quit()  # SDL falls back to these without a word
                raise CoachError("cannot open a window: no display answers")
            if pygame.display.get_driver() == "x11":  # OpenGL would cost 85 MB to copy a picture
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            desktop = pygame.display.get_desktop_sizes()[0]
            fitted = (min(size[0], desktop[0] * 9 // 10), min(size[1], desktop[1] * 9 // 10))
            self._window = pygame.Window(title, fitted, resizable=True)
            self._window.minimum_size = SMALLEST
            self._window.get_surface()
        except pygame.error as error:
            raise CoachError(f"cannot open a window: {error}") from error
        self._clock = pygame.Clock()
        self.closed = False  # the user has asked to close it

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def surface(self) -> pygame.Surface:
        """As large as the window is now, so ask again each frame."""
        return self._window.get_surface()

    def events(self) -> list[pygame.Event]:
        events = pygame.event.get()
        self.closed |= any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events)
        return events

    def flip(self) -> None:
        self._window.flip()

    def pace(self, rate: float) -> float:
        """Sleep out the rest of this frame, and return its length in seconds."""
        return self._clock.tick(rate) / 1000

    def close(self) -> None:
        self._window.destroy()
