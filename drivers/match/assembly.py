"""Wiring drivers to the coach, for a match or for any tool that moves robots."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from time import perf_counter

from coach.errors import CoachError
from coach.referee.controller import Follower
from coach.referee.official import Official
from coach.referee.referee import Referee
from coach.referee.state import GameState
from coach.settings import Settings
from coach.strategy import Strategy
from coach.teams import Team
from drivers.backends.backend import Venue
from drivers.match.driver import Driver
from drivers.match.interruption import Interrupted, Interruption
from drivers.match.live import LiveMatch
from drivers.match.messages import compile_progress, tell
from drivers.match.options import MatchOptions, RefereeKind
from drivers.match.outputs import Outputs
from drivers.match.session import Session
from drivers.match.whistle import Whistle
from drivers.radio.codecs import narrowed
from drivers.settings_file import load_settings
from drivers.views.console import Console, ConsoleOptions, InlineConsole, View, bind, default_view
from hw_configs import DEFAULT_PRESET

_SEEDS = 1_000_000  # a fresh seed is short enough to type
_CONSOLE_START = 30.0


@contextmanager
def open_match(
    options: MatchOptions,
    strategies: Mapping[Team, Strategy],
    settings: Settings | None = None,
    official: Callable[[Settings], Official] | None = None,
) -> Iterator[LiveMatch]:
    """Everything ready to `run`, with a strategy for each of `options.teams`.

    `settings` replace those of `options.config`. `official` makes a referee in place of the
    usual one, from the venue's settings. However the block ends, the robots come to rest.
    """
    with Interruption() as interruption, ExitStack() as stack:
        try:
            settings = narrowed(settings or load_settings(options.config or DEFAULT_PRESET))
            with compile_progress():
                match = _assemble(options, strategies, settings, official, interruption, stack)
            yield match
        except Interrupted as error:
            raise CoachError(f"stopped by {error}") from error
        finally:
            interruption.closing = True


def _assemble(
    options: MatchOptions,
    strategies: Mapping[Team, Strategy],
    settings: Settings,
    official: Callable[[Settings], Official] | None,
    interruption: Interruption,
    stack: ExitStack,
) -> LiveMatch:
    seed = secrets.randbelow(_SEEDS) if options.seed is None else options.seed
    earlier = None
    if options.resume:
        from drivers.match.resume import interrupted_game

        earlier = interrupted_game(options)
    # The console starts early, as it takes longest, and closes last, as robots come first.
    view = options.view or default_view(options.json)
    console = _open_console(options, settings, view)
    stack.callback(console.close)
    venue = _open_venue(options, settings, seed, stack)
    settings = venue.settings
    for line in venue.introduction:
        tell(line)
    driver = Driver(*options.driven, settings) if options.driven else None
    referee = official(settings) if official else _official(options, venue, earlier)
    whistle = _whistle(options, venue, referee, stack)
    recorded = bool(options.record or (options.on_field and not options.no_record))
    watched = recorded or view is View.FIELD
    session = Session(settings, strategies, seed, referee, options.stance, watched)
    if venue.geometry:
        session.tracker.set_geometry(venue.geometry)
    outputs = Outputs(options, venue, session.tracker, view, stack)
    if recorded:
        from drivers.match.resume import recording_path

        outputs.record(recording_path(options), options, venue, stack)
    match = LiveMatch(venue, session, whistle, console, outputs, driver, interruption)
    match.wait_for_console(perf_counter() + _CONSOLE_START)
    if referee.state.halted and not isinstance(referee, Follower):
        tell("halted until the referee calls Play: Enter, or Cross on a gamepad. Space halts.")
    return match


def _open_console(options: MatchOptions, settings: Settings, view: View) -> Console | InlineConsole:
    pad = None if options.fast else bind(settings.gamepad, driving=bool(options.driven))
    wishes = ConsoleOptions(view, pad, use_stderr=options.json, can_place=not options.on_field)
    return InlineConsole(wishes) if options.fast else Console(wishes)


def _open_venue(options: MatchOptions, settings: Settings, seed: int, stack: ExitStack) -> Venue:
    if options.on_field:
        from drivers.backends.field import FieldVenue

        return FieldVenue(options, settings, stack)
    if options.on_grsim:
        from drivers.backends.grsim import GrSimVenue

        return GrSimVenue(options, settings, stack)
    from drivers.backends.embedded import EmbeddedVenue

    return EmbeddedVenue(settings, seed, options.fast)


def _official(options: MatchOptions, venue: Venue, earlier: GameState | None) -> Official:
    if options.refereed_by is RefereeKind.GC:
        return Follower(
            venue.settings, blue_side=options.blue_side, duration=options.duration, real=venue.real
        )
    referee = Referee(
        venue.settings,
        blue_side=options.blue_side,
        duration=options.duration or (earlier.clock + earlier.time_left if earlier else None),
        # Beside real robots the umpire still makes its calls, but never starts play.
        automatic=options.refereed_by is RefereeKind.AUTO and not venue.real,
        can_place=not venue.real,
    )
    if earlier:
        referee.restore(earlier)
    return referee


def _whistle(options: MatchOptions, venue: Venue, referee: Official, stack: ExitStack) -> Whistle:
    if not isinstance(referee, Follower):
        return Whistle(referee, venue.real)
    from drivers.game_controller.receiver import ControllerReceiver

    address = options.gc or venue.settings.network.game_controller
    controller = stack.enter_context(closing(ControllerReceiver(address, options.interface)))
    tell(f"following the game controller on {address}, from its next command")
    return Whistle(referee, venue.real, controller)
