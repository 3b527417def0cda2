"""Packs pictures into a GIF or an MP4, one at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import BinaryIO

import av
from av.filter import Graph
from av.filter.context import FilterContext

RATE = 25  # frames a second; a GIF counts in hundredths
PALETTE_STEP = 10  # a GIF's colours are chosen from every tenth picture

Size = tuple[int, int]
Pictures = Callable[[], Iterator[bytes]]  # RGBA; each call starts from the first again


def write_mp4(file: BinaryIO, size: Size, pictures: Pictures) -> None:
    """H.264, as browsers and slides play it. Width and height must be even."""
    with av.open(file, "w", "mp4") as video:
        options, (width, height) = {"crf": "20", "preset": "veryfast"}, size
        stream = video.add_stream(
            "h264", RATE, options, width=width, height=height, pix_fmt="yuv420p"
        )
        for frame in _frames(size, pictures):
            video.mux(stream.encode(frame))
        video.mux(stream.encode(None))


def write_gif(file: BinaryIO, size: Size, pictures: Pictures) -> None:
    """One palette for all frames and no dithering: still turf costs nothing after the first."""
    palette, graph = _palette(size, pictures), Graph()
    source, colours = _source(graph, size), _source(graph, (palette.width, palette.height), "bgra")
    mapping = graph.add("paletteuse", "dither=none")
    graph.link_nodes(source, mapping, graph.add("buffersink"))
    colours.link_to(mapping, 0, 1)
    graph.configure()
    colours.push(palette)
    colours.push(None)
    with av.open(file, "w", "gif") as video:
        stream = video.add_stream("gif", RATE, width=size[0], height=size[1], pix_fmt="pal8")
        for frame in _frames(size, pictures):
            source.push(frame)
            video.mux(stream.encode(graph.vpull()))


def _palette(size: Size, pictures: Pictures) -> av.VideoFrame:
    graph = Graph()
    graph.link_nodes(_source(graph, size), graph.add("palettegen"), graph.add("buffersink"))
    for number, frame in enumerate(_frames(size, pictures)):
        if number % PALETTE_STEP == 0:
            graph.push(frame)
            with suppress(av.BlockingIOError):  # asking makes the filter take in the picture
                graph.pull()
    graph.push(None)
    return graph.vpull()


def _source(graph: Graph, size: Size, pixels: str = "rgb24") -> FilterContext:
    width, height = size
    return graph.add_buffer(width=width, height=height, format=pixels, time_base=Fraction(1, RATE))


def _frames(size: Size, pictures: Pictures) -> Iterator[av.VideoFrame]:
    for number, picture in enumerate(pictures()):
        frame = av.VideoFrame.from_bytes(picture, *size).reformat(format="rgb24")
        frame.pts = number
        yield frame


FORMATS = {".gif": write_gif, ".mp4": write_mp4}
