"""Counting fouls, and the yellow cards that they earn."""

from collections import deque
from math import inf

from coach.referee.fouls.foul import Foul
from coach.referee.state import GameState
from coach.settings import Settings
from coach.teams import PerTeam, Team

FOULS_PER_CARD = 3
CARD_TIME = 120.0
REMEMBERED_FOULS = 200


class Cards:
    def __init__(self, settings: Settings) -> None:
        self.recent: deque[Foul] = deque(maxlen=REMEMBERED_FOULS)
        self.next_expiry = inf
        self._sizes = PerTeam(len(settings.blue.ids), len(settings.yellow.ids))
        self._running: list[tuple[float, Team]] = []

    def book(self, foul: Foul, state: GameState) -> GameState:
        self.recent.append(foul)
        team, count = foul.team, state.fouls.of(foul.team) + 1
        state = state._replace(fouls=state.fouls.changed(team, count))
        if count % FOULS_PER_CARD:
            return state
        self._running.append((state.clock + CARD_TIME, team))
        cards = state.yellow_cards.changed(team, state.yellow_cards.of(team) + 1)
        return self.review(state._replace(yellow_cards=cards))

    def review(self, state: GameState) -> GameState:
        """Drop the cards that are served, and say how many robots may play."""
        self._running = [card for card in self._running if card[0] > state.clock]
        self.next_expiry = min((expiry for expiry, _ in self._running), default=inf)
        return state._replace(allowed=PerTeam(self._allowed(Team.BLUE), self._allowed(Team.YELLOW)))

    def _allowed(self, team: Team) -> int:
        return max(1, self._sizes.of(team) - sum(team is whose for _, whose in self._running))
