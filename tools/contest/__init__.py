"""Options and tables that `tournament`, `tune`, `drones` and `report` share."""
