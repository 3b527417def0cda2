"""The TOML presets."""
