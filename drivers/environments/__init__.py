"""Gymnasium environments. Users reach them through `coach.gym`."""
