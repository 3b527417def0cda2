"""A training run: play, remember, learn."""

from math import ceil
from typing import NamedTuple

import numpy as np

from coach.positioning import grid
from coach.positioning.dealing import deal
from coach.positioning.network import Agent
from coach.positioning.policy import best_actions
from coach.positioning.rules import BUMP_REWARD, Task
from drivers.environments.positioning import PositioningVectorEnv
from drivers.positioning.evaluation import evaluate
from drivers.positioning.hyperparameters import Hyperparameters
from drivers.positioning.learner import learn, new_learner
from drivers.positioning.memory import UNTRIED, Experience, Memory

TEST_BOARDS = 4000
TESTS = 40  # in a run


class CurvePoint(NamedTuple):
    """The loss after a round, and the result of greedy play on the test boards."""

    boards: int
    loss: float
    score: float
    failure_rate: float
    extra_moves: float


class Training:
    def __init__(self, task: Task, seed: int, params: Hyperparameters) -> None:
        self.task, self.seed, self.params = task, seed, params
        self.round = 0
        self.history: list[CurvePoint] = []
        rng = self._generator(0)
        self.learner = new_learner(params, rng)
        self.memory = Memory.blank(params.memory)
        self._test_boards = deal(task, TEST_BOARDS, rng)
        self._games = PositioningVectorEnv(
            params.boards * params.movers, task, params.movers, params.free_form
        )

    @property
    def finished(self) -> bool:
        return self.round >= self.params.rounds

    @property
    def exploration(self) -> float:
        """The share of random moves, which falls over the first half of the run."""
        return float(
            np.interp(self.round, (0, self.params.rounds / 2), (1, self.params.last_exploration))
        )

    def play_round(self) -> CurvePoint | None:
        """Play and learn. Now and then, also test the agent and say how it did."""
        params, rng = self.params, self._generator(self.round + 1)
        self.memory.store(self.round * params.boards, self._explore(rng))
        slots, batches = self.memory.sample((params.updates, params.batch), rng)
        self.learner, loss, errors = learn(params, self.learner, batches)
        self.memory.rate(slots, np.asarray(errors))
        self.round += 1
        if self.round % ceil(params.rounds / TESTS) and not self.finished:
            return None
        test = evaluate(self.task, Agent(self.learner.weights), self._test_boards)
        boards = self.round * params.boards
        point = CurvePoint(
            boards, float(loss), test.mean_score, test.failure_rate, test.extra_moves
        )
        self.history.append(point)
        return point

    def _generator(self, stream: int) -> np.random.Generator:
        """A round's own generator, so that resuming changes nothing. No evaluation shares it."""
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(stream,)))

    def _explore(self, rng: np.random.Generator) -> Experience:
        """Play new boards epsilon-greedily, and note what each move earned."""
        games = self._games
        games.np_random = rng
        games.reset()
        boards = games.boards
        values = Agent(self.learner.weights)(boards)
        new = Experience.blank(self.params.boards)._replace(
            layouts=boards.layouts, free=boards.free
        )
        for _ in range(self.params.moves):
            actions = best_actions(boards, values, games.movers).ravel()
            at_random = rng.random(len(actions)) < self.exploration
            actions[at_random] = rng.integers(len(grid.ACTIONS), size=at_random.sum())
            _, rewards, ended, _, _ = games.step(actions)
            # Bumps are masked in play, so they need no value. A restart earns nothing.
            (moved,) = np.nonzero((rewards != BUMP_REWARD) & (rewards != UNTRIED))
            where = moved // self.params.movers, games.movers.ravel()[moved]
            new.rewards[where], new.ended[where] = rewards[moved], ended[moved]
        return new
