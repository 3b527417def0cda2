"""The result of one check."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # a match can be played all the same
    FIX = "FIX"


class Finding(NamedTuple):
    verdict: Verdict
    topic: str
    text: str
    fix: str = ""


def failure(topic: str, error: Exception) -> Finding:
    """A finding from one of our errors, whose text already says how to fix it."""
    return Finding(Verdict.FIX, topic, str(error).replace("\n", " "))
