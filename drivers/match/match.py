"""A match: a back end, the tick, and whatever stands beside them."""

import copy
import gc
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self

from coach.commands import Commands
from coach.errors import CoachError, InputError
from coach.match.observation import Observation
from coach.model.inputs import Input, Quit
from coach.model.scene import Placement
from coach.referee.events import Call, Event
from coach.referee.official import Official
from coach.referee.state import GameState
from coach.snapshot import Snapshot
from coach.strategies import BUILT_IN
from coach.teams import Team
from drivers.backends.backend import Backend
from drivers.backends.embedded import EmbeddedBackend
from drivers.config.strategy_source import Player, StrategySource, new_strategy
from drivers.match import assembly, resume
from drivers.match.compiling import compiling
from drivers.match.moment import Moment
from drivers.match.options import MatchOptions, RefereeKind
from drivers.match.peripherals import Controls, Pacer, Peripheral
from drivers.match.reloading import Reloader
from drivers.radio.codecs import narrowed
from drivers.simulator import Simulator
from drivers.terminal_text import tell
from drivers.views.options import View

if TYPE_CHECKING:
    from drivers.views.console import Console, InlineConsole

_SEEDS = 1_000_000  # a fresh seed is short enough to type
_RATE_WINDOW = 1.0  # seconds over which camera rounds are counted


class Match:
    """One match, on the embedded simulator unless `grsim` or `serial` is given.

    `blue` and `yellow` are strategies: an instance, a class, a built-in name or "file.py:Class".
    The other options are the command line's, such as `config`, `seed` and `duration`; see
    `MatchOptions`. `referee` may also be an `Official`. `backend` replaces the usual one, and
    `peripherals` join those that the options ask for.
    """

    def __init__(
        self,
        *,
        blue: Player | None = None,
        yellow: Player | None = None,
        referee: Official | str | None = None,
        backend: Backend | None = None,
        peripherals: Iterable[Peripheral] = (),
        **options: Any,
    ) -> None:
        kind, official = (referee, None) if isinstance(referee, str) else (None, referee)
        self.options = chosen = MatchOptions.parse(referee=kind, **options)
        self.seed = secrets.randbelow(_SEEDS) if chosen.seed is None else chosen.seed
        self.notices: Sequence[str] = ()  # the caller's own, shown with the rest
        self.quit = False  # somebody has asked to end the match
        self.ticks = 0  # played so far
        self.seen = Observation(0.0)  # what the last tick was given...
        self.commands: dict[Team, Commands] = {}  # ...and what it sent
        self._first_tick = self._last_tick = 0.0
        self._rounds, self._counted_since, self._frame_rate = 0, 0.0, 0.0
        self._arguments: dict[str, Any] | None = None  # for `reset`, as they were before play
        if chosen.embedded and not (backend or peripherals):
            with suppress(Exception):  # a strategy that cannot be copied can still play
                fresh = copy.deepcopy({"blue": blue, "yellow": yellow, "referee": referee})
                self._arguments = options | fresh

        players = {Team.BLUE: blue, Team.YELLOW: yellow}
        self.sources = {team: StrategySource.of(players[team]) for team in chosen.teams}
        strategies = {team: new_strategy(players[team]) for team in chosen.teams}
        settings = backend.settings if backend else narrowed(chosen.settings())
        resumed = resume.interrupted_match(chosen) if chosen.resume else None
        earlier = resumed.snapshot if resumed else None
        # Only where a person waits: a tournament has a use for every core.
        built_in = [s.name for s in self.sources.values() if chosen.view and s.name in BUILT_IN]
        with ExitStack() as stack, compiling(settings, built_in):
            # The console starts first, as it takes longest, and closes last, after the robots stop.
            console = assembly.open_console(chosen, settings, stack)
            self.backend = backend or assembly.open_backend(chosen, settings, self.seed, stack)
            self.settings = self.backend.settings
            official = official or assembly.new_referee(
                chosen, self.backend, earlier.game if earlier else None
            )
            self.tick = assembly.new_tick(
                chosen,
                self.backend,
                official,
                strategies,
                self.seed,
                earlier.statistics if earlier else None,
            )
            opened = assembly.open_peripherals(chosen, self.backend, self.tick, stack)
            self.peripherals = [*opened, *peripherals]
            if resumed and resumed.doubt:
                self.peripherals.append(resume.Doubt(resumed.doubt))
            if chosen.recorded:
                from drivers.match.recording import open_recording

                self.peripherals += open_recording(
                    chosen, self.backend, self.sources, self.seed, resumed, stack
                )
            if console:
                self._attend(console)
            elif chosen.embedded and chosen.real_time:
                self.peripherals.append(Pacer(self.simulator.period, fast=False))
            self.backend.wait_until_ready()
            self._stack = stack.pop_all()
        if console and self.game.halted and chosen.refereed_by is not RefereeKind.GC:
            tell("halted until the referee calls Play: Enter, or Cross on a gamepad. Space halts.")

    @property
    def game(self) -> GameState:
        return self.tick.referee.state

    @property
    def now(self) -> Moment:
        """The last tick: the simulator's truth, or elsewhere the tracked scene."""
        return Moment(self.snapshot())

    @property
    def simulator(self) -> Simulator:
        if not isinstance(self.backend, EmbeddedBackend):
            raise InputError("only a match on the embedded simulator has a simulator")
        return self.backend.simulator

    def step(self) -> Moment:
        """Play one tick."""
        self.advance()
        return self.now

    def run(
        self, seconds: float | None = None, until: Callable[[Moment], object] | None = None
    ) -> Moment:
        """Play to full time or Quit, but no longer than `seconds` or until `until(now)` holds."""
        if seconds is not None and not seconds >= 0:
            raise InputError(f"run() needs a number of seconds from 0 up, not {seconds}")
        end = inf if seconds is None else self.backend.clock() + seconds - 1e-9
        nobody_calls = self.options.embedded and not (self.peripherals or until or seconds)
        try:
            while self.backend.clock() < end and not (self.game.over or self.quit):
                if nobody_calls and self.game.halted:
                    raise CoachError('the match is halted, so it would never end: call("play")')
                self.advance()
                if until and until(self.now):
                    break
        finally:
            self.backend.send({}, self.backend.clock(), halted=True)
            for peripheral in self.peripherals:
                peripheral.pause()
        return self.now

    def advance(self, inputs: Sequence[Input] = ()) -> None:
        """`step`, without the cost of its answer. Commands leave first; the rest can wait."""
        for peripheral in self.peripherals:
            peripheral.before_tick()
        self._first_tick = self._first_tick or perf_counter()
        collecting = gc.isenabled()
        gc.disable()  # collecting garbage can wait too
        try:
            seen = self.seen = self.backend.observe()
            inputs = [*inputs, *[asked for one in self.peripherals for asked in one.inputs()]]
            faults = [fault for peripheral in self.peripherals for fault in peripheral.faults()]
            self.commands, placements = self.tick.run(seen, inputs, faults)
            for placement in placements:
                self.backend.place(placement)
            self.backend.send(self.commands, seen.now, self.game.halted)
        finally:
            if collecting:
                gc.enable()
        self.tick.review(self.commands)
        self.ticks += 1
        self._last_tick = perf_counter()
        if self.peripherals:
            self.quit |= any(isinstance(asked, Quit) for asked in inputs)
            self._count_round()
            snapshot = self.snapshot()
            for peripheral in self.peripherals:
                peripheral.heard(inputs)
                peripheral.publish(seen, snapshot)

    def call(self, call: Event | Call | str, team: Team | str | None = None) -> None:
        """Make a referee's call, such as `call("halt")` or `call("free kick", "blue")`."""
        event = call if isinstance(call, Event) else Event(Call(call), Team(team) if team else None)
        self.tick.supervisor.hear(event, self.seen.now)
        for peripheral in self.peripherals:
            peripheral.heard([event], between=True)

    def place(self, placement: Placement) -> None:
        """Teleport the ball and robots, and let the tracker know."""
        if self.backend.real:
            raise InputError("nothing can be teleported on a real field")
        self.backend.place(placement)
        self.tick.tracker.placed(placement)
        for peripheral in self.peripherals:
            peripheral.heard([placement], between=True)

    def change_strategy(self, team: Team, player: Player, on_trial: bool = False) -> None:
        """Let another strategy play on. If it fails `on_trial`, the present one comes back."""
        source = StrategySource.of(player)
        self.tick.coaches[team].change_strategy(new_strategy(player), on_trial)
        self.sources[team] = source

    def snapshot(self) -> Snapshot:
        notices = [notice for peripheral in self.peripherals for notice in peripheral.notices()]
        return self.tick.snapshot(self._frame_rate, (*self.seen.notices, *notices, *self.notices))

    def result(self) -> dict[str, Any]:
        """What `--json` prints."""
        game, ticks, last = self.game, self.tick.timings.summary(), self.tick.snapshot()
        return {
            "score": game.score._asdict(),
            "fouls": game.fouls._asdict(),
            **last.statistics.as_json(last.names, game),
            "stalls": game.stalls,
            "game_seconds": round(game.clock, 3),
            "wall_seconds": round(max(self._last_tick - self._first_tick, 0.0), 3),
            "tick_ms": {key: round(value, 4) for key, value in ticks._asdict().items()},
            "seed": self.seed,
            "finished": game.over,
        }

    def copy(self) -> Self:
        """A match that plays on exactly as this one would, without its view and recording."""
        if not isinstance(self.backend, EmbeddedBackend):
            raise InputError("only a match on the embedded simulator can be copied")
        fork, shared = copy.copy(self), {id(self.settings): self.settings}
        fork.backend, fork.tick = copy.deepcopy((self.backend, self.tick), shared)
        fork.peripherals, fork._stack, fork.sources = [], ExitStack(), dict(self.sources)
        fork._arguments = copy.deepcopy(self._arguments, shared)
        return fork

    def reset(self, seed: int | None = None) -> Moment:
        """Start again with fresh strategies, and with the same seed unless another is given."""
        if self._arguments is None:
            raise InputError("reset() needs the embedded simulator, and strategies that deep-copy")
        self.close()
        self._arguments["seed"] = self.seed if seed is None else seed
        Match.__init__(self, **self._arguments)
        return self.now

    def close(self) -> None:
        """Bring the robots to rest, and finish the view and the recording."""
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _attend(self, console: "Console | InlineConsole") -> None:
        """Add what goes with a view. Only the embedded simulator ever waits for the window."""
        options = self.options
        controls = Controls(
            console, options.view is View.NONE, None if self.backend.real else self.tick
        )
        if options.embedded and console.view is View.FIELD:
            from drivers.workbench.opening import attach

            attach(self, controls)
            return
        self.peripherals.append(controls)
        if options.real_time:
            self.peripherals.append(Reloader(self))
        if options.embedded:
            self.peripherals.append(Pacer(self.simulator.period, fast=not options.real_time))

    def _count_round(self) -> None:
        self._rounds += bool(self.seen.frames)
        self._counted_since = self._counted_since or self._first_tick
        if (counted := self._last_tick - self._counted_since) >= _RATE_WINDOW:
            self._frame_rate = self._rounds / counted
            self._rounds, self._counted_since = 0, self._last_tick
