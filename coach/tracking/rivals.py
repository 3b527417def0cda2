"""Things that look like the ball but are not where it should be."""

from dataclasses import dataclass

MAX_RIVALS = 16
FORGET = 0.5
SAME_SPOT = 0.04
TRAVELLED = 0.1


@dataclass(slots=True)
class Rival:
    origin: complex
    born: float
    position: complex
    time: float
    velocity: complex = 0j
    frames: int = 1

    @property
    def moved(self) -> bool:
        return abs(self.position - self.origin) > TRAVELLED


class Rivals:
    def __init__(self) -> None:
        self.all: list[Rival] = []

    def explain(self, spot: complex, ball: complex, ball_seen: float) -> bool:
        """Whether a spot is a known phantom: still, and there while the ball was seen as well."""
        return any(
            rival.born < ball_seen - 0.05
            and not rival.moved
            and abs(spot - rival.position) < min(SAME_SPOT, abs(spot - ball) / 2)
            for rival in self.all
        )

    def see(self, time: float, spot: complex, period: float) -> Rival:
        """The rival that a sighting continues, or a new one."""
        best, least = None, 1.0
        for rival in self.all:
            seconds = max(time - rival.time, 0.0)
            doubt = 10.0 if rival.frames == 1 else 0.5 + abs(rival.velocity) / 2
            reach = SAME_SPOT + doubt * min(seconds, 2 * period)
            share = abs(spot - rival.position - rival.velocity * seconds) / reach
            if share < least:
                best, least = rival, share
        if best is None:
            best = Rival(spot, time, spot, time)
            if len(self.all) < MAX_RIVALS:
                self.all.append(best)
        elif (seconds := time - best.time) > period / 2:
            best.frames += 1
            gain = max(1 / (best.frames - 1), 0.4)
            best.velocity += gain * ((spot - best.position) / seconds - best.velocity)
            best.position, best.time = spot, time
        return best

    def forget(self, time: float, period: float) -> None:
        self.all = [
            rival
            for rival in self.all
            if time - rival.time < min(FORGET, 2.5 * period * rival.frames)
        ]
