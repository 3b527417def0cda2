"""Ball detections away from the tracked ball: phantoms, spare balls, or the ball moved by hand."""

from dataclasses import dataclass

MAX_CANDIDATES = 16
FORGET = 0.5
SAME_SPOT = 0.04
TRAVELLED = 0.1


@dataclass(slots=True)
class Candidate:
    origin: complex
    born: float
    position: complex
    time: float
    velocity: complex = 0j
    frames: int = 1

    @property
    def moved(self) -> bool:
        return abs(self.position - self.origin) > TRAVELLED


class Candidates:
    def __init__(self) -> None:
        self.all: list[Candidate] = []

    def is_phantom(self, spot: complex, ball: complex, ball_seen: float) -> bool:
        """Whether a spot is a known phantom: still, and there while the ball was seen as well."""
        return any(
            candidate.born < ball_seen - 0.05
            and candidate.frames > 1  # or it was the ball itself, just after a jump
            and not candidate.moved
            and abs(spot - candidate.position) < min(SAME_SPOT, abs(spot - ball) / 2)
            for candidate in self.all
        )

    def see(self, time: float, spot: complex, period: float) -> Candidate:
        """The candidate that a sighting continues, or a new one."""
        best, least = None, 1.0
        for candidate in self.all:
            seconds = max(time - candidate.time, 0.0)
            doubt = 10.0 if candidate.frames == 1 else 0.5 + abs(candidate.velocity) / 2
            reach = SAME_SPOT + doubt * min(seconds, 2 * period)
            share = abs(spot - candidate.position - candidate.velocity * seconds) / reach
            if share < least:
                best, least = candidate, share
        if best is None:
            best = Candidate(spot, time, spot, time)
            if len(self.all) < MAX_CANDIDATES:
                self.all.append(best)
        elif (seconds := time - best.time) > period / 2:
            best.frames += 1
            gain = max(1 / (best.frames - 1), 0.4)
            best.velocity += gain * ((spot - best.position) / seconds - best.velocity)
            best.position, best.time = spot, time
        return best

    def forget(self, time: float, period: float) -> None:
        self.all = [c for c in self.all if time - c.time < min(FORGET, 2.5 * period * c.frames)]
