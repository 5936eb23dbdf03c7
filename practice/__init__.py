"""Practice material for the weights that formfill ships. Not part of the wheel."""
