"""The measurements behind `coach bench`, a module for each topic, and their helpers."""
