"""Errors that are shown to the user as a message, without a traceback."""


class CoachError(Exception):
    """Something failed that the user can act on. The program exits with status 1."""


class InputError(CoachError):
    """Wrong usage or a bad file. The program exits with status 2."""


def install_hint(extra: str) -> str:
    return f'pip install "ssl-coach[{extra}]"'  # every shell strips double quotes
