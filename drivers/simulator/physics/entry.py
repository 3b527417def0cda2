"""The kernels that Python calls. They take whole tables, and turn step counts into rows."""

from typing import Any

from coach.compiled import kernel
from drivers.simulator.physics.optics import photograph
from drivers.simulator.physics.step import sense_ball, step


@kernel
def advance(
    laws: Any, ball: Any, robots: Any, orders: Any, film: Any, count: int, deflection: float
) -> None:
    ball[0].deflection = deflection
    step(laws[0], ball[0], robots, orders[count % len(orders)], film[count % len(film)])


@kernel
def update_sensors(laws: Any, ball: Any, robots: Any) -> None:
    sense_ball(robots, ball[0], laws[0])


@kernel
def develop(lenses: Any, robots: Any, film: Any, count: int, noise: Any, sightings: Any) -> int:
    return photograph(lenses, robots, film[count % len(film)], noise, sightings)
