"""The simulator in real time, behind the ports of grSim and a radio on a pseudo-terminal."""
