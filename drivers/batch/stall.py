"""Telling a process that hangs from one that a busy machine keeps waiting."""

from contextlib import suppress

import psutil

# A process that is ready to run but gets no processor is charged only this share of the time.
# It is not zero, because macOS and Windows report a sleeping process as ready too.
WAITING_SHARE = 0.05


class Stall:
    """The time that a process has had since it last made progress."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._progress: int | None = None
        self._cpu = self._seconds = 0.0

    def after(self, interval: float, progress: int) -> float:
        """Seconds stalled, after a nominal wait of `interval`. `progress` counts the turns."""
        cpu, asleep = self._processor_time_and_sleep()
        if progress == self._progress:
            self._seconds += max(cpu - self._cpu, interval * (1 if asleep else WAITING_SHARE))
        else:
            self._seconds = 0.0
        self._progress, self._cpu = progress, cpu
        return self._seconds

    def _processor_time_and_sleep(self) -> tuple[float, bool]:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self._pid)
            times = process.cpu_times()
            return times.user + times.system, process.status() == psutil.STATUS_SLEEPING
        return self._cpu, True
