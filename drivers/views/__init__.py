"""What people see of a match: a log, a terminal panel or the field in a window."""
