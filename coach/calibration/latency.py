"""How long vision takes to show what a robot was told."""

from collections.abc import Sequence

import numpy as np

LONGEST = 0.5
_STEP = 0.001
_FEWEST_SIGHTINGS = 30
_LEAST_EXPLAINED = 0.9  # of the motion
_LEAST_GAIN = 0.2

Series = Sequence[tuple[float, float]]  # times, each with a value


def fit_latency(speeds: Series, places: Series) -> float | None:
    """The delay by which the places seen best match the speeds sent, each held until the next.

    The robot may drift and be too fast or slow. None if it did not do as it was told.
    """
    if min(len(speeds), len(places)) < _FEWEST_SIGHTINGS:
        return None
    (sent, speed), (seen, place) = np.transpose(speeds), np.transpose(places)
    told = np.concatenate([[0.0], np.cumsum(speed[:-1] * np.diff(sent))])
    drift = np.linalg.qr(np.vander(seen - seen[0], 2))[0]
    delays = np.arange(0, LONGEST, _STEP)
    paths = np.interp(seen - delays[:, None], sent, told)
    paths -= paths @ drift @ drift.T
    place = place - place @ drift @ drift.T
    gains = paths @ place / (np.square(paths).sum(axis=1) + 1e-12)
    explained = gains * np.abs(paths @ place) / (place @ place + 1e-12)
    best = int(explained.argmax())
    obeyed = explained[best] > _LEAST_EXPLAINED and gains[best] > _LEAST_GAIN
    return float(delays[best]) if obeyed and best < len(delays) - 1 else None
