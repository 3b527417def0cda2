"""The TOML presets."""

DEFAULT_PRESET = "2v2"
