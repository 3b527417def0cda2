"""A disk that fills."""

from contextlib import contextmanager

import pytest

resource = pytest.importorskip("resource")


@contextmanager
def full_beyond(size):
    """The system takes no byte of any file past `size`, and cuts a write short there."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
