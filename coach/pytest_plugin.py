"""The `scenario` fixture. Installing the coach registers it, so users' tests need no import."""

from collections.abc import Callable, Generator
from typing import Any

import pytest

import coach
from coach.errors import CoachError

_MADE = pytest.StashKey["coach.Scenario"]()  # a test's last scenario


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("coach").addoption(
        "--coach-window", action="store_true", help="open each failing scenario in the window"
    )


@pytest.fixture
def scenario(request: pytest.FixtureRequest) -> Callable[..., "coach.Scenario"]:
    """Place robots and ball, then say what must hold."""

    def watched(*arguments: Any, **named: Any) -> "coach.Scenario":
        __tracebackhide__ = True
        named["watched"] = True
        made = request.node.stash[_MADE] = coach.Scenario(*arguments, **named)
        return made

    return watched if request.config.getoption("--coach-window") else coach.Scenario


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    __tracebackhide__ = True
    try:
        return (yield)
    except Exception as failure:
        if made := item.stash.get(_MADE, None):
            try:
                made.show(item.name, "Failed: " + str(failure).partition(":\n")[0])
            except CoachError as error:
                failure.add_note(f"--coach-window: {error}")
        raise
