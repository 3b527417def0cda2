"""Ending a run on Ctrl-C, `kill` or a closed terminal, even from inside a hung strategy."""

import _thread
import gc
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import TYPE_CHECKING, Any, Self

from coach.errors import CoachError
from coach.failure import describe_failure

if TYPE_CHECKING:
    from drivers.match.match import Match

_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
_LONGEST_TICK = 0.5  # seconds that a tick gets to end by itself


class Interrupted(KeyboardInterrupt):
    """Raised where the program stood, which for a hung strategy is the line to look at."""


class Interruption:
    """During set-up a signal raises at once. In the loop it waits for the tick to end."""

    def __init__(self) -> None:
        self.signal = ""  # the name of the one that came
        self.ticking = False
        self.closing = False  # robots are being stopped, which nothing may cut short
        self._previous: dict[int, Any] = {}
        self._timer: threading.Timer | None = None
        self._match: Match | None = None

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            for number in _SIGNALS:
                # Under `nohup` the user has asked for the match to outlive the terminal.
                if number.name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN:
                    self._previous[number] = signal.signal(number, self._handle)
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self._timer:
            self._timer.cancel()
        for number, handler in self._previous.items():
            signal.signal(number, handler)
        if isinstance(error, Interrupted):
            raise CoachError(f"stopped by {error}") from error

    def play(self, match: "Match", done: Callable[[], object] = bool) -> CoachError | None:
        """Run a match until its end, `done()` or a signal. Returns what went wrong, if anything."""
        gc.freeze()  # a full collection of all that was imported would cost several ticks
        try:
            self._match, self.ticking = match, True
            match.run(until=lambda _: self.signal or done())
        except Interrupted as error:
            return CoachError(f"stopped during a tick that hung:\n{describe_failure(error)}")
        except CoachError as error:
            return error
        finally:
            self.ticking, self.closing = False, True
            gc.unfreeze()
        stopped = CoachError(f"stopped by {self.signal}") if self.signal else None
        return match.tick.supervisor.failure or stopped

    def _handle(self, number: int, frame: FrameType | None) -> None:
        if self.closing:
            return
        repeated, self.signal = bool(self.signal), signal.Signals(number).name
        if repeated or not self.ticking:
            raise Interrupted(self.signal)
        if self._match:
            self._match.quit = True  # which ends a pause in the window
        self._timer = threading.Timer(_LONGEST_TICK, _repeat, [signal.Signals(number)])
        self._timer.start()


def _repeat(number: signal.Signals) -> None:
    if sys.platform == "win32":
        _thread.interrupt_main(number)
    else:  # unlike interrupt_main, this also ends a sleep
        signal.pthread_kill(threading.main_thread().ident or 0, number)
