"""Episodes of a task on many fields, as every kind of environment needs them."""

from typing import Any, NamedTuple

import gymnasium
import numpy as np
import pydantic
from numpy.typing import ArrayLike, NDArray

from coach.errors import InputError
from coach.learning.actions import VELOCITY_ACTIONS, checked
from coach.learning.options import SELF_PLAY, Options
from coach.learning.state import Flags, Numbers, Points, State
from coach.learning.tasks import KeepGoal, Starts
from coach.settings import Settings, merge
from coach.teams import Team
from drivers.environments.football.fields import Agent
from drivers.environments.football.kernel_fields import KernelFields
from drivers.environments.football.match_fields import MatchFields
from drivers.radio.codecs import narrowed
from drivers.settings_file import load_settings
from hw_configs import DEFAULT_PRESET

Observations = NDArray[np.float32]

_STARTS_AT_ONCE = 256
_START_TYPES = (complex, float, complex, complex, complex)
_PICTURE_WIDTH = 640


class Step(NamedTuple):
    """One row for each agent of each field."""

    rewards: Numbers
    terminated: Flags
    truncated: Flags
    results: Numbers


class Games:
    """`count` fields. One of our robots is an agent, or with `whole_team` every one."""

    def __init__(self, count: int, options: Options, whole_team: bool = False) -> None:
        self.count, self.options, self.settings = count, options, _settings(options)
        self.robots = _robots(options, self.settings)
        self.agents = (
            [r for r in self.robots if r.team is Team.BLUE] if whole_team else self.robots[:1]
        )
        if options.opponent == SELF_PLAY:
            if not (whole_team and options.is_match):
                raise InputError(f'opponent="{SELF_PLAY}" needs parallel_env and task="match"')
            self.agents = self.robots
        kind = MatchFields if options.needs_a_match else KernelFields
        self._fields = kind(count, options, self.settings, self.robots, self.agents)
        self._targets = np.zeros((count, len(self.agents)), np.complex128)
        self.reset(np.random.default_rng(0))  # a wrong strategy or observation shows now
        shape = self.observe().shape[1:]
        most = np.finfo(np.float32).max
        self.observation_space = gymnasium.spaces.Box(-most, most, shape, np.float32)
        self.action_space: gymnasium.Space[Any] = (
            gymnasium.spaces.Discrete(len(options.actions))
            if options.actions
            else gymnasium.spaces.Box(-1, 1, (VELOCITY_ACTIONS,), np.float32)
        )

    def reset(self, rng: np.random.Generator) -> None:
        """Draw all chances from `rng` from now on, and start every field."""
        self._rng, self._starts = rng, self._draw_starts(max(self.count, _STARTS_AT_ONCE), rng)
        self.restart(np.ones(self.count, np.bool_))

    def restart(self, ended: Flags) -> None:
        """Start new episodes on these fields."""
        self._start(ended)
        self._truth = self._state(self._fields.truth)

    def step(self, actions: ArrayLike, ended: Flags | None = None) -> Step:
        """Play one step, but on the `ended` fields start new episodes in its place."""
        fields, options, agents = self._fields, self.options, len(self.agents)
        given = checked(actions, self.count * agents, options.actions)
        playing = np.ones(self.count, np.bool_) if ended is None else ~ended
        fields.step(given.reshape(self.count, agents, *given.shape[1:]), playing)
        if ended is not None:
            self._start(ended)
        before, after = self._truth, self._state(fields.truth)
        self._truth = after
        results = fields.goals.flatten() if options.is_match else options.task.result(after)
        rewards = np.array((options.reward or options.task.reward)(before, after, results), float)
        if rewards.shape != results.shape:
            raise InputError(f"a reward must have the shape {results.shape}, not {rewards.shape}")
        decided = np.zeros_like(playing) if options.is_match else results.reshape(-1, agents).any(1)
        if ended is not None:
            fresh = ended.repeat(agents)
            rewards[fresh], results, decided = 0.0, np.where(fresh, 0.0, results), decided & playing
        truncated = fields.time_is_up & ~decided
        return Step(rewards, decided.repeat(agents), truncated.repeat(agents), results)

    def observe(self) -> Observations:
        options = self.options
        return options.observe(self._state(self._fields.seen) if options.tracked else self._truth)

    def picture(self, field: int) -> NDArray[np.uint8]:
        """[row, column, colour], as the window would show it."""
        from drivers.sdl import pygame
        from drivers.views.field.renderer import still_picture

        surface = still_picture(self._fields.snapshot(field), _PICTURE_WIDTH)
        return np.ascontiguousarray(pygame.surfarray.array3d(surface).swapaxes(0, 1))

    def _state(self, tables: Points) -> State:
        rows, mates = tables.reshape(-1, *tables.shape[2:]), self.options.sizes[0]
        return State.of(rows, self._targets.flatten(), mates, self.settings, Team.BLUE)

    def _start(self, ended: Flags) -> None:
        which = ended.nonzero()[0]
        if not (count := len(which)):
            return
        if len(self._starts.ball) < count:
            self._starts = self._draw_starts(max(count, _STARTS_AT_ONCE), self._rng)
        starts = Starts._make(column[:count] for column in self._starts)
        self._starts = Starts._make(column[count:] for column in self._starts)
        self._targets[which] = starts.target[:, None]
        self._fields.start(which, starts, self._rng)

    def _draw_starts(self, count: int, rng: np.random.Generator) -> Starts:
        """At least `count` starts in which nothing overlaps."""
        radius, kept = self.settings.blue.robots.radius, []
        robots = 1 if self.options.is_match else len(self.robots)  # the umpire lines up a match
        first, second = np.triu_indices(robots + 1, 1)
        for _ in range(100):
            starts = self.options.task.start(count, robots, self.settings, rng)
            starts = Starts._make(map(np.asarray, starts, _START_TYPES))
            bodies = np.column_stack([starts.positions, starts.ball])
            room = np.where(second == robots, radius + self.settings.ball.radius, 2 * radius)
            clear = (abs(bodies[:, first] - bodies[:, second]) >= room).all(axis=1)
            kept.append([column[clear] for column in starts])
            if sum(len(columns[0]) for columns in kept) >= count:
                return Starts._make(map(np.concatenate, zip(*kept, strict=True)))
        raise InputError("in nearly every start of this task, robots or the ball overlap")


def _settings(options: Options) -> Settings:
    config = options.config or DEFAULT_PRESET
    settings = config if isinstance(config, Settings) else load_settings(config)
    simulator: dict[str, Any] = {"physics": options.physics, "position_noise": options.noise}
    simulator["vision_delay"] = options.delay
    changes: dict[str, Any] = {"simulator": {k: v for k, v in simulator.items() if v is not None}}
    changes |= {team.value: {"spares": []} for team in Team}
    if options.delay is not None:
        changes["latency"] = {"vision": options.delay}
    if not options.tracked:
        flawless = dict.fromkeys(settings.simulator.flaws._fields)
        changes["simulator"] |= flawless | {
            "realism": "perfect",
            "vision_delay": 0,
            "command_delay": 0,
        }
        changes["latency"] = {"vision": 0, "command": 0}
    try:
        return narrowed(settings.overridden(merge(options.overrides, changes)))
    except pydantic.ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}") from None


def _robots(options: Options, settings: Settings) -> list[Agent]:
    """Those on the field, ours first. A lone agent is the first: a keeper only to keep goal."""
    keeping = isinstance(options.task, KeepGoal)
    ours, theirs = sorted(settings.blue.ids, reverse=not keeping), sorted(settings.yellow.ids)
    if not options.is_match:
        mates, opponents = options.sizes
        if mates >= len(ours) or opponents > len(theirs):
            raise InputError(
                f"these settings have room for teammates={len(ours) - 1} and "
                f"opponents={len(theirs)} at most"
            )
        ours, theirs = ours[: mates + 1], theirs[:opponents]
    return [Agent(Team.BLUE, n) for n in ours] + [Agent(Team.YELLOW, n) for n in theirs]
