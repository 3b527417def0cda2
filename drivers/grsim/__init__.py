"""Driving grSim, or any simulator that speaks its protocols."""
