from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.drones.flood import by_distance
from coach.drones.grid import Heading
from coach.drones.maps import GOLD, POWER, Tile, parse_map, random_map
from coach.drones.settings import MapSettings
from coach.errors import InputError
from drivers.drones.files import load_arena


@pytest.mark.parametrize("seed", range(5))
def test_random_maps_have_the_courses_numbers_and_are_connected(seed):
    terrain = random_map(MapSettings(), seed)
    assert 59 * 34 - len(terrain.tiles) == 301
    kinds = ([Tile.PIT], [Tile.TELEPORTER], [Tile.COIN], [Tile.RING], POWER)
    assert [len(terrain.cells_of(*kind)) for kind in kinds] == [20, 8, 8, 8, 9]
    safe = terrain.cells_of(Tile.FLOOR, *GOLD, *POWER)
    bits = sum(1 << cell for cell in safe)
    assert len(list(by_distance(bits, safe[0], Heading.NORTH, bits))) == len(safe)
    assert terrain == random_map(MapSettings(), seed) != random_map(MapSettings(), seed + 1)


def test_impossible_numbers_are_refused():
    with pytest.raises(InputError, match="no room"):
        random_map(MapSettings(width=5, height=5), 0)


def test_a_map_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "map.txt").write_bytes(b"\xef\xbb\xbf\r\n.c# \r\npt5\r\n\r\n")
    assert load_arena(None, tmp_path / "map.txt")[1] == parse_map(".C#\nPT5")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("..\n\n.x", "line 3, column 2: 'x'"),
        ("...\n..", "line 2: 2 cells"),
        ("", "no plain floor"),
        ("." * 121, "at most 120"),
    ],
)
def test_a_bad_map_names_its_fault(text, message):
    with pytest.raises(InputError, match=message):
        parse_map(text)


@given(st.text(".#PTCR125x \n\r\0ß"))
def test_any_text_is_a_map_or_an_input_error(text):
    with suppress(InputError):
        terrain = parse_map(text)
        assert 0 < len(terrain.tiles) <= terrain.width * terrain.height


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[points]\ncoins = 1", r"nearest valid key is points\.coin"),
        ("[map]\nwidth = 500", r"map\.width"),
        ("[map]\nwalls = 0,2", "line 2"),
    ],
)
def test_bad_settings_name_their_fault(tmp_path, text, message):
    (tmp_path / "drones.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_arena(tmp_path / "drones.toml", None)
