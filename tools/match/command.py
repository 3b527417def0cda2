"""`coach` without a command: play a match."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from coach.strategies import DEFAULT_STRATEGY
from coach.teams import Side, Stance
from drivers.match.options import AUTOMATIC, Driven, RefereeKind
from drivers.views.options import View
from hw_configs import DEFAULT_PRESET

WHERE, WHO, REFEREE, OUTPUT = "Where to play", "Who plays", "Referee and clock", "Output"


def _option(panel: str, text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, **more)


# Other commands that move robots take these too.
GrSim = Annotated[bool, _option(WHERE, "Play on grSim.", "--grsim")]
GrSimHost = Annotated[
    str | None, _option(WHERE, "Where grSim runs.", metavar="HOST", show_default="127.0.0.1")
]
Serial = Annotated[
    str | None,
    _option(WHERE, "Drive real robots through this radio, or udp://HOST:PORT.", metavar="PORT"),
]
Config = Annotated[
    str | None,
    _option(
        WHERE, "A preset or a settings file.", metavar="NAME|FILE", show_default=DEFAULT_PRESET
    ),
]
Vision = Annotated[
    str | None, _option(WHERE, "Where vision arrives: multicast or unicast.", metavar="ADDR:PORT")
]
Interface = Annotated[
    str | None, _option(WHERE, "This machine's address on the field's network.", metavar="IP")
]
StrategyName = Annotated[
    str | None,
    _option(
        WHO,
        "A built-in strategy, or path/to/file.py:Class.",
        metavar="NAME",
        show_default=DEFAULT_STRATEGY,
    ),
]


class _OptionalFiles(TyperGroup):
    """Typer has no option whose value may be left out, so the default is written in."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = []
        for argument, following in zip(args, [*args[1:], "--"], strict=False):
            bare = argument in ("--record", "--resume") and following.startswith("--")
            filled.append(f"{argument}={AUTOMATIC}" if bare else argument)
        return super().parse_args(ctx, args if args and args[0] in self.commands else filled)


def register(app: typer.Typer) -> None:
    app.callback(invoke_without_command=True, cls=_OptionalFiles)(match)


def match(
    context: typer.Context,
    grsim: GrSim = False,
    grsim_host: GrSimHost = None,
    serial: Serial = None,
    config: Config = None,
    vision: Vision = None,
    vision_from: Annotated[
        str | None,
        _option(WHERE, "Whose vision to use, if several send.", metavar="IP[:PORT]|NAME,..."),
    ] = None,
    interface: Interface = None,
    tracked_vision: Annotated[
        bool, _option(WHERE, "Take tracked vision in place of cameras.", "--tracked-vision")
    ] = False,
    team: Annotated[
        Driven | None,
        _option(
            WHO, "Whom we drive.", case_sensitive=False, show_default="both; blue on the field"
        ),
    ] = None,
    blue: StrategyName = None,
    yellow: StrategyName = None,
    stance: Annotated[
        Stance, _option(WHO, "The starting stance.", case_sensitive=False)
    ] = Stance.NORMAL,
    blue_side: Annotated[
        Side, _option(WHO, "The end that blue defends first; left is -x.", case_sensitive=False)
    ] = Side.LEFT,
    drive: Annotated[
        str | None, _option(WHO, "Drive this robot by gamepad, as in blue0.", metavar="ROBOT")
    ] = None,
    referee: Annotated[
        RefereeKind | None,
        _option(
            REFEREE,
            "Who starts play: the umpire, a person or the game controller.",
            case_sensitive=False,
            show_default="auto; manual on the field",
        ),
    ] = None,
    gc: Annotated[
        str | None, _option(REFEREE, "The address of Referee packets.", metavar="ADDR:PORT")
    ] = None,
    gc_from: Annotated[
        str | None,
        _option(REFEREE, "Which controller to follow, if several send.", metavar="IP[:PORT]|ID"),
    ] = None,
    duration: Annotated[
        float | None,
        _option(REFEREE, "Game time to play.", metavar="SECONDS", show_default="the preset's"),
    ] = None,
    seed: Annotated[
        int | None,
        _option(
            REFEREE, "Replays a simulated match.", min=0, metavar="N", show_default="a new one"
        ),
    ] = None,
    fast: Annotated[bool, _option(REFEREE, "Do not wait for the wall clock.", "--fast")] = False,
    resume: Annotated[
        Path | None,
        _option(
            REFEREE, "Take up a recorded match, halted; without FILE, the last.", metavar="FILE"
        ),
    ] = None,
    view: Annotated[
        View | None,
        _option(
            OUTPUT,
            "What to show.",
            case_sensitive=False,
            show_default="field; status without a display; log without a terminal",
        ),
    ] = None,
    record: Annotated[
        Path | None,
        _option(OUTPUT, "Record the match, as is the default on the field.", metavar="FILE"),
    ] = None,
    no_record: Annotated[
        bool, _option(OUTPUT, "Do not record on the field.", "--no-record")
    ] = False,
    mqtt: Annotated[
        str | None, _option(OUTPUT, "Publish telemetry to this broker.", metavar="URL")
    ] = None,
    publish_referee: Annotated[
        bool, _option(OUTPUT, "Send our referee's state as Referee packets.", "--publish-referee")
    ] = False,
    publish_tracked: Annotated[
        bool, _option(OUTPUT, "Send our estimate as tracked vision.", "--publish-tracked")
    ] = False,
    json: Annotated[bool, _option(OUTPUT, "Print the result as JSON.", "--json")] = False,
) -> None:
    """A coach for RoboCup Small Size League robots.

    Without a command it plays a match: on its own simulator, on grSim or on a real field.
    """
    given = {key: value for key, value in locals().items() if key in context.params}
    if context.invoked_subcommand:
        _refuse_match_options(context)
        return
    from tools.match.play import play

    play(given)


def _refuse_match_options(context: typer.Context) -> None:
    for name in context.params:
        source = context.get_parameter_source(name)
        if source and source.name == "COMMANDLINE":
            option, command = f"--{name.replace('_', '-')}", context.invoked_subcommand
            context.fail(f"{option} stands before `{command}`; a command's options go after it.")
