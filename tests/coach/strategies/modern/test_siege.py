from coach.model.geometry import Vec
from coach.model.scene import Ball
from coach.referee.state import GameState, Phase
from coach.strategies.modern import Modern
from tests.coach.board import Board, ours


def test_a_pair_grows_bolder_in_peace_until_a_shot_comes(settings):
    team = Modern()
    board, usual = Board(team, settings), team.parameters

    def exposure(clock, ball_velocity=(0.0, 0.0)):
        ball = Ball(Vec(0.5, 0.0), Vec(*ball_velocity))
        board.show(ball, ours(0, 0, 0.5), ours(1, 0, -0.5), game=GameState(Phase.PLAY, clock=clock))
        return team._predictions.parameters.pair_exposure

    calm, bold, bolder = (exposure(usual.pair_siege * times) for times in (0.5, 1.5, 2.5))
    assert usual.pair_exposure == calm > bold > bolder
    assert exposure(usual.pair_siege * 3, (-4.0, 0.0)) == calm
