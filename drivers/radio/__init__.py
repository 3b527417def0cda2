"""The serial radio: codecs, which robot has which id on which port, and the port itself."""
