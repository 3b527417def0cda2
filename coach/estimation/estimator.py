"""Turns the tracker's sightings and our commands into each team's `Estimates`."""

from collections import deque
from collections.abc import Mapping
from math import atan2, hypot, inf

from coach.commands import Command, Commands
from coach.estimation.ball import BallEstimator
from coach.estimation.dribblers import DribblerEstimator
from coach.estimation.kickers import Kick, KickerEstimator
from coach.estimation.launches import Launch, early_velocity, find_launch, find_rebound
from coach.estimation.paths import CameraPositions, Path, fit_chip, fit_roll
from coach.estimation.runs import Run, RunFinder, Sighting
from coach.estimation.speeds import SpeedEstimator
from coach.model.body import FIRST_SLOT, IDS, TEAMS
from coach.model.estimates import Estimate, Estimates
from coach.settings import Settings
from coach.settings.real import for_unknown_robots
from coach.teams import Team

_TIMING = 0.0004  # seconds by which a time stamp is wrong
_KICK_DELAY = 0.08  # between a command acting and the kick that is put down to it
_SHORTEST_ROLL = 0.4  # seconds, for a run that did not start with a kick to be worth a fit


class Estimator:
    def __init__(self, settings: Settings, cameras: CameraPositions) -> None:
        self._priors = {team: Estimates.from_settings(settings, team) for team in TEAMS}
        self._learners = [team for team in TEAMS if settings.team(team).learn]
        unknown = for_unknown_robots(settings)
        self._fallbacks = {team: Estimates.from_settings(unknown, team) for team in self._learners}
        self.estimates = dict(self._priors)
        self.active = bool(self._learners)
        # Both teams play on one carpet, and the tracker has one model of it.
        stated = [team for team in TEAMS if settings.team(team).ball]
        self._ball_team = (*self._learners, *stated, *TEAMS)[0]
        self._cameras = cameras
        self._runs = RunFinder()
        self._ball = BallEstimator(self._priors[self._ball_team])
        self._kickers = {team: KickerEstimator(self._priors[team]) for team in TEAMS}
        self._dribblers = {team: DribblerEstimator() for team in TEAMS}
        self._speeds = {team: SpeedEstimator() for team in TEAMS}
        self._latencies = {team: self._priors[team].latency for team in TEAMS}
        self._commands: dict[Team, Commands] = {}  # the latest, of the teams that we drive
        self._kicks: deque[tuple[float, int, Command]] = deque(maxlen=256)  # when, and which slot
        self._changed, self._noise = False, 0.0

    @property
    def shared(self) -> Estimates:
        """The estimates whose ball model the tracker follows."""
        return self.estimates[self._ball_team]

    def forget(self, ball_until: float) -> None:
        """Things have been teleported: the ball's run ends here, and the rest is dropped."""
        self._finish(self._runs.run)
        self._runs.forget(ball_until)
        for team in TEAMS:
            self._dribblers[team].forget()
            self._speeds[team].forget()

    def told(self, team: Team, commands: Commands, acting: float) -> None:
        """Take a team's commands, which take effect at `acting`."""
        self._commands[team], first, dribbler = commands, FIRST_SLOT[team], self._dribblers[team]
        for number, command in commands.items():
            if command.kick:
                self._kicks.append((acting, first + number, command))
        if dribbler.slot is not None:
            dribbler.told(commands.get(dribbler.slot - first, Command()), acting)

    def see(self, sighting: Sighting, holder: int | None, noise: float) -> None:
        """Take a sighting of the ball, the slot of its holder, and the cameras' noise."""
        runs, before = self._runs, self._runs.run
        ended, self._noise = runs.see(sighting), noise
        self._finish(ended)
        if runs.run and runs.run is not before:
            commands = (self._kick_at(sighting.time - 0.03, body.slot) for body in sighting.bodies)
            runs.run.chipped = any(command and command.chip for command in commands)
        for dribbler in self._dribblers.values():
            if dribbler.slot is not None:
                self._changed |= dribbler.see(sighting)
        if holder is not None or ended:
            self._watch_dribblers(sighting, holder, ended)

    def look(
        self, time: float, positions: Mapping[int, complex], latencies: Mapping[Team, Estimate]
    ) -> None:
        """Take the robots' positions by slot, and the delays that the tracker has measured."""
        for side, team in enumerate(TEAMS):
            own = {slot: at for slot, at in positions.items() if slot // IDS == side}
            self._changed |= self._speeds[team].look(time, own)
            old, new = self._latencies[team], latencies[team]
            if abs(new.value - old.value) > 0.002 or new.spread < old.spread / 2:
                self._latencies[team] = new._replace(samples=old.samples + 1)
                self._changed = True

    def update(self) -> bool:
        """Bring `estimates` up to date. True if they have changed."""
        if not self._changed:
            return False
        self._changed = False
        if self._fallbacks and any(map(self._contradicts_settings, self._learners)):
            # The defaults are grSim's. Once one is wrong, there is no reason to believe the rest.
            for team, prior in self._fallbacks.items():
                self._priors[team], self._kickers[team] = (
                    prior,
                    self._kickers[team].with_prior(prior),
                )
            self._fallbacks = {}
        for team in self._learners:
            prior, kickers = self._priors[team], self._kickers[team]
            dribbler, theirs = self._dribblers[team], self._speeds[team.other]
            learnt = self._ball.update(prior)._replace(
                fleet=kickers.fleet,
                kickers=dict(kickers.kickers),
                grip=dribbler.grip.estimate(prior.grip),
                catch_speed=dribbler.catch_speed.estimate(prior.catch_speed),
                latency=self._latencies[team],
                opponent_speed=theirs.speed(prior.opponent_speed),
                opponent_acceleration=theirs.acceleration(prior.opponent_acceleration),
            )
            if learnt != self.estimates[team]:
                self.estimates[team] = learnt
        return True

    def _contradicts_settings(self, team: Team) -> bool:
        prior, kicker = self._priors[team], self._kickers[team].fleet
        ball = self._ball.update(prior)
        checks = (
            (ball.slide, prior.slide, 0.08 * prior.slide.value),
            (ball.roll, prior.roll, 0.08 * prior.roll.value),
            (kicker.chip_angle, prior.fleet.chip_angle, 0.1),
            (kicker.carry, prior.fleet.carry, 0.1),
        )
        return any(
            abs(new.value - old.value) > slack + 3 * new.spread for new, old, slack in checks
        )

    def _watch_dribblers(self, sighting: Sighting, holder: int | None, ended: Run | None) -> None:
        last = ended.sightings[-1] if ended and ended.seconds > 0.1 and not ended.flew else None
        for body in (last or sighting).bodies:
            team = TEAMS[body.slot // IDS]
            dribbler = self._dribblers[team]
            command = self._commands.get(team, {}).get(body.slot % IDS)
            if dribbler.slot is None and command and command.dribble and not command.kick:
                if last:
                    dribbler.arrives(last, body)
                elif body.slot == holder and not self._kick_at(sighting.time, holder):
                    dribbler.holds(sighting.time, body)

    def _finish(self, run: Run | None) -> None:
        if run and (velocity := early_velocity(run)):
            self._measure(run, velocity, hypot(1.1 * self._noise, 0.0005, _TIMING * abs(velocity)))

    def _measure(self, run: Run, velocity: complex, noise: float) -> None:
        launch = find_launch(run, velocity)
        command = launch and self._kick_at(launch.time, launch.slot)
        if launch and not command:  # an opponent's kick, or a push or a rebound
            ours = TEAMS[launch.slot // IDS] in self._commands
            before = max(abs(launch.incoming or 0j), abs(launch.kicker))
            launch = None if ours or abs(velocity) < before + 1 else launch
        if launch is None:
            if not run.flew:
                self._measure_free_roll(run, noise)
            return

        path = Path.of(run.sightings, launch.time, noise)
        if command.chip if command else run.flew:
            if chip := fit_chip(path, self._cameras, self.shared.ball.bounce):
                self._ball.add_chip(chip)
                self._add_kick(launch, command, chip.velocity, chip.climb.value, chip.climb.spread)
            return
        slide, roll, ratio = self._ball.priors()
        # A ball that came in rolling may keep its spin, which changes how long it slides.
        spin = abs(velocity if launch.incoming is None else launch.incoming) / abs(velocity)
        priors = slide, roll, ratio._replace(spread=hypot(ratio.spread, 0.2 * spin))
        if fit := fit_roll(path, *priors):
            self._ball.add_roll(fit, priors, kicked=True, spun=spin > 0.15)
            self._add_kick(launch, command, fit.direction * fit.speed.value, 0.0, fit.speed.spread)

    def _measure_free_roll(self, run: Run, noise: float) -> None:
        rebound, first = find_rebound(run), run.sightings[0]
        moved = abs(run.sightings[-1].spot - first.spot) > 0.15 * run.seconds
        if not (moved and (rebound or run.seconds > _SHORTEST_ROLL)):
            return
        slide, roll, _ = self._ball.priors()
        priors = slide, roll, Estimate(0.8, 0.2)
        if not (fit := fit_roll(Path.of(run.sightings, first.time, noise), *priors)):
            return
        self._ball.add_roll(fit, priors, kicked=False, spun=True)
        self._changed = True
        if rebound:
            body, normal, arrival = rebound
            leaving = fit.direction * fit.speed.value - (body.velocity if body else 0j)
            closing, mean = -(arrival / normal).real, self._ball.hull if body else self._ball.wall
            if (kept := (leaving / normal).real / closing) > -0.1:
                mean.add(kept, hypot(fit.speed.spread, 0.1) / closing)

    def _add_kick(
        self, launch: Launch, command: Command | None, leaving: complex, climb: float, error: float
    ) -> None:
        self._changed = True
        if launch.incoming is None:
            return
        forward, upward = (command.kick, command.chip) if command else (0.0, 0.0)
        velocities = (each / launch.facing for each in (launch.incoming, launch.kicker, leaving))
        ball, kicker, leaving = velocities
        power, angle = hypot(forward, upward), atan2(upward, forward)
        kick = Kick(launch.slot % IDS, power, angle, ball, kicker, leaving, climb, error)
        self._kickers[TEAMS[launch.slot // IDS]].add(kick)

    def _kick_at(self, time: float, slot: int) -> Command | None:
        """The kick that a robot had been told to make at some moment."""
        best, least = None, inf
        for acting, whose, command in reversed(self._kicks):
            if acting < time - 2 * _KICK_DELAY:
                break
            # A command lasts for a tick, so the one that came a little before counts.
            if whose == slot and (miss := abs(acting + 0.006 - time)) < min(least, _KICK_DELAY):
                best, least = command, miss
        return best
