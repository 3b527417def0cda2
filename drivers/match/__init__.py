"""`Match`: the tick, a back end and outputs. Start at `match.py`."""
