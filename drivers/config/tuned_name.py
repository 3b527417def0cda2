"""A strategy's name with parameters after it: `modern@tuned.toml` or `modern@loyalty=1.5`."""

import re
from collections.abc import Mapping

from coach.errors import InputError

_TUNED = re.compile(r"(.*?\.py:\w+|\w+)@([^:]*|.*\.toml)", re.IGNORECASE)


def split(name: str) -> tuple[str, str]:
    """The strategy, and what follows its @."""
    tuned = _TUNED.fullmatch(name)
    return (tuned[1], tuned[2]) if tuned else (name, "")


def tuning_file(name: str) -> str:
    """The settings file after the @, if there is one."""
    tuning = split(name)[1]
    return tuning if tuning.lower().endswith(".toml") else ""


def listed_values(name: str) -> dict[str, float]:
    """The values of `strategy@name=value,name=value`."""
    pairs = (pair.partition("=") for pair in split(name)[1].split(",") if pair)
    try:
        return {key.strip().lower(): float(value) for key, _, value in pairs}
    except ValueError as error:
        raise InputError(
            f"{name}: after the @ comes a .toml file, or name=1.5,name=2 with decimal points"
        ) from error


def with_values(name: str, values: Mapping[str, float]) -> str:
    return f"{split(name)[0]}@{','.join(f'{key}={value!r}' for key, value in values.items())}"
