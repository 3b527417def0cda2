"""The `scenario` fixture. Installing the coach registers it, so users' tests need no import."""

from collections.abc import Callable

import pytest

import coach


@pytest.fixture
def scenario() -> Callable[..., "coach.Scenario"]:
    """Place robots and ball, then say what must hold."""
    return coach.Scenario
