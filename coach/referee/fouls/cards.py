"""Counting fouls, and the cards that they earn. All that they need is in the `GameState`."""

from coach.referee.fouls.foul import UNCOUNTED, Foul
from coach.referee.state import GameState
from coach.settings import Settings
from coach.teams import PerTeam, Team

FOULS_PER_CARD = 3
CARD_TIME = 120.0  # of play: it stands still during stoppages
MOST_YELLOW_CARDS = 2  # at a time; the next is red


def book(foul: Foul, state: GameState, settings: Settings) -> GameState:
    """The state with a foul counted, and with the card for every third."""
    if foul.rule in UNCOUNTED:
        return state
    team, count = foul.team, state.fouls.of(foul.team) + 1
    state = state._replace(fouls=state.fouls.changed(team, count))
    if count % FOULS_PER_CARD:
        return state
    running = state.card_times.of(team)
    if len(running) >= MOST_YELLOW_CARDS:
        state = state._replace(
            red_cards=state.red_cards.changed(team, state.red_cards.of(team) + 1)
        )
    else:
        state = state._replace(
            yellow_cards=state.yellow_cards.changed(team, state.yellow_cards.of(team) + 1),
            card_times=state.card_times.changed(team, (*running, CARD_TIME)),
        )
    return serve(state, 0.0, settings)


def restored(state: GameState, settings: Settings) -> GameState:
    """A resumed match's cards. One whose clock was not recorded is served from the start."""

    def clocks(team: Team) -> tuple[float, ...]:
        size, known = len(settings.team(team).ids), state.card_times.of(team)
        off = size - (state.allowed.of(team) or size) - state.red_cards.of(team)
        return known + (CARD_TIME,) * (min(off, state.yellow_cards.of(team)) - len(known))

    return serve(state._replace(card_times=PerTeam(*map(clocks, Team))), 0.0, settings)


def serve(state: GameState, seconds: float, settings: Settings) -> GameState:
    """The state after `seconds` of play: the cards' clocks, and how many robots are allowed."""

    def running(team: Team) -> tuple[float, ...]:
        return tuple(left - seconds for left in state.card_times.of(team) if left > seconds)

    def allowed(team: Team) -> int:
        return max(1, len(settings.team(team).ids) - len(running(team)) - state.red_cards.of(team))

    return state._replace(
        card_times=PerTeam(running(Team.BLUE), running(Team.YELLOW)),
        allowed=PerTeam(allowed(Team.BLUE), allowed(Team.YELLOW)),
    )
