"""`coach report`: a page about a recording or a tournament's results."""
