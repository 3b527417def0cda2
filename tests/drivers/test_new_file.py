import subprocess
import sys

import pytest

from coach.errors import CoachError
from drivers.config.settings_extension import write_extension
from drivers.new_file import append_whole, claim, write_whole
from tests.drivers.disks import full_beyond


@pytest.mark.parametrize("write", [write_whole, append_whole])
def test_a_full_disk_leaves_the_file_as_it_was(tmp_path, write):
    path = tmp_path / "a.txt"
    path.write_text("old")
    with pytest.raises(CoachError, match=r"cannot write .*a\.txt"), full_beyond(1000):
        write(path, "new" * 1000)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.txt", "old")]


def test_a_kill_leaves_the_file_as_it_was(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("old")
    script = (
        "import os, pathlib, sys; from drivers.new_file import whole_file\n"
        "with whole_file(pathlib.Path(sys.argv[1])) as file: file.write(bytes(99999)); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert path.read_text() == "old"


def test_a_link_and_a_private_files_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_neither_a_claim_nor_refused_settings_leave_a_file(tmp_path):
    path = tmp_path / "calibrated.toml"
    claim(path)
    with pytest.raises(CoachError, match="max_speed"):
        write_extension(path, "2v2", {"robots": {"max_speed": -1}}, "")
    assert not list(tmp_path.iterdir())
