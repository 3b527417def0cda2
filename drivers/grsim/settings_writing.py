"""Writing grSim's settings without losing the user's."""

from itertools import count
from pathlib import Path

from drivers.grsim.settings_xml import settings_xml
from drivers.new_file import claim, write_whole, writing
from drivers.settings_file import load_settings
from drivers.terminal_text import printable


def write_settings(config: str, path: Path) -> None:
    text = settings_xml(load_settings(config))
    claim(path)
    write_whole(path, text)
    _say(
        f"Wrote {path}. To use it:",
        "  1. Close grSim, which rewrites its settings when it ends.",
        f"  2. Copy the file to {_grsim_file()}, moving yours aside first.",
        "     The same command with --install does both.",
        f"  3. Start grSim, then: coach --grsim --config {config}",
    )


def install_settings(config: str) -> None:
    path, text = _grsim_file(), settings_xml(load_settings(config))
    if path.is_file():
        names = (path.with_name(f"{path.name}.backup{number}") for number in count(1))
        backup = next(name for name in names if not name.exists())
        with writing(path):
            write_whole(backup, path.read_bytes())
        _say(f"Your settings are now {backup}. Rename that file to get them back.")
    write_whole(path, text)
    _say(
        f"Wrote {path}. Start grSim, then: coach --grsim --config {config}",
        "If grSim is open now, close it and run this again: it rewrites the file when it ends.",
    )


def _grsim_file() -> Path:
    return Path.home() / ".grsim.xml"


def _say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n")
