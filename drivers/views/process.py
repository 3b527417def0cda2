"""The body of the console's process."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

from coach.model.inputs import Quit
from coach.referee.events import Event
from drivers.channel import Channel
from drivers.views.options import FROZEN_AFTER, SCREEN_RATE, ConsoleOptions
from drivers.views.user_interface import UserInterface

POLL_SECONDS = 0.008
POLL_WHILE_DRAWING = 0.002  # so that a finished picture is shown at once
HEARTBEAT = 0.1
BACKLOG_SECONDS = 0.3  # after a freeze, to read what was pressed during it
MOST_WAITING_LINES = 10_000  # then the match keeps them


def run_console(channel: Channel, options: ConsoleOptions) -> None:
    """Receives updates and sends inputs, until the channel closes.

    Drawing has a thread of its own, so that a halt waits neither for a slow picture nor for a
    blocked terminal. SDL allows its events and its window only on the main thread.
    """
    interface = UserInterface(options)
    with ThreadPoolExecutor(1, "drawing") as painter:
        try:
            _serve(channel, interface, painter)
        finally:
            interface.release_terminal()
    if (frame := interface.next_frame()) is not None:
        interface.draw(frame)
    interface.screen.close()


def _serve(channel: Channel, interface: UserInterface, painter: ThreadPoolExecutor) -> None:
    for message in (*interface.inputs(), interface.view):
        channel.send(message)
    drawing: Future[bool] | None = None
    next_draw = next_beat = ignore_play_until = 0.0
    awake = time.monotonic()
    while not channel.closed:
        wait = POLL_WHILE_DRAWING if drawing else POLL_SECONDS
        if interface.waiting_lines > MOST_WAITING_LINES:
            time.sleep(wait)
        else:
            for update in channel.receive(wait):
                interface.accept(update)
        inputs, now = interface.inputs(), time.monotonic()
        if now - awake > FROZEN_AFTER - 2 * HEARTBEAT:  # the match may have halted meanwhile
            ignore_play_until = now + BACKLOG_SECONDS
        awake = now
        for asked in inputs:
            if not (
                now < ignore_play_until and isinstance(asked, Event) and asked.call.lifts_a_halt
            ):
                channel.send(asked)
        if now >= next_beat:
            next_beat = now + HEARTBEAT
            channel.send(None)
        if drawing and drawing.done():
            if not drawing.result():
                channel.send(Quit())
            drawing = None
            interface.screen.present()
        now = time.monotonic()
        if not drawing and now >= next_draw and (frame := interface.next_frame()) is not None:
            next_draw = max(next_draw + 1 / SCREEN_RATE, now)
            drawing = painter.submit(interface.draw, frame)
