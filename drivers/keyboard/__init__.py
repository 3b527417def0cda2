"""Keys: `controls` says what each does, and `terminal` reads them where there is no window."""
