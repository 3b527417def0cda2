"""Round robins of football, and their standings."""
