"""What `coach sim` says once it is ready."""

import shlex
from collections.abc import Mapping

from coach.settings import Settings
from coach.teams import Team
from drivers.simulator.serving.server import SimulatorServer
from drivers.terminal_text import printable


def banner(
    server: SimulatorServer,
    settings: Settings,
    config: str,
    vision: str,
    referee: str | None,
    strategies: Mapping[Team, str],
) -> str:
    """A line for each address, as `name: value`, and a command that plays against the server."""
    field = settings.field
    lines = [
        f"Simulating {config}: {field.length:g} x {field.width:g} m, {settings.simulator.realism}.",
        *(f"Playing {team} with {name}." for team, name in strategies.items()),
        f"vision: {vision}",
        *([f"referee: {referee}"] if referee else []),
        *(f"{name}: {server.host}:{port}" for name, port in server.ports._asdict().items()),
        *(f"{team} radio: {terminal.path}" for team, terminal in server.terminals.items()),
    ]
    if free := next((team for team in Team if team not in strategies), None):
        where = ["--serial", server.terminals[free].path] if server.terminals else ["--grsim"]
        follow = ["--team", free, "--referee", "gc", "--gc", referee] if referee else []
        play = shlex.join(["coach", *where, "--config", config, "--vision", vision, *follow])
        lines.append(f"To play, in another terminal: {play}")
    return "\n".join(map(printable, [*lines, "Ready. Ctrl-C stops."]))
