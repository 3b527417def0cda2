"""From a match's options to its parts. Whatever must be closed goes on `stack`."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from time import perf_counter
from typing import TYPE_CHECKING

from coach.analysis import Analysis, Statistics
from coach.match.manual_drive import ManualDrive
from coach.match.supervisor import Supervisor
from coach.match.team_coach import TeamCoach
from coach.match.tick import Tick
from coach.referee.controller import Follower
from coach.referee.official import Official
from coach.referee.referee import Referee
from coach.referee.state import GameState
from coach.safety.vision import VisionCheck
from coach.settings import Settings
from coach.strategy import Strategy
from coach.teams import Team
from coach.tracking import Tracker
from drivers.backends.backend import Backend
from drivers.match import peripherals
from drivers.match.options import MatchOptions, RefereeKind
from drivers.terminal_text import tell
from drivers.views.options import ConsoleOptions, View

if TYPE_CHECKING:
    from drivers.views.console import Console, InlineConsole


def open_console(
    options: MatchOptions, settings: Settings, stack: ExitStack
) -> "Console | InlineConsole | None":
    if options.view is None:
        return None
    from drivers.views.console import Console, InlineConsole, bind

    pad = None if options.fast else bind(settings.gamepad, driving=bool(options.driven))
    wishes = ConsoleOptions(options.view, pad, options.json, can_place=not options.on_field)
    console = InlineConsole(wishes) if options.fast else Console(wishes)
    stack.callback(console.close)
    return console


def open_backend(options: MatchOptions, settings: Settings, seed: int, stack: ExitStack) -> Backend:
    if options.on_field:
        from drivers.backends.field import FieldBackend

        return FieldBackend(options, settings, stack)
    if options.on_grsim:
        from drivers.backends.grsim import GrSimBackend

        return GrSimBackend(options, stack)
    from drivers.backends.embedded import EmbeddedBackend
    from drivers.simulator import Simulator, warm_up

    warm_up()
    return EmbeddedBackend(settings, Simulator(settings, seed))


def new_referee(options: MatchOptions, backend: Backend, earlier: GameState | None) -> Official:
    settings, side = backend.settings, options.blue_side
    if options.refereed_by is RefereeKind.GC:
        return Follower(settings, blue_side=side, duration=options.duration, real=backend.real)
    referee = Referee(
        settings,
        blue_side=side,
        duration=options.duration or (earlier.clock + earlier.time_left if earlier else None),
        # Beside real robots the umpire still makes its calls, but never starts play.
        automatic=options.refereed_by is RefereeKind.AUTO and not backend.real,
        can_place=not backend.real,
    )
    if earlier:
        referee.restore(earlier)
    return referee


def new_tick(
    options: MatchOptions,
    backend: Backend,
    referee: Official,
    strategies: Mapping[Team, Strategy],
    seed: int,
    statistics: Statistics | None = None,
) -> Tick:
    settings, tracker = backend.settings, Tracker(backend.settings)
    if backend.geometry:
        tracker.set_geometry(backend.geometry)
    watched = options.draw or options.recorded or options.view is View.FIELD
    coaches = {
        team: TeamCoach(team, strategy, settings, seed, options.stance, watched)
        for team, strategy in strategies.items()
    }
    supervisor = Supervisor(settings, coaches, referee, backend.real)
    manual = ManualDrive(*options.driven, settings) if options.driven else None
    analysis = Analysis(settings, statistics)
    vision = VisionCheck(settings, backend.own_pace)
    return Tick(
        settings, vision, tracker, referee, supervisor, analysis, coaches, manual, perf_counter
    )


def open_peripherals(
    options: MatchOptions, backend: Backend, tick: Tick, stack: ExitStack
) -> Iterator[peripherals.Peripheral]:
    settings, network, interface = backend.settings, backend.settings.network, options.interface
    referee_address = options.gc or network.game_controller
    if options.refereed_by is RefereeKind.GC and isinstance(tick.referee, Follower):
        from drivers.game_controller.connection import ControllerConnection

        controller = ControllerConnection(
            tick.referee, settings, options.teams, referee_address, interface
        )
        tell(f"following the game controller on {referee_address}, from its next command")
        yield stack.enter_context(closing(controller))
    if options.mqtt is not None:
        from drivers.mqtt.telemetry import Telemetry

        yield peripherals.Mqtt(stack.enter_context(closing(Telemetry(options.mqtt, settings))))
    if options.publish_tracked:
        from drivers.vision.tracked import TrackedPublisher

        tracked = TrackedPublisher(network.tracked_vision, interface, local=options.embedded)
        yield peripherals.TrackedOutput(stack.enter_context(closing(tracked)), tick.tracker)
    if options.publish_referee:
        from drivers.game_controller.announcer import RefereePublisher

        publisher = RefereePublisher(referee_address, settings, interface, local=options.embedded)
        yield peripherals.RefereeOutput(stack.enter_context(closing(publisher)))
