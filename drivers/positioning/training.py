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
from drivers.positioning.learner import learn, new_learner
from drivers.positioning.memory import UNTRIED, Experience, Memory
from drivers.positioning.recipe import Recipe

TEST_BOARDS = 4000
TESTS = 40  # in a run


class Point(NamedTuple):
    """How the run stood after a round. The score is from greedy play on the test boards."""

    boards: int
    loss: float
    score: float
    failure_rate: float
    extra_moves: float


class Training:
    def __init__(self, task: Task, seed: int, recipe: Recipe) -> None:
        self.task, self.seed, self.recipe = task, seed, recipe
        self.round = 0
        self.history: list[Point] = []
        rng = self._generator(0)
        self.learner = new_learner(recipe, rng)
        self.memory = Memory.blank(recipe.memory)
        self._test_boards = deal(task, TEST_BOARDS, rng)
        self._games = PositioningVectorEnv(
            recipe.boards * recipe.movers, task, recipe.movers, recipe.free_form
        )

    @property
    def finished(self) -> bool:
        return self.round >= self.recipe.rounds

    @property
    def exploration(self) -> float:
        """The share of random moves, which falls over the first half of the run."""
        return float(
            np.interp(self.round, (0, self.recipe.rounds / 2), (1, self.recipe.last_exploration))
        )

    def play_round(self) -> Point | None:
        """Play and learn. Now and then, also test the agent and say how it did."""
        recipe, rng = self.recipe, self._generator(self.round + 1)
        self.memory.store(self.round * recipe.boards, self._explore(rng))
        slots, batches = self.memory.sample((recipe.updates, recipe.batch), rng)
        self.learner, loss, errors = learn(recipe, self.learner, batches)
        self.memory.rate(slots, np.asarray(errors))
        self.round += 1
        if self.round % ceil(recipe.rounds / TESTS) and not self.finished:
            return None
        test = evaluate(self.task, Agent(self.learner.weights), self._test_boards)
        boards = self.round * recipe.boards
        point = Point(boards, float(loss), test.mean_score, test.failure_rate, test.extra_moves)
        self.history.append(point)
        return point

    def _generator(self, stream: int) -> np.random.Generator:
        """A stream for each round, so that a resumed run is the same run. No plain seed, such as
        an evaluation's, gives any of them."""
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=(stream,)))

    def _explore(self, rng: np.random.Generator) -> Experience:
        """Play new boards epsilon-greedily, and note what each move earned."""
        games = self._games
        games.np_random = rng
        games.reset()
        boards = games.boards
        values = Agent(self.learner.weights)(boards)
        new = Experience.blank(self.recipe.boards)._replace(
            layouts=boards.layouts, free=boards.free
        )
        for _ in range(self.recipe.moves):
            actions = best_actions(boards, values, games.movers).ravel()
            at_random = rng.random(len(actions)) < self.exploration
            actions[at_random] = rng.integers(len(grid.ACTIONS), size=at_random.sum())
            _, rewards, ended, _, _ = games.step(actions)
            # Bumps are masked in play, so they need no value. A restart earns nothing.
            (moved,) = np.nonzero((rewards != BUMP_REWARD) & (rewards != UNTRIED))
            where = moved // self.recipe.movers, games.movers.ravel()[moved]
            new.rewards[where], new.ended[where] = rewards[moved], ended[moved]
        return new
