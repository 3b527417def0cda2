"""Playing matches in a window, at a pace that the keys set."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from coach.drones.battle import Battle
from coach.errors import CoachError, InputError
from coach.failure import describe_failure
from drivers.batch.sport import Job, Outcome
from drivers.batch.turns import Turns
from drivers.drones.sport import DroneSport
from drivers.drones.view.picture import draw
from drivers.sdl import pygame
from drivers.views.window import Window

SIZE = (1480, 660)
FRAME_RATE = 30
SLOWEST, FASTEST = 0.25, 64.0
LINGER_SECONDS = 3.0  # on the final position


class Viewer:
    def __init__(self, window: Window, seat: int) -> None:
        self.window, self.seat = window, seat
        self.speed, self.paused = 1.0, False
        self._ticks_due = 0.0

    def play(self, battle: Battle, seed: int) -> None:
        lingered = 0.0
        while lingered < LINGER_SECONDS and not self.window.closed:
            seconds = min(self.window.pace(FRAME_RATE), 0.1)
            self.frame(battle, seed, seconds)
            lingered += seconds * (battle.over and not self.paused)

    def frame(self, battle: Battle, seed: int, seconds: float) -> None:
        for event in self.window.events():
            if event.type == pygame.KEYDOWN:
                self._press(event.key, len(battle.drones))
        rules = battle.settings.rules
        if not self.paused:
            self._ticks_due += seconds * self.speed / rules.tick_seconds
        while self._ticks_due >= 1:
            self._ticks_due -= 1
            if not battle.over:
                battle.step()
        pace = "game over" if battle.over else "paused" if self.paused else f"speed {self.speed:g}x"
        caption = f"Seed {seed}     tick {battle.arena.tick:,} of {rules.game_ticks:,}     {pace}"
        draw(self.window.surface, battle, self.seat, caption)
        self.window.flip()

    def _press(self, key: int, seats: int) -> None:
        match key:
            case pygame.K_TAB:
                self.seat = (self.seat + 1) % seats
            case pygame.K_SPACE:
                self.paused = not self.paused
            case pygame.K_RIGHT:
                self.paused, self._ticks_due = True, 1.0
            case pygame.K_UP:
                self.speed = min(self.speed * 2, FASTEST)
            case pygame.K_DOWN:
                self.speed = max(self.speed / 2, SLOWEST)
            case pygame.K_ESCAPE:
                self.window.closed = True


def watch_matches(sport: DroneSport, jobs: Sequence[Job], watched: str | None) -> list[Outcome]:
    """The outcomes of the matches that ended before the window was closed."""
    names = list(sport.bots)
    if watched is not None and watched not in names:
        raise InputError(f"--watch {watched}: the bots in this match are {', '.join(names)}")
    for name in names:
        sport.admit(name)
    outcomes = []
    with Window("Drone battle", SIZE) as window, redirect_stdout(sys.stderr):  # bots may print
        viewer = Viewer(window, names.index(watched) if watched else 0)
        for job in jobs:
            try:
                battle = sport.start(job, Turns())
                viewer.play(battle, job.seed)
            except Exception as error:
                raise CoachError(f"a bot failed:\n{describe_failure(error)}") from error
            if battle.over:
                outcomes.append(Outcome(job, battle.result(), {}))
            if window.closed:
                break
    return outcomes
