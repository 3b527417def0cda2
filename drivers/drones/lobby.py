"""A server's players and phases, with no sockets or clock."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from coach.drones.arena import Arena, Drone
from coach.drones.grid import Action, Heading, cell_at, xy
from coach.drones.maps import Map, random_map
from coach.drones.settings import DroneSettings
from drivers.drones.lines import as_field
from drivers.drones.protocol import (
    LONGEST_CHAT,
    LONGEST_NAME,
    Phase,
    State,
    Status,
    colour_field,
    observation_line,
    status_line,
)

MAX_PLAYERS = 32
# Chat and changes of name go to everyone, so each player may send only so many.
NEWS_BURST = 5
NEWS_TICKS = 10  # to earn one more


@dataclass(eq=False)
class Player:
    number: int
    name: str
    send: Callable[[str], None]
    colour: tuple[int, int, int] | None = None
    drone: Drone | None = None
    connected: bool = True
    named: bool = False
    may_act_at: int = 0  # by the lobby's clock
    news_paid_until: int = 0


class Lobby:
    def __init__(self, settings: DroneSettings, terrain: Map | None, seed: int) -> None:
        self.settings, self.seed, self._terrain = settings, seed, terrain
        self.players: list[Player] = []
        self.phase = Phase.READY
        self.clock = self.phase_ticks = 0
        self.arena = self._new_arena()
        self._numbers = count(1)

    def join(self, send: Callable[[str], None]) -> Player | None:
        """A new player, or None if the server is full."""
        if len(self.players) >= MAX_PLAYERS:
            absent = next((player for player in self.players if not player.connected), None)
            if absent is None:
                return None
            self.players.remove(absent)
        number = next(self._numbers)
        player = Player(number, self._unique(f"Drone {number}"), send)
        self.players.append(player)
        if self.phase is Phase.GAME:
            player.drone = self.arena.spawn()
        return player

    def leave(self, player: Player) -> None:
        player.connected = False
        if player.drone:
            self.arena.remove(player.drone, "left")
        else:
            self.players.remove(player)
        if player.named:
            self._announce(f"goodbye;{player.name}")

    def act(self, actions: dict[Player, Action]) -> None:
        """Use these players' one action of this tick."""
        for player in actions:
            player.may_act_at = self.clock + 1
        if self.phase is not Phase.GAME:
            return
        hits = self.arena.resolve({p.drone: action for p, action in actions.items() if p.drone})
        owners = {player.drone: player for player in self.players}
        for shooter, victim in hits:
            owners[shooter].send(f"h;{owners[victim].name}")
            owners[victim].send(f"d;{owners[shooter].name}")

    def advance(self) -> None:
        rules = self.settings.rules
        self.clock += 1
        self.phase_ticks += 1
        if self.phase is Phase.GAME:
            self.arena.tick += 1
        if self.phase is Phase.READY and self.phase_ticks >= rules.ready_ticks:
            self._begin(Phase.GAME)
            for player in self.players:
                player.drone = self.arena.spawn()
        elif self.phase is Phase.GAME and self.phase_ticks >= rules.game_ticks:
            self._begin(Phase.GAMEOVER)
        elif self.phase is Phase.GAMEOVER and self.phase_ticks >= rules.gameover_ticks:
            self._begin(Phase.READY)
            self.seed += 1
            self.arena = self._new_arena()
            self.players = [player for player in self.players if player.connected]
            for player in self.players:
                player.drone = None

    def hear(self, player: Player, line: str) -> None:
        """Answer a line that is not an action. An unknown command is ignored."""
        command, _, rest = line.partition(";")
        match command.strip():
            case "o":
                drone = player.drone if self.status(player).state is State.GAME else None
                player.send(observation_line(self.arena.observe(drone) if drone else None))
            case "q":
                player.send(status_line(self.status(player)))
            case "p":
                player.send("p;{};{}".format(*xy(self.status(player).cell)))
            case "g":
                seconds = int(round(self.phase_ticks * self.settings.rules.tick_seconds, 6))
                player.send(f"g;{self.phase};{seconds}")
            case "u":
                player.send(";".join(["u", *map(self._score_field, self.players)]))
            case "name" if self._may_broadcast(player):
                self._rename(player, as_field(rest, LONGEST_NAME))
            case "color":
                player.colour = _parse_colour(rest) or player.colour
            case "say" if self._may_broadcast(player):
                self._announce(f"notification;{player.name}: {as_field(rest, LONGEST_CHAT)}")

    def status(self, player: Player) -> Status:
        drone = player.drone
        state = State(self.phase.lower())
        if drone is None:
            return Status(cell_at(0, 0), Heading.NORTH, state, 0, self.settings.rules.energy)
        if drone.fate and state is State.GAME:
            state = State.DEAD
        return Status(drone.cell, drone.heading, state, drone.score, drone.energy)

    def spectator_lines(self) -> Iterable[str]:
        for player in self.players:
            status = self.status(player)
            figures = (*xy(status.cell), status.heading.value, list(State).index(status.state))
            colour = colour_field(*player.colour or (0, 0, 0))
            yield ";".join(map(str, ("player", player.number, player.name, *figures, colour)))

    def _new_arena(self) -> Arena:
        terrain = self._terrain or random_map(self.settings.map, self.seed)
        return Arena(self.settings, terrain, self.seed)

    def _begin(self, phase: Phase) -> None:
        self.phase, self.phase_ticks = phase, 0

    def _score_field(self, player: Player) -> str:
        status, link = self.status(player), "connected" if player.connected else "offline"
        colour = [colour_field(*player.colour)] if player.colour else []
        return "#".join([player.name, link, str(status.score), str(status.energy), *colour])

    def _unique(self, name: str, owner: Player | None = None) -> str:
        taken = {other.name for other in self.players if other is not owner and other.connected}
        options = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(option for option in options if option not in taken)

    def _rename(self, player: Player, name: str) -> None:
        if not name:
            return
        old, player.name = player.name, self._unique(name, player)
        if not player.named:
            self._announce(f"hello;{player.name}")
        elif old != player.name:
            self._announce(f"changename;{old};{player.name}")
        player.named = True

    def _may_broadcast(self, player: Player) -> bool:
        paid_until = max(player.news_paid_until, self.clock) + NEWS_TICKS
        allowed = paid_until <= self.clock + NEWS_BURST * NEWS_TICKS
        if allowed:
            player.news_paid_until = paid_until
        return allowed

    def _announce(self, line: str) -> None:
        for player in self.players:
            if player.connected:
                player.send(line)


def _parse_colour(text: str) -> tuple[int, int, int] | None:
    try:
        red, green, blue = map(int, text.split(";"))
    except ValueError:
        return None
    return (red, green, blue) if all(0 <= part <= 255 for part in (red, green, blue)) else None
