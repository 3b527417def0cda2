"""Reading users' settings files and loading their code."""
