"""The role diagram and orders that `classic` and `modern` share, and the parts they plug in."""
