from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from coach.errors import InputError
from drivers.calibration.table import read_table


def read(tmp_path, text):
    path = tmp_path / "kicks.csv"
    path.write_bytes(text.encode())
    return [(kick.power, kick.distance) for kick in read_table(path, 0.1)[0]]


@pytest.mark.parametrize(
    "text",
    [
        "power,distance\n1.5,930\n2,1570\n",
        "\ufeffKicks, May\r\n\r\nDistance (cm);Notes;POWER (m/s)\r\n93;ok;1,5\r\n;;\r\n157;;2\r\n",
        "P\td\n1.5\t0.93\n2\t1.570\n",
        'power, distance_m\n"1,5", "0,93"\n2, 1.57',
        "Power,Distance in centimetres\r1.5,93\r2,157\r",
        "power,distance (meters),notes\n1.5,0.93,pasted\u2028text\n2,1.57,\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == [(1.5, pytest.approx(0.93)), (2, pytest.approx(1.57))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,500\n2,1500\n", "no headings"),
        ("power,distance (in)\n1,18\n2,62\n", "mm, cm or m"),
        ("robot,power,distance\n1.5,1,500\n", "line 2: robot is 1.5"),
        ("robot,power,distance\nblue0,1,500\nYellow0,1,400\n", "its own table"),
        ("power,distance\n", "no kicks"),
        ("power,distance\n1,500\n2,nan\n", "line 3"),
        ("power,distance\n#DIV/0!,500\n", "line 2"),
        ("power,distance\n1,5,930\n", "decimal comma"),
        ("power;distance\n1;500\n2;1.570\n", "thousands"),
        ("power,distance_m\n1,500\n", "unit"),
        ("# coach kicks, version 2\npower,distance\n1,500\n", "newer"),
    ],
)
def test_doubtful_tables_are_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text('0123456789.,;"-e#\n\r\0 ', max_size=30))
def test_any_rows_give_sound_kicks_or_a_message(tmp_path, rows):
    try:
        kicks = read(tmp_path, f"power,distance\n{rows}")
    except InputError:
        return
    assert all(0 <= power <= 20 and 0 <= distance <= 50 for power, distance in kicks)


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs an endless file")
def test_a_file_of_unknown_size_is_refused_at_the_limit():
    with pytest.raises(InputError, match="at most 20,000,000 characters"):
        read_table(Path("/dev/zero"), 0.1)
