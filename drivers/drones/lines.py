"""Bytes into lines, and free text into a field."""

LONGEST_LINE = 1024  # bytes


class LineSplitter:
    """Takes bytes as they arrive. An overlong line is dropped whole, and never held in memory."""

    def __init__(self) -> None:
        self._start = b""

    def feed(self, data: bytes) -> list[str]:
        *lines, rest = (self._start + data).split(b"\n")
        self._start = rest[: LONGEST_LINE + 1]
        return [
            line.translate(None, b"\r\0").decode(errors="replace")
            for line in lines
            if len(line) <= LONGEST_LINE
        ]


def as_field(text: str, longest: int) -> str:
    """The text without anything that a client could take for the end of a field or a line."""
    kept = "".join(
        letter if letter.isprintable() and letter not in ";#" else " " for letter in text
    )
    return " ".join(kept.split())[:longest].strip()
