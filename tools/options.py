"""Options that several commands have."""

from typing import Annotated

import typer

Config = Annotated[str, typer.Option(metavar="NAME|FILE", help="A preset or a settings file.")]
TrackerConfig = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="The ball and robots that the tracker assumes.")
]
