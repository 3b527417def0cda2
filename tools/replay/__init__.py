"""`coach replay`: watching a recording, or exporting the tracked world."""
