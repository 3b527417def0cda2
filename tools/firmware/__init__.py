"""`coach firmware`: writing out the reference firmware."""
