"""`coach sim`: the embedded simulator, served to other programs."""
