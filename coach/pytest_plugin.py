"""The `scenario` pytest fixture: place robots and ball, then say what must hold.

Installing the coach registers it with pytest, so a user's tests need no import to use it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from drivers.match.scenario import Scenario


@pytest.fixture
def scenario() -> Callable[..., "Scenario"]:
    from drivers.match.scenario import Scenario  # late, to spare test runs that do not use it

    return Scenario
