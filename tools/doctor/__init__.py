"""`coach doctor`: checking a set-up, and bringing up a new robot."""
