"""The status view: a live panel in the terminal."""

from typing import TextIO

from rich import box
from rich.align import Align
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from coach.teams import Team
from drivers.keyboard.controls import GUIDE_LINES
from drivers.terminal_text import printable
from drivers.views.messages import Frame, StatusPanel, TeamPanel
from drivers.views.screen import Screen

WIDEST = 100
COLOUR = {Team.BLUE: "bright_blue", Team.YELLOW: "bright_yellow"}
SHORT_HELP = "Space halt   Enter play   S stop   H help   Q Q quit"


class StatusScreen(Screen):
    def __init__(self, stream: TextIO, keys: bool) -> None:
        self._keys = keys
        self._live = Live(
            console=Console(file=stream),
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._last = Frame()

    def draw(self, frame: Frame) -> None:
        if not isinstance(frame.picture, StatusPanel) or frame == self._last:
            return
        self._last = frame
        if not self._live.is_started:
            self._live.start()
            self._live.console.show_cursor(True)  # nobody could bring it back if we were killed
        self._live.update(self._panel(frame, frame.picture), refresh=True)

    def close(self) -> None:
        drawn = self._live.is_started
        self._live.stop()
        if drawn and not self._live.console.is_terminal:
            self._live.console.line()  # Rich leaves the last line open in a file

    def _panel(self, frame: Frame, status: StatusPanel) -> Panel:
        score = Text.assemble(
            _plain(status.names.blue, f"bold {COLOUR[Team.BLUE]}"),
            (f"  {status.score.blue} - {status.score.yellow}  ", "bold"),
            _plain(status.names.yellow, f"bold {COLOUR[Team.YELLOW]}"),
            f"     {status.clock}",
        )
        referee = _plain(status.referee, "bold red" if status.halted else "green")
        parts: list[RenderableType] = [Align.center(score), Align.center(referee)]
        parts += [Align.center(_plain(status.event, "dim"))] * bool(status.event)
        parts += [_plain(notice, "yellow") for notice in status.notices]
        parts += ["", _guide() if frame.help else _side_by_side([_team(t) for t in status.teams])]
        hint = _plain(SHORT_HELP if self._keys else "", "dim")
        title = ", ".join(filter(None, (f"{status.frame_rate:.0f} fps", frame.gamepad)))
        return Panel(
            Group(*parts),
            box.ROUNDED,
            title=_plain(title),
            title_align="right",
            subtitle=_plain(frame.prompt, "bold reverse") if frame.prompt else hint,
            width=min(self._live.console.width, WIDEST),
        )


def _team(panel: TeamPanel) -> RenderableType:
    # Padded text, since a Table for each team takes several times as long to lay out.
    rows = Text(no_wrap=True, overflow="ellipsis")
    rows.append(printable(panel.title), f"bold {COLOUR[panel.team]}")
    for part in filter(None, panel.squad.split("; ")):
        rows.append(f"\n    {printable(part)}")
    for number, role, state in panel.rows:
        rows.append(f"\n{number:>2}  ", COLOUR[panel.team])
        rows.append(f"{printable(role):12} ")
        rows.append(printable(state), "dim")
    return rows


def _guide() -> RenderableType:
    half = (len(GUIDE_LINES) + 1) // 2
    columns = GUIDE_LINES[:half], GUIDE_LINES[half:]
    return _side_by_side([Text("\n".join(column)) for column in columns])


def _side_by_side(columns: list[RenderableType]) -> Table:
    grid = Table.grid(expand=True, padding=(0, 1))
    for _ in columns:
        grid.add_column(ratio=1)
    grid.add_row(*columns)
    return grid


def _plain(words: str, style: str = "") -> Text:
    return Text(printable(words), style)
