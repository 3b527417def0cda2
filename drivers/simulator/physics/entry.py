"""The kernels that Python calls. They take whole tables, and turn step counts into rows."""

from pathlib import Path
from typing import Any
from zlib import crc32

from coach.compiled import kernel
from drivers.simulator.physics import optics, step


def _kernels(sources: int) -> tuple[Any, Any, Any]:
    # Numba renews its cache when a kernel's own file changes, but not when a file that it calls
    # into does. Closure variables are part of the cache's key, so each kernel mentions `sources`.

    def advance(
        laws: Any, ball: Any, robots: Any, orders: Any, film: Any, count: int, deflection: float
    ) -> None:
        _ = sources
        ball[0].deflection = deflection
        step.step(laws[0], ball[0], robots, orders[count % len(orders)], film[count % len(film)])

    def sense_ball(laws: Any, ball: Any, robots: Any) -> None:
        _ = sources
        step.sense_ball(robots, ball[0], laws[0])

    def develop(lenses: Any, robots: Any, film: Any, count: int, noise: Any, out: Any) -> int:
        _ = sources
        return optics.photograph(lenses, robots, film[count % len(film)], noise, out)

    return kernel(advance), kernel(sense_ball), kernel(develop)


advance, sense_ball, develop = _kernels(
    crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
)
