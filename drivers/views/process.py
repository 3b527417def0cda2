"""The body of the console's process."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

from coach.inputs import Quit
from drivers.channel import Channel
from drivers.views.desk import Desk
from drivers.views.options import SCREEN_RATE, ConsoleOptions

POLL_SECONDS = 0.008
POLL_WHILE_DRAWING = 0.002  # so that a finished picture is shown at once
MOST_WAITING_LINES = 10_000  # then the match keeps them


def run_console(channel: Channel, options: ConsoleOptions) -> None:
    """Receives updates and sends inputs, until the channel closes.

    Drawing has a thread of its own, so that a halt waits neither for a slow picture nor for a
    blocked terminal. SDL allows its events and its window only on the main thread.
    """
    desk = Desk(options)
    with ThreadPoolExecutor(1, "drawing") as painter:
        try:
            _serve(channel, desk, painter)
        finally:
            desk.release_terminal()
    if (frame := desk.next_frame()) is not None:
        desk.draw(frame)
    desk.screen.close()


def _serve(channel: Channel, desk: Desk, painter: ThreadPoolExecutor) -> None:
    for message in (*desk.inputs(), desk.view):
        channel.send(message)
    drawing: Future[bool] | None = None
    next_draw = 0.0
    while not channel.closed:
        wait = POLL_WHILE_DRAWING if drawing else POLL_SECONDS
        if desk.waiting_lines > MOST_WAITING_LINES:
            time.sleep(wait)
        else:
            for update in channel.receive(wait):
                desk.accept(update)
        for asked in desk.inputs():
            channel.send(asked)
        if drawing and drawing.done():
            if not drawing.result():
                channel.send(Quit())
            drawing = None
            desk.screen.present()
        now = time.monotonic()
        if not drawing and now >= next_draw and (frame := desk.next_frame()) is not None:
            next_draw = max(next_draw + 1 / SCREEN_RATE, now)
            drawing = painter.submit(desk.draw, frame)
