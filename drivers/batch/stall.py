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
        """`interval` is the nominal wait, so that time spent suspended does not count."""
        cpu, asleep = self._look()
        if progress == self._progress:
            self._seconds += max(cpu - self._cpu, interval * (1 if asleep else WAITING_SHARE))
        else:
            self._seconds = 0.0
        self._progress, self._cpu = progress, cpu
        return self._seconds

    def _look(self) -> tuple[float, bool]:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self._pid)
            # In a virtual environment on Windows, Python is the child of a launcher.
            family = [process, *process.children()] if psutil.WINDOWS else [process]
            cpu = sum(sum(member.cpu_times()[:2]) for member in family)
            return cpu, process.status() == psutil.STATUS_SLEEPING
        return self._cpu, True
