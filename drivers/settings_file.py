"""Reading presets and users' settings files."""

import tomllib
from importlib import resources
from typing import Any

from coach.settings import Settings, merge, share_out

DEFAULT_PRESET = "2v2"


def load_settings(source: str = DEFAULT_PRESET) -> Settings:
    return Settings.model_validate(_layers(source))


def _layers(name: str) -> dict[str, Any]:
    layer = tomllib.loads((resources.files("hw_configs") / f"{name}.toml").read_text("utf-8"))
    parent = layer.pop("extends", None)
    return merge(_layers(parent) if parent else {}, share_out(layer))
