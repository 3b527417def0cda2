"""Reading single keys from the terminal, without waiting and without echo."""

import os
import re
import signal
import sys
from contextlib import suppress
from typing import Any

STDIN = 0
PASTE = 8  # more keys than this at once were not typed, and must not start robots

# An escape sequence is one key, or F5 would read as "1", "5" and "~". It may be cut short.
_KEY = re.compile(r"\x1b\[\[?[0-?]*[ -/]*[@-~]?|\x1bO.?|\x1b[!-~]?|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[[0-?]*|O)$")
_NAMES = {
    " ": "space",
    "\r": "enter",
    "\n": "enter",
    **{
        f"\x1b{mode}{code}": name for mode in "[O" for code, name in (("C", "right"), ("D", "left"))
    },
}


def key_names(typed: str) -> list[str]:
    keys = [_NAMES.get(key, key.lower()) for key in _KEY.findall(typed)]
    return keys if len(keys) <= PASTE else [key for key in keys if key == "space"][:1]


if sys.platform == "win32":
    import msvcrt

    _ARROWS = {"K": "\x1b[D", "M": "\x1b[C"}

    class Terminal:
        """Windows hands over single keys without any change of mode."""

        def __init__(self) -> None:
            self._typed()  # what was typed before the match is not meant for it

        def keys(self) -> list[str]:
            return key_names(self._typed())

        def restore(self) -> None:
            pass

        @staticmethod
        def _typed() -> str:
            typed = ""
            while os.isatty(STDIN) and msvcrt.kbhit():
                key = msvcrt.getwch()
                typed += _ARROWS.get(msvcrt.getwch(), "") if key in "\0\xe0" else key
            return typed

else:
    import termios
    import tty

    class Terminal:
        """Changes the terminal's mode from the first `keys()` in the foreground to `restore()`."""

        def __init__(self) -> None:
            self._found = _mode()
            self._taken = False
            self._unfinished = ""

        def keys(self) -> list[str]:
            mode = _mode()
            if mode is None:
                return []
            try:
                # A shell puts its own mode back whenever it has had the terminal.
                if not self._taken or mode[tty.LFLAG] & termios.ICANON:
                    self._take(mode)
                typed = self._unfinished + _waiting().decode(errors="replace")
            except (OSError, termios.error):  # nothing was typed, or it has hung up
                return []
            unfinished = _UNFINISHED.search(typed)
            self._unfinished = unfinished.group() if unfinished else ""
            return key_names(typed.removesuffix(self._unfinished))

        def restore(self) -> None:
            """Put back the mode as found, whichever process has changed it."""
            if self._found is not None and _mode() not in (None, self._found):
                with suppress(termios.error):
                    termios.tcsetattr(STDIN, termios.TCSANOW, self._found)
                    termios.tcflush(STDIN, termios.TCIFLUSH)  # or the shell would get our keys

        def _take(self, mode: list[Any]) -> None:
            self._found = self._found or _mode()
            self._taken = True
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            mode[tty.LFLAG] &= ~(termios.ICANON | termios.ECHO)
            mode[tty.IFLAG] &= ~termios.IXON  # Ctrl-S would freeze the view
            mode[tty.CC][termios.VMIN], mode[tty.CC][termios.VTIME] = 1, 0
            # Ctrl-Z would freeze the whole program while the robots drive on.
            mode[tty.CC][termios.VSUSP] = os.fpathconf(STDIN, "PC_VDISABLE")
            termios.tcsetattr(STDIN, termios.TCSANOW, mode)
            termios.tcflush(STDIN, termios.TCIFLUSH)  # what was typed before is not meant for us

    def _waiting() -> bytes:
        """Opens the terminal anew: making standard input non-blocking would affect the shell."""
        name = os.ttyname(STDIN) if _foreground() is None else os.ctermid()
        terminal = os.open(name, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
        try:
            return os.read(terminal, 4096)
        finally:
            os.close(terminal)

    def _mode() -> list[Any] | None:
        """None unless standard input is a terminal, and no other job has it."""
        try:
            return termios.tcgetattr(STDIN) if _foreground() in (None, os.getpgrp()) else None
        except termios.error:
            return None

    def _foreground() -> int | None:
        """None for a terminal that does not control us, as when a script has made it."""
        try:
            return os.tcgetpgrp(STDIN)
        except OSError:
            return None
