"""What `coach sim` says once it is ready."""

import shlex

from coach.settings import Settings
from coach.teams import Team
from drivers.simulator.serving.server import SimulatorServer
from drivers.terminal_text import printable


def banner(server: SimulatorServer, settings: Settings, config: str, vision: str) -> str:
    """A line for each address, as `name: value`, and a command that plays against the server."""
    field = settings.field
    lines = [
        f"Simulating {config}: {field.length:g} x {field.width:g} m, {settings.simulator.realism}.",
        f"vision: {vision}",
        *(f"{name}: {server.host}:{port}" for name, port in server.ports._asdict().items()),
        *(f"{team} radio: {terminal.path}" for team, terminal in server.terminals.items()),
    ]
    where = ["--serial", server.terminals[Team.BLUE].path] if server.terminals else ["--grsim"]
    play = shlex.join(["coach", *where, "--config", config, "--vision", vision])
    lines += [f"To play, in another terminal: {play}", "Ready. Ctrl-C stops."]
    return "\n".join(map(printable, lines))
