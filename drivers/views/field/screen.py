"""The field view's window, for a match and a replay alike."""

import time
from collections.abc import Iterator

from coach.model.inputs import Quit
from coach.snapshot import Snapshot
from drivers.keyboard.squad import Chosen
from drivers.sdl import pygame
from drivers.views.field import keys, theme
from drivers.views.field.layout import Camera
from drivers.views.field.mouse import WHEEL_ZOOM, FieldMouse
from drivers.views.field.window_picture import WINDOW_SIZE, WindowPicture
from drivers.views.messages import Frame, Mode
from drivers.views.options import ConsoleOptions
from drivers.views.paint import put, text
from drivers.views.panel.controls import Control
from drivers.views.panel.side_panel import Page
from drivers.views.requests import Press, SaveTest
from drivers.views.screen import Screen
from drivers.views.window import Window

_CHORD = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI  # Alt-Tab is not for us
_REPAINT = (
    *(pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL),
    *(pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED),
)


class FieldScreen(Screen):
    """Draws on a canvas of its own, since the window's surface vanishes when it is resized."""

    def __init__(self, options: ConsoleOptions) -> None:
        self._options = options
        self._window = Window(options.title, WINDOW_SIZE)
        self._canvas = self._window.surface.copy()
        self._picture = WindowPicture(options)
        self._mouse, self._repeater = FieldMouse(), keys.Repeater()
        self._pointer = (0, 0)
        self._sliding: Control | None = None
        self._shown = Frame()
        self._stale = True

    def events(self) -> list[pygame.Event]:
        return self._window.events()

    def handle(self, events: list[pygame.Event]) -> list[object]:
        found: list[object] = [Quit()] * self._window.closed
        self._window.closed, now, field = False, time.monotonic(), self._picture.field
        for event in events:
            self._stale |= event.type in _REPAINT
            if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
                self._repeater.release()
            if event.type != pygame.KEYDOWN:
                found.append(self._point(event))
            elif not event.mod & _CHORD or event.key == pygame.K_SPACE:
                found += () if field.layers.handle(event) else self._press(event, now)
        found += [
            self._repeater.repeated(now),
            (self._can_place and self._mouse.holding(now)) or None,
        ]
        self._stale |= field.camera != self._mouse.camera
        field.camera = self._mouse.camera
        for item in found:
            if isinstance(item, Page | Chosen):
                self._picture.panel.open(item if isinstance(item, Page) else Page.ROBOT)
        return [item for item in found if item is not None and not isinstance(item, Page)]

    def stale(self) -> bool:
        stale, self._stale = self._stale, False
        return stale

    def draw(self, frame: Frame) -> None:
        canvas = self._canvas
        if isinstance(frame.picture, Snapshot):
            self._picture.draw(canvas, frame, frame.picture)
        else:
            canvas.fill(theme.BACKGROUND)
            put(canvas, text("Warming up…", 22, theme.MUTED), center=canvas.get_rect().center)
        self._shown = frame

    def present(self) -> None:
        surface = self._window.surface
        if surface.get_size() == self._canvas.get_size():
            surface.blit(self._canvas)
            self._window.flip()
        else:
            self._canvas, self._stale = surface.copy(), True

    def close(self) -> None:
        self._window.close()

    @property
    def _can_place(self) -> bool:
        playback = self._shown.bench.playback
        return self._options.can_place and (playback is None or playback.at_present)

    def _press(self, event: pygame.Event, now: float) -> Iterator[object]:
        """A key that is not the window's own goes on by its name."""
        key, shown, layout = keys.key_name(event), self._shown, self._picture.field.layout
        mode, shift = shown.bench.mode, bool(event.mod & pygame.KMOD_SHIFT)
        if key == keys.PANEL_KEY:
            self._picture.has_panel = not self._picture.has_panel
        elif key == keys.WHOLE_FIELD_KEY:
            self._mouse.camera = Camera()
        elif key in keys.ZOOM_KEYS and layout:
            factor, layout = WHEEL_ZOOM ** keys.ZOOM_KEYS[key], layout.through(self._mouse.camera)
            self._mouse.camera = layout.zoomed(factor, layout.viewport.center)
        elif key == keys.SAVE_KEY:
            yield SaveTest(shown.chosen.team if shown.chosen else None)
        elif request := keys.time_request(key, shift, mode is Mode.RECORDED):
            self._repeater.hold(request, now)
            yield request
        elif key == "q" and mode is Mode.RECORDED:  # which loses nothing, so once is enough
            yield Quit()
        else:
            yield Press.BACK if key == "escape" and not shown.help else key

    def _point(self, event: pygame.Event) -> object:
        """What a mouse event asks for, of the panels or of the field."""
        picture, snapshot = self._picture, self._shown.picture
        pointer = self._pointer = getattr(event, "pos", self._pointer)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for control in picture.controls:
                if control.reach.collidepoint(pointer):
                    self._sliding = control if control.slides else None
                    return control.worked_at(pointer)
            if picture.field.layers.handle(event):
                return None
        elif event.type == pygame.MOUSEBUTTONUP:
            self._sliding = None
        elif event.type == pygame.MOUSEMOTION and self._sliding:
            return self._sliding.worked_at(pointer)
        elif event.type == pygame.MOUSEWHEEL and picture.panel.box.collidepoint(pointer):
            picture.panel.scroll(event.y)
            return None
        layout = picture.field.layout
        if layout is None or not isinstance(snapshot, Snapshot):
            return None
        if event.type == pygame.MOUSEBUTTONDOWN and not layout.viewport.collidepoint(pointer):
            return None
        return self._mouse.handle(event, layout, snapshot, self._can_place)
