"""The `coach bench` command."""

from typing import Annotated

import typer

from drivers.match.options import DEFAULT_GRSIM_HOST
from tools.options import Json

TOPICS = (
    "match",
    "strategies",
    "drills",
    "football",
    "placement",
    "simulator",
    "tracking",
    "referee",
    "field",
    "views",
    "recording",
    "analysis",
    "learning",
    "positioning",
    "drones",
    "tournament",
)
LONG_TOPICS = (
    "results",
    "physics",
    "soak",
)  # they take hours of processor time, so they must be named
ALL_TOPICS = TOPICS + LONG_TOPICS


def register(app: typer.Typer) -> None:
    app.command("bench")(bench)


def bench(
    topics: Annotated[
        list[str] | None,
        typer.Argument(help=f"Any of {', '.join(ALL_TOPICS)}. By default all but the last three."),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Small samples, so rough figures.")
    ] = False,
    grsim: Annotated[
        bool, typer.Option("--grsim", help="Run the drills on a grSim with the 2v2 field.")
    ] = False,
    grsim_host: Annotated[str, typer.Option(metavar="HOST")] = DEFAULT_GRSIM_HOST,
    as_json: Json = False,
) -> None:
    """Measure the figures that the docs quote."""
    from coach.errors import InputError
    from tools.bench.report import report

    chosen = [topic.lower() for topic in topics or (("drills",) if grsim else TOPICS)]
    for topic in chosen:
        if topic not in ALL_TOPICS:
            raise InputError(f"there is no topic {topic}. Choose from {', '.join(ALL_TOPICS)}.")
    if grsim and chosen != ["drills"]:
        raise InputError("only the drills run on grSim: coach bench drills --grsim")
    report(chosen, quick, grsim_host if grsim else None, as_json)
