from contextlib import ExitStack
from itertools import count

import pytest


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def new_field(tmp_path, stack):
    """Makes a field, after closing the one before."""
    from tests.tools.match.rig import Field

    numbers, current = count(), stack.enter_context(ExitStack())

    def make(settings=""):
        current.close()
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        return Field(folder, current, settings)

    return make
