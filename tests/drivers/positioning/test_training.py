import jax
import numpy as np
import pytest

from coach.errors import InputError
from coach.positioning import grid
from coach.positioning.network import Agent, forward
from coach.positioning.rules import Boards, Task
from coach.positioning.weights_file import load_agent
from drivers.positioning.checkpoint import load_checkpoint, save_checkpoint
from drivers.positioning.hyperparameters import Hyperparameters
from drivers.positioning.learner import q_targets
from drivers.positioning.memory import UNTRIED, Experience, Memory
from drivers.positioning.training import Training
from tests.coach.positioning.boards import cell
from tools.positioning.train import train

TINY = Hyperparameters(
    games=64 * 41, embedding=32, hidden=32, boards=64, memory=500, updates=8, batch=64
)


def run_until(run, last_round):
    while run.round < last_round:
        run.play_round()
    return run


@pytest.fixture(scope="module")
def finished():
    return run_until(Training(Task.SHOOT, 3, TINY), TINY.rounds)


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    path = tmp_path_factory.mktemp("run") / "mine.checkpoint"
    save_checkpoint(path, run_until(Training(Task.SHOOT, 3, TINY), TINY.rounds - 3))
    return path


def test_a_short_run_learns(finished):
    first, last = finished.history[0], finished.history[-1]
    assert first.failure_rate > 0.25
    assert last.failure_rate < 0.1
    assert last.score > first.score + 5


def test_exploration_falls(finished):
    assert (Training(Task.SHOOT, 3, TINY).exploration, finished.exploration) == (1, 0.3)


def test_the_memory_holds_what_the_moves_earned(finished):
    layouts, free, rewards, ended = finished.memory.experience
    objective, tried = Boards.of(Task.SHOOT, layouts).objective, rewards != UNTRIED
    assert tried.any(axis=1).all()
    assert free[tried].all()
    assert (rewards == np.where(objective, 10, -1))[tried].all()
    assert (ended == objective & tried).all()


def test_numpy_and_jax_agree_also_on_a_single_board(finished):
    boards = Boards.of(Task.SHOOT, finished.memory.experience.layouts[:20])
    expected = np.asarray(jax.jit(forward)(finished.learner.weights, boards.layouts))
    agent = Agent(finished.learner.weights)
    assert agent(boards) == pytest.approx(expected, abs=1e-3)
    assert agent(Boards.of(Task.SHOOT, boards.layouts[:1])) == pytest.approx(expected[:1], abs=1e-3)


def test_targets_follow_bellmans_equation():
    boards = Boards.of(Task.SHOOT, np.array([[cell(2, 3), grid.NOWHERE, grid.NOWHERE]]))
    batch = Experience.blank(1)._replace(free=boards.free)
    plain, winning = cell(2, 2), cell(5, 0)
    batch.rewards[0, [plain, winning]], batch.ended[0, winning] = (-1, 10), True
    values = np.ones((1, 82))
    values[0, [cell(3, 2), cell(2, 3)]] = 5, 9  # the higher one is under a robot
    targets = np.asarray(q_targets(values, batch, discount=0.9))
    assert targets[0, [plain, winning]] == pytest.approx([-1 + 0.9 * 5, 10])


def test_the_memory_replays_hard_boards_most_and_empty_slots_never():
    memory = Memory.blank(5)
    memory.store(4, Experience.blank(2))
    memory.rate(np.array([0]), 0.0)
    slots, _ = memory.sample((10, 100), np.random.default_rng(0))
    counts = np.bincount(slots.ravel())
    assert counts[4] > 10 * counts[0] > 0
    assert not counts[1:4].any()


def test_a_resumed_run_is_the_same_run(finished, checkpoint):
    resumed = run_until(load_checkpoint(checkpoint), TINY.rounds)
    assert resumed.history == finished.history
    assert jax.tree.all(jax.tree.map(np.array_equal, resumed.learner, finished.learner))


def test_another_seed_is_another_run(finished):
    assert run_until(Training(Task.SHOOT, 4, TINY), 2).history[0] != finished.history[0]


@pytest.mark.parametrize(
    "options", [(Task.SUPPORT, None, None), (Task.SHOOT, 5, None), (Task.SHOOT, None, 0)]
)
def test_a_run_resumes_only_as_itself(checkpoint, options):
    with pytest.raises(InputError, match="--task shoot --games 2624 --seed 3"):
        train(*options, checkpoint.with_suffix(".npz"), resume=True, overwrite=False)


def test_resuming_writes_weights_and_a_plot(checkpoint, tmp_path):
    (tmp_path / "mine.checkpoint").write_bytes(checkpoint.read_bytes())
    train(Task.SHOOT, None, None, tmp_path / "mine.npz", resume=True, overwrite=False)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.npz", "mine.png"]
    assert (tmp_path / "mine.png").read_bytes().startswith(b"\x89PNG")
    load_agent(Task.SHOOT, tmp_path / "mine.npz")


@pytest.mark.parametrize(
    ("existing", "out", "resume", "message"),
    [
        ("a.npz", "a.npz", False, "a.npz exists"),
        ("a.png", "a.npz", False, "a.png exists"),
        ("a.checkpoint", "a.npz", False, "unfinished run"),
        ("a.checkpoint", "a.npz", True, "damaged"),
        ("b.checkpoint", "a.npz", True, "nothing to resume"),
        ("a.png", "a.png", False, "ends in .npz"),
        ("a.npz", "absent/a.npz", False, "cannot write"),
    ],
)
def test_mistakes_are_explained_and_lose_nothing(tmp_path, existing, out, resume, message):
    (tmp_path / existing).write_text("precious")
    with pytest.raises(InputError, match=message):
        train(Task.SHOOT, 1, 0, tmp_path / out, resume=resume, overwrite=False)
    assert (tmp_path / existing).read_text() == "precious"
