"""Playing fresh boards and comparing with the exact optimum."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from coach.positioning.dealing import Deal
from coach.positioning.grid import Flags, Ints
from coach.positioning.policy import Player, best_actions
from coach.positioning.rules import MAX_MOVES, Boards, Task
from coach.positioning.search import fewest_moves

BOARDS_AT_ONCE = 2000  # keeps the network's layers in the processor's cache


class Games(NamedTuple):
    paths: Ints  # [board, move]: the mover's cell, from the start; valid up to `moves`
    moves: Ints
    scores: Ints
    won: Flags


def play(task: Task, player: Player, dealt: Deal) -> Games:
    """The player alone chooses every move; only moves that would bump are masked."""
    boards = Boards.of(task, dealt.layouts)
    values = player(boards)
    count = len(dealt.movers)
    paths = np.repeat(dealt.movers[:, None], MAX_MOVES + 1, axis=1)
    games = Games(paths, np.zeros(count, np.intp), np.zeros(count, np.intp), np.zeros(count, bool))
    live, movers = np.arange(count), dealt.movers[:, None]
    for move in range(1, MAX_MOVES + 1):
        outcome = boards.step(movers, best_actions(boards, values, movers))
        games.paths[live, move] = outcome.movers[:, 0]
        games.moves[live] = move
        games.scores[live] += outcome.rewards[:, 0]
        games.won[live] = outcome.reached[:, 0]
        going = ~outcome.reached[:, 0]
        live, movers, values = live[going], outcome.movers[going], values[going]
        boards = Boards(boards.layouts[going], boards.free[going], boards.objective[going])
    return games


@dataclass(frozen=True)
class Evaluation:
    """The rate and the means are over solvable boards. A failed game counts 20 moves."""

    games: int
    solvable: int
    failures: int
    failure_rate: float
    mean_score: float
    mean_moves: float
    optimal_mean_moves: float
    seconds: float  # playing only: not dealing, and not the exact search

    @property
    def extra_moves(self) -> float:
        """As a share of the optimum."""
        return self.mean_moves / self.optimal_mean_moves - 1 if self.solvable else 0.0


def optimal_moves(task: Task, dealt: Deal) -> Ints:
    """For each board; 0 if it has no solution."""
    moves = fewest_moves(Boards.of(task, dealt.layouts))[np.arange(len(dealt.movers)), dealt.movers]
    return np.where(np.isfinite(moves), moves, 0).astype(np.intp)


def evaluate(task: Task, player: Player, dealt: Deal) -> Evaluation:
    seconds, totals = 0.0, np.zeros(5, np.intp)
    for start in range(0, len(dealt.movers), BOARDS_AT_ONCE):
        part = dealt.part(start, BOARDS_AT_ONCE)
        began = time.perf_counter()
        games = play(task, player, part)
        seconds += time.perf_counter() - began
        optimum = optimal_moves(task, part)
        columns = np.stack([optimum > 0, ~games.won, games.scores, games.moves, optimum])
        totals += columns[:, optimum > 0].sum(axis=1)
    solvable, failures = totals[:2].tolist()
    rate, score, moves, optimal = (totals[1:] / max(solvable, 1)).tolist()
    return Evaluation(len(dealt.movers), solvable, failures, rate, score, moves, optimal, seconds)
