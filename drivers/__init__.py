"""Everything that touches the outside, and the simulator that stands in for a field."""
