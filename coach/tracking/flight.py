"""Tells chips from flat kicks, and works out a flying ball's true path.

A camera at c, h above the carpet, sees a ball at p and height z on the spot s, where
s = p + (s - c) z / h. With p and z polynomials in time this is linear in their coefficients, so
each sighting updates a small linear fit. One fit assumes a chip. The others assume a flat kick,
each with another length of slide. The ball is in the air once the chip is far likelier than all.
"""

from math import log, sqrt, tan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coach.compiled import kernel
from coach.model.ball_model import GRAVITY
from coach.settings.ball import BallSettings

Floats = NDArray[np.float64]
CameraPosition = tuple[float, float, float]  # a camera's x, y and height

SLIDES = (0.0, 0.03, 0.06, 0.1, 0.15, 0.22, 0.3, 0.5)  # seconds, one for each flat fit
FITS = 1 + len(SLIDES)  # the chip's is first
# The coefficients. A flat fit has its slide and its curve in place of height and climb.
X, Y, VX, VY, DRAG, SEAM_X, SEAM_Y, HEIGHT, CLIMB = range(9)
SLIDE, CURVE = HEIGHT, CLIMB
TERMS = 9

EVIDENCE = 8.0  # twice the log of how much likelier a chip must be
MISFIT = 20.0  # the surprise at which a sighting does not belong to the flight
TRIAL = 0.5  # seconds after which a kick that has not shown itself a chip is flat
LOWEST_CLIMB = 0.5  # slower hops, of about a centimetre, count as rolling
LATER_HOP_RATIO = 0.95


class Hop(NamedTuple):
    position: complex
    velocity: complex
    height: float
    climb: float
    bounced: bool

    @property
    def remaining(self) -> float:
        """Seconds until it touches down."""
        fall = self.climb**2 + 2 * GRAVITY * self.height
        return max(self.climb + sqrt(max(fall, 0.0)), 0.0) / GRAVITY

    def bounce(self, model: BallSettings) -> "Hop":
        """The start of the next hop."""
        seconds = self.remaining
        kept = LATER_HOP_RATIO if self.bounced else model.first_hop_ratio
        climb = (GRAVITY * seconds - self.climb) * min(model.bounce, 0.9)
        return Hop(self.position + self.velocity * seconds, self.velocity * kept, 0.0, climb, True)

    def after(self, seconds: float, model: BallSettings) -> "Hop":
        hop = self
        while seconds > (remaining := hop.remaining):
            hop, seconds = hop.bounce(model), seconds - remaining
            if hop.climb < LOWEST_CLIMB:
                return Hop(hop.position + hop.velocity * seconds, hop.velocity, 0.0, 0.0, True)
        height = max(hop.height + seconds * (hop.climb - GRAVITY * seconds / 2), 0.0)
        position, climb = hop.position + hop.velocity * seconds, hop.climb - GRAVITY * seconds
        return Hop(position, hop.velocity, height, climb, hop.bounced)


@kernel
def _update(mean: Floats, covariance: Floats, row: Floats, value: float, noise: float) -> complex:
    """Add the equation row . mean = value to a fit. Returns surprise + i log(variance)."""
    gain = np.zeros(TERMS)
    variance = noise
    for i in range(TERMS):
        value -= row[i] * mean[i]
        for j in range(TERMS):
            gain[i] += covariance[i, j] * row[j]
        variance += row[i] * gain[i]
    for i in range(TERMS):
        mean[i] += gain[i] * value / variance
        for j in range(TERMS):
            covariance[i, j] -= gain[i] * gain[j] / variance
    return complex(value * value / variance, log(variance))


@kernel
def _fit(
    means: Floats,
    covariances: Floats,
    costs: Floats,
    t: float,
    spot: complex,
    lean: complex,
    direction: complex,
    other_camera: bool,
    noise: float,
) -> float:
    """Add a sighting to every fit, and return how much it surprised the chip's."""
    row = np.zeros(TERMS)
    surprise = 0.0
    for axis in range(2):
        unit = 1 + 0j if axis == 0 else -1j
        along, across = (direction * unit).real, (direction * unit).imag
        leaning = (lean * unit).real
        row[:] = 0.0
        row[X + axis], row[VX + axis], row[SEAM_X + axis] = 1.0, t, other_camera
        row[DRAG] = -along * t * t / 2
        for fit in range(FITS):
            value = (spot * unit).real
            if fit == 0:
                row[HEIGHT], row[CLIMB] = leaning, leaning * t
                value += leaning * GRAVITY * t * t / 2
            else:
                slid = min(t, SLIDES[fit - 1])
                row[SLIDE], row[CURVE] = -along * slid * (t - slid / 2), across * t * t / 2
            result = _update(means[fit], covariances[fit], row, value, noise)
            costs[fit] += result.real + result.imag
            if fit == 0:
                surprise += result.real
    return surprise


class Flight:
    """The fits to one kick or one hop."""

    def __init__(self, model: BallSettings) -> None:
        self.active = False
        self.promising = False  # it is a chip, or may well turn out to be one
        self.hop: Hop | None = None  # at `time`, once the ball is known to fly
        self.time = 0.0
        self._means = np.zeros((FITS, TERMS))
        self._covariances = np.zeros((FITS, TERMS, TERMS))
        self._costs = np.zeros(FITS)
        self._start = 0.0
        self._origin = 0j
        self._camera: int | None = None
        self._bounced = False
        self._convincing = self._misfits = 0
        self.expect(model)

    def expect(self, model: BallSettings) -> None:
        """Set what is expected of a kick before any sighting: means and standard deviations."""
        slide, roll = model.slide_deceleration - model.roll_deceleration, model.roll_deceleration
        chip = [(0, 0, 0, 0, 0.6 * roll, 0, 0, 0, 2), (0.1, 0.1, 5, 5, 0.35, 0.01, 0.01, 0, 3)]
        flat = [
            (0, 0, 0, 0, roll, 0, 0, slide, 0),
            (*chip[1][:4], 0.3, 0.01, 0.01, abs(slide) / 3, 0.2),
        ]
        self._expected = np.array([chip] + [flat] * len(SLIDES), np.float64)

    @property
    def _variances(self) -> Floats:
        """A writable view of the covariances' diagonals."""
        return self._covariances.reshape(FITS, -1)[:, :: TERMS + 1]

    def start_kick(self, time: float, kicker: complex, spot: complex, angle: float) -> None:
        """Start the fits for a ball, seen at `spot`, that has just left `kicker`.

        `angle` is that of the robot's chips, or 0 if it is not known to be fixed.
        """
        self._begin(time, kicker)
        gone = min(abs(spot - kicker), 0.3)
        self._means[:, X : Y + 1] = spot.real, spot.imag
        self._means[0, HEIGHT], self._variances[0, HEIGHT] = 0.8 * gone, (0.4 * gone + 0.005) ** 2
        self.hop, self.promising, self._bounced = None, False, False
        # One camera says little about the climb, but it follows from the forward speed.
        slope, least = (tan(angle), 0.0) if angle else (0.6, 1.0)
        direction, row = (spot - kicker) / (abs(spot - kicker) or 1.0), np.zeros(TERMS)
        row[VX], row[VY], row[CLIMB] = -slope * direction.real, -slope * direction.imag, 1.0
        _update(self._means[0], self._covariances[0], row, least, (0.6 if angle else 0.45) ** 2)

    def start_hop(self, time: float, hop: Hop) -> None:
        """Start the chip's fit from a known hop, such as the one after a bounce."""
        position, velocity, height, climb, self._bounced = hop
        self._begin(time, position - velocity)
        self._means[0, :DRAG] = position.real, position.imag, velocity.real, velocity.imag
        self._means[0, HEIGHT:] = height, climb
        sway = (0.3 * abs(velocity) + 0.05) ** 2
        self._variances[0, :DRAG] = 0.02**2, 0.02**2, sway, sway
        self._variances[0, HEIGHT:] = 0.03**2, (0.15 * climb + 0.05) ** 2
        self.hop, self.promising = hop, True

    def stop(self) -> None:
        self.active, self.promising, self.hop = False, False, None

    def see(
        self, time: float, camera: int, lens: CameraPosition, spot: complex, noise: float
    ) -> None:
        if self._camera is None:
            self._camera = camera
        t, path = time - self._start, spot - self._origin
        lean = (spot - complex(lens[0], lens[1])) / lens[2]
        direction, other = path / (abs(path) or 1.0), camera != self._camera
        fits = self._means, self._covariances, self._costs
        surprise = _fit(*fits, t, spot, lean, direction, other, noise)
        self._misfits = self._misfits + 1 if surprise > MISFIT else 0
        if self._misfits > (1 if self.hop else 0) or (t > TRIAL and not self.hop):
            self.stop()
        if self._misfits or not self.active:
            return

        x, y, vx, vy, drag, _, _, height, climb = self._means[0].tolist()
        height += t * (climb - GRAVITY * t / 2)
        if not self.hop:
            chip, *flats = self._costs.tolist()
            self.promising = min(flats) - chip > -3 and vx * vx + vy * vy > 0.5
            convincing = min(flats) - chip > EVIDENCE and height > 0.015
            self._convincing = self._convincing + (time > self.time) if convincing else 0
        self.time = time
        if self.hop or self._convincing > 1:
            self.promising = True
            velocity, slowing = complex(vx, vy), direction * drag * t
            position = complex(x, y) + (velocity - slowing / 2) * t
            self.hop = Hop(position, velocity - slowing, height, climb - GRAVITY * t, self._bounced)

    def _begin(self, time: float, origin: complex) -> None:
        self.active, self.time, self._start, self._origin = True, time, time, origin
        self._camera, self._convincing, self._misfits = None, 0, 0
        self._means[:] = self._expected[:, 0]
        self._covariances.fill(0.0)
        self._variances[:] = self._expected[:, 1] ** 2
        self._costs.fill(0.0)
