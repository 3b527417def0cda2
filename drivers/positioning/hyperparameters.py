"""The hyperparameters of a training run."""

from dataclasses import dataclass
from math import ceil


@dataclass(frozen=True)
class Hyperparameters:
    games: int = 300_000  # boards in all, rounded up to whole rounds
    embedding: int = 256
    hidden: int = 256

    # A round first plays new boards, each with many movers for a few moves.
    boards: int = 512
    movers: int = 96
    moves: int = 3
    free_form: float = 0.2  # the share of boards with robots anywhere, missing or stacked
    last_exploration: float = 0.3  # the share of random moves falls from 1 to this

    # Then it learns from the memory, with the target network held still.
    memory: int = 100_000  # boards
    updates: int = 16
    batch: int = 512  # boards
    learning_rate: float = 0.01  # falls to 0
    weight_decay: float = 0.03
    discount: float = 0.9
    # Overrating a cell can trap the mover in a loop; underrating one only costs a detour.
    overrating_weight: float = 3.0

    @property
    def rounds(self) -> int:
        return ceil(self.games / self.boards)
