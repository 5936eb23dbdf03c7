"""One module for each topic of docs/measurements.md."""
