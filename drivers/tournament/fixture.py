"""One match of a tournament, with each team's code marked as its own turn."""

from collections.abc import Sequence

from coach.model.intent import Intents
from coach.model.world import World
from coach.motion.navigator import Navigator
from coach.settings import Settings, TeamSettings
from coach.strategy import Strategy
from coach.teams import Team
from drivers.batch.sport import Result
from drivers.batch.turns import Turns
from drivers.config.strategy_file import load_strategy
from drivers.match.match import Match


class _Seated(Strategy):
    """Begins a seat's turn before its strategy runs. The turn lasts until the next begins."""

    def __init__(self, seat: int, name: str, turns: Turns) -> None:
        self._seat, self._turns = seat, turns
        turns.begin(seat, setting_up=True)
        self._strategy = load_strategy(name)
        self.name = self._strategy.name
        turns.end()

    def configure(self, settings: TeamSettings) -> None:
        self._strategy.configure(settings)

    def prepare(self, settings: Settings) -> None:
        self._turns.begin(self._seat, setting_up=True)
        self._strategy.prepare(settings)

    def navigator(self, settings: Settings) -> Navigator:
        return self._strategy.navigator(settings)

    def play(self, world: World) -> Intents:
        self._turns.begin(self._seat)
        return self._strategy.play(world)

    def set_piece(self, world: World) -> Intents:
        self._turns.begin(self._seat)
        return self._strategy.set_piece(world)


def play_fixture(
    settings: Settings, names: Sequence[str], seed: int, duration: float | None, turns: Turns
) -> Result:
    """Each figure is a pair: blue's, then yellow's."""
    blue, yellow = (_Seated(seat, name, turns) for seat, name in enumerate(names))
    match = Match(config=settings, blue=blue, yellow=yellow, seed=seed, duration=duration)
    while not match.game.over:
        turns.end()
        match.advance()
    turns.end()
    game, teams = match.game, match.result()["teams"]
    counted = ("possession", "territory", "shots", "passes", "saves", "fouls")
    return {
        "goals": list(game.score),
        **{key: [teams[team][key] for team in Team] for key in counted},
        "stalls": [game.stalls] * 2,
    }
