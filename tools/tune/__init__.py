"""`coach tune`: better parameters for a strategy."""
