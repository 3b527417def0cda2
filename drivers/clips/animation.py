"""Draws a stretch of a recording, and saves it as a GIF or an MP4."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from coach.errors import InputError
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.clips.encoding import FORMATS, RATE, Size
from drivers.new_file import claim_export, whole_file
from drivers.replay.player import Player
from drivers.sdl import pygame
from drivers.terminal_text import printable
from drivers.views.field.celebration import SECONDS as CELEBRATION
from drivers.views.field.layers import LAYER_KEYS
from drivers.views.field.layout import Layout
from drivers.views.field.renderer import FieldRenderer

LONGEST_GIF = 60.0  # seconds, at about a quarter of a megabyte each


class Clip(NamedTuple):
    start: float | None  # None: so that it ends on the first goal
    duration: float
    width: int
    toggled: Sequence[str]


def animate(path: Path, out: Path, settings: Settings, clip: Clip, overwrite: bool) -> None:
    """The suffix of `out` chooses the format."""
    suffix = out.suffix.lower()
    with closing(Player(path, settings)) as player:
        claim_export(out, path, overwrite)
        if suffix not in FORMATS:
            raise InputError(f"{out}: a clip's name must end in {' or '.join(FORMATS)}")
        start, end = _span(player, clip)
        if suffix == ".gif" and end - start > LONGEST_GIF + 1e-6:
            raise InputError(f"a GIF lasts at most {LONGEST_GIF:.0f} s: name an .mp4 instead")
        if clip.toggled:
            _check_layers(clip.toggled, _snapshots(player, start, end))
        height = Layout.height_for(clip.width, player.snapshot.field)
        size = (clip.width // 2 * 2, height // 2 * 2)
        with whole_file(out) as file:
            FORMATS[suffix](file, size, partial(_pictures, player, start, end, size, clip.toggled))
    written = f"Wrote {start:.1f} s to {end:.1f} s to {out} ({out.stat().st_size / 1e6:.1f} MB)."
    print(printable(written), file=sys.stderr)


def _span(player: Player, clip: Clip) -> tuple[float, float]:
    index, start = player.index, clip.start
    if start is None:
        while not (index.goals or index.complete):
            index.extend(0.1)
        start = max(index.goals[0].position + CELEBRATION - clip.duration, 0) if index.goals else 0
    while not index.complete and index.duration < start + clip.duration:
        index.extend(0.1)
    if not start <= index.duration:
        raise InputError(f"--start is past the recording's end, at {index.duration:.1f} s")
    if not clip.duration > 0:
        raise InputError("--duration must be a number of seconds")
    return start, min(start + clip.duration, index.duration)


def _check_layers(toggled: Sequence[str], snapshots: Iterator[Snapshot]) -> None:
    known = set(LAYER_KEYS.values())
    for snapshot in snapshots:
        known.update(shape.layer for team in snapshot.teams for shape in team.shapes)
        if known.issuperset(toggled):
            return
    unknown = min(set(toggled) - known)
    raise InputError(f"there is no layer {unknown}; choose from {', '.join(sorted(known))}")


def _snapshots(player: Player, start: float, end: float) -> Iterator[Snapshot]:
    for number in range(max(round((end - start) * RATE), 1)):
        player.seek(start + number / RATE)
        yield player.snapshot


def _pictures(
    player: Player, start: float, end: float, size: Size, toggled: Sequence[str]
) -> Iterator[bytes]:
    renderer, surface = FieldRenderer(footer=False), pygame.Surface(size)
    for layer in toggled:
        renderer.layers.toggle(layer)
    for snapshot in _snapshots(player, start, end):
        renderer.draw(surface, snapshot)
        yield pygame.image.tobytes(surface, "RGBA")
