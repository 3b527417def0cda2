"""The panel's smaller pages: estimates, parameters and what-if."""

from functools import partial
from math import floor, log10

from coach.estimation.summary import describe
from coach.model.inputs import SetParameter
from coach.settings.parameters import Described
from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.views.field import theme
from drivers.views.messages import Bench, Mode
from drivers.views.panel.column import Column
from drivers.views.panel.controls import Control
from drivers.views.requests import ChooseStrategy, Press, SaveTest


def draw_estimates(column: Column, snapshot: Snapshot) -> None:
    for team in Team:
        if estimates := snapshot.estimates.of(team):
            column.heading(snapshot.names.of(team), theme.TEAM_ON_TURF[team])
            for line in describe(estimates):
                name, _, values = line.partition(": ")
                column.write(name.capitalize(), 11, theme.MUTED, midleft=column.row(17).midleft)
                column.paragraph(values.replace(": ", ":"))  # an id stays by its value
    column.row(10)
    known = any(snapshot.estimates)
    note = "A value with ? is still only the setting." if known else "This recording holds none."
    column.paragraph(note, theme.MUTED, 12)


def draw_parameters(column: Column, snapshot: Snapshot, bench: Bench) -> None:
    for team, parameters in bench.parameters:
        column.heading(snapshot.names.of(team), theme.TEAM_ON_TURF[team])
        for one in parameters:
            top, changed = column.y, one.value != one.default
            value = f"{one.value:.4g} {one.unit}".strip()
            column.pair(one.name, value, theme.WARNING if changed else theme.TEXT)
            name = column.box.copy()
            name.top, name.height = top, column.y - top
            column.controls.append(Control.button(name, SetParameter(team, one.name, one.default)))
            share = (one.value - one.low) / (one.high - one.low)
            column.slider(share, theme.TEAM[team], partial(_slid, team, one))
            column.paragraph(one.reason, theme.MUTED, 11)
            column.row(4)
        if not parameters:
            column.paragraph("Its strategy declares no parameters.", theme.MUTED)
    column.row(10)
    note = "Parameters change only in a simulated match or a what-if."
    column.paragraph(
        "A click on a name restores its default." if bench.parameters else note, theme.MUTED, 12
    )


def _slid(team: Team, one: Described, share: float) -> SetParameter:
    """To round numbers, of which the slider has a hundred or more."""
    digits = 2 - floor(log10(one.high - one.low))
    value = round(one.low + share * (one.high - one.low), digits)
    return SetParameter(team, one.name, min(max(value, one.low), one.high))


def draw_what_if(column: Column, snapshot: Snapshot, bench: Bench, whose: Team | None) -> None:
    column.heading("From the moment shown")
    if bench.mode is Mode.LIVE:
        column.paragraph("Record this match, and open it with coach replay.", theme.MUTED)
        return
    back = [("Go back (Esc)", Press.BACK, None)] * (bench.mode is Mode.WHAT_IF)
    play = "Play on (I)", Press.WHAT_IF, theme.WHAT_IF
    column.buttons([play, ("Save as a test (X)", SaveTest(whose), None), *back])
    for team in Team:
        column.heading(f"{snapshot.names.of(team)} plays", theme.TEAM_ON_TURF[team])
        chosen, colour = bench.chosen.of(team), theme.TEAM_ON_TURF[team]
        column.buttons(
            (label, ChooseStrategy(team, name), colour if name == chosen else None)
            for name, label in bench.strategies
        )
    column.row(14)
    note = "A what-if runs in the simulator, and leaves the match as it was."
    column.paragraph(note, theme.MUTED, 12)
