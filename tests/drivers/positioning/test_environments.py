import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from coach.model.geometry import distance_to_segment
from coach.positioning import grid
from coach.positioning.dealing import deal
from coach.positioning.rules import Task
from drivers.environments.positioning import PositioningEnv, PositioningVectorEnv
from tests.coach.positioning.boards import GOAL, centre, in_area, wins


def robots_in(planes):
    assert (planes.sum(axis=(1, 2)) == 1).all()
    mover, keeper, defender, mate = planes.reshape(4, -1).argmax(axis=1).tolist()
    return mover, (mate, keeper, defender)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("task", Task)
def test_passes_gymnasiums_checker(task):
    check_env(gymnasium.make(f"coach.gym:coach/{task}-v0").unwrapped)


@pytest.mark.parametrize("task", Task)
def test_boards_are_as_the_task_says(task):
    observations, _ = gymnasium.make_vec(f"coach.gym:coach/{task}-v0", 300).reset(seed=1)
    for mover, layout in map(robots_in, observations):
        assert len({mover, *layout}) == 4
        assert not any(map(in_area, (mover, *layout)))
        assert not wins(task, mover, layout)
        mate, keeper, defender = map(centre, layout)
        shooter = mate if task is Task.SUPPORT else centre(mover)
        assert distance_to_segment(keeper, shooter, GOAL) <= 0.12
        if task is Task.SUPPORT:
            assert distance_to_segment(defender, mate, centre(mover)) <= 0.12


def test_free_form_boards_have_missing_and_stacked_robots():
    movers, layouts = deal(Task.SUPPORT, 500, np.random.default_rng(0), free_form=1)
    assert len(movers) == 500
    assert (layouts == grid.NOWHERE).any(axis=0).tolist() == [False, True, True]
    assert (layouts[:, 0] == layouts[:, 1]).any()


def test_a_game_is_cut_off_after_20_moves():
    env = PositioningEnv("shoot")
    seed = next(seed for seed in range(50) if robots_in(env.reset(seed=seed)[0])[0] < 36)
    env.reset(seed=seed)
    steps = [env.step(0) for _ in range(20)]
    assert [step[2:4] for step in steps] == [(False, False)] * 19 + [(False, True)]
    assert steps[-1][1] == -3


def test_an_unknown_action_is_refused():
    env = PositioningEnv("shoot")
    env.reset(seed=0)
    with pytest.raises(ValueError, match="0 to 3"):
        env.step(-1)


@pytest.mark.parametrize("movers_per_board", [1, 4])
def test_vector_games_follow_the_rules_and_restart(movers_per_board):
    envs = PositioningVectorEnv(16, "support", movers_per_board)
    envs.action_space.seed(0)
    before, info = envs.reset(seed=0)
    ended, restarts = np.zeros(16, bool), 0
    for _ in range(45):
        actions = envs.action_space.sample()
        legal = info["action_mask"][np.arange(16), actions]
        after, rewards, terminated, truncated, info = envs.step(actions)
        assert after in envs.observation_space
        for game in range(16):
            (start, old_layout), (end, layout) = robots_in(before[game]), robots_in(after[game])
            won = wins(Task.SUPPORT, end, layout)
            assert terminated[game] == won
            assert (layout == old_layout) == (movers_per_board > 1 or not ended[game])
            assert rewards[game] == (0 if ended[game] else 10 if won else -1 if legal[game] else -3)
            assert ended[game] or (start != end) == legal[game]
        restarts += ended.sum()
        before, ended = after, terminated | truncated
    assert restarts >= 32
