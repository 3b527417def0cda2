"""The `coach sim` command."""

from typing import Annotated, Any

import typer

from hw_configs import DEFAULT_PRESET
from tools.options import Config

SPARRING = "A sparring partner"
PORTS = "Ports (0 takes any free one)"


def register(app: typer.Typer) -> None:
    app.command("sim")(sim)


def _port(text: str, default: int) -> Any:
    shown = str(default)
    return typer.Option(
        min=0, max=65535, metavar="PORT", help=text, show_default=shown, rich_help_panel=PORTS
    )


def _sparring(metavar: str, text: str, default: str | bool = False) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=default, rich_help_panel=SPARRING)


def sim(
    config: Config = DEFAULT_PRESET,
    seed: Annotated[int, typer.Option(min=0, help="Seeds noise and losses.")] = 0,
    blue: Annotated[
        str | None, _sparring("NAME", "Play blue with this strategy, and referee.")
    ] = None,
    yellow: Annotated[
        str | None, _sparring("NAME", "The same for yellow, such as `modern`.")
    ] = None,
    gc: Annotated[
        str | None, _sparring("ADDR:PORT", "Where Referee packets then go.", "224.5.23.1:10003")
    ] = None,
    vision: Annotated[
        str | None,
        typer.Option(
            metavar="ADDR:PORT",
            help="Where to send vision: multicast or unicast.",
            show_default="224.5.23.2:10020; port 10006 with --serial",
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="IP", help="Where to listen. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    serial: Annotated[
        bool, typer.Option("--serial", help="Give each team a radio on a pseudo-terminal.")
    ] = False,
    fetch_ball: Annotated[
        bool | None,
        typer.Option(help="Put back a ball that has left the field.", show_default="with --serial"),
    ] = None,
    duration: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Stop after this long.")
    ] = None,
    control_port: Annotated[int | None, _port("Teleports.", 10300)] = None,
    blue_port: Annotated[int | None, _port("Blue's commands.", 10301)] = None,
    yellow_port: Annotated[int | None, _port("Yellow's commands.", 10302)] = None,
    grsim_port: Annotated[int | None, _port("grSim's own protocol.", 20011)] = None,
    status_port: Annotated[
        int,
        typer.Option(
            min=0,
            max=65534,
            metavar="PORT",
            help="The client's port for blue's status; yellow's is the next. 0 sends none.",
        ),
    ] = 30011,
) -> None:
    """Serve the embedded simulator to any grSim client, in real time."""
    from contextlib import ExitStack, suppress
    from math import inf

    from coach.errors import InputError
    from coach.teams import Team
    from drivers.settings_file import load_settings
    from drivers.simulator import warm_up
    from drivers.simulator.serving.server import Ports, SimulatorServer
    from tools.sim.banner import banner

    strategies = {
        team: name for team, name in zip(Team, (blue, yellow), strict=True) if name is not None
    }
    if gc and not strategies:
        raise InputError("--gc needs --blue or --yellow: without them nobody referees")
    if fetch_ball and strategies:
        raise InputError("--fetch-ball cannot go with --blue or --yellow: the umpire fetches it")
    settings = load_settings(config)
    network = settings.network
    vision = vision or (network.vision if serial else network.grsim_vision)
    asked = control_port, blue_port, yellow_port, grsim_port
    usual = network.control_port, network.blue_port, network.yellow_port, network.grsim_port
    ports = Ports(*(u if a is None else a for a, u in zip(asked, usual, strict=True)))
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        typer.echo("Preparing the simulator...", err=True)
        warm_up()
        server = SimulatorServer(
            settings,
            vision,
            ports,
            seed=seed,
            host=host,
            status_port=status_port,
            serial=serial,
            fetch_ball=serial and not strategies if fetch_ball is None else fetch_ball,
            taken=strategies,
        )
        stack.callback(server.close)
        step, gc = None, (gc or network.game_controller) if strategies else None
        if gc:
            from drivers.game_controller.announcer import RefereePublisher
            from drivers.simulator.serving.sparring import Sparring
            from drivers.udp import outlet

            publisher = RefereePublisher(gc, settings, *outlet(server.host))
            stack.callback(publisher.close)
            sparring = Sparring(server, settings, strategies, publisher, seed, typer.echo)
            stack.callback(lambda: typer.echo(f"stopped at {sparring.score}"))
            step = sparring.step
        typer.echo(banner(server, settings, config, vision, gc, strategies))
        server.run(duration=inf if duration is None else duration, step=step)
