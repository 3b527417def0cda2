"""The measurements behind `coach bench`, one module for each topic."""
