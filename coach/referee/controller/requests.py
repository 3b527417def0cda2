"""What a team wants from the game controller, worked out from the state of the game."""

from typing import NamedTuple

from coach.model.scene import Scene
from coach.model.world import nearest
from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.teams import Team


class Requests(NamedTuple):
    keeper: int | None = None  # None: no change
    leaving: tuple[int, ...] = ()  # the robots for which we want a substitution
    play_on: bool = False  # the advantage choice


def requests_of(team: Team, scene: Scene, game: GameState, settings: Settings) -> Requests:
    # The controller refuses a new keeper during play. In a halt ours may be yet to be put down.
    stopped = game.phase in (Phase.STOP, Phase.PLACEMENT)
    choice = settings.game_controller.advantage
    return Requests(
        game.next_keepers.of(team) if stopped else None,
        game.called_off.of(team),
        choice == "continue" or (choice == "auto" and _has_advantage(team, scene, game)),
    )


def _has_advantage(team: Team, scene: Scene, game: GameState) -> bool:
    """The opponents have a card, and the ball is in their half with one of us nearest to it."""
    if not (game.card_times.of(team.other) or game.red_cards.of(team.other)):
        return False
    ball = scene.ball.position
    first = nearest(scene.robots, ball)
    return first is not None and first.team is team and game.defender_at(ball.x) is not team


def name_fault(team: Team, game: GameState, settings: Settings) -> str:
    """Why we must not speak for this colour. A team that has set no name takes the controller's."""
    ours = settings.team(team).name
    if ours.casefold() in (team.value, game.names.of(team).casefold()):
        return ""
    if ours.casefold() == game.names.of(team.other).casefold():
        return f"the game controller has {ours} as {team.other}, but we drive {team}"
    return f"the game controller has {game.names.of(team)!r} as {team}, not {ours!r}"


def keeper_notice(team: Team, game: GameState, can_ask: bool) -> str:
    keeper, wanted = game.keepers.of(team), game.next_keepers.of(team)
    if wanted in (None, keeper):
        return ""
    cure = "asking at the next stop" if can_ask else "tell the game controller's operator"
    return f"WRONG KEEPER: the controller has {team}{keeper}, we need {team}{wanted}; {cure}"
