"""Options that several commands have."""

from typing import Annotated

import typer

Config = Annotated[str, typer.Option(metavar="NAME|FILE", help="A preset or a settings file.")]
TrackerConfig = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="The ball and robots that the tracker assumes.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the files of --out.")]
