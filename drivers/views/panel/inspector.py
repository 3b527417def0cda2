"""The panel's robot page: what the chosen robot does, and why."""

from math import degrees

from coach.commands import Command
from coach.model.drawing import Option
from coach.referee.events import Call, Event
from coach.referee.state import Phase
from coach.snapshot import RobotReport, Snapshot
from drivers.keyboard.squad import Chosen
from drivers.views import wording
from drivers.views.field import theme
from drivers.views.field.chosen import report_of, robot_of
from drivers.views.panel.column import Column
from drivers.views.panel.fleet import draw_badge


def draw_inspector(column: Column, snapshot: Snapshot, chosen: Chosen | None, calls: bool) -> None:
    """With `calls`, there are buttons to call the robot off and to make it keeper."""
    if chosen is None:
        column.heading("Robot")
        column.paragraph("Click a robot to see what it does, and why.", theme.MUTED)
        return
    report, robot = report_of(snapshot, chosen), robot_of(snapshot, chosen)
    _title(column, snapshot, chosen, report)
    if report:
        column.heading("Why")
        for reason in _reasons(snapshot, chosen, report):
            column.paragraph(reason)
    column.heading("Where")
    if robot:
        x, y = robot.position
        column.pair("Position", f"{x:z.2f}, {y:z.2f} m   {degrees(robot.heading):z.0f}°")
        column.pair("Speed", f"{robot.velocity.length:z.2f} m/s")
    else:
        column.paragraph("The cameras do not see it.", theme.WARNING)
    if report:
        if report.target:
            column.pair("Target", "{:z.2f}, {:z.2f} m".format(*report.target))
        _command(column, report.command)
        if calls:
            _calls(column, snapshot, chosen)
        _options(column, report.thoughts.options)
        column.heading("Rules and limits")
        for restraint in report.thoughts.restraints:
            column.paragraph(restraint, theme.WARNING)
        if not report.thoughts.restraints:
            column.paragraph("None changed its intent.", theme.MUTED)
    elif calls and any((one.team, one.id) == chosen for one in snapshot.fleet):
        _calls(column, snapshot, chosen)


def _title(column: Column, snapshot: Snapshot, chosen: Chosen, report: RobotReport | None) -> None:
    column.row(12)
    row = column.row(44)
    x = draw_badge(column, chosen, row, 38).right + column.px(12)
    role, state = (report.role, str(report.state)) if report else ("", "")
    below = " · ".join(filter(None, (snapshot.names.of(chosen.team), state)))
    room, title = row.right - x, role or f"{chosen.team}{chosen.id}"
    column.write(title, 19, theme.TEXT, room, midleft=(x, row.centery - column.px(9)))
    column.write(below, 12, theme.MUTED, room, midleft=(x, row.centery + column.px(12)))


def _reasons(snapshot: Snapshot, chosen: Chosen, report: RobotReport) -> tuple[str, ...]:
    stopped = (one.stopped for one in snapshot.fleet if (one.team, one.id) == chosen)
    if why := next(stopped, ""):
        return (f"It gets zeros: {why}",)
    if report.thoughts.reasons:
        return report.thoughts.reasons
    if snapshot.game.phase not in (Phase.PLAY, Phase.FREE_KICK, Phase.KICKOFF):
        return (f"Its place in a set piece: {wording.phase(snapshot)}",)
    return ("Its strategy gives no reason. See world.draw.explain.",)


def _command(column: Column, command: Command) -> None:
    column.heading("Command")
    column.pair("Forward, left", f"{command.forward:z.2f}, {command.left:z.2f} m/s")
    column.pair("Turn", f"{command.turn:z.1f} rad/s")
    kick = f"{command.kick:z.1f} m/s" + f", {command.chip:z.1f} up" * (command.chip > 0)
    column.pair("Kick", kick if command.kick else "none")
    column.pair("Dribbler", "on" if command.dribble else "off")


def _calls(column: Column, snapshot: Snapshot, chosen: Chosen) -> None:
    team, game = chosen.team, snapshot.game
    label = "Call back (C)" if chosen.id in game.called_off.of(team) else "Call off (C)"
    buttons = [(label, Event(Call.SUBSTITUTE, team, robot=chosen.id), None)]
    if game.keepers.of(team) not in (None, chosen.id):
        coming = game.next_keepers.of(team) == chosen.id
        label = "Keeper at the next stop" if coming else "Make keeper (G)"
        buttons.append((label, Event(Call.KEEPER, team, robot=chosen.id), None))
    column.row(6)
    column.buttons(buttons)


def _options(column: Column, options: tuple[Option, ...]) -> None:
    if not options:
        return
    column.heading("Options weighed")
    ratings = [option.rating for option in options]
    low, high = min(0.0, *ratings), max(ratings)
    for label, rating, _, chosen in sorted(options, key=lambda option: -option.rating):
        column.pair(label, f"{rating:.3g}", theme.TEXT if chosen else theme.MUTED)
        share = (rating - low) / (high - low) if high > low else 0.0
        column.bar(column.row(4), share, theme.GO if chosen else theme.DIM)
        column.row(3)
