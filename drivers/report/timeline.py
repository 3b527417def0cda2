"""The referee's calls, and who had the ball where, against the match clock."""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import NamedTuple

from coach.model.geometry import clamp
from coach.model.scene import Robot
from coach.referee.state import GameState
from coach.teams import Team

FINEST_SPELL = 2.0  # seconds
MOST_SPELLS = 120
MOST_CALLS = 500


class Entry(NamedTuple):
    time: float
    kind: str  # "foul", "yellow card", "red card" or "half"
    team: Team | None
    detail: str = ""


@dataclass(slots=True)
class Spell:
    """Sums over the samples of a stretch of play."""

    samples: int = 0
    advance: float = 0.0  # of the ball: 1 is yellow's goal line and -1 is blue's
    blue: int = 0  # samples after blue's touch
    yellow: int = 0

    def merge(self, other: "Spell") -> None:
        self.samples += other.samples
        self.advance += other.advance
        self.blue += other.blue
        self.yellow += other.yellow


class Timeline:
    def __init__(self) -> None:
        self.calls: deque[Entry] = deque(maxlen=MOST_CALLS)
        self.spells: defaultdict[int, Spell] = defaultdict(Spell)  # by start / spell_seconds
        self.spell_seconds = FINEST_SPELL

    def note_calls(self, before: GameState, game: GameState) -> None:
        if game.half > before.half:
            self.calls.append(Entry(game.clock, "half", None))
        for kind, old, new in (
            ("foul", before.fouls, game.fouls),
            ("yellow card", before.yellow_cards, game.yellow_cards),
            ("red card", before.red_cards, game.red_cards),
        ):
            for team in Team if new != old else ():
                if new.of(team) > old.of(team):
                    detail = _offence(before, game) if kind == "foul" else ""
                    self.calls.append(Entry(game.clock, kind, team, detail))

    def note_play(self, clock: float, advance: float, toucher: Robot | None) -> None:
        """One sample of live play. Spells double in length as the match grows."""
        team = toucher and toucher.team
        sample = Spell(1, clamp(advance, -1, 1), team is Team.BLUE, team is Team.YELLOW)
        self.spells[int(clock / self.spell_seconds)].merge(sample)
        while clock / self.spell_seconds - next(iter(self.spells)) > MOST_SPELLS:
            finer, self.spells = self.spells, defaultdict(Spell)
            self.spell_seconds *= 2
            for index, spell in finer.items():
                self.spells[index // 2].merge(spell)


def _offence(before: GameState, game: GameState) -> str:
    """Recordings of coach 0.1 have no events, and name only the fouls that stop play."""
    return game.event or (game.reason if game.reason != before.reason else "")
