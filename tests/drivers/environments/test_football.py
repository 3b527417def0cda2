from itertools import pairwise

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

import coach
import coach.gym
from coach.errors import InputError
from coach.learning import Policy, Task
from coach.learning.actions import SKILLS
from coach.learning.tasks import Shoot
from drivers.settings_file import load_settings

NAME = "coach/Football-v0"
SKILL = {skill.__name__: number for number, skill in enumerate(SKILLS)}
STILL = np.zeros(5, np.float32)


class SetUp(Shoot):
    """Always the same start: the robot faces a ball that lies between it and the goal."""

    def start(self, count, robots, settings, rng):
        places = np.tile([-0.3, -0.6 + 0.5j, 0.7 - 0.6j, 0.2 + 0.7j][:robots], (count, 1))
        starts = super().start(count, robots, settings, rng)
        zeros = np.zeros((count, robots))
        return starts._replace(positions=places, headings=zeros, ball=zeros[:, 0])


def episode(env, act, seed=None):
    """Its last result, and its observations."""
    seen, ended = [env.reset(seed=seed)[0]], False
    while not ended:
        observation, _, terminated, truncated, info = env.step(act(seen[-1]))
        seen.append(observation)
        ended = terminated or truncated
    return info["result"], np.array(seen)


def to_the_target(observation):
    return np.array([*observation[12:14] * 5, 0, 0, 0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"render_mode": "rgb_array"},
        {"task": "reach", "config": "soccerbots", "opponents": 2},
        {"task": "keep", "config": "division-b", "physics": "carpet"},
        {"actions": "skills", "noise": 0.003, "delay": 0.05, "physics": "random"},
        {"task": "match", "opponent": "classic", "partner": "classic", "render_mode": "rgb_array"},
    ],
)
def test_passes_gymnasiums_checker(options):
    check_env(gymnasium.make(NAME, **options).unwrapped)


@pytest.mark.parametrize(
    "options",
    [{"opponent": "agents", "partner": "idle"}, {"task": "shoot", "teammates": 1, "opponents": 1}],
)
def test_passes_pettingzoos_checkers(options):
    parallel_api_test(coach.gym.parallel_env(seconds=2, **options), num_cycles=40)
    parallel_seed_test(lambda: coach.gym.parallel_env(seconds=2, **options), num_cycles=10)


def test_passes_stable_baselines_checker_and_trains():
    library = pytest.importorskip("stable_baselines3")
    pytest.importorskip("stable_baselines3.common.env_checker").check_env(gymnasium.make(NAME))
    model = library.PPO("MlpPolicy", coach.gym.sb3_env(8, seconds=0.2), n_steps=8).learn(64)
    assert [ended["l"] for ended in model.ep_info_buffer] == [3] * 16


@pytest.mark.parametrize("task", ["reach", "shoot", "keep"])
@pytest.mark.parametrize("config", ["2v2", "division-b"])
def test_the_built_in_skills_succeed_where_standing_still_does_not(task, config):
    skill = SKILL[{"reach": "go_to", "shoot": "shoot", "keep": "keep_goal"}[task]]
    env = gymnasium.make(NAME, task=task, config=config, actions="skills")
    assert [episode(env, lambda _: skill, seed)[0] for seed in range(3)] == [1, 1, 1]

    envs = gymnasium.make_vec(NAME, 100, task=task, config=config)
    envs.reset(seed=1)
    steps = [envs.step(np.zeros((100, 5))) for _ in range(140)]
    results = np.concatenate([step[4]["result"][step[2] | step[3]] for step in steps])
    assert (results > 0).mean() < (0.5 if task == "keep" else 0.05)  # some shots hit the keeper


def test_the_kernel_and_a_match_play_the_same_actions_alike():
    def act(observation):
        return np.array([0.6, 0, 0, 0.6, 1])

    options = {"task": SetUp(), "teammates": 1, "opponents": 2}
    fast, seen = episode(gymnasium.make(NAME, **options), act, 0)
    slow, again = episode(gymnasium.make(NAME, opponent="idle", **options), act, 0)
    assert fast == slow == 1
    assert abs(len(seen) - len(again)) <= 1
    assert seen[:5] == pytest.approx(again[:5], abs=0.1)


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("team", ["blue", "yellow"])
def test_a_policy_sees_in_a_match_what_it_saw_in_training(team, side):
    options = {"task": SetUp(), "teammates": 1, "opponents": 2}
    trained_on, _ = gymnasium.make(NAME, **options).reset(seed=0)
    seen = []
    policy = Policy(lambda observation: seen.append(observation) or STILL, **options)

    class Learned(coach.Strategy):
        def play(self, world):
            return {1: policy(world, world.robot(1))}

    us = coach.Team(team)
    settings = load_settings().overridden({"simulator": {"realism": "perfect"}})
    players = {"blue": "idle", "yellow": "idle", team: Learned}
    match = coach.Match(config=settings, blue_side=side, seed=1, **players)
    match.run(until=lambda now: match.game.phase is coach.Phase.PLAY)
    sign = match.game.attack_sign(us)
    places = [
        (us, 1, -0.3, 0),
        (us, 0, -0.6, 0.5),
        (us.other, 0, 0.7, -0.6),
        (us.other, 1, 0.2, 0.7),
    ]
    heading = 0.0 if sign > 0 else np.pi
    robots = tuple(coach.Robot(t, n, coach.Vec(x, y) * sign, heading) for t, n, x, y in places)
    match.place(coach.Placement(coach.Ball(coach.Vec(0, 0)), robots))
    match.run(0.5)
    assert seen[-1] == pytest.approx(trained_on, abs=0.01)


def test_a_policy_works_as_a_skill_and_cannot_enter_an_area(scenario):
    policy = Policy(to_the_target, task="reach")

    def driven_to(target):
        class Learned(coach.Strategy):
            def play(self, world):
                return {0: policy(world, world.robot(0), target)}

        return scenario(Learned, ours={0: (0.2, 0.5, 2.0)}, ball=(-0.8, -0.8)).run(3).ours[0]

    assert episode(gymnasium.make(NAME, task="reach"), to_the_target, seed=1)[0] == 1
    assert driven_to(coach.Vec(0.6, -0.3)).position == pytest.approx((0.6, -0.3), abs=0.03)
    x, y = driven_to(coach.Vec(1.2, 0)).position
    assert x < 0.92 or abs(y) > 0.43


def test_vector_episodes_restart_on_the_step_after_their_end():
    envs = gymnasium.make_vec(NAME, 2, task=SetUp(), seconds=3)
    first, _ = envs.reset(seed=1)
    actions, ends = np.array([[0.6, 0, 0, 0.6, 1], STILL]), []
    steps = [envs.step(actions) for _ in range(46)]
    for now, then in pairwise(steps):
        for field in np.flatnonzero(now[2] | now[3]):
            ends.append((field, now[2][field], now[4]["result"][field]))
            assert then[0][field] == pytest.approx(first[field])
            assert (then[1][field], then[2][field], then[3][field]) == (0, False, False)
    assert set(ends) == {(0, True, 1), (1, False, 0)}


def test_random_physics_differs_between_fields_and_repeats_with_a_seed():
    envs = gymnasium.make_vec(NAME, 8, task=SetUp(), physics="random", ticks_per_step=45)

    def balls():
        envs.reset(seed=3)
        return envs.step(np.tile([0.6, 0, 0, 0.2, 1], (8, 1)))[0][:, 6].tolist()

    assert balls() == balls()
    assert len(set(balls())) == 8


def test_a_goal_pays_one_side_and_costs_the_other():
    def to_the_side(world, robot, target):
        return coach.skills.go_to(world, robot, coach.Vec(-0.3 - 0.4 * robot.id, 0.8))

    skills = [to_the_side, SKILLS[SKILL["shoot"]]]
    env = coach.gym.parallel_env(opponent="agents", actions=skills, partner="classic")
    env.reset(seed=1)
    actions = dict.fromkeys(env.agents, 0) | {"yellow1": 1}
    while not any((rewards := env.step(actions)[1]).values()):
        pass
    assert rewards == {"blue0": -1, "blue1": -1, "yellow0": 1, "yellow1": 1}


def test_task_reward_and_observation_can_be_replaced():
    class Advance(Task):
        def result(self, state):
            return 1.0 * (state.position.real > 0.5)

    env = gymnasium.make(
        NAME,
        task=Advance(),
        observation=lambda state: np.stack([state.facing.real, -state.facing.imag], axis=1),
        reward=lambda before, after, result: 7 + result,
    )
    assert episode(env, lambda ahead: [*ahead, 0, 0, 0], seed=2)[0] == 1
    assert env.step(STILL)[1] == 8
    assert env.observation_space.shape == (2,)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"task": "juggle"}, "choose from reach, shoot"),
        ({"nois": 0.1}, "the options are"),
        ({"noise": 3}, "noise=3"),
        ({"delay": 0.1, "sensing": "exact"}, "cannot go with"),
        ({"physics": "moon"}, "simulator.physics"),
        ({"opponents": 3}, "opponents=2 at most"),
        ({"opponent": "agents"}, "needs parallel_env"),
        ({"opponent": "nobody"}, "nobody"),
        ({"observation": lambda state: state.spin}, "a row for each"),
        ({"num_envs": 5000, "task": "match"}, "1 to 1,000"),
    ],
)
def test_a_wrong_option_is_named(options, complaint):
    with pytest.raises(InputError, match=complaint):
        gymnasium.make_vec(NAME, **options)


@pytest.mark.parametrize("action", [[np.nan] * 5, [0, 0], 1, "left", None])
def test_a_wrong_action_is_refused(action):
    env = gymnasium.make(NAME).unwrapped
    env.reset()
    with pytest.raises(InputError, match="five finite numbers"):
        env.step(action)
