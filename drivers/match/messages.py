"""Telling the user things outside any view."""

import sys
from contextlib import suppress

from drivers.terminal_text import printable


def tell(text: str) -> None:
    with suppress(OSError):  # the terminal may have hung up
        print(f"coach: {printable(text)}", file=sys.stderr, flush=True)
