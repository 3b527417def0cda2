"""Somebody at the window, through SDL's own event queue."""

import time
from contextlib import closing, contextmanager

from coach import Match
from drivers.match.peripherals import Controls
from drivers.sdl import pygame
from drivers.settings_file import load_settings
from drivers.views.console import ConsoleOptions, InlineConsole, View
from drivers.workbench.opening import for_recording
from drivers.workbench.recorded import RecordedTimeline

TEAM = """
from coach import Intent, Strategy, Vec
from coach.settings.parameters import Parameters, parameter

class Numbers(Parameters):
    lane: float = parameter(0.5, -1, 1, "m", "Where robots wait")

class Mine(Strategy):
    parameters = Numbers()

    def play(self, world):
        world.draw.plot("time", world.time)
        spots = (Vec(-0.3 * robot.id - 0.3, self.parameters.lane) for robot in world.ours)
        return {robot.id: Intent(at, 0, role="First") for robot, at in zip(world.ours, spots)}
"""


class Person:
    def __init__(self, workbench, console, match=None):
        self.workbench, self.interface, self.match = workbench, console._interface, match
        self.console, self.picture = console, console._interface.screen._picture

    @property
    def shown(self):
        return self.workbench.playhead.timeline.snapshot

    @property
    def bench(self):
        return self.workbench.bench()

    @property
    def what_if(self):
        return self.workbench.playhead.live.match

    def turn(self):
        self.console._next_poll = 0.0
        if self.workbench.turn() and self.match:
            self.match.advance()

    def until(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline
            self.turn()

    def look(self):
        self.console.show(self.shown, self.workbench.bench)
        self.console._draw()

    def do(self, kind, **details):
        self.look()
        pygame.event.post(pygame.Event(kind, details))
        self.turn()

    def press(self, *keys, mod=0):
        for name in keys:
            self.look()
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(
                    pygame.Event(kind, key=pygame.key.key_code(name), mod=mod, unicode="")
                )
            self.turn()

    def drag(self, start, end):
        self.do(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.do(pygame.MOUSEMOTION, pos=end)
        self.do(pygame.MOUSEBUTTONUP, pos=end, button=1)

    def click(self, pixel):
        self.drag(pixel, pixel)

    def pixel(self, position):
        self.look()
        return self.picture.field.layout.point(position)

    def control(self, wanted):
        """The box of the button or slider that asks for something that `wanted` accepts."""
        self.look()
        return next(one.box for one in self.picture.controls if wanted(one.asks(1.0)))

    def choose(self, asks):
        self.click(self.control(lambda asked: asked == asks).center)


@contextmanager
def at_a_match(seconds, **options):
    """Paused, after so many seconds."""
    with Match(
        view="field", fast=True, **{"seed": 3, "blue": "basic", "yellow": "dteam"} | options
    ) as match:
        match.run(seconds)
        workbench = match.peripherals[0]
        person = Person(workbench, workbench._controls.console, match)
        person.press("k")
        yield person


@contextmanager
def at_a_replay(path, config="2v2", **strategies):
    """Paused, at its start."""
    options = ConsoleOptions(View.FIELD, can_place=True)
    with (
        closing(RecordedTimeline(path, load_settings(config))) as timeline,
        InlineConsole(options) as console,
    ):
        person = Person(for_recording(timeline, Controls(console), strategies), console)
        person.press("space", "home")
        person.until(lambda: timeline._player.index.complete)
        yield person


def state(scene):
    return scene.ball, scene.robots
