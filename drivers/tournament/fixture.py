"""One match of a tournament, with each team's code marked as its own turn."""

from collections.abc import Sequence, Set

from coach.commands import Command
from coach.match.team_coach import TeamCoach
from coach.model.inputs import Drive
from coach.model.scene import Scene
from coach.referee.referee import Referee
from coach.referee.state import GameState
from coach.settings import Settings
from coach.teams import Team
from drivers.batch.game import Result
from drivers.batch.turns import Turns
from drivers.config.strategy_file import load_strategy
from drivers.match.simulated import SimulatedMatch


class _SeatedCoach(TeamCoach):
    def __init__(self, seat: int, name: str, settings: Settings, seed: int, turns: Turns) -> None:
        self._seat, self._turns = seat, turns
        turns.begin(seat, setting_up=True)
        super().__init__(list(Team)[seat], load_strategy(name), settings, seed)
        turns.end()

    def tick(
        self,
        scene: Scene,
        game: GameState,
        benched: Set[int] = frozenset(),
        driven: tuple[int, Drive] | None = None,
    ) -> dict[int, Command]:
        self._turns.begin(self._seat)
        commands = super().tick(scene, game, benched, driven)
        self._turns.end()
        return commands


def play_fixture(
    settings: Settings, names: Sequence[str], seed: int, duration: float | None, turns: Turns
) -> Result:
    """Each figure is a pair: blue's, then yellow's."""
    match = SimulatedMatch(settings, {}, seed, duration)
    session, referee = match.session, match.session.referee
    assert isinstance(referee, Referee)
    for seat, name in enumerate(names):
        coach = _SeatedCoach(seat, name, session.settings, seed, turns)
        session.coaches[coach.team] = coach
    result, statistics = match.run(), referee.statistics
    return {
        "goals": list(result.score),
        "possession": [statistics.possession_share(team) for team in Team],
        "shots": [statistics.of(team).shots for team in Team],
        "passes": [statistics.of(team).passes for team in Team],
        "saves": [statistics.of(team).saves for team in Team],
        "fouls": list(result.fouls),
        "stalls": [result.stalls] * 2,
    }
