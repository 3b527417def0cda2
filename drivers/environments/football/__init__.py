"""Football on the embedded simulator, for Gymnasium, PettingZoo and Stable-Baselines3."""
