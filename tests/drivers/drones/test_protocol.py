from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.drones.bots import BUILT_IN
from coach.drones.grid import Action, Heading, cell_at
from coach.drones.maps import parse_map
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings
from drivers.drones import protocol
from drivers.drones.lines import LONGEST_LINE, LineSplitter
from drivers.drones.lobby import MAX_PLAYERS, NEWS_BURST, Lobby
from drivers.drones.protocol import State, Status

STREAM = b"w\r\nname;Zo\xc3\xab\0\n" + b"x" * 3 * LONGEST_LINE + b"w\n\xff\nq\n"


@given(st.lists(st.integers(0, len(STREAM))))
def test_lines_are_the_same_however_they_are_split(cuts):
    splitter = LineSplitter()
    pieces = [STREAM[a:b] for a, b in pairwise([0, *sorted(cuts), len(STREAM)])]
    lines = [line for piece in pieces for line in splitter.feed(piece)]
    assert lines == ["w", "name;Zoë", "\ufffd", "q"]


@given(
    st.lists(st.booleans(), min_size=6, max_size=6), st.integers(0, 10), st.sampled_from(Heading)
)
def test_a_percept_survives_the_wire(flags, enemy, heading):
    percept = Percept(3, cell_at(12, 10), heading, -42, 90, *flags, enemy)
    line = protocol.status_line(Status(percept.cell, heading, State.GAME, -42, 90))
    status = protocol.parse_status(line)
    assert protocol.parse_percept(3, status, protocol.observation_line(percept)) == percept


def test_the_courses_own_lines():
    status = protocol.parse_status("s;12;7;north;game;-42;90")
    assert status == (cell_at(12, 7), Heading.NORTH, "game", -42, 90)
    percept = protocol.parse_percept(0, status, "o;breeze,weaklight,enemy#4,damage")
    assert (percept.breeze, percept.enemy, percept.damaged, percept.gold) == (True, 4, True, False)


@pytest.mark.parametrize("line", ["s", "s;1;2;up;game;0;0", "s;-1;2;north;game;0;0", "s;x;;;;;"])
def test_a_broken_status_is_ignored(line):
    assert protocol.parse_status(line) is None


def lobby_of(count):
    rules = {"ready_ticks": 12, "game_ticks": 30, "gameover_ticks": 5}
    lobby = Lobby(DroneSettings(rules=rules), parse_map("....."), seed=0)
    inboxes = [[] for _ in range(count)]
    return lobby, [lobby.join(inbox.append) for inbox in inboxes], inboxes


def wait(lobby, ticks):
    for _ in range(ticks):
        lobby.advance()


def test_phases_cycle_and_controls_work_only_in_the_game():
    lobby, [player], [inbox] = lobby_of(1)
    for ticks in (11, 1, 30, 5):
        wait(lobby, ticks)
        lobby.act({player: Action.SHOOT})
        lobby.hear(player, "g")
        lobby.hear(player, "q")
    assert inbox[::2] == ["g;Ready;1", "g;Game;0", "g;Gameover;0", "g;Ready;0"]
    ends = [line.split(";", 4)[4] for line in inbox[1::2]]
    assert ends == ["ready;0;100", "game;-10;100", "gameover;-10;100", "ready;0;100"]
    assert lobby.seed == 1


def test_the_servers_lines():
    lobby, [kite, moth], [inbox, other] = lobby_of(2)
    lobby.hear(kite, "name;Kite")
    for line in ("name;Kite", "name;Moth", "color;0;128;255", "color;1;2;999", "say;hi", "dance"):
        lobby.hear(moth, line)
    wait(lobby, 12)
    kite.drone.cell, kite.drone.heading, moth.drone.cell = (
        cell_at(0, 0),
        Heading.EAST,
        cell_at(4, 0),
    )
    lobby.act({kite: Action.SHOOT})
    assert next(iter(lobby.spectator_lines())).startswith("player;1;Kite;0;0;1;1;Color [A=255, R=0")
    lobby.hear(kite, "o")
    lobby.leave(moth)
    for line in "oqpu":
        lobby.hear(kite, line)
    assert inbox == [
        "hello;Kite",
        "hello;Kite 2",
        "changename;Kite 2;Moth",
        "notification;Moth: hi",
        "h;Moth",
        "o;enemy#4",
        "goodbye;Moth",
        "o;",
        "s;0;0;east;game;-10;100",
        "p;0;0",
        "u;Kite#connected#-10#100;Moth#offline#0#0#Color [A=255, R=0, G=128, B=255]",
    ]
    assert other[-1] == "d;Kite"


@given(st.text(st.sampled_from("a;#\r\n\0\x1b\x85\u2028 ") | st.characters()))
def test_names_and_chat_cannot_forge_fields(text):
    lobby, [player], [inbox] = lobby_of(1)
    for line in (f"name;x{text}", f"say;{text}", "u"):
        lobby.hear(player, line)
    assert [(line.count(";"), line.count("#")) for line in inbox] == [(1, 0), (1, 0), (1, 3)]
    assert all(line.isprintable() for line in inbox)


def test_one_players_chatter_is_limited_and_silences_nobody():
    lobby, [loud, quiet], [_, inbox] = lobby_of(2)
    for number in range(100):
        lobby.hear(loud, f"name;{number}")
    lobby.hear(quiet, "say;hi")
    assert inbox[NEWS_BURST:] == ["notification;Drone 2: hi"]


def test_a_full_server_takes_a_player_once_another_has_left():
    lobby, players, _ = lobby_of(MAX_PLAYERS)
    wait(lobby, 12)
    assert lobby.join([].append) is None
    lobby.leave(players[0])
    assert lobby.join([].append).drone in lobby.arena.alive


@pytest.mark.parametrize("name", BUILT_IN)
def test_bots_survive_a_server_that_contradicts_itself(name):
    random = Random(0)
    bot = BUILT_IN[name](DroneSettings(), Random(0))
    words = ["blocked", "breeze", "flash", "blueLight", "damage", "enemy#10", "enemy#119"]
    for tick in range(200):
        cell = cell_at(random.choice([0, 1, 58]), random.choice([0, 1, 33]))
        status = Status(cell, random.choice(list(Heading)), State.GAME, tick, 100 - tick)
        bot.step(protocol.parse_percept(tick, status, "o;" + ",".join(random.sample(words, 2))))
