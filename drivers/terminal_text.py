"""Writing to the terminal, so that text from users and the network cannot steer it."""

import sys
from contextlib import suppress


def printable(text: str) -> str:
    """The text with control characters, escape sequences' included, made visible."""
    return "".join(
        letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in text
    )


def printable_lines(text: str) -> str:
    """Like `printable`, but line ends stay."""
    return "\n".join(map(printable, text.split("\n")))


def tell(text: str) -> None:
    """Tell the user something outside any view."""
    with suppress(OSError):  # the terminal may have hung up
        print(f"coach: {printable(text)}", file=sys.stderr, flush=True)
