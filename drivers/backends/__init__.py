"""Where robots play: the embedded simulator, grSim or a real field."""
