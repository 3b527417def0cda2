"""Playing many matches of any game, on this machine's cores or on Dask."""
