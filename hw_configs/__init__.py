"""The TOML presets, and the reference firmware."""

DEFAULT_PRESET = "2v2"
