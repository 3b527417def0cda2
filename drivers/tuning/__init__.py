"""Searching a strategy's parameters by playing matches."""
