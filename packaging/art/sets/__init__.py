"""One module for each set. Its `build` returns the model, in the coordinates of the sample that uses it."""
