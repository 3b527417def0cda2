"""Choosing one of our robots, to call it off or to make it keeper."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from coach.referee.events import Call, Event
from coach.teams import Team

CALLS = {"call_off": Call.SUBSTITUTE, "make_keeper": Call.KEEPER}
STEPS = {"next_robot": 1, "previous_robot": -1}
PROMPT_SECONDS = 3.0


class Chosen(NamedTuple):
    team: Team
    id: int


class SquadControls:
    """Keys, gamepad and mouse share one chosen robot."""

    def __init__(self) -> None:
        self.chosen: Chosen | None = None
        self.ours: Sequence[Chosen] = ()
        self._prompt, self._prompt_until = "", -inf

    def prompt(self, now: float) -> str:
        return self._prompt if now < self._prompt_until else ""

    def act(self, action: str, now: float) -> Event | None:
        """Obey one of `CALLS` or `STEPS`."""
        ours, chosen, step = self.ours, self.chosen, STEPS.get(action, 0)
        if step and ours:
            place = ours.index(chosen) + step if chosen in ours else min(step, 0)
            self.chosen = ours[place % len(ours)]
            self._say("{}{} is chosen".format(*self.chosen), now)
        elif chosen is None or chosen not in ours:
            self._say("First choose a robot of a team that we drive", now)
        else:
            self._prompt_until = -inf
            return Event(CALLS[action], chosen.team, robot=chosen.id)
        return None

    def _say(self, prompt: str, now: float) -> None:
        self._prompt, self._prompt_until = prompt, now + PROMPT_SECONDS
