"""`coach grsim-settings`: our field, as a settings file for grSim."""
