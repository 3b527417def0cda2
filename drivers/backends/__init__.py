"""Where robots play: the embedded simulator, grSim or a real field. Frames in, commands out."""
