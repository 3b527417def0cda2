"""A sport small enough to test the runner with: each entrant names a number."""

from dataclasses import dataclass

from drivers.batch.files import line_up
from drivers.batch.sport import Job
from drivers.config.user_code import load_class


class Thrower:
    def throw(self, seed):
        return seed % 6


@dataclass(frozen=True)
class Dice:
    specs: dict
    bonus: int = 0
    code = ("tools/contest",)

    def rules(self):
        return {"bonus": self.bonus}

    def admit(self, entrant):
        return Thrower if entrant == "plain" else load_class(self.specs[entrant], Thrower)

    def play(self, job, turns, forfeited):
        if job.seed < 0:
            raise ZeroDivisionError("a fault of the game itself")
        scores = []
        for seat, entrant in enumerate(job.entrants):
            turns.begin(seat, setting_up=True)
            thrower = self.admit(entrant)()
            turns.begin(seat)
            scores.append(0 if seat in forfeited else thrower.throw(job.seed) + self.bonus)
            turns.end()
        return {"scores": scores}


def entrant(folder, body, name="mine"):
    """A user's file whose `throw` is the one line `body`, on line 5."""
    (folder / f"{name}.py").write_text(
        "import ctypes, os, pathlib, re, sys, time\n"
        "from tests.drivers.batch.dice import Thrower\n"
        "class Mine(Thrower):\n"
        "    def throw(self, seed):\n"
        f"        {body}\n"
    )
    return f"{folder / name}.py:Mine"


def duel(spec, seeds, bonus=0):
    jobs = [Job(("plain", spec), seed) for seed in seeds]
    return Dice(line_up(["plain", spec]), bonus), jobs
