"""The tick that joins tracking, the referee, safety and the teams. Start at `tick.py`."""
