"""Telemetry and referee commands over MQTT."""
