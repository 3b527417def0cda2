"""Keeping text from users and the network from steering the terminal."""


def printable(text: str) -> str:
    """The text with control characters, escape sequences' included, made visible."""
    return "".join(
        letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in text
    )


def printable_lines(text: str) -> str:
    """Like `printable`, but line ends stay."""
    return "\n".join(map(printable, text.split("\n")))
