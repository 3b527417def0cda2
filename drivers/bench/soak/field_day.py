"""A match between two strategies drawn by lot, and the person who referees it."""

from pathlib import Path
from random import Random

from coach.errors import CoachError
from coach.model.geometry import ZERO
from coach.model.scene import Ball, Placement
from coach.referee.controller import ControllerCommand, Follower
from coach.referee.events import Call
from coach.strategies import BUILT_IN
from coach.teams import Team
from drivers.backends.simulated_field import SimulatedField
from drivers.bench.soak.controller import Controller
from drivers.match.match import Match

_ANSWER_TIME = 0.7  # seconds in which the referee notices a halt, on average
_CALLS = tuple(call for call in Call if call is not Call.NEW_MATCH)
_LONGEST_HALT = 120.0
_HALT_SHARE = 0.3  # of random calls, as a halt is what a fault must not hold up


class FieldDay:
    """The person sits at the `controller` if there is one, and otherwise at the coach."""

    def __init__(
        self,
        field: SimulatedField,
        random: Random,
        seed: int,
        seconds: float,
        controller: Controller | None = None,
        recording: Path | None = None,
    ) -> None:
        self.controller, self.recording = controller, recording
        self._simulator, self._random = field.simulator, random
        self._played = 0.0  # when the game last ran
        blue, yellow = (random.choice(list(BUILT_IN)) for _ in Team)
        self.match = Match(
            backend=field,
            blue=blue,
            yellow=yellow,
            referee=Follower(field.settings, duration=seconds, real=True) if controller else None,
            peripherals=[controller] if controller else [],
            seed=seed,
            duration=seconds,
            record=recording,
        )

    def happens(self, every: float) -> bool:
        """True once in so many seconds, on average."""
        return self._random.random() < self._simulator.period / every

    def referee(self) -> None:
        """Put the ball where it belongs, and call for play if anything waits for that."""
        game, supervisor = self.match.game, self.match.tick.supervisor
        if not game.halted:
            self._played = self._simulator.time
        elif self._simulator.time - self._played > _LONGEST_HALT:
            raise CoachError(f"no call lifts a halt, with seed {self.match.seed}: {game.reason}")
        if self.happens(_ANSWER_TIME) and (game.halted or any(supervisor.held())):
            if game.halted:
                self._simulator.place(Placement(Ball(game.spot or ZERO)))
            if self.controller and game.halted:
                self.controller.give(ControllerCommand.FORCE_START)
            else:
                self.match.call(Call.PLAY)

    def random_call(self) -> None:
        random = self._random
        halt = random.random() < _HALT_SHARE
        if self.controller:
            commands = list(ControllerCommand)
            self.controller.give(ControllerCommand.HALT if halt else random.choice(commands))
        else:
            self.match.call(Call.HALT if halt else random.choice(_CALLS), random.choice(list(Team)))
