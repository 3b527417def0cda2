"""Moving about in a recording, and exporting it."""
