"""Drawing a stretch of a recording, and packing it into a GIF."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import av

from coach.errors import InputError
from coach.settings import Settings
from coach.snapshot import Snapshot
from drivers.new_file import claim_export, writing
from drivers.replay.player import Player
from drivers.sdl import pygame
from drivers.terminal_text import printable
from drivers.views.field.celebration import SECONDS as CELEBRATION
from drivers.views.field.layers import LAYER_KEYS
from drivers.views.field.layout import Layout
from drivers.views.field.renderer import FieldRenderer

FRAME_MS = 40  # a GIF counts in hundredths of a second
PERIOD = Fraction(FRAME_MS, 1000)
MOST_PIXELS = 600_000_000  # every frame is held until the palette is known


class Clip(NamedTuple):
    start: float | None  # None: so that it ends on the first goal
    duration: float
    width: int
    toggled: Sequence[str]


def animate(path: Path, out: Path, settings: Settings, clip: Clip, overwrite: bool) -> None:
    with closing(Player(path, settings)) as player:
        snapshots = list(_stretch(player, clip))
    layers = {shape.layer for one in snapshots for team in one.teams for shape in team.shapes}
    layers.update(LAYER_KEYS.values())
    if unknown := set(clip.toggled) - layers:
        raise InputError(
            f"there is no layer {min(unknown)}; choose from {', '.join(sorted(layers))}"
        )
    size = (clip.width, Layout.height_for(clip.width, snapshots[0].field))
    if len(snapshots) * size[0] * size[1] > MOST_PIXELS:
        raise InputError("that animation is too large: lower --width or --duration")
    claim_export(out, path, overwrite)
    data = _gif(snapshots, size, clip.toggled)
    with writing(out):
        out.write_bytes(data)
    span = f"{snapshots[0].scene.time:.1f} s to {snapshots[-1].scene.time:.1f} s"
    print(printable(f"Wrote {span} to {out} ({len(data) / 1e6:.1f} MB)."), file=sys.stderr)


def _stretch(player: Player, clip: Clip) -> Iterator[Snapshot]:
    index, start = player.index, clip.start
    if start is None:
        while not (index.goals or index.complete):
            index.extend(0.1)
        start = max(index.goals[0].position + CELEBRATION - clip.duration, 0) if index.goals else 0
    while not index.complete and index.duration < start + clip.duration:
        index.extend(0.1)
    if start > index.duration:
        raise InputError(f"--start is past the recording's end, at {index.duration:.1f} s")
    for milliseconds in range(0, round(clip.duration * 1000), FRAME_MS):
        if (position := start + milliseconds / 1000) > index.duration:
            return
        player.seek(position)
        yield player.snapshot


def _gif(snapshots: Sequence[Snapshot], size: tuple[int, int], toggled: Sequence[str]) -> bytes:
    # One palette for all frames and no dithering: still turf then costs nothing after the first.
    graph, data = av.filter.Graph(), BytesIO()
    source = graph.add_buffer(width=size[0], height=size[1], format="rgb24", time_base=PERIOD)
    split, palette = graph.add("split"), graph.add("palettegen")
    mapping = graph.add("paletteuse", "dither=none")
    graph.link_nodes(source, split, mapping, graph.add("buffersink"))
    split.link_to(palette, 1)
    palette.link_to(mapping, 0, 1)
    renderer, surface = FieldRenderer(footer=False), pygame.Surface(size)
    for layer in toggled:
        renderer.layers.toggle(layer)
    for number, snapshot in enumerate(snapshots):
        renderer.draw(surface, snapshot)
        frame = av.VideoFrame.from_bytes(pygame.image.tobytes(surface, "RGBA"), *size)
        frame.pts = number
        graph.push(frame.reformat(format="rgb24"))
    graph.push(None)
    with av.open(data, "w", "gif") as file:
        stream = file.add_stream("gif", 1 / PERIOD, width=size[0], height=size[1], pix_fmt="pal8")
        for _ in snapshots:
            file.mux(stream.encode(graph.vpull()))
    return data.getvalue()
