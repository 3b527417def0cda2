"""Reading protobuf fields that may be absent."""

from typing import Any


def given(message: Any, **defaults: float) -> list[float]:
    """Each named field's value, or the default where the sender left it out."""
    return [
        getattr(message, name) if message.HasField(name) else default
        for name, default in defaults.items()
    ]
