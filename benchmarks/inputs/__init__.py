"""Generated inputs, each with the truth that a result is checked against."""
