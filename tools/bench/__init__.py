"""`coach bench`: every measured figure in the docs."""
