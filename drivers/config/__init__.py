"""Reading and extending TOML files, and loading users' code."""
