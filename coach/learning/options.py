"""The options of the football environments, which a trained policy is given too."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pydantic
from numpy.typing import ArrayLike, NDArray
from pydantic import Field, InstanceOf

from coach.errors import InputError
from coach.learning.actions import SKILLS, Skill
from coach.learning.observation import observe
from coach.learning.state import Numbers, State
from coach.learning.tasks import TASKS, PlayMatch, Task
from coach.settings import Settings
from coach.strategy import Strategy

Player = str | InstanceOf[Strategy] | type[Strategy]

SELF_PLAY = "agents"


class Options(pydantic.BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """See docs/learning.md. None is a default that depends on the other options."""

    task: InstanceOf[Task] = TASKS["shoot"]
    actions: tuple[Skill, ...] = ()  # none: velocities
    observation: Callable[[State], ArrayLike] = observe
    reward: Callable[[State, State, Numbers], ArrayLike] | None = None
    teammates: int | None = Field(default=None, ge=0, le=10)
    opponents: int | None = Field(default=None, ge=0, le=11)
    partner: Player | None = None
    opponent: Player | None = None
    config: str | Path | InstanceOf[Settings] | None = None
    overrides: dict[str, Any] = Field(default_factory=dict)
    physics: str | None = None
    sensing: Literal["exact", "tracked"] | None = None
    noise: float | None = Field(default=None, ge=0, le=0.1)
    delay: float | None = Field(default=None, ge=0, le=0.5)
    seconds: float | None = Field(default=None, gt=0, le=86_400)
    ticks_per_step: int = Field(default=4, ge=1, le=600)

    @classmethod
    def parse(cls, **given: Any) -> Self:
        for key, words in (("task", TASKS), ("actions", {"velocities": (), "skills": SKILLS})):
            if isinstance(word := given.get(key), str):
                if word not in words:
                    raise InputError(f"{key} cannot be {word!r}; choose from {', '.join(words)}")
                given[key] = words[word]
        try:
            options = cls(**given)
        except pydantic.ValidationError as error:
            problem = error.errors()[0]
            name, known = str(problem["loc"][0]), ", ".join(cls.model_fields)
            cause = problem["msg"] if name in cls.model_fields else f"the options are {known}"
            raise InputError(f"{name}={problem['input']!r:.60}: {cause}") from None
        if options.sensing == "exact" and (options.noise or options.delay):
            raise InputError('noise and delay cannot go with sensing="exact"')
        return options

    @property
    def is_match(self) -> bool:
        return isinstance(self.task, PlayMatch)

    @property
    def tracked(self) -> bool:
        asked = self.noise is not None or self.delay is not None
        return asked if self.sensing is None else self.sensing == "tracked"

    @property
    def needs_a_match(self) -> bool:
        """Whether the tracker, skills or a strategy must run beside the physics."""
        return bool(self.is_match or self.tracked or self.actions or self.partner or self.opponent)

    @property
    def sizes(self) -> tuple[int, int]:
        """How many teammates and opponents an agent observes."""
        mates = 1 if self.is_match or self.partner else 0
        theirs = 2 if self.is_match else 1 if self.opponent else 0
        return (
            mates if self.teammates is None else self.teammates,
            theirs if self.opponents is None else self.opponents,
        )

    def observe(self, state: State) -> NDArray[np.float32]:
        observations = np.asarray(self.observation(state), np.float32)
        if observations.ndim < 2 or len(observations) != len(state.position):
            raise InputError(
                f"an observation must have a row for each of the {len(state.position)} agents, "
                f"not the shape {observations.shape}"
            )
        return observations
