"""The field view's live window."""

import time

from coach.model.inputs import Input, Quit
from coach.snapshot import Snapshot
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.drag import Drag
from drivers.views.field.help import draw_help
from drivers.views.field.layout import FOOTER
from drivers.views.field.renderer import FieldRenderer
from drivers.views.messages import Frame
from drivers.views.options import ConsoleOptions
from drivers.views.paint import pill, put, text
from drivers.views.screen import Screen
from drivers.views.window import Window

WINDOW_SIZE = (1180, 900)
_CHORD = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI  # Alt-Tab is not for us
_REPAINT = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)


class FieldScreen(Screen):
    """Draws on a canvas of its own, since the window's surface vanishes when it is resized."""

    def __init__(self, options: ConsoleOptions) -> None:
        self._options = options
        self._window = Window("coach", WINDOW_SIZE)
        self._canvas = self._window.surface.copy()
        self._renderer = FieldRenderer()
        self._drag = Drag()
        self._shown: Snapshot | None = None
        self._stale = True

    def events(self) -> list[pygame.Event]:
        return self._window.events()

    def handle(self, events: list[pygame.Event]) -> list[Input | str]:
        found: list[Input | str] = []
        if self._window.closed:
            self._window.closed = False
            found.append(Quit())
        for event in events:
            self._stale |= event.type in _REPAINT
            is_key = event.type == pygame.KEYDOWN
            if is_key and event.mod & _CHORD and event.key != pygame.K_SPACE:
                continue
            if not self._renderer.layers.handle(event) and is_key:
                found.append(_key_name(event))
        layout, shown = self._renderer.layout, self._shown
        if self._options.can_place and layout and shown:
            placement = self._drag.placement(events, layout, shown, time.monotonic())
            found += [placement] if placement else []
        return found

    def stale(self) -> bool:
        stale, self._stale = self._stale, False
        return stale

    def draw(self, frame: Frame) -> None:
        canvas = self._canvas
        if not isinstance(frame.picture, Snapshot):
            canvas.fill(theme.BACKGROUND)
            put(canvas, text("Warming up…", 22, theme.MUTED), center=canvas.get_rect().center)
            return
        hint = "  ·  ".join(filter(None, (frame.gamepad[:30], "H for help")))
        layout = self._renderer.draw(canvas, frame.picture, hint)
        self._shown = frame.picture
        if frame.help:
            draw_help(canvas, layout, self._options)
        if frame.prompt:
            prompt = pill(frame.prompt, layout.px(20), theme.BACKGROUND, theme.WARNING)
            bottom = layout.size[1] - layout.px(FOOTER + 24)
            put(canvas, prompt, midbottom=(layout.centre[0], bottom))

    def present(self) -> None:
        surface = self._window.surface
        if surface.get_size() == self._canvas.get_size():
            surface.blit(self._canvas)
            self._window.flip()
        else:
            self._canvas, self._stale = surface.copy(), True

    def close(self) -> None:
        self._window.close()


def _key_name(event: pygame.Event) -> str:
    typed: str = event.unicode
    if typed.isdigit() or typed == "?":  # also from the keypad, or with Shift as in France
        return typed
    return pygame.key.name(event.key).replace("return", "enter")
