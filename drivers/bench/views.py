"""What a frame of each view costs to draw, and what showing it costs the match."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from io import StringIO
from statistics import median
from time import process_time

from coach.snapshot import Snapshot
from drivers.bench import play
from drivers.bench.figure import Figure
from drivers.sdl import pygame
from drivers.settings_file import load_settings
from drivers.views.change_log import ChangeLog
from drivers.views.feed import status_panel
from drivers.views.field.renderer import FieldRenderer
from drivers.views.field.window_picture import WINDOW_SIZE, WindowPicture
from drivers.views.messages import Bench, Frame, Mode, Playback
from drivers.views.options import ConsoleOptions, View
from drivers.views.pickling import picklable
from drivers.views.status import StatusScreen

FIELD_SIZE = (1180, 900)
BATCH = 30  # frames timed together, since some systems' CPU clocks are coarse


class _Terminal(StringIO):
    def isatty(self) -> bool:
        return True


def measure(quick: bool) -> Iterator[Figure]:
    for preset, label in (("2v2", "2 a side"), ("division-a", "11 a side")):
        snapshots = play.snapshots(load_settings(preset), 90 if quick else 600)
        for name, work in _jobs().items():
            yield Figure(f"{name}, {label}", _milliseconds(work, snapshots), "ms a frame")


def _jobs() -> dict[str, Callable[[Snapshot], object]]:
    surface, plain, shaded = pygame.Surface(FIELD_SIZE), FieldRenderer(), FieldRenderer()
    shaded.layers.toggle("potential")
    shaded.layers.toggle("rating")
    canvas, window = pygame.Surface(WINDOW_SIZE), WindowPicture(ConsoleOptions(View.FIELD))
    frame = Frame(bench=Bench(Mode.SIMULATED, playback=Playback(0, 30, 30, 1, False, True, ())))
    status = StatusScreen(_Terminal(), keys=True)
    return {
        "log view": ChangeLog().lines,
        # The rate stands in for the clock, since an unchanged panel is not drawn again.
        "status view": lambda one: status.draw(
            Frame(status_panel(one._replace(frame_rate=one.scene.time)))
        ),
        "field view": lambda one: plain.draw(surface, one),
        "field view with a shading": lambda one: shaded.draw(surface, one),
        "whole window": lambda one: window.draw(canvas, frame, one),
        "handing a snapshot to the window": lambda one: pickle.dumps(picklable(one)),
    }


def _milliseconds(work: Callable[[Snapshot], object], snapshots: Sequence[Snapshot]) -> float:
    costs = []
    for first in range(0, len(snapshots), BATCH):
        started = process_time()
        for snapshot in snapshots[first : first + BATCH]:
            work(snapshot)
        costs.append((process_time() - started) / BATCH)
    return 1000 * median(costs)
