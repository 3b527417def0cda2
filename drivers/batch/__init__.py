"""Playing many matches of football or the drone battle, on this machine's cores or on Dask."""

MAX_MATCHES = 100_000
PATIENCE = 10.0  # seconds that an entrant may take over one move, by default
