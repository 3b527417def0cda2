"""Bindings generated from proto/. Do not edit them: docs/network.md says how to remake them."""
