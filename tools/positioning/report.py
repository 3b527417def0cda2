"""`coach positioning eval`: the figures, and one game drawn."""

import json
import sys
from dataclasses import asdict

import numpy as np

from coach.positioning.dealing import Deal, deal
from coach.positioning.policy import Player
from coach.positioning.rules import Boards, Task
from drivers.positioning.evaluation import Evaluation, evaluate, optimal_moves, play
from drivers.positioning.picture import LEGEND, draw_board


def report(task: Task, player: Player, games: int, seed: int, *, draw: bool, as_json: bool) -> None:
    dealt = deal(task, games, np.random.default_rng(seed))
    result = evaluate(task, player, dealt)
    for_people = sys.stderr if as_json else sys.stdout
    if draw:
        print(_draw_game(task, player, dealt.part(0, 1)), end="\n\n", file=for_people)
    print(f"{task}, seed {seed}", _summary(result), sep="\n", file=for_people)
    if as_json:
        print(json.dumps({"task": task, "seed": seed, **asdict(result)}))


def _summary(result: Evaluation) -> str:
    return (
        f"Games       {result.games:,} in {result.seconds:.2f} s, {result.solvable:,} solvable\n"
        f"Failures    {result.failures:,} ({result.failure_rate:.2%} of the solvable)\n"
        f"Mean score  {result.mean_score:.2f}\n"
        f"Mean moves  {result.mean_moves:.3f}, against an optimum of "
        f"{result.optimal_mean_moves:.3f} ({result.extra_moves:+.1%})"
    )


def _draw_game(task: Task, player: Player, board: Deal) -> str:
    games = play(task, player, board)
    path, moves, score, won = games.paths[0], games.moves[0], games.scores[0], games.won[0]
    optimum = optimal_moves(task, board)[0]
    return (
        f"{draw_board(Boards.of(task, board.layouts), path[: moves + 1])}\n{LEGEND}\n"
        f"{'Reached the objective' if won else 'Failed'} at move {moves} and scored {score}. "
        + (f"The optimum is {optimum}." if optimum else "This board has no solution.")
    )
