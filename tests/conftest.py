import os

import pytest
from hypothesis import settings as hypothesis_settings

from drivers.settings_file import load_settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def settings():
    return load_settings("2v2")
