"""The state of the game, and who changes it: people, the umpire and the game controller."""
