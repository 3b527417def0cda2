import asyncio
import re
import socket
import struct
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from coach.drones.maps import parse_map
from coach.drones.settings import DroneSettings
from coach.errors import CoachError
from drivers.drones import client
from drivers.drones.lobby import Lobby
from drivers.drones.server import LINES_PER_TICK, Server

COACH = [sys.executable, "-m", "tools", "drones"]


@asynccontextmanager
async def game_on(clients):
    """A server in its game phase that ticks only when told to, with connected clients."""
    server = Server(Lobby(DroneSettings(rules={"ready_ticks": 1}), parse_map("....."), 0))
    port = await server.listen("127.0.0.1", 0)
    server.tick()
    links = [await asyncio.open_connection("127.0.0.1", port) for _ in range(clients)]
    try:
        async with asyncio.timeout(120):
            await until(lambda: len(server.lobby.players) == clients)
            yield server, *links
    finally:
        for _, writer in links:
            writer.transport.abort()
        await server.close()


async def until(condition, step=lambda: None):
    while not condition():
        step()
        await asyncio.sleep(0.001)


async def score(link, request=b""):
    link[1].write(request)
    while not (line := await link[0].readline()).startswith(b"s;"):
        assert line
    return int(line.split(b";")[5])


def test_one_action_a_tick_and_replies_reflect_it():
    async def play():
        async with game_on(1) as (server, link):
            assert await score(link, b"a\nq\na\nq\na\nq\n") == -1
            for expected in (-2, -3):
                await asyncio.sleep(0.02)
                assert server.lobby.players[0].drone.score == expected + 1
                server.tick()
                assert await score(link) == expected

    asyncio.run(play())


def test_garbage_a_flood_and_a_reset_harm_nobody_else():
    async def play():
        async with game_on(4) as (server, good, garbage, flood, dropped):
            garbage[1].write(bytes(range(256)) * 8 + b"e" * 9000 + b"\n;;;\ncolor;;\nq\n")
            flood[1].write(b"e\nsay;spam\nname;x\nu\n" * 50_000)
            linger = struct.pack("ii", 1, 0)
            dropped[1].get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, linger
            )
            dropped[1].transport.abort()
            await until(lambda: not server.lobby.players[3].connected)
            server.lobby.players[2].drone.cell = server.lobby.players[0].drone.cell
            server.lobby.players[1].drone.cell = server.lobby.players[0].drone.cell
            for tick in range(1, 21):
                assert await score(good, b"a\nq\n") == -tick
                server.tick()
            assert server.lobby.players[2].drone.score >= -10 * 21
            answer = asyncio.create_task(score(garbage))
            await until(answer.done, server.tick)
            assert answer.result() == 0

    asyncio.run(play())


def test_queries_are_rationed_and_a_client_that_never_reads_is_dropped():
    async def play():
        async with game_on(2) as (server, good, stalled):
            stalled[1].write(b"u\n" * 500_000)
            server.lobby.players[0].name = "long" * 2000  # to fill the system's buffers sooner
            stalled[1].transport.pause_reading()
            await until(lambda: not server.lobby.players[1].connected, server.tick)
            assert await score(good, b"a\nq\n") == -1

            server.tick()
            good[1].write(b"p\n" * 10 * LINES_PER_TICK)
            await good[0].readline()
            await asyncio.sleep(0.05)
            server.lobby.players[0].send("end")
            assert (await good[0].readuntil(b"end")).count(b"\n") < LINES_PER_TICK

    asyncio.run(play())


def test_spectators_see_every_drone():
    async def play():
        async with game_on(1) as (server, _):
            port = await server.listen("127.0.0.1", 0, spectators=True)
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            line = asyncio.create_task(reader.readline())
            await until(line.done, server.tick)
            writer.close()
            assert line.result().startswith(b"player;1;Drone 1;")

    asyncio.run(play())


def test_a_match_over_tcp(tmp_path):
    (tmp_path / "map.txt").write_text("....C...\n.#....#.\nC......R\n...R....\n")
    (tmp_path / "quick.toml").write_text(
        "[rules]\ntick_seconds = 0.004\nrespawn_ticks = 30\n"
        "ready_ticks = 10\ngame_ticks = 500\ngameover_ticks = 100\n"
    )
    pipes = {"cwd": tmp_path, "text": True, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    serve = [*COACH, "serve", "--port", "0", "--map", "map.txt", "--config", "quick.toml"]
    processes = [server := subprocess.Popen(serve, **pipes)]
    try:
        address = re.fullmatch(r"Listening on (127\.0\.0\.1:\d+)\n", server.stderr.readline())[1]
        # The first match may be joined late, so the second is the one that counts.
        join = [*COACH, "join", address, "--config", "quick.toml", "--matches", "2", "--bot"]
        processes += [subprocess.Popen([*join, bot], **pipes) for bot in ("ace", "planner")]
        scores = []
        for player in processes[1:]:
            out, err = player.communicate(timeout=300)
            assert player.returncode == 0, err
            scores += map(int, re.findall(r"gameover: score (-?\d+)", out))
    finally:
        for process in processes:
            process.kill()
        tables = server.communicate()[0]
    assert max(scores) > 0  # by gold or a kill, whichever way their meeting goes
    assert "Ace" in tables
    assert "Planner" in tables


@pytest.mark.parametrize(
    ("reply", "message"),
    [(b"", "lost the connection"), (b"s;broken\n" + b"\xff" * 5000, "did not answer")],
)
def test_a_server_that_fails_is_reported(monkeypatch, reply, message):
    monkeypatch.setattr(client, "ANSWER_SECONDS", 0.3 if reply else 60)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connection = client.Connection(*listener.getsockname(), "Kite")
        with listener.accept()[0] as link:
            link.sendall(reply) if reply else link.close()
            with pytest.raises(CoachError, match=message):
                connection.exchange(None, 0)
        connection.close()


def test_the_client_reads_around_noise():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connection = client.Connection(*listener.getsockname(), "Ki;te\nquit")
        with listener.accept()[0] as link:
            link.sendall(b"hello;x\r\nd;Moth\n\xfe\ns;1;2;East;Game;5;90\0\r\n??\no;redLight\n")
            _, percept = connection.exchange(None, 0)
            assert link.recv(16) == b"name;Ki te quit\n"
        connection.close()
    assert (percept.damaged, percept.power_up, percept.hit, percept.energy) == (
        True,
        True,
        False,
        90,
    )
