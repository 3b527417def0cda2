"""Fitting models to measurements. See docs/calibration.md."""
