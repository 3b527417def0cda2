"""The rules of the game, applied to every strategy after it has decided."""
