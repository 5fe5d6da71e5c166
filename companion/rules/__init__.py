"""The games' arithmetic. Nothing here keeps state, reads a clock or throws a die."""
