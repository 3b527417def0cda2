"""The radio: codecs, ports, robots' ids and replies, and writing out their firmware."""
