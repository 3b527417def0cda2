"""Fields that are each a `Match`, for the tracker, skills or a strategy."""

import copy
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coach.learning.actions import intent_of
from coach.learning.options import Options, Player
from coach.learning.state import Flags, Numbers, Points, table_of
from coach.learning.tasks import Starts, ball_lines
from coach.model.geometry import Vec
from coach.model.intent import Intent, Intents
from coach.model.mirror import mirror_scene
from coach.model.scene import Ball, Robot
from coach.model.world import World
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.strategies import DEFAULT_STRATEGY
from coach.strategy import Strategy
from coach.teams import Team
from drivers.config.strategy_file import load_strategy
from drivers.environments.football.fields import Fields
from drivers.match.match import Match
from drivers.match.scenario import Scenario


class Agents(Strategy):
    """Carries out the agents' actions. `partner` plays the other robots and the stoppages."""

    def __init__(
        self, options: Options, ids: list[int], target: complex, partner: Strategy
    ) -> None:
        self.actions: Mapping[int, Numbers] = {}
        self.world: World | None = None  # the latest
        self.played = False  # in the last tick
        self._choices, self._ids, self._partner = options.actions, ids, partner
        self._target = Vec(target.real, target.imag)

    def prepare(self, settings: Settings) -> None:
        self._partner.prepare(settings)

    def play(self, world: World) -> Intents:
        self.world, self.played = world, True
        rest = tuple(robot for robot in world.ours if robot.id not in self._ids)
        intents: dict[int, Intent] = {}
        if rest:
            intents.update(self._partner.play(world._replace(ours=rest)))
        for number, action in self.actions.items():
            if robot := world.robot(number):
                intents[number] = intent_of(action, self._choices, world, robot, self._target)
        return intents

    def set_piece(self, world: World) -> Intents:
        self.world = world
        return self._partner.set_piece(world)


class MatchFields(Fields):
    MOST = 1000

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._games: dict[int, tuple[Match, dict[Team, Agents], float]] = {}

    def start(self, which: NDArray[np.intp], starts: Starts, rng: np.random.Generator) -> None:
        options = self.options
        for row, field in enumerate(which.tolist()):
            seed = int(rng.integers(2**31))
            sides = {
                team: Agents(options, ids, starts.target[row], self._strategy(options.partner))
                for team in Team
                if (ids := [agent.id for agent in self.agents if agent.team is team])
            }
            blue = sides[Team.BLUE]
            yellow = sides.get(Team.YELLOW) or self._strategy(options.opponent)
            if options.is_match:
                match = Match(
                    config=self.settings, blue=blue, yellow=yellow, seed=seed, duration=self.seconds
                )
            else:
                places = self._places(starts, row)
                scenario = Scenario(
                    blue, opponent=yellow, config=self.settings, seed=seed, **places
                )
                scenario.step()
                match = scenario.match
            self._games[field] = match, sides, match.simulator.time + self.seconds
            self._wait_for_play(field)
            self.goals[field] = 0
            self._look(field)

    def step(self, actions: Numbers, playing: Flags) -> None:
        lines = ball_lines(self.settings)
        for field in np.flatnonzero(playing).tolist():
            match, sides, _ = self._games[field]
            before = match.game.score
            for team, side in sides.items():
                pairs = zip(self.agents, actions[field], strict=True)
                side.actions = {agent.id: action for agent, action in pairs if agent.team is team}
            for _ in range(self.options.ticks_per_step):
                self._advance(field)
                x, y = match.tick.scene.ball.position
                if abs(x) > lines.real or abs(y) > lines.imag or match.game.over:
                    break
            self._wait_for_play(field)
            gained = {team: match.game.score.of(team) - before.of(team) for team in Team}
            self.goals[field] = [gained[a.team] - gained[a.team.other] for a in self.agents]
            self._look(field)

    def snapshot(self, field: int) -> Snapshot:
        return self._games[field][0].snapshot()

    def _strategy(self, player: Player | None) -> Strategy:
        """A fresh one for each episode."""
        if player is None:
            player = DEFAULT_STRATEGY if self.options.is_match else "idle"
        if isinstance(player, str):
            return load_strategy(player)
        return player() if isinstance(player, type) else copy.deepcopy(player)

    def _places(self, starts: Starts, row: int) -> dict[str, Any]:
        poses = zip(self.robots, starts.positions[row], starts.headings[row], strict=True)
        places: dict[Team, dict[int, tuple[float, ...]]] = {team: {} for team in Team}
        for robot, position, heading in poses:
            places[robot.team][robot.id] = position.real, position.imag, heading
        ball, velocity = starts.ball[row], starts.ball_velocity[row]
        return {
            "ours": places[Team.BLUE],
            "theirs": places[Team.YELLOW],
            "ball": (ball.real, ball.imag),
            "ball_velocity": (velocity.real, velocity.imag),
        }

    def _advance(self, field: int) -> None:
        match, sides, _ = self._games[field]
        for side in sides.values():
            side.played = False
        match.advance()

    def _wait_for_play(self, field: int) -> None:
        """Play through a stoppage, in which the agents have nothing to decide."""
        match, sides, end = self._games[field]
        while True:
            late = match.game.over if self.options.is_match else match.simulator.time > end - 1e-9
            self.time_is_up[field] = late or match.game.halted
            if self.time_is_up[field] or any(side.played for side in sides.values()):
                return
            self._advance(field)

    def _look(self, field: int) -> None:
        match, sides, _ = self._games[field]
        for column, agent in enumerate(self.agents):
            truth = mirror_scene(match.tick.scene, match.game.side_of(agent.team))
            self._write(self.truth[field], column, truth.ball, truth.robots)
            if self.options.tracked and (world := sides[agent.team].world):
                self._write(self.seen[field], column, world.ball, world.robots)

    def _write(self, tables: Points, column: int, ball: Ball, robots: tuple[Robot, ...]) -> None:
        """An agent whose robot has gone keeps its last table."""
        for robot in robots:
            if (robot.team, robot.id) == self.agents[column]:
                tables[column] = table_of(ball, robots, robot, self.options.sizes, self.settings)
