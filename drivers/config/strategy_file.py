"""Finding a strategy by the name given on the command line."""

import pkgutil

from coach.errors import InputError
from coach.failure import describe_failure
from coach.strategies import BUILT_IN
from coach.strategy import Strategy
from drivers.config import tuned_name
from drivers.config.user_code import load_class
from drivers.settings_file import load_settings


def load_strategy(name: str) -> Strategy:
    """A new instance of a built-in strategy or of `file.py:Class`, with any parameters after @."""
    plain, tuning = tuned_name.split(name)
    strategy = _create(plain)
    if not tuning:
        return strategy
    file = tuned_name.tuning_file(name)
    values = (
        strategy.values_in(load_settings(file).blue) if file else tuned_name.listed_values(name)
    )
    if not values:
        raise InputError(f"{name}: {tuning} states no parameter of {strategy.name}")
    try:
        strategy.parameters = strategy.parameters.changed(**values)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    return strategy


def _create(name: str) -> Strategy:
    if name.lower() in BUILT_IN:
        built_in: Strategy = pkgutil.resolve_name(BUILT_IN[name.lower()])()
        return built_in
    if ".py" not in name.lower():
        raise InputError(
            f"there is no strategy called {name}. "
            f"Choose from {', '.join(BUILT_IN)}, or give your own as my_team.py:MyTeam."
        )
    kind = load_class(name, Strategy)  # type: ignore[type-abstract]
    if missing := sorted(kind.__abstractmethods__):
        raise InputError(f"{name} has no method {missing[0]}: check its name and its indentation")
    try:
        return kind()
    except (Exception, SystemExit) as error:
        if error.__traceback__ and not error.__traceback__.tb_next:  # none of their code has run
            raise InputError(f"{name} is created without arguments: {error}") from error
        raise InputError(f"{name} could not be created:\n{describe_failure(error)}") from error
