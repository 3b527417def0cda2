"""The compiled part of the simulator. Kernels work in place on the records in `state`."""
